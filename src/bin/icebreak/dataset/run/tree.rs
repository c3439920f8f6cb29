//! One error for a tree of answers that cannot be used, in place of one for each input.

use std::io;
use std::path::Path;

use crate::dataset::plan::Pair;
use crate::error::FileError;

/// Fails if `pairs` lack answers, and none of those could be made in `tree`.
pub fn refuse_unwritable_tree(tree: &Path, pairs: &[Pair]) -> Result<(), FileError> {
    let mut folders: Vec<_> = pairs
        .iter()
        .filter(|pair| !pair.is_answer_present)
        .map(|pair| pair.real_answer.parent())
        .collect();
    folders.dedup();
    let mut tries = folders.into_iter().flatten().map(try_writing);
    match tries.next() {
        Some(Err(error)) if tries.all(|tried| tried.is_err()) => Err(FileError::write(tree, error)),
        _ => Ok(()),
    }
}

/// Whether a file can be made in `folder`, or in the nearest one above it that exists.
fn try_writing(folder: &Path) -> io::Result<()> {
    let existing =
        folder.ancestors().find(|above| above.symlink_metadata().is_ok()).unwrap_or(folder);
    // The crate's error would name its own hidden file.
    tempfile::tempfile_in(existing).map(drop).map_err(|error| error.kind().into())
}
