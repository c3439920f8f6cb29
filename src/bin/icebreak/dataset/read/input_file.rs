//! An input's path, with its size and its cost once those have been asked for.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::compression::Compression;
use crate::error::is_stdin;

pub struct InputFile {
    pub path: PathBuf,
    size: OnceLock<Option<u64>>,
    pub(super) cost_per_byte: OnceLock<u64>,
}

impl InputFile {
    /// A file, or standard input for `-`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), size: OnceLock::new(), cost_per_byte: OnceLock::new() }
    }

    /// The work that a byte of it takes, where a plain byte takes 1. Text takes about twice the work if it has
    /// to be decompressed, and grids shrink by 4 to 1,000 times, so the start of a large file is tried.
    pub fn cost_per_byte(&self) -> u64 {
        const LARGE: u64 = 32 << 10;
        const USUAL_EXPANSION: u64 = 10;
        *self.cost_per_byte.get_or_init(|| match Compression::of(&self.path) {
            Compression::Plain => 1,
            compression => {
                let file =
                    (self.size() >= Some(LARGE)).then(|| File::open(&self.path).ok()).flatten();
                2 * file
                    .and_then(|file| compression.members(file).expansion())
                    .unwrap_or(USUAL_EXPANSION)
            }
        })
    }

    /// `None` for a pipe or the like. The first call asks the system.
    pub fn size(&self) -> Option<u64> {
        *self.size.get_or_init(|| {
            let found = fs::metadata(&self.path).ok().filter(|_| !is_stdin(&self.path));
            found.filter(fs::Metadata::is_file).map(|found| found.len())
        })
    }
}
