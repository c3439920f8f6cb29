//! An answer file that exists, compared with our answers as they come.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use icebreak::Chunk;

use super::answer_lines::AnswerLines;
use super::comparer::{Comparer, Differences};
use super::frame::Frame;
use super::solved::Solved;
use crate::compression::{Compression, Members, is_damage};
use crate::dataset::read::Stamp;
use crate::error::FileError;

/// The bytes that tell text from a program or a picture.
const BYTES_SNIFFED: usize = 4 << 10;

pub struct AnswerFile<'a> {
    path: &'a Path,
    /// From before it was read.
    pub stamp: Stamp,
    comparer: Comparer<'static>,
    /// The reader of a compressed file, which remembers its error.
    members: Option<Members>,
}

/// The result of opening an answer file.
#[allow(clippy::large_enum_variant, reason = "it is nearly always a file")]
pub enum Opened<'a> {
    File(AnswerFile<'a>),
    /// The file does not exist, or is a broken symlink. The error is for a caller that needs the file.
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

    fn open_if_text(path: &'a Path, frame: Frame) -> io::Result<Option<Self>> {
        let mut options = File::options();
        // Opening a pipe would otherwise wait for its other end.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NONBLOCK);
        let file = options.read(true).open(path)?;
        let Some(stamp) = Stamp::of(&file.metadata()?) else { return Ok(None) };
        let (compression, mut members) = (Compression::of(path), None);
        let mut rest: Box<dyn Read + Send> = match compression {
            Compression::Plain => Box::new(file),
            _ => Box::new(UntilError(members.insert(compression.members(file)).clone())),
        };
        // Knowing the length of a small file spares the read that would find its end.
        let len = if compression == Compression::Plain {
            BYTES_SNIFFED.min(stamp.size as usize)
        } else {
            BYTES_SNIFFED
        };
        let mut start = Vec::with_capacity(len);
        (&mut rest).take(len as u64).read_to_end(&mut start)?;
        if !is_text(&start) && members.as_ref().is_none_or(|members| members.verify_all().is_ok()) {
            return Ok(None);
        }
        // The lines are decoded, which hides a byte-order mark.
        let has_no_mark = start.first().is_some_and(u8::is_ascii);
        let mut lines = if start.len() < BYTES_SNIFFED {
            AnswerLines::new(io::Cursor::new(start))
        } else {
            AnswerLines::new(io::Cursor::new(start).chain(rest))
        };
        lines.is_verbatim = has_no_mark;
        let comparer = Comparer::new(lines, frame).taking_separators();
        Ok(Some(Self { path, stamp, comparer, members }))
    }

    /// Compares the answers to the next chunk.
    pub fn compare(&mut self, chunk: &Chunk, solved: &Solved) -> Result<(), FileError> {
        self.comparer
            .compare_chunk(chunk, solved)
            .map_err(|error| FileError::read(self.path, error))
    }

    pub fn finish(self) -> Result<Differences, FileError> {
        let failed = |error| FileError::read(self.path, error);
        let mut differences = self.comparer.finish().map_err(failed)?;
        // The comparer stops at the first line too many, which may be before the checksum.
        match self.members.map_or(Ok(()), |members| members.verify_all()) {
            Err(error) if is_damage(Compression::of(self.path), &error) => {
                differences.damage = Some(failed(error))
            }
            verified => verified.map_err(failed)?,
        }
        Ok(differences)
    }
}

/// A reader for which an error is the end of the text. The answers that were lost then count as wrong,
/// like those of a plain file that is cut short.
struct UntilError(Members);

impl Read for UntilError {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(self.0.read(buffer).unwrap_or(0))
    }
}

/// Whether a file with this `start` is text, and not a program or a picture.
pub fn is_text(start: &[u8]) -> bool {
    let is_utf16 = matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    // Tabs, line ends, Ctrl-Z and escape codes do occur in text.
    let is_binary = |byte: &u8| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f | 0x7f);
    is_utf16 || !start.iter().fold(false, |found, byte| found | is_binary(byte))
}
