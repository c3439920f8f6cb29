//! From the paths on a command line to the inputs under them, in natural order.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::names::{self, Scheme};
use super::walk::{Walker, natural_order};
use super::{FileError, is_stdin};
use crate::compression::{Compression, must_be_unpacked, open_text, plain_name};

/// Enough for some titles, a header, and the longest row with separators in UTF-16.
const BYTES_SNIFFED: u64 = 256 << 10;

/// One input.
pub struct InputFile {
    pub path: PathBuf,
    /// Its path under the directory given, or its bare name if it was named itself.
    pub(super) relative: PathBuf,
    /// `None` for a pipe or the like.
    pub size: Option<u64>,
    /// Whether the command line gave it, and not a search.
    was_named: bool,
}

impl InputFile {
    /// What the rules for names apply to.
    pub(super) fn name(&self) -> &Path {
        plain_name(&self.relative)
    }

    /// The folder it lies in, unless that is the directory given: a sibling of that would lie outside.
    fn inner_folder(&self) -> Option<&OsStr> {
        self.relative.parent()?.file_name()
    }

    pub(super) fn answer_folder(&self) -> Option<String> {
        names::answer_folder(self.inner_folder()?)
    }

    pub(super) fn scheme(&self) -> Scheme {
        Scheme::of(self.name(), self.answer_folder().is_some(), self.was_named)
    }

    fn is_among_answers(&self) -> bool {
        let inputs = self.inner_folder().and_then(names::input_folder);
        inputs
            .zip(self.path.parent())
            .is_some_and(|(inputs, folder)| folder.with_file_name(inputs).is_dir())
    }

    fn has_a_counterpart(&self) -> bool {
        let exists = |name: &OsStr| {
            Compression::ALL
                .iter()
                .any(|kind| self.path.with_file_name(kind.name_for(name)).is_file())
        };
        names::counterparts(self.name()).iter().any(|name| exists(name))
    }

    fn is_input(&self) -> bool {
        // An unreadable file might be an input, so it goes on to be reported.
        self.scheme() != Scheme::Other
            || (names::may_hold_cases(self.name())
                && !self.is_among_answers()
                && (holds_cases(&self.path).unwrap_or(true) || self.has_a_counterpart()))
    }
}

/// What the paths on a command line hold.
#[derive(Default)]
pub struct Search {
    pub inputs: Vec<InputFile>,
    /// One for each path that could not be searched.
    pub errors: Vec<FileError>,
    /// Passed over, because they must be unpacked.
    pub archives: Vec<PathBuf>,
    /// Passed over, because an input differs from them only in its compression.
    pub copies: Vec<PathBuf>,
}

pub fn find(paths: &[PathBuf]) -> Search {
    let (mut search, mut walker) = (Search::default(), Walker::default());
    for path in paths {
        let named = |size| InputFile {
            path: path.clone(),
            relative: path.file_name().unwrap_or_default().into(),
            size,
            was_named: true,
        };
        if is_stdin(path) {
            search.inputs.push(named(None));
            continue;
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => search.add_directory(path, &mut walker),
            Ok(found) => search.inputs.push(named(found.is_file().then_some(found.len()))),
            Err(error) => search.errors.push(FileError::read(path, error)),
        }
    }
    search
}

impl Search {
    fn add_directory(&mut self, directory: &Path, walker: &mut Walker) {
        let file = |path: PathBuf| InputFile {
            relative: path.strip_prefix(directory).unwrap_or(&path).into(),
            path,
            size: None,
            was_named: false,
        };
        let mut walk = walker.walk(directory);
        self.errors.extend(walk.errors);
        for (link, error) in walk.broken_links {
            if file(link.clone()).scheme() != Scheme::Other {
                self.errors.push(FileError::read(&link, error));
            }
        }
        self.archives.extend(walk.files.extract_if(.., |path| must_be_unpacked(path)));

        let mut inputs: Vec<InputFile> =
            walk.files.into_par_iter().map(file).filter(InputFile::is_input).collect();
        self.set_copies_aside(&mut inputs);
        inputs
            .par_iter_mut()
            .for_each(|input| input.size = fs::metadata(&input.path).map(|found| found.len()).ok());
        inputs.par_sort_by(|a, b| natural_order(&a.relative, &b.relative));
        self.inputs.extend(inputs);
    }

    fn set_copies_aside(&mut self, inputs: &mut Vec<InputFile>) {
        inputs.sort_by_cached_key(|input| Compression::of(&input.path));
        let mut seen = HashSet::with_capacity(inputs.len());
        let is_copy = |input: &mut InputFile| !seen.insert(input.path.with_file_name(input.name()));
        self.copies.extend(inputs.extract_if(.., is_copy).map(|copy| copy.path));
    }
}

pub(super) fn holds_cases(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    open_text(path)?.take(BYTES_SNIFFED).read_to_end(&mut start)?;
    Ok(icebreak::opens_with_a_case(&start))
}
