//! One spelling for each folder, however it was reached.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Like `fs::canonicalize`, also for a folder that does not exist yet. Each folder is worked out
/// from its parent, because resolving every path from the root takes time cubic in the depth.
#[derive(Default)]
pub struct RealPaths(HashMap<PathBuf, PathBuf>);

impl RealPaths {
    pub fn of(&mut self, folder: &Path) -> &Path {
        let unknown: Vec<&Path> =
            folder.ancestors().take_while(|above| !self.0.contains_key(*above)).collect();
        for folder in unknown.into_iter().rev() {
            let resolved = || fs::canonicalize(Path::new(".").join(folder));
            let real = match (folder.parent().map(|parent| &self.0[parent]), folder.file_name()) {
                (Some(parent), Some(name)) if folder.is_symlink() => {
                    resolved().unwrap_or_else(|_| parent.join(name))
                }
                (Some(parent), Some(name)) => parent.join(name),
                (Some(parent), None) if folder.ends_with("..") => {
                    parent.parent().unwrap_or(parent).into()
                }
                _ => resolved().unwrap_or_else(|_| folder.into()),
            };
            self.0.insert(folder.into(), real);
        }
        &self.0[folder]
    }
}
