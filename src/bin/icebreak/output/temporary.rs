//! Temporary files and folders, which are removed even if a signal ends the process.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use parking_lot::{Mutex, RwLock};
use scopeguard::ScopeGuard;
use tempfile::TempDir;

/// Those that exist now.
static PATHS: Mutex<BTreeSet<OsString>> = Mutex::new(BTreeSet::new());
/// Held for reading while one is made or renamed, and for writing by [`remove_all`], which therefore
/// misses none.
static CHANGING: RwLock<()> = RwLock::new(());

/// A file or folder that removes itself when it is dropped, and is on the list until then.
pub struct Temporary<T> {
    pub inner: T,
    _registration: ScopeGuard<OsString, fn(OsString)>,
}

impl<T: AsRef<Path>> Temporary<T> {
    pub fn new(make: impl FnOnce() -> io::Result<T>) -> io::Result<Self> {
        let inner = while_changing(|| {
            make().inspect(|made| _ = PATHS.lock().insert(made.as_ref().into()))
        })?;
        let deregister: fn(OsString) = |path| _ = PATHS.lock().remove(&path);
        Ok(Self { _registration: scopeguard::guard(inner.as_ref().into(), deregister), inner })
    }
}

impl Temporary<TempDir> {
    /// An empty folder that only we can enter.
    pub fn directory() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Self::new(|| builder.prefix("icebreak-").tempdir())
    }
}

/// Runs a `change` that makes or renames one.
pub(super) fn while_changing<T>(change: impl FnOnce() -> T) -> T {
    let _changing = CHANGING.read();
    change()
}

/// Removes them all, and lets no thread make another. The process must end next.
pub(super) fn remove_all() {
    std::mem::forget(CHANGING.write());
    for path in PATHS.lock().iter() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
}
