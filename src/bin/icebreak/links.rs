//! Following symlinks one at a time.

use std::fs;
use std::iter::successors;
use std::path::{Path, PathBuf};

/// `file`, and then the target of each symlink in the chain that starts there.
pub fn hops(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    successors(Some(file.to_owned()), follow).take(MOST_LINKS)
}
