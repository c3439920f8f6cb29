//! Saving a failing case in a file, so that the program's author can debug with it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use icebreak::Case;

use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{Output, PendingFile, Saved, close};

/// Fails if `path`, the value of `--save`, is a directory or one of the `inputs` that this run reads.
pub fn refuse_unsafe_save(path: &Path, inputs: &[&Path]) -> Result<(), Fatal> {
    let reason = if path.is_dir() {
        "it is a directory"
    } else if would_replace_a_file(path)? && inputs.iter().any(|input| is_same_file(input, path)) {
        "this run reads it"
    } else {
        return Ok(());
    };
    let path = escape::path(path);
    Err(Fatal::Other(format!(
        "{path}: --save cannot write the failing case there, because {reason}"
    )))
}

/// Whether saving at `path` would put a new file in the place of an existing one. It is not enough that the path
/// leads to a regular file. For example, `/dev/stdout` leads to one when the output is redirected, but saving
/// there writes to the open stream and replaces nothing. Only a *pending file*, which is written under a temporary
/// name and then renamed, replaces the old file.
fn would_replace_a_file(path: &Path) -> Result<bool, FileError> {
    Ok(path.is_file() && Output::open(Some(path))?.is_pending_file())
}

fn is_same_file(input: &Path, path: &Path) -> bool {
    input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
}

/// Saves the case in the current directory as `failing-PUZZLE-N.in`, and returns the path. `N` is the lowest
/// number for which that file either does not exist yet or already holds this case. If the current directory
/// cannot be written, the case goes to the system's temporary directory.
///
/// The file can be read only by its owner, because the case may be a secret test.
pub fn save_under_a_new_name(case: &Case) -> Result<PathBuf, FileError> {
    let text = case.to_string();
    let prefix = format!("failing-{}-", case.puzzle());
    let force = false;
    for number in 1_u64.. {
        let path = PathBuf::from(format!("{prefix}{number}.in"));
        match PendingFile::save_secret(&path, text.as_bytes(), force) {
            Ok(Saved::Differs) => continue,
            Ok(_) => return Ok(path),
            Err(_) => break,
        }
    }
    save_in_temporary_directory(&text, &prefix)
        .map_err(|error| FileError::write(&std::env::temp_dir(), error))
}

fn save_in_temporary_directory(text: &str, prefix: &str) -> io::Result<PathBuf> {
    let temporary_file = tempfile::Builder::new().prefix(prefix).suffix(".in").tempfile()?;
    let (mut file, path) = temporary_file.into_parts();
    file.write_all(text.as_bytes())?;
    close(file)?;
    Ok(path.keep()?)
}
