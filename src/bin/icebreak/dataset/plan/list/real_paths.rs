//! Absolute paths without symlinks, for files and folders that need not exist.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use crate::dataset::plan::folder::folder_of;
use crate::links::hops;

#[derive(Default)]
pub struct RealPaths(HashMap<OsString, Arc<Path>>);

impl RealPaths {
    /// Each folder is worked out from its parent, because resolving every path from the root takes time
    /// cubic in the depth.
    pub fn of_folder(&mut self, folder: &Path) -> Arc<Path> {
        if let Some(real) = self.0.get(folder.as_os_str()) {
            return real.clone();
        }
        let real = match folder.parent().zip(folder.file_name()).filter(|_| !folder.is_symlink()) {
            Some((parent, name)) => self.of_folder(parent).join(name),
            None => fs::canonicalize(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into()),
        };
        self.0.entry(folder.into()).or_insert(real.into()).clone()
    }

    /// The path of the directory entry, which may itself be a symlink.
    pub fn of_entry(&mut self, path: &Path) -> PathBuf {
        match path.file_name() {
            Some(name) => self.of_folder(folder_of(path)).join(name),
            None => self.of_folder(path).to_path_buf(),
        }
    }

    /// The path of what `link` leads to in the end.
    pub fn of_target(&mut self, link: &Path) -> PathBuf {
        self.of_entry(&hops(link).last().unwrap_or_default())
    }
}
