//! Who may read a file that we create.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io;
use std::path::Path;

#[cfg(unix)]
use super::acl::Acl;

/// Creates a file that only its owner can open.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Creates a directory that only its owner can enter. One that exists is left as it is.
pub fn create_private_directory(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Closes an existing directory to all but its owner.
#[cfg(unix)]
pub fn make_directory_private(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
pub fn make_directory_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Creates a file at `path` with the permissions and the ACL of the `old` one at `old_path`, and with its
/// owner and group where that is allowed. The new file is private until it has them.
#[cfg(unix)]
pub fn create_like(old: &Metadata, old_path: &Path, path: &Path) -> io::Result<File> {
    let file = create_private(path)?;
    if let Err(error) = copy_access(old, old_path, &file) {
        let _ = fs::remove_file(path);
        return Err(io::Error::new(error.kind(), format!("its ACL cannot be copied: {error}")));
    }
    Ok(file)
}

/// Elsewhere a file takes its permissions from its directory.
#[cfg(not(unix))]
pub fn create_like(_: &Metadata, _: &Path, path: &Path) -> io::Result<File> {
    File::create_new(path)
}

/// Only the ACL can fail. Some file systems have neither permissions nor owners, and only root may give a file
/// away, so those errors are ignored.
#[cfg(unix)]
fn copy_access(old: &Metadata, old_path: &Path, new: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let mut mode = old.mode() & 0o777;
    let mut posix_acl = Acl::posix(old_path)?;
    if fchown(new, None, Some(old.gid())).is_err() {
        // The new file has our group. Its members had only the access of "other" to the old file, so they get
        // no more here.
        let others = mode & 0o007;
        mode &= !0o070 | others << 3;
        if let Some(acl) = &mut posix_acl {
            acl.limit_owning_group(others as u8);
        }
    }
    // A POSIX ACL sets the mode too. The mode's group bits are then the ACL's mask, so cutting them would lock
    // out the users that the ACL names.
    if let Some(acl) = posix_acl {
        acl.apply_to(new)?;
    } else {
        Acl::remove_inherited(new);
        let _ = new.set_permissions(PermissionsExt::from_mode(mode));
    }
    // Setting the mode can overwrite an NFSv4 ACL, so the ACL comes after it.
    if let Some(acl) = Acl::nfs4(old_path)? {
        acl.apply_to(new)?;
    }
    let _ = fchown(new, Some(old.uid()), None);
    Ok(())
}
