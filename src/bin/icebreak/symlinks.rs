//! Following symlinks one at a time.

use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

/// Symlinks can form a loop, so a chain is cut off at this length. Linux has the same limit.
const MAX_CHAIN_LENGTH: usize = 40;

/// Returns `file`, then its target if it is a symlink, then that target's target, and so on.
pub fn symlink_chain(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    successors(Some(file.to_owned()), |path| symlink_target(path)).take(MAX_CHAIN_LENGTH)
}

/// Returns the path that `path` points to, or `None` if it is not a symlink.
fn symlink_target(path: &Path) -> Option<PathBuf> {
    let directory = path.parent()?;
    let target = fs::read_link(path).ok()?;
    // A relative target is relative to the symlink's directory.
    Some(directory.join(target))
}
