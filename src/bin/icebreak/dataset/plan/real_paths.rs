//! Finding *real paths*, which are absolute and have their symlinks resolved. Unlike with `fs::canonicalize`, the
//! file or directory need not exist.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use crate::symlinks::symlink_chain;

/// A cache of the real path of each directory that has been asked for.
#[derive(Default)]
pub struct RealPaths(HashMap<OsString, Arc<Path>>);

impl RealPaths {
    /// Returns the real path of a `directory`.
    ///
    /// The result is built on the cached real path of the parent. Resolving every directory from the root would be
    /// slow in a deep tree. At depth `d` that takes `d` system calls, each of which walks up to `d` names.
    pub fn of_directory(&mut self, directory: &Path) -> Arc<Path> {
        if let Some(real_path) = self.0.get(directory.as_os_str()) {
            return real_path.clone();
        }
        let real_path = match directory.file_name() {
            Some(name) if !directory.is_symlink() => {
                self.of_directory(directory_of(directory)).join(name)
            }
            _ => fs::canonicalize(Path::new(".").join(directory))
                .unwrap_or_else(|_| directory.into()),
        };
        let real_path: Arc<Path> = real_path.into();
        self.0.insert(directory.into(), real_path.clone());
        real_path
    }

    pub fn of_current_directory(&mut self) -> PathBuf {
        self.of_directory(Path::new("")).to_path_buf()
    }

    /// Returns the real path of the directory entry at `path`. If that entry is a symlink, it is not followed.
    pub fn of_entry(&mut self, path: &Path) -> PathBuf {
        match path.file_name() {
            Some(name) => self.of_directory(directory_of(path)).join(name),
            None => self.of_directory(path).to_path_buf(),
        }
    }

    /// Follows `symlink` through any further symlinks, and returns the real path of the final target.
    pub fn of_target(&mut self, symlink: &Path) -> PathBuf {
        let target = symlink_chain(symlink).last().unwrap_or_default();
        self.of_entry(&target)
    }
}

/// The directory that holds `path`. For a bare name it is the empty path.
pub fn directory_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
