//! A file that replaces another is open to the same people.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Makes a file at `path` with the permissions and the ACL of the `old` one at `old_path`, and with its owner
/// and group where that is allowed. It is private until then.
#[cfg(unix)]
pub fn create_like(old: &Metadata, old_path: &Path, path: &Path) -> io::Result<File> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    let file = File::options().write(true).create_new(true).mode(0o600).open(path)?;
    let mut mode = old.mode() & 0o777;
    if fchown(&file, None, Some(old.gid())).is_err() {
        // The group is ours now, and to the old file its members were others.
        mode &= !0o070 | (mode & 0o007) << 3;
    }
    copy_acl(old_path, &file).inspect_err(|_| _ = std::fs::remove_file(path))?;
    // Some file systems have neither permissions nor owners, and only root may give a file away.
    let _ = file.set_permissions(Permissions::from_mode(mode));
    let _ = fchown(&file, Some(old.uid()), None);
    Ok(file)
}

/// With an ACL, the group's bits of the mode are its mask. Without the ACL, the group would get all of that.
#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    for name in ["system.posix_acl_access", "system.nfs4_acl"] {
        match xattr::get_deref(old, name) {
            Ok(Some(acl)) => new.set_xattr(name, &acl)?,
            // The new file may have inherited one from its folder.
            _ => _ = new.remove_xattr(name),
        }
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_acl(_: &Path, _: &File) -> io::Result<()> {
    Ok(())
}

/// Elsewhere a file takes its permissions from its folder.
#[cfg(not(unix))]
pub fn create_like(_: &Metadata, _: &Path, path: &Path) -> io::Result<File> {
    File::create_new(path)
}
