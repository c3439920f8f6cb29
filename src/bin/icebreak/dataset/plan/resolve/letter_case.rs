//! Whether a file system tells `a` from `A`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

/// Whether the file system that `directory` is on, or will be on, accepts names in any letter case. An empty
/// or missing directory shows nothing, so then the directories above it are tried.
pub fn ignores_case(directory: &Path) -> bool {
    directory.ancestors().find_map(finds_another_spelling).unwrap_or(false)
}

/// Looks up a file of `directory` in a spelling that is not listed. It is `None` if there is no file to try.
fn finds_another_spelling(directory: &Path) -> Option<bool> {
    let entries = directory.read_dir().ok()?.flatten();
    let names: HashSet<OsString> = entries.map(|entry| entry.file_name()).collect();
    let mut spellings =
        names.iter().flat_map(|name| [name.to_ascii_uppercase(), name.to_ascii_lowercase()]);
    let unlisted = spellings.find(|spelling| !names.contains(spelling))?;
    Some(directory.join(unlisted).symlink_metadata().is_ok())
}
