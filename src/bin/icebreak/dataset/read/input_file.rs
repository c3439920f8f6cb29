//! An input that has not been opened yet: its path, its size, and an estimate of the work that it takes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::compression::{Compression, have_same_text, open_text};
use crate::error::{FileError, is_stdin};

pub struct InputFile {
    pub path: PathBuf,
    /// The input's *copies*: the files beside it that have the same name apart from a compression extension, such
    /// as `a.in.gz` for `a.in`. Only the input itself is solved.
    copies: Vec<PathBuf>,
    /// The cached result of [`size`](Self::size).
    size: OnceLock<Option<u64>>,
    /// The cached result of [`cost_per_byte`](Self::cost_per_byte).
    pub(super) cost_per_byte: OnceLock<u64>,
}

impl InputFile {
    /// Refers to the file at `path`, or to standard input for `-`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self::with_compressed_copies(path.into(), Vec::new())
    }

    pub(in crate::dataset) fn with_compressed_copies(path: PathBuf, copies: Vec<PathBuf>) -> Self {
        Self { path, copies, size: OnceLock::new(), cost_per_byte: OnceLock::new() }
    }

    /// The input's path, and those of its copies.
    pub(in crate::dataset) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.path].into_iter().chain(&self.copies)
    }

    /// Fails if a copy holds different text from the input, because the cases in that copy would never be solved.
    pub(in crate::dataset) fn ensure_compressed_copies_match(&self) -> Result<(), FileError> {
        let open = |path: &Path| open_text(path).map_err(|error| FileError::read(path, error));
        for copy in &self.copies {
            let is_same = have_same_text(open(&self.path)?, open(copy)?)
                .map_err(|error| FileError::read(copy, error))?;
            if !is_same {
                return Err(FileError::CopyDiffers {
                    input: self.path.clone(),
                    copy: copy.clone(),
                });
            }
        }
        Ok(())
    }

    /// Estimates the work that one byte of this file takes, relative to one byte of an uncompressed file. The
    /// progress line uses this to estimate the time left.
    pub fn cost_per_byte(&self) -> u64 {
        /// Text takes about twice the work if it has to be decompressed first.
        const DECOMPRESSION_FACTOR: u64 = 2;
        *self.cost_per_byte.get_or_init(|| match Compression::of(&self.path) {
            Compression::Plain => 1,
            compression => DECOMPRESSION_FACTOR * self.compression_ratio(compression),
        })
    }

    /// The size of the file, or `None` for a pipe or a device. Only the first call reads the metadata.
    pub fn size(&self) -> Option<u64> {
        *self.size.get_or_init(|| match fs::metadata(&self.path) {
            Ok(metadata) if metadata.is_file() && !is_stdin(&self.path) => Some(metadata.len()),
            _ => None,
        })
    }

    /// Estimates how many bytes of text each byte of the compressed file holds. For grids, this ratio ranges from
    /// 4 to 1,000, so a guess can be far off. A large file is therefore measured by decompressing its start, and
    /// only a small file gets a guess.
    fn compression_ratio(&self, compression: Compression) -> u64 {
        const MIN_BYTES_TO_MEASURE: u64 = 32 << 10;
        const TYPICAL_RATIO: u64 = 10;
        if self.size().is_some_and(|size| size >= MIN_BYTES_TO_MEASURE)
            && let Ok(file) = File::open(&self.path)
            && let Some(measured_ratio) =
                compression.decompressor(file).estimate_compression_ratio()
        {
            return measured_ratio;
        }
        TYPICAL_RATIO
    }
}
