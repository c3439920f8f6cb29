//! From bytes, files and streams to cases.
//!
//! ```text
//!   cut into chunks ─► read each on a guess ─► keep it, or read it again ─► cases
//!   (in order)         (in parallel)           (in order)
//! ```
//!
//! What a line means depends on the lines before it, yet chunks are read in parallel. So `splitter`
//! and `cut` end each chunk after a line that looks like a header, and a worker reads the next on
//! the guess that it was one. `chunk` then compares the guess with the state in which the chunk
//! before really ended, and reads again if they differ. So no result depends on where the cuts
//! fell.
//!
//! `lines`, `syntax` and `rows` say what one line is. `grammar` reads a whole input line by line,
//! `clean` is its fast path for cases in the canonical format, and `store` keeps what they find.
//! `recovery` lets the grammar continue after an error, for a run that asks for that, and `suspect` holds
//! back a line that may be a header until the lines under it decide.

mod cases;
mod chunk;
mod clean;
mod cut;
mod error;
mod escape;
mod grammar;
mod lines;
mod recognise;
mod recovery;
mod rows;
mod splitter;
mod state;
mod store;
mod suspect;
mod syntax;
#[cfg(test)]
mod tests;
mod totals;

use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, Read, Seek};
use std::path::Path;

use self::cases::Reader;
pub use self::cases::{Cases, parse};
pub use self::chunk::Chunk;
pub(crate) use self::cut::LONGEST_CHUNK;
pub use self::error::{BatchError, Cause, ParseError};
pub use self::escape::printable;
pub(crate) use self::grammar::Parser;
pub use self::recognise::opens_with_a_case;
pub(crate) use self::recovery::Recovery;
use self::splitter::{Splitter, is_utf16};
pub use self::totals::Totals;
use crate::case::Case;

/// Below this size, reading a file is cheaper than mapping it.
const MAP_FROM_BYTES: u64 = 64 << 10;

/// Text that holds cases, in any of the forms that [`parse`] takes, for a [`Batch`](crate::Batch)
/// to run on. However long it is, only a part of it is in memory at a time.
pub struct Input<'a> {
    pub(crate) splitter: Splitter<'a, Box<dyn Read + 'a>>,
}

impl<'a> Input<'a> {
    /// Text in memory.
    pub fn bytes(text: &'a [u8]) -> Self {
        if is_utf16(text) { Self::reader(text) } else { Self { splitter: Splitter::memory(text) } }
    }

    /// A stream, which needs no buffer. Only the thread that runs the batch reads it.
    ///
    /// If it pauses, the cases that the next header has followed are answered meanwhile. A batch
    /// that has failed ends only when a pending `read` returns. A reader that may idle for long can
    /// return [`Interrupted`](io::ErrorKind::Interrupted) now and then to prevent that.
    pub fn reader(reader: impl Read + 'a) -> Self {
        Self { splitter: Splitter::stream(Box::new(reader)) }
    }

    /// A file. A large one is memory-mapped, so it must not change meanwhile: if it is cut short,
    /// the process dies of SIGBUS. A pipe or a device is read as a stream.
    ///
    /// # Errors
    /// If it cannot be opened or read.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        Self::file(file, &metadata)
    }

    /// Like [`open`](Self::open), for a file that has been opened and not yet read. A caller that takes
    /// its `metadata` again afterwards can tell whether it has changed meanwhile.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn file(mut file: File, metadata: &Metadata) -> io::Result<Self> {
        // A file such as those in /proc gives its size as 0.
        if !metadata.is_file() || metadata.len() == 0 {
            return Ok(Self::reader(file));
        }
        let is_large = metadata.len() >= MAP_FROM_BYTES;
        let wanted = if is_large { 2 } else { metadata.len() };
        let mut start = Vec::with_capacity(wanted as usize);
        (&file).take(wanted).read_to_end(&mut start)?;
        // UTF-16 is decoded as a stream.
        if is_utf16(&start) {
            file.rewind()?;
            return Ok(Self::reader(file));
        }
        if !is_large {
            return Ok(Self { splitter: Splitter::copy_of(&start) });
        }
        match Splitter::mapped(file.try_clone()?, metadata.len()) {
            Ok(splitter) => Ok(Self { splitter }),
            // Some file systems cannot map.
            Err(_) => file.rewind().map(|()| Self::reader(file)),
        }
    }

    /// Reads the cases one by one on this thread. It ends after the first error.
    ///
    /// ```
    /// let input = icebreak::Input::reader(&b"1 3\nLXL\n1 2\n01\n"[..]);
    /// assert_eq!(input.cases().collect::<Result<Vec<_>, _>>()?.len(), 2);
    /// # Ok::<(), icebreak::BatchError>(())
    /// ```
    pub fn cases(self) -> impl Iterator<Item = Result<Case<'a>, BatchError>> {
        Reader::new(self.splitter)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}
