//! An input's path, with its size and its cost once those have been asked for.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::compression::{Compression, have_same_text, open_text};
use crate::error::{FileError, is_stdin};

pub struct InputFile {
    pub path: PathBuf,
    /// The files beside it whose names differ only in the compression, such as `a.in.gz` for `a.in`.
    copies: Vec<PathBuf>,
    size: OnceLock<Option<u64>>,
    pub(super) cost_per_byte: OnceLock<u64>,
}

impl InputFile {
    /// A file, or standard input for `-`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self::with_copies(path.into(), Vec::new())
    }

    pub(in crate::dataset) fn with_copies(path: PathBuf, copies: Vec<PathBuf>) -> Self {
        Self { path, copies, size: OnceLock::new(), cost_per_byte: OnceLock::new() }
    }

    /// The input's path, and those of its copies.
    pub(in crate::dataset) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.path].into_iter().chain(&self.copies)
    }

    /// Fails if a copy holds other text than the input. It would otherwise never be solved.
    pub(in crate::dataset) fn ensure_copies_match(&self) -> Result<(), FileError> {
        let open = |path: &Path| open_text(path).map_err(|error| FileError::read(path, error));
        for copy in &self.copies {
            let is_same = have_same_text(open(&self.path)?, open(copy)?);
            if !is_same.map_err(|error| FileError::read(copy, error))? {
                return Err(FileError::CopyDiffers {
                    input: self.path.clone(),
                    copy: copy.clone(),
                });
            }
        }
        Ok(())
    }

    /// The work that one byte of the file takes, where an uncompressed byte takes 1.
    pub fn cost_per_byte(&self) -> u64 {
        /// Text takes about twice the work if it has to be decompressed first.
        const DECOMPRESSION_FACTOR: u64 = 2;
        *self.cost_per_byte.get_or_init(|| match Compression::of(&self.path) {
            Compression::Plain => 1,
            compression => DECOMPRESSION_FACTOR * self.expansion(compression),
        })
    }

    /// The size of the file, or `None` for a pipe or a device. The first call asks the system.
    pub fn size(&self) -> Option<u64> {
        *self.size.get_or_init(|| {
            let metadata = fs::metadata(&self.path).ok().filter(|_| !is_stdin(&self.path));
            metadata.filter(fs::Metadata::is_file).map(|metadata| metadata.len())
        })
    }

    /// How many bytes of text one byte of the compressed file gives. Grids shrink by 4 to 1,000 times, so the
    /// start of a large file is decompressed to find out.
    fn expansion(&self, compression: Compression) -> u64 {
        const LARGE_FILE: u64 = 32 << 10;
        const USUAL_EXPANSION: u64 = 10;
        if self.size() >= Some(LARGE_FILE)
            && let Ok(file) = File::open(&self.path)
            && let Some(expansion) = compression.members(file).expansion()
        {
            return expansion;
        }
        USUAL_EXPANSION
    }
}
