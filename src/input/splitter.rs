//! Bringing an input into memory a part at a time, and cutting it into chunks.
//!
//! A large file is mapped a few megabytes at a time, and each map lives as long as a chunk of it.
//! So the workers share the cost of unmapping, and resident memory does not grow with the file.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memmap2::{Mmap, MmapOptions};

use super::chunk::{Chunk, End, Start, Text};
use super::cut::{self, Beyond, ChunkBytes, Cut, CutSearch, LONGEST_CHUNK};
use super::lines::last_break;
use crate::buffer::Buffer;
use crate::case::Size;

/// Large enough to make cutting and scheduling free, and small enough to stay in a core's cache.
const CHUNK_BYTES: usize = 1 << 20;
/// A map holds this many chunks beyond the one that is needed, so that few maps are made.
const CHUNKS_MAPPED_AHEAD: usize = 12;
/// The size of the buffer through which a stream is decoded, if it is UTF-16.
const DECODED_AT_ONCE: usize = 256 << 10;
/// The least room that a read is given. With less, the decoder may hand over only a part of a
/// stream's last character.
const LONGEST_CHARACTER: usize = 4;
/// A read that brings less than a pipe's page has caught up with the writer.
const TRICKLE_BYTES: usize = 4096;

pub(super) fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

pub(crate) struct Splitter<'a, R> {
    /// What is in memory and not yet in a chunk.
    text: Text<'a>,
    beyond: Beyond,
    supply: Supply<R>,
    /// The map before this one, until a chunk takes it along.
    finished_map: Option<Text<'a>>,
    /// The guess for the next chunk.
    start: Start,
    search: CutSearch,
    pub(super) chunk_bytes: ChunkBytes,
}

/// Where more text comes from.
enum Supply<R> {
    None,
    /// The first `done` of the file's `size` bytes have gone into chunks.
    File {
        file: File,
        done: u64,
        size: u64,
    },
    Stream(DecodeReaderBytes<R, Vec<u8>>),
}

impl<'a, R: Read> Splitter<'a, R> {
    pub(super) fn memory(text: &'a [u8]) -> Self {
        Self::new(Text::Borrowed(text), Beyond::Nothing, Supply::None)
    }

    pub(super) fn copy_of(text: &[u8]) -> Self {
        let mut buffer = Buffer::default();
        buffer.extend_from_slice(text);
        Self::new(Text::Owned(buffer), Beyond::Nothing, Supply::None)
    }

    pub(super) fn mapped(file: File, size: u64) -> io::Result<Self> {
        let mut splitter =
            Self::new(Text::default(), Beyond::File, Supply::File { file, done: 0, size });
        splitter.load(1).map(|_| splitter)
    }

    pub(super) fn stream(reader: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(reader, vec![0; DECODED_AT_ONCE])
            .expect("the buffer is large enough");
        Self::new(Text::Owned(Buffer::default()), Beyond::Stream, Supply::Stream(decoded))
    }

    fn new(text: Text<'a>, beyond: Beyond, supply: Supply<R>) -> Self {
        Self {
            text,
            beyond,
            supply,
            finished_map: None,
            start: Start::OfInput,
            search: CutSearch::default(),
            chunk_bytes: ChunkBytes { usual: CHUNK_BYTES, most: LONGEST_CHUNK },
        }
    }

    /// Makes the chunks small, whatever a header says, for a run that lists their faults. A fault
    /// can take fifty times the memory of its text. A larger case is then cut among its rows.
    pub(crate) fn keep_chunks_small(&mut self) {
        let ChunkBytes { usual, most } = self.chunk_bytes;
        self.chunk_bytes = ChunkBytes { usual: usual.div_ceil(8), most: most.min(usual) };
    }

    /// The size of the case that the next chunk starts with, if the last chunk ended with a header.
    pub(crate) fn next_size(&self) -> Option<Size> {
        match self.start {
            Start::AfterHeader(size) => Some(size),
            Start::OfInput | Start::Unknown => None,
        }
    }

    /// Whether the next chunk may have to be waited for.
    pub(crate) fn is_stream(&self) -> bool {
        matches!(self.supply, Supply::Stream(_))
    }

