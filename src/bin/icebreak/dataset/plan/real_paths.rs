//! Real paths, which are absolute and have no symlinks, for files and directories that need not exist.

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
    /// Each directory is resolved from its parent, because resolving every path from the root takes time
    /// cubic in the depth.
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

    /// The real path of the directory entry, which may itself be a symlink.
    pub fn of_entry(&mut self, path: &Path) -> PathBuf {
        match path.file_name() {
            Some(name) => self.of_directory(directory_of(path)).join(name),
            None => self.of_directory(path).to_path_buf(),
        }
    }

    /// The real path of what `symlink` leads to in the end.
    pub fn of_target(&mut self, symlink: &Path) -> PathBuf {
        self.of_entry(&symlink_chain(symlink).last().unwrap_or_default())
    }
}

/// The directory that holds `path`. For a bare name it is the empty path.
pub fn directory_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
