//! Keeping a failing case for the program's author.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use icebreak::{Batch, BatchError, Case, Steps};

use crate::dataset::open_input;
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{Draft, Output, Saved};

/// Fails if saving a case at `path` would destroy anything but an earlier case. `read` are the files
/// that the run reads.
pub fn refuse_unsafe_save<'a>(
    path: &Path,
    mut read: impl Iterator<Item = &'a Path>,
) -> Result<(), Fatal> {
    let why = if path.is_dir() {
        "it is a directory"
    } else if !path.is_file() || !Output::open(Some(path))?.is_draft() {
        return Ok(());
    } else if read
        .any(|file| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false))
    {
        "this run reads it"
    } else if !holds_at_most_a_case(path) {
        "it holds more than a case"
    } else {
        return Ok(());
    };
    let path = escape::path(path);
    Err(Fatal::Other(format!(
        "{path}: --save FILE would replace it with the failing case, but {why}"
    )))
}

/// A source file with an example in a comment is a valid input too, but one with titles.
fn holds_at_most_a_case(path: &Path) -> bool {
    let read = || Batch::new().run(open_input(path).ok()?.0, Steps::<(), BatchError>::new()).ok();
    path.metadata().is_ok_and(|found| found.len() == 0)
        || read().is_some_and(|totals| (totals.cases, totals.skipped_lines) == (1, 0))
}

/// Returns where the case was saved. Without a `chosen` path, that is the first numbered name that
/// holds no other case in the current folder, or a temporary file if that cannot be written.
pub fn save_case(case: &Case, chosen: Option<&Path>) -> Result<PathBuf, Fatal> {
    let (text, prefix) = (case.to_string(), format!("failing-{}-", case.puzzle()));
    if let Some(path) = chosen {
        // It may have changed while the program was judged.
        refuse_unsafe_save(path, std::iter::empty())?;
        return Output::write_whole(path, text.into(), true).map(|_| path.into());
    }
    for number in 1_u64.. {
        let path = PathBuf::from(format!("{prefix}{number}.in"));
        match Draft::save_whole(&path, text.as_bytes(), false) {
            Ok(Saved::Differs) => {}
            Ok(_) => return Ok(path),
            Err(_) => break,
        }
    }
    Ok(save_privately(&text, &prefix)
        .map_err(|error| FileError::write(&std::env::temp_dir(), error))?)
}

/// The case may be a secret test, and the temporary folder is everyone's.
fn save_privately(text: &str, prefix: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix(prefix).suffix(".in").tempfile()?;
    file.write_all(text.as_bytes())?;
    Ok(file.keep()?.1)
}
