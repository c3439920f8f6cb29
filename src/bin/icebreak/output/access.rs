//! A file that replaces another is open to the same people.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Makes a file at `path` with the permissions of `old`, and with its owner and group where that is
/// allowed. At no moment is it open to more people than `old` is.
#[cfg(unix)]
pub fn create_like(old: &Metadata, path: &Path) -> io::Result<File> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    let mut mode = old.mode() & 0o777;
    if fchown(&file, None, Some(old.gid())).is_err() {
        // The group is ours now, and to the old file its members were others.
        mode &= !0o070 | (mode & 0o007) << 3;
    }
    // Some file systems have neither permissions nor owners, and only root may give a file away.
    let _ = file.set_permissions(Permissions::from_mode(mode));
    let _ = fchown(&file, Some(old.uid()), None);
    Ok(file)
}

/// Elsewhere a file takes its permissions from its folder.
#[cfg(not(unix))]
pub fn create_like(_: &Metadata, path: &Path) -> io::Result<File> {
    File::create_new(path)
}
