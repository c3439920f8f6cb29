//! Temporary files and directories that are removed even if a signal ends the process.
//!
//! A signal does not run destructors. So the path of each temporary file or directory is kept in a global set,
//! and the thread that handles signals calls [`remove_all`].

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use parking_lot::{Mutex, RwLock};
use tempfile::TempDir;

#[cfg(unix)]
use super::access::PRIVATE_DIRECTORY_MODE;

/// The paths of the temporary files and directories that exist now.
static PATHS: Mutex<BTreeSet<OsString>> = Mutex::new(BTreeSet::new());

/// Keeps [`remove_all`] from running while a temporary file is being created or renamed. Otherwise it could miss a
/// file that exists but is not yet in `PATHS`. Threads that create or rename files share this lock as readers, and
/// `remove_all` takes it as the writer.
static REMOVAL_LOCK: RwLock<()> = RwLock::new(());

/// A temporary file or directory whose path is registered for removal after a signal.
pub struct Temporary<T> {
    /// A value such as a `TempDir`, which removes the file or directory when it is dropped.
    pub inner: T,
    /// Fields are dropped in order, so the path stays registered until `inner` has removed the file or directory.
    _registration: Registration,
}

impl<T: AsRef<Path>> Temporary<T> {
    /// Calls `create` to create the file or directory, and registers its path.
    pub fn new(create: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        with_signal_cleanup_blocked(|| {
            let inner = create()?;
            let registration = Registration::new(inner.as_ref());
            Ok(Self { inner, _registration: registration })
        })
    }
}

impl Temporary<TempDir> {
    /// Creates an empty directory that only the current user can enter.
    pub fn directory() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(PRIVATE_DIRECTORY_MODE));
        Self::new(|| builder.prefix("icebreak-").tempdir())
    }
}

/// Keeps a path in `PATHS` until the registration is dropped.
struct Registration(OsString);

impl Registration {
    fn new(path: &Path) -> Self {
        PATHS.lock().insert(path.into());
        Self(path.into())
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        PATHS.lock().remove(&self.0);
    }
}

/// Runs an `action` that creates or renames a temporary file, and makes [`remove_all`] wait until it is done.
pub(super) fn with_signal_cleanup_blocked<T>(action: impl FnOnce() -> T) -> T {
    let _guard = REMOVAL_LOCK.read();
    action()
}

/// Removes all the temporary files and directories. The process must exit afterwards.
pub(super) fn remove_all() {
    // The lock is never released, so that no thread can create another temporary file.
    std::mem::forget(REMOVAL_LOCK.write());
    for path in PATHS.lock().iter() {
        if fs::remove_file(path).is_err() {
            let _ = fs::remove_dir_all(path);
        }
    }
}
