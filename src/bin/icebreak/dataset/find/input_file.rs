//! One input, or a file that may turn out to be one.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::names::{self, Scheme};
use super::sniff::holds_cases;
use crate::compression::{Compression, plain_name};
use crate::error::is_stdin;

pub struct InputFile {
    pub path: PathBuf,
    /// `None` for a pipe or the like.
    pub size: Option<u64>,
    /// Its path under the directory given, or its bare name if it was named itself.
    pub(in crate::dataset) relative: PathBuf,
    /// Whether the command line gave it, and not a search.
    pub(in crate::dataset) was_named: bool,
    /// Where a search has worked out that its answer is, or would be, without `-o`.
    pub(in crate::dataset) answer_beside: Option<PathBuf>,
}

impl InputFile {
    /// A file that the command line gives, or standard input for `-`.
    pub fn named(path: &Path) -> Self {
        Self {
            path: path.into(),
            size: if is_stdin(path) { None } else { size_of_file(path) },
            relative: path.file_name().unwrap_or_default().into(),
            was_named: true,
            answer_beside: None,
        }
    }

    /// A file that a search of `directory` has met. It is not yet [measured](Self::measure).
    pub(in crate::dataset) fn under(directory: &Path, path: PathBuf) -> Self {
        let relative = path.strip_prefix(directory).unwrap_or(&path).into();
        Self { path, size: None, relative, was_named: false, answer_beside: None }
    }

    pub(in crate::dataset) fn measure(&mut self) {
        self.size = size_of_file(&self.path);
    }

    /// Its name without `.gz` or `.zst`, which is what the rules for names apply to.
    pub(in crate::dataset) fn name(&self) -> &Path {
        plain_name(&self.relative)
    }

    /// The name of the sibling folder that its answer goes to, such as `out` for a file in `in`.
    pub(in crate::dataset) fn answer_folder(&self) -> Option<String> {
        names::answer_folder(self.inner_folder()?)
    }

    pub(in crate::dataset) fn scheme(&self) -> Scheme {
        Scheme::of(self.name(), self.answer_folder().is_some(), self.was_named)
    }

    /// Whether a search takes it by its name or by its text.
    pub(in crate::dataset) fn is_input(&self) -> bool {
        // An unreadable file might be an input, so it goes on to be reported.
        self.scheme() != Scheme::Other
            || (names::may_hold_cases(self.name())
                && !self.is_among_answers()
                && (holds_cases(&self.path).unwrap_or(true) || self.has_a_counterpart()))
    }

    /// Whether it lies in an `out` folder that has an `in` beside it.
    pub(in crate::dataset) fn is_among_answers(&self) -> bool {
        let inputs = self.inner_folder().and_then(names::input_folder);
        inputs
            .zip(self.path.parent())
            .is_some_and(|(inputs, folder)| folder.with_file_name(inputs).is_dir())
    }

    /// The folder it lies in, unless that is the directory given, whose sibling would lie outside.
    fn inner_folder(&self) -> Option<&OsStr> {
        self.relative.parent()?.file_name()
    }

    fn has_a_counterpart(&self) -> bool {
        let exists = |name: &OsStr| {
            Compression::ALL
                .iter()
                .any(|kind| self.path.with_file_name(kind.name_for(name)).is_file())
        };
        names::counterparts(self.name()).iter().any(|name| exists(name))
    }
}

fn size_of_file(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|found| found.len())
}
