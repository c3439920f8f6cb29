//! Whether a file system tells `a` from `A`, which only trying it shows.

use std::collections::HashSet;
use std::path::Path;

use super::Temporary;

/// Whether the file system that `folder` is or will be on takes names in any letter case. It finds out
/// by making a file, or else by looking up one that is there.
pub fn ignores_case(folder: &Path, may_write: bool) -> bool {
    let Some(folder) = folder.ancestors().find(|above| above.is_dir()) else { return false };
    let make = || tempfile::Builder::new().prefix(".icebreak-").tempfile_in(folder);
    let probe = may_write.then(|| Temporary::new(make));
    let listed = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let names: HashSet<_> = listed.collect();
    let in_capitals =
        names.iter().map(|name| name.to_ascii_uppercase()).find(|name| !names.contains(name));
    let is_found = in_capitals.is_some_and(|name| folder.join(name).symlink_metadata().is_ok());
    drop(probe);
    is_found
}
