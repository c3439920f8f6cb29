//! Parsing bytes, files and streams into cases.
//!
//! ```text
//!   cut into chunks ─► parse each on a guess ─► keep the result, or parse again ─► cases
//!   (in order)         (in parallel)            (in order)
//! ```
//!
//! A case is a *header*, which is the line `ROWS COLUMNS`, followed by its rows. An input is cut into *chunks* of
//! whole lines, which worker threads parse in parallel, although the meaning of a line depends on the lines before
//! it. To make that possible, each chunk ends after a line that looks like a header. A worker parses the next
//! chunk on the guess that this line really was a header. The guess is then compared with the parser's true state
//! at the end of the previous chunk, and the chunk is parsed again if they differ. So no result depends on where
//! the cuts fell.
//!
//! | Job | Start at |
//! |---|---|
//! | Loading an input and cutting it into chunks | `splitter`, `cut` |
//! | Parsing a chunk on a guess, and checking the guess | `chunk` |
//! | Parsing line by line | `grammar`, `syntax`, `rows` |
//! | The fast path for cases in the canonical format | `canonical` |
//! | Holding a chunk's parsed cases | `store` |
//! | Continuing after an error, for `pick --skip-bad` | `recovery` |

mod canonical;
mod cases;
mod chunk;
mod cut;
mod error;
mod escape;
mod estimate;
mod extra_row;
mod grammar;
mod header;
mod last_header;
mod lines;
mod location;
mod possible_header;
mod recognise;
mod recovery;
mod rows;
mod separators;
mod splitter;
mod state;
mod store;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod totals;

use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::Path;

use self::cases::CaseReader;
pub use self::cases::{Cases, parse};
pub use self::chunk::Chunk;
pub use self::error::{BatchError, Cause, ParseError};
pub use self::escape::printable;
pub(crate) use self::estimate::MAX_CHUNK_BYTES;
pub(crate) use self::grammar::Parser;
pub use self::recognise::opens_with_a_case;
pub(crate) use self::recovery::Recovery;
use self::splitter::{Splitter, UTF16_BOM_LEN, is_utf16};
pub use self::totals::Totals;
use crate::case::Case;

/// Below this size, reading a file is cheaper than mapping it.
const MIN_MAPPED_BYTES: u64 = 64 << 10;

/// The text that a [`Batch`](crate::Batch) runs on. It holds cases in any of the forms that [`parse`] accepts.
/// Only a part of a long file or stream is in memory at a time.
pub struct Input<'a> {
    pub(crate) splitter: Splitter<'a, Box<dyn Read + 'a>>,
}

impl<'a> Input<'a> {
    /// An input that is already in memory.
    pub fn bytes(text: &'a [u8]) -> Self {
        if is_utf16(text) { Self::reader(text) } else { Self { splitter: Splitter::memory(text) } }
    }

    /// An input that is read from a stream. The reader does not need to be buffered, and only the thread that
    /// runs the batch uses it.
    ///
    /// If the stream pauses, the complete cases are processed meanwhile. A case counts as complete once the header
    /// of the next case has been read, which shows that no extra row follows.
    ///
    /// A batch that has failed cannot end until a pending `read` returns. To avoid a long wait, a reader that may
    /// be idle can return [`Interrupted`](io::ErrorKind::Interrupted) now and then. A batch that has not failed
    /// simply reads again.
    pub fn reader(reader: impl Read + 'a) -> Self {
        Self { splitter: Splitter::stream(Box::new(reader)) }
    }

    /// Opens a file as an input. A pipe or a device is read as a stream.
    ///
    /// A large file is memory-mapped, so it must not change while it is being read. If it is truncated, the
    /// process dies of SIGBUS.
    ///
    /// # Errors
    /// If the file cannot be opened or read.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        Self::file(file, &metadata)
    }

    /// Like [`open`](Self::open), for a file that has been opened but not yet read. The caller passes the file's
    /// `metadata`, and can compare it with fresh metadata afterwards to see whether the file has changed.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn file(file: File, metadata: &Metadata) -> io::Result<Self> {
        let size = metadata.len();
        // Some files, such as those in /proc, report a size of 0 although they have text.
        if !metadata.is_file() || size == 0 {
            Ok(Self::reader(file))
        } else if size < MIN_MAPPED_BYTES {
            Self::small_file(file, size)
        } else {
            Self::large_file(file, size)
        }
    }

    /// Reads the whole file into memory, unless it is UTF-16, which only a stream can decode.
    fn small_file(file: File, size: u64) -> io::Result<Self> {
        let text = read_start(&file, size)?;
        if is_utf16(&text) {
            return Self::stream_from_start(file);
        }
        Ok(Self { splitter: Splitter::copy_of(&text) })
    }

    /// Memory-maps the file, unless it is UTF-16, which only a stream can decode.
    fn large_file(file: File, size: u64) -> io::Result<Self> {
        let start = read_start(&file, UTF16_BOM_LEN)?;
        if is_utf16(&start) {
            return Self::stream_from_start(file);
        }
        match Splitter::mapped(file.try_clone()?, size) {
            Ok(splitter) => Ok(Self { splitter }),
            // Some file systems do not support memory maps.
            Err(_) => Self::stream_from_start(file),
        }
    }

    fn stream_from_start(mut file: File) -> io::Result<Self> {
        file.rewind()?;
        Ok(Self::reader(file))
    }

    /// Reads the cases one by one on this thread. The iterator ends after the first error.
    ///
    /// ```
    /// let input = icebreak::Input::reader(&b"1 3\nLXL\n1 2\n01\n"[..]);
    /// assert_eq!(input.cases().collect::<Result<Vec<_>, _>>()?.len(), 2);
    /// # Ok::<(), icebreak::BatchError>(())
    /// ```
    pub fn cases(self) -> impl Iterator<Item = Result<Case<'a>, BatchError>> {
        CaseReader::new(self.splitter)
    }
}

/// Reads the first `len` bytes of a file that has just been opened.
fn read_start(file: &File, len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(len as usize);
    file.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}
