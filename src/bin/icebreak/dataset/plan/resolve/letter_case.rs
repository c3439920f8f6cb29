//! Finding out whether a file system ignores the letter case of names, without writing to it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

/// Whether the file system of `directory` ignores letter case. The test needs an existing file, so if the
/// directory is empty or missing, the directories above it are tried.
pub fn ignores_case(directory: &Path) -> bool {
    directory.ancestors().find_map(accepts_another_case).unwrap_or(false)
}

/// Takes the name of a file in `directory`, and looks it up in another letter case that the directory does not
/// list. Returns whether a file is found, or `None` if no name has such a spelling.
fn accepts_another_case(directory: &Path) -> Option<bool> {
    let entries = directory.read_dir().ok()?.flatten();
    let names: HashSet<OsString> = entries.map(|entry| entry.file_name()).collect();
    let mut spellings =
        names.iter().flat_map(|name| [name.to_ascii_uppercase(), name.to_ascii_lowercase()]);
    let unlisted = spellings.find(|spelling| !names.contains(spelling))?;
    Some(directory.join(unlisted).symlink_metadata().is_ok())
}
