//! From the paths on a command line to the inputs under them, in natural order.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::names::{self, Scheme};
use super::{FileError, is_stdin};

/// Enough for some titles, a header, and the longest row with separators in UTF-16.
const BYTES_SNIFFED: u64 = 256 << 10;

/// One input.
pub struct InputFile {
    pub path: PathBuf,
    /// Its path under the directory given, or its bare name if it was named itself.
    pub(super) relative: PathBuf,
    /// `None` for a pipe or the like.
    pub size: Option<u64>,
}

impl InputFile {
    pub(super) fn name(&self) -> &Path {
        self.relative.file_name().unwrap_or_default().as_ref()
    }

    /// The folder it lies in, unless that is the directory given: a sibling of that would lie outside.
    fn inner_folder(&self) -> Option<&OsStr> {
        self.relative.parent()?.file_name()
    }

    pub(super) fn answer_folder(&self) -> Option<String> {
        names::answer_folder(self.inner_folder()?)
    }

    pub(super) fn scheme(&self) -> Scheme {
        Scheme::of(self.name(), self.answer_folder().is_some())
    }

    fn is_among_answers(&self) -> bool {
        let inputs = self.inner_folder().and_then(names::input_folder);
        inputs
            .zip(self.path.parent())
            .is_some_and(|(inputs, folder)| folder.with_file_name(inputs).is_dir())
    }
}

/// The inputs, and an error for each path that could not be searched.
pub fn find(paths: &[PathBuf]) -> (Vec<InputFile>, Vec<FileError>) {
    let (mut inputs, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        let named = |size| InputFile {
            path: path.clone(),
            relative: path.file_name().unwrap_or_default().into(),
            size,
        };
        if is_stdin(path) {
            inputs.push(named(None));
            continue;
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => inputs.extend(search(path, &mut errors)),
            Ok(metadata) => inputs.push(named(metadata.is_file().then_some(metadata.len()))),
            Err(error) => errors.push(FileError::read(path, error)),
        }
    }
    (inputs, errors)
}

fn search(directory: &Path, errors: &mut Vec<FileError>) -> Vec<InputFile> {
    let input = |path: PathBuf| InputFile {
        relative: path.strip_prefix(directory).unwrap_or(&path).into(),
        path,
        size: None,
    };
    let wanted = |entry: &DirEntry| entry.depth() == 0 || !names::is_clutter(entry.file_name());
    let mut files = Vec::new();
    for entry in WalkDir::new(directory).follow_links(true).into_iter().filter_entry(wanted) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            Err(error) => {
                let path = error.path().unwrap_or(directory).to_owned();
                // A loop has no I/O error. A broken link matters only if it is named like an input.
                let is_stray_link = path.is_symlink() && fs::metadata(&path).is_err() && {
                    let input = input(path.clone());
                    input.scheme() == Scheme::Other || names::is_clutter(input.name().as_os_str())
                };
                errors.extend(
                    error
                        .into_io_error()
                        .filter(|_| !is_stray_link)
                        .map(|error| FileError::read(&path, error)),
                );
            }
        }
    }
    let mut inputs: Vec<InputFile> = files.into_par_iter().map(input).filter(is_input).collect();
    inputs
        .par_iter_mut()
        .for_each(|input| input.size = fs::metadata(&input.path).map(|found| found.len()).ok());
    inputs.par_sort_by(|a, b| natural_order(&a.relative, &b.relative));
    inputs
}

fn is_input(input: &InputFile) -> bool {
    // An unreadable file might be an input, so it goes on to be reported.
    input.scheme() != Scheme::Other
        || (names::may_hold_cases(input.name())
            && !input.is_among_answers()
            && holds_cases(&input.path).unwrap_or(true))
}

pub(super) fn holds_cases(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(BYTES_SNIFFED).read_to_end(&mut start)?;
    Ok(icebreak::opens_with_a_case(&start))
}

fn natural_order(a: &Path, b: &Path) -> Ordering {
    let differing = a.iter().zip(b).find(|(a, b)| a != b);
    let by_number = differing
        .map(|(a, b)| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
    by_number.unwrap_or(Ordering::Equal).then_with(|| a.cmp(b))
}
