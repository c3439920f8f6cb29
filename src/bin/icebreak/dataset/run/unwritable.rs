//! Checking in advance that the output directory is writable, so that the user gets one error instead of one for
//! each input.

use std::io;
use std::path::Path;

use crate::dataset::plan::Task;
use crate::error::FileError;

/// Fails if there are answer files to create under `output`, and none of their directories is writable.
pub fn refuse_unwritable_output(output: &Path, tasks: &[Task]) -> Result<(), FileError> {
    let missing = tasks.iter().map(Task::answer).filter(|answer| !answer.is_present);
    let mut directories: Vec<&Path> =
        missing.filter_map(|answer| answer.real_path.parent()).collect();
    directories.dedup();
    let mut first_error = None;
    for directory in directories {
        match try_writing(directory) {
            Ok(()) => return Ok(()),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    match first_error {
        Some(error) => Err(FileError::write(output, error)),
        None => Ok(()),
    }
}

/// Tries to create a file in `directory`, or in the nearest one above it that exists.
fn try_writing(directory: &Path) -> io::Result<()> {
    let existing = directory.ancestors().find(|above| above.symlink_metadata().is_ok());
    match tempfile::tempfile_in(existing.unwrap_or(directory)) {
        Ok(_) => Ok(()),
        // Only the kind of error is kept, because the full message would name the temporary file.
        Err(error) => Err(error.kind().into()),
    }
}
