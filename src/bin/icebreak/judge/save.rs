//! Keeping a failing case for the program's author.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use icebreak::Case;

use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{Output, PendingFile, Saved, close};

/// Fails if `path` is a directory, or one of the files that the run has to `read`.
pub fn refuse_unsafe_save<'a>(
    path: &Path,
    mut read: impl Iterator<Item = &'a Path>,
) -> Result<(), Fatal> {
    let is_it =
        |file: &Path| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false);
    let why = if path.is_dir() {
        "it is a directory"
    } else if path.is_file() && Output::open(Some(path))?.is_pending_file() && read.any(is_it) {
        "this run reads it"
    } else {
        return Ok(());
    };
    let path = escape::path(path);
    Err(Fatal::Other(format!("{path}: --save cannot write the failing case there, because {why}")))
}

/// Saves the case in the current folder, under the first numbered name that holds no other case, or in a
/// temporary file if that folder cannot be written. Returns the path.
///
/// The file is private, because the case may be a secret test.
pub fn save_under_a_new_name(case: &Case) -> Result<PathBuf, FileError> {
    let (text, prefix) = (case.to_string(), format!("failing-{}-", case.puzzle()));
    for number in 1_u64.. {
        let path = PathBuf::from(format!("{prefix}{number}.in"));
        match PendingFile::save_secret(&path, text.as_bytes(), false) {
            Ok(Saved::Differs) => {}
            Ok(_) => return Ok(path),
            Err(_) => break,
        }
    }
    save_in_temporary_directory(&text, &prefix)
        .map_err(|error| FileError::write(&std::env::temp_dir(), error))
}

fn save_in_temporary_directory(text: &str, prefix: &str) -> io::Result<PathBuf> {
    let made = tempfile::Builder::new().prefix(prefix).suffix(".in").tempfile()?;
    let (mut file, path) = made.into_parts();
    file.write_all(text.as_bytes()).and_then(|()| close(file))?;
    Ok(path.keep()?)
}
