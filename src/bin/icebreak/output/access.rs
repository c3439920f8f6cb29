//! Setting the permissions, owner and access control list (ACL) of new files and directories.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io;
use std::path::Path;

#[cfg(unix)]
use super::acl::Acl;

/// The permissions of a file that only its owner can open.
#[cfg(unix)]
pub const PRIVATE_FILE_MODE: u32 = 0o600;
/// The permissions of a directory that only its owner can enter.
#[cfg(unix)]
pub const PRIVATE_DIRECTORY_MODE: u32 = 0o700;

/// Creates a file that only its owner can open.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, PRIVATE_FILE_MODE);
    options.write(true).create_new(true).open(path)
}

/// Creates a directory that only its owner can enter. If the directory exists, it is not changed.
pub fn create_private_directory(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, PRIVATE_DIRECTORY_MODE);
    builder.recursive(true).create(path)
}

/// Changes an existing directory so that only its owner can enter it.
#[cfg(unix)]
pub fn make_directory_private(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(PRIVATE_DIRECTORY_MODE))
}

#[cfg(not(unix))]
pub fn make_directory_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Creates a file at `path` with the same permissions and ACL as the file at `old_path`, whose metadata is `old`.
/// The owner and group are copied too, where that is allowed. Until all this is done, the new file is private.
#[cfg(unix)]
pub fn create_with_access_of(old: &Metadata, old_path: &Path, path: &Path) -> io::Result<File> {
    let file = create_private(path)?;
    if let Err(error) = copy_access(old, old_path, &file) {
        let _ = fs::remove_file(path);
        return Err(io::Error::new(error.kind(), format!("its ACL cannot be copied: {error}")));
    }
    Ok(file)
}

/// On other systems, a new file inherits its permissions from its directory.
#[cfg(not(unix))]
pub fn create_with_access_of(_: &Metadata, _: &Path, path: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// Gives the `new` file the group, permissions, ACL and owner of the old one.
///
/// It returns an error only if an ACL cannot be copied. Other errors are ignored, because some file systems have
/// neither permissions nor owners, and only root may change a file's owner.
#[cfg(unix)]
fn copy_access(old: &Metadata, old_path: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let mut mode = old.mode() & 0o777;
    let mut posix_acl = Acl::read_posix(old_path)?;
    let group_change = fchown(new, None, Some(old.gid()));
    if group_change.is_err() {
        // The new file keeps the current user's group, which is not the old file's group. Members of the user's
        // group counted as "others" for the old file. So each group bit is kept only if others had that bit too.
        let others_bits = mode & 0o007;
        let group_bits = mode & 0o070 & (others_bits << 3);
        mode = (mode & 0o707) | group_bits;
        if let Some(acl) = &mut posix_acl {
            acl.limit_owning_group(others_bits as u8);
        }
    }
    if let Some(acl) = posix_acl {
        // Applying the ACL sets the permissions too. Applying `mode` afterwards would do harm, because its group
        // bits, which may have been reduced above, would then limit every user whom the ACL names.
        acl.apply_to(new)?;
    } else {
        Acl::remove_inherited(new);
        let _ = new.set_permissions(PermissionsExt::from_mode(mode));
    }
    // Setting the mode can overwrite an NFSv4 ACL, so that ACL is applied after the mode.
    if let Some(acl) = Acl::read_nfs4(old_path)? {
        acl.apply_to(new)?;
    }
    let _ = fchown(new, Some(old.uid()), None);
    Ok(())
}
