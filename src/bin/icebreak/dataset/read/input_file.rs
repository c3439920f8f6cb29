//! An input's path, with its size once that has been asked for.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::error::is_stdin;

pub struct InputFile {
    pub path: PathBuf,
    size: OnceLock<Option<u64>>,
}

impl InputFile {
    /// A file, or standard input for `-`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), size: OnceLock::new() }
    }

    /// `None` for a pipe or the like. The first call asks the system.
    pub fn size(&self) -> Option<u64> {
        *self.size.get_or_init(|| {
            let found = fs::metadata(&self.path).ok().filter(|_| !is_stdin(&self.path));
            found.filter(fs::Metadata::is_file).map(|found| found.len())
        })
    }
}
