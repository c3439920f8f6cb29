//! Opening an existing answer file or program output, and comparing it with the right answers chunk by chunk.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

use icebreak::Chunk;

use super::answer_lines::AnswerLines;
use super::comparer::{Comparer, Differences};
use super::frame::Frame;
use super::solved::Solved;
use crate::compression::{Compression, Decompressor, is_damage};
use crate::dataset::read::Stamp;
use crate::error::FileError;

/// This many bytes at the start of a file are examined to decide whether it is text.
const SAMPLE_BYTES: usize = 4 << 10;

pub struct AnswerFile<'a> {
    path: &'a Path,
    /// The file's size, times and inode, taken before it was read, so that a change during the run is noticed.
    pub stamp: Stamp,
    comparer: Comparer<'static>,
    /// For a compressed file, a second handle on its decompressor. The comparer sees an error in decompression
    /// only as the end of the text. The decompressor remembers the error, so that [`finish`](Self::finish) can
    /// report it.
    decompressor: Option<Decompressor>,
}

/// The result of opening an answer file.
#[allow(clippy::large_enum_variant, reason = "the large variant is by far the most common")]
pub enum Opened<'a> {
    File(AnswerFile<'a>),
    /// The file does not exist, or is a broken symlink. A caller that needs the file reports this error.
    Missing(FileError),
    Failed(FileError),
}

impl<'a> Opened<'a> {
    pub fn file(&mut self) -> Option<&mut AnswerFile<'a>> {
        match self {
            Self::File(file) => Some(file),
            Self::Missing(_) | Self::Failed(_) => None,
        }
    }
}

impl<'a> AnswerFile<'a> {
    /// Opens the file at `path`. The `frame` says how its answers should be separated from each other.
    pub fn open(path: &'a Path, frame: Frame) -> Opened<'a> {
        let is_broken_symlink = || path.is_symlink() && !path.exists();
        match Self::open_if_text(path, frame) {
            Ok(Some(file)) => Opened::File(file),
            Ok(None) => Opened::Failed(FileError::NotText(path.into())),
            Err(error) if error.kind() == ErrorKind::NotFound || is_broken_symlink() => {
                Opened::Missing(FileError::read(path, error))
            }
            Err(error) => Opened::Failed(FileError::read(path, error)),
        }
    }

    /// Compares the next part of the file with the answers to the next chunk.
    pub fn compare(&mut self, chunk: &Chunk, solved: &Solved) -> Result<(), FileError> {
        self.comparer
            .compare_chunk(chunk, solved)
            .map_err(|error| FileError::read(self.path, error))
    }

    /// Ends the comparison, and returns the differences.
    pub fn finish(self) -> Result<Differences, FileError> {
        let read_error = |error| FileError::read(self.path, error);
        let mut differences = self.comparer.finish().map_err(read_error)?;
        // The comparer reads at most one line past the expected answers, so it may not have reached the checksum
        // at the end of the file.
        if let Some(decompressor) = self.decompressor
            && let Err(error) = decompressor.verify_all()
        {
            if !is_damage(Compression::of(self.path), &error) {
                return Err(read_error(error));
            }
            differences.damage = Some(read_error(error));
        }
        Ok(differences)
    }

    /// Returns `None` if the file is not a regular file, or does not hold text.
    fn open_if_text(path: &'a Path, frame: Frame) -> io::Result<Option<Self>> {
        let file = open_without_blocking(path)?;
        let Some(stamp) = Stamp::of(&file.metadata()?) else { return Ok(None) };

        let compression = Compression::of(path);
        let mut decompressor = None;
        let mut sample_bytes = SAMPLE_BYTES;
        let mut reader: Box<dyn Read + Send> = match compression {
            Compression::Plain => {
                // The sample is limited to the file's size. Asking for more bytes would cost one more system call,
                // just to find the end of the file.
                sample_bytes = sample_bytes.min(stamp.size as usize);
                Box::new(file)
            }
            Compression::Gzip | Compression::Zstd => {
                let handle = compression.decompressor(file);
                decompressor = Some(handle.clone());
                Box::new(UntilError(handle))
            }
        };
        let mut sample = Vec::with_capacity(sample_bytes);
        reader.by_ref().take(sample_bytes as u64).read_to_end(&mut sample)?;

        if !is_text(&sample) {
            // A damaged compressed file may decompress to any bytes. Such a file is compared anyway, so that it is
            // reported as a wrong answer file rather than as a file that is not text.
            let is_damaged =
                decompressor.as_ref().is_some_and(|handle| handle.verify_all().is_err());
            if !is_damaged {
                return Ok(None);
            }
        }
        let comparer = Comparer::new(lines_of(sample, reader), frame).allowing_separators();
        Ok(Some(Self { path, stamp, comparer, decompressor }))
    }
}

/// Opens a file for reading. If it is a pipe, this does not wait until its other end is opened.
fn open_without_blocking(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NONBLOCK);
    options.read(true).open(path)
}

/// Returns the lines of a file whose first bytes are in `sample`, and whose other bytes come from `rest`.
fn lines_of(sample: Vec<u8>, rest: Box<dyn Read + Send>) -> AnswerLines<'static> {
    let starts_with_ascii = sample.first().is_some_and(u8::is_ascii);
    let is_whole_file = sample.len() < SAMPLE_BYTES;
    let mut lines = if is_whole_file {
        AnswerLines::new(Cursor::new(sample))
    } else {
        AnswerLines::new(Cursor::new(sample).chain(rest))
    };
    // A file with a byte-order mark is not byte for byte the expected text, and `--strict` needs to know that.
    // `AnswerLines` silently drops the mark, so it must be detected here. The mark's first byte is never ASCII.
    if !starts_with_ascii {
        lines.is_verbatim = false;
    }
    lines
}

/// A reader that treats an error as the end of the text. The answers after the error then count as wrong, as they
/// do in an uncompressed file that is truncated.
struct UntilError(Decompressor);

impl Read for UntilError {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.0.read(buffer).unwrap_or(0))
    }
}

/// Whether a file that begins with the bytes `start` is text, rather than a program or a picture.
pub fn is_text(start: &[u8]) -> bool {
    let has_utf16_mark = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    // These are the control characters, except those that occur in text, such as tab, line ends,
    // Ctrl-Z and escape.
    let is_binary = |byte: &u8| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f | 0x7f);
    // Unlike `any`, `fold` has no early exit, so the compiler can vectorise it.
    let has_binary_byte = || start.iter().fold(false, |so_far, byte| so_far | is_binary(byte));
    has_utf16_mark || !has_binary_byte()
}