    /// Gives `chunk` its text. Returns `false` if a stream was interrupted and has none to give.
    pub(crate) fn cut_into(&mut self, chunk: &mut Chunk<'a>) -> bool {
        let (probed, mut was_interrupted) = (self.probe(), false);
        let (len, next, end) = loop {
            let cut = match probed {
                Some((len, next)) if len <= self.text.len() => Cut::After(len, next),
                Some((len, _)) if self.beyond == Beyond::File => Cut::Needs(len),
                _ => self.search.find(&self.text, self.start, self.beyond, self.chunk_bytes),
            };
            match cut {
                Cut::After(len, next) => break (len, next, End::MoreText),
                Cut::Last => break (self.text.len(), Start::Unknown, End::OfInput),
                Cut::Needs(_) if was_interrupted => return false,
                Cut::Needs(len) => match self.load(len) {
                    Ok(()) => {}
                    Err(error) if error.kind() == ErrorKind::Interrupted => {
                        (self.beyond, was_interrupted) = (Beyond::PausedStream, true);
                    }
                    Err(error) => {
                        let len = last_break(&self.text, usize::MAX).unwrap_or(0);
                        break (len, Start::Unknown, End::ReadError(error));
                    }
                },
            }
        };
        self.split_off(len, &mut chunk.text);
        self.search = CutSearch::default();
        chunk.finished_map = self.finished_map.take();
        (chunk.start, chunk.end) = (std::mem::replace(&mut self.start, next), end);
        true
    }

    fn probe(&self) -> Option<(usize, Start)> {
        let Supply::File { file, done, .. } = &self.supply else { return None };
        let read_at = |at: usize, bytes: &mut [u8]| {
            let mut file = file;
            file.seek(SeekFrom::Start(done + at as u64)).and_then(|_| file.read_exact(bytes))
        };
        cut::probe(read_at, self.start, self.chunk_bytes)
    }

    /// Makes the text at least `len` bytes long, or all that is left of a file. From a stream it
    /// adds only what one read brings.
    fn load(&mut self, len: usize) -> io::Result<()> {
        match (&mut self.supply, &mut self.text) {
            (Supply::File { file, done, size }, text) => {
                let left = *size - *done;
                let len =
                    left.min((len + CHUNKS_MAPPED_AHEAD * self.chunk_bytes.usual) as u64) as usize;
                let next = Text::Mapped(map(file, *done, len)?.into(), 0..len);
                self.finished_map.get_or_insert(std::mem::replace(text, next));
                self.beyond = if len as u64 == left { Beyond::Nothing } else { Beyond::File };
            }
            (Supply::Stream(stream), Text::Owned(buffer)) => {
                // `len` may come from a wrong header, so the buffer grows only as bytes arrive.
                let filled = buffer.len();
                let room = (len - filled).min(self.chunk_bytes.usual).max(LONGEST_CHARACTER);
                let read = stream.read(buffer.append(room));
                buffer.truncate(filled + read.as_ref().map_or(0, |&read| read));
                self.beyond = match read? {
                    0 => Beyond::Nothing,
                    read if read < room.min(TRICKLE_BYTES) => Beyond::PausedStream,
                    _ => Beyond::Stream,
                };
            }
            _ => unreachable!("nothing lies beyond text that was in memory from the start"),
        }
        Ok(())
    }

    /// Moves the first `len` bytes of the text to `front`. If the text is a buffer, `front` takes
    /// it whole, and only the few bytes after the cut are copied, into the buffer that `front` had.
    fn split_off(&mut self, len: usize, front: &mut Text<'a>) {
        if let Supply::File { done, .. } = &mut self.supply {
            *done += len as u64;
        }
        *front = match &mut self.text {
            Text::Borrowed(text) => {
                let (first, rest) = text.split_at(len);
                *text = rest;
                Text::Borrowed(first)
            }
            Text::Mapped(map, range) => {
                range.start += len;
                Text::Mapped(map.clone(), range.start - len..range.start)
            }
            Text::Owned(buffer) => {
                let mut rest = match std::mem::take(front) {
                    Text::Owned(spare) => spare,
                    _ => Buffer::default(),
                };
                rest.truncate(0);
                rest.extend_from_slice(&buffer[len..]);
                buffer.truncate(len);
                Text::Owned(std::mem::replace(buffer, rest))
            }
        };
    }
}

#[allow(unsafe_code)]
fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the map is only read, and every index into it is checked. Another process that
    // writes to the file meanwhile can change the answers, and one that cuts it short raises
    // SIGBUS. No program that maps files can prevent either; the manual says so.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }
}
