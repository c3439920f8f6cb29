//! Following symlinks one at a time.

use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

/// Linux gives up after this many symlinks in a row, and so do we.
const LONGEST_CHAIN: usize = 40;

/// `file`, and then the target of each symlink in the chain that starts there.
pub fn symlink_chain(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let follow = |symlink: &PathBuf| Some(symlink.parent()?.join(fs::read_link(symlink).ok()?));
    successors(Some(file.to_owned()), follow).take(LONGEST_CHAIN)
}
