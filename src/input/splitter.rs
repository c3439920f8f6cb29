//! Loading an input into memory a part at a time, and cutting it into chunks. [`cut`] chooses where each one ends.
//!
//! A large file is mapped a few megabytes at a time, and each map is unmapped when the last chunk that uses it is
//! done. So the workers share the cost of unmapping, and resident memory does not grow with the file.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memmap2::{Mmap, MmapOptions};

use super::chunk::{Chunk, End, Start};
use super::cut::{self, Cut, CutSearch, SearchResult, Unloaded};
use super::estimate::{ChunkBytes, MAX_CHUNK_BYTES};
use super::lines::end_of_whole_lines;
use super::text::Text;
use crate::buffer::Buffer;
use crate::case::Size;

/// A chunk of this size is large enough that cutting and scheduling cost almost nothing, and small enough for a
/// core's cache.
const USUAL_CHUNK_BYTES: usize = 1 << 20;
/// A map holds this many chunks beyond the one that is needed, so that few maps are made.
const CHUNKS_MAPPED_AHEAD: usize = 12;
/// The size of the buffer through which a UTF-16 stream is decoded.
const DECODER_BUFFER_BYTES: usize = 256 << 10;
/// Every read asks for at least the length of the longest UTF-8 character. With a smaller buffer, the decoder may
/// return only a part of the stream's last character.
const MIN_READ_BYTES: usize = 4;
/// A pipe holds its data in pages of this size. If a read returns less than a page, and less than it asked for,
/// the pipe is probably empty. So the stream then counts as paused.
const PIPE_PAGE_BYTES: usize = 4096;

/// The number of bytes that [`is_utf16`] looks at.
pub(super) const UTF16_BOM_LEN: u64 = 2;

/// Whether `text` starts with a UTF-16 byte-order mark.
pub(super) fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

pub(crate) struct Splitter<'a, R> {
    /// The text that has been loaded, and is not yet in a chunk.
    text: Text<'a>,
    unloaded: Unloaded,
    origin: Origin<R>,
    /// The previous memory map. Unmapping is slow, so the map goes into the next chunk, for a worker to drop.
    finished_map: Option<Text<'a>>,
    /// The guess of what precedes the next chunk.
    next_start: Start,
    search: CutSearch,
    pub(super) chunk_bytes: ChunkBytes,
}

/// Where the input's text comes from.
enum Origin<R> {
    /// The whole text was in memory from the start.
    Memory,
    File {
        file: File,
        /// The offset in the file at which the next chunk starts.
        chunk_start: u64,
        size: u64,
    },
    Stream(DecodeReaderBytes<R, Vec<u8>>),
}

impl<'a, R: Read> Splitter<'a, R> {
    /// Splits a text that is already in memory, without copying it.
    pub(super) fn memory(text: &'a [u8]) -> Self {
        Self::new(Text::Borrowed(text), Unloaded::Nothing, Origin::Memory)
    }

    /// Splits a copy of `text`.
    pub(super) fn copy_of(text: &[u8]) -> Self {
        let mut buffer = Buffer::default();
        buffer.extend_from_slice(text);
        Self::new(Text::Owned(buffer), Unloaded::Nothing, Origin::Memory)
    }

    /// Splits a file of `size` bytes. The first part is mapped at once, so this fails if mapping is impossible.
    pub(super) fn mapped(file: File, size: u64) -> io::Result<Self> {
        let origin = Origin::File { file, chunk_start: 0, size };
        let mut splitter = Self::new(Text::default(), Unloaded::File, origin);
        splitter.load(1)?;
        Ok(splitter)
    }

    /// Splits a stream. If the stream starts with a UTF-16 byte-order mark, it is converted to UTF-8.
    pub(super) fn stream(reader: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(reader, vec![0; DECODER_BUFFER_BYTES])
            .expect("the buffer is large enough");
        Self::new(Text::Owned(Buffer::default()), Unloaded::Stream, Origin::Stream(decoder))
    }

    fn new(text: Text<'a>, unloaded: Unloaded, origin: Origin<R>) -> Self {
        Self {
            text,
            unloaded,
            origin,
            finished_map: None,
            next_start: Start::OfInput,
            search: CutSearch::default(),
            chunk_bytes: ChunkBytes { usual: USUAL_CHUNK_BYTES, max: MAX_CHUNK_BYTES },
        }
    }

    /// Divides the usual size of a chunk by eight, and makes the old usual size the maximum. A case that is larger
    /// than the maximum is cut between two rows.
    ///
    /// A batch that skips bad cases needs small chunks, because each chunk keeps a list of its errors, and an
    /// error can take fifty times the memory of the text that caused it.
    pub(crate) fn keep_chunks_small(&mut self) {
        let ChunkBytes { usual, max } = self.chunk_bytes;
        self.chunk_bytes = ChunkBytes { usual: usual.div_ceil(8), max: max.min(usual) };
    }

    /// The size of the case that the next chunk starts with, if the previous chunk ended with a header.
    pub(crate) fn next_size(&self) -> Option<Size> {
        match self.next_start {
            Start::AfterHeader(size) => Some(size),
            Start::OfInput | Start::Unknown => None,
        }
    }

    /// Whether the input is a stream. If it is, [`Self::cut_into`] may block.
    pub(crate) fn is_stream(&self) -> bool {
        matches!(self.origin, Origin::Stream(_))
    }

    /// Moves the next part of the input into `chunk`. Returns `false`, and leaves `chunk` as it is, if a read was
    /// interrupted before a whole line had arrived.
    pub(crate) fn cut_into(&mut self, chunk: &mut Chunk<'a>) -> bool {
        let Some((cut, end)) = self.find_cut() else { return false };
        let spare_text = std::mem::take(&mut chunk.text);
        chunk.text = self.text.take_front(cut.len, spare_text);
        chunk.start = self.next_start;
        chunk.end = end;
        chunk.finished_map = self.finished_map.take();

        self.next_start = cut.next_start;
        self.search = CutSearch::default();
        if let Origin::File { chunk_start, .. } = &mut self.origin {
            *chunk_start += cut.len as u64;
        }
        true
    }

    /// Loads text until the end of the next chunk is known. Returns that cut and what follows it, or `None` if a
    /// read was interrupted before a whole line had arrived.
    fn find_cut(&mut self) -> Option<(Cut, End)> {
        let probed_cut = self.probe_file();
        let mut was_interrupted = false;
        loop {
            let wanted_len = match self.search_loaded_text(probed_cut) {
                SearchResult::Found(cut) => return Some((cut, End::MoreText)),
                SearchResult::LastChunk => {
                    return Some((Cut::without_guess(self.text.len()), End::OfInput));
                }
                SearchResult::NeedsText(_) if was_interrupted => return None,
                SearchResult::NeedsText(wanted_len) => wanted_len,
            };
            match self.load(wanted_len) {
                Ok(()) => {}
                // The search runs once more, so that the lines that have arrived can become a chunk.
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    self.unloaded = Unloaded::PausedStream;
                    was_interrupted = true;
                }
                // The whole lines before a read error are still parsed.
                Err(error) => {
                    let len = end_of_whole_lines(&self.text, self.text.len()).unwrap_or(0);
                    return Some((Cut::without_guess(len), End::ReadError(error)));
                }
            }
        }
    }

    /// If the input is a file, tries to find the next cut with one small read, without touching the memory map.
    fn probe_file(&self) -> Option<Cut> {
        let Origin::File { file, chunk_start, .. } = &self.origin else { return None };
        let read_at = |offset: usize, buffer: &mut [u8]| {
            let mut file: &File = file;
            file.seek(SeekFrom::Start(chunk_start + offset as u64))?;
            file.read_exact(buffer)
        };
        cut::probe(read_at, self.next_start, self.chunk_bytes)
    }

    /// Uses the cut from [`Self::probe_file`] if there is one, and otherwise searches the loaded text.
    fn search_loaded_text(&mut self, probed_cut: Option<Cut>) -> SearchResult {
        match probed_cut {
            Some(cut) if cut.len <= self.text.len() => SearchResult::Found(cut),
            Some(cut) if self.unloaded == Unloaded::File => SearchResult::NeedsText(cut.len),
            _ => self.search.find(&self.text, self.next_start, self.unloaded, self.chunk_bytes),
        }
    }

    /// Loads more text. For a file, the text grows to at least `wanted_len` bytes, or to the end of the file. For
    /// a stream, it grows only by what one read returns.
    fn load(&mut self, wanted_len: usize) -> io::Result<()> {
        match (&mut self.origin, &mut self.text) {
            (Origin::File { file, chunk_start, size }, text) => {
                let remaining_len = *size - *chunk_start;
                let ahead_len = CHUNKS_MAPPED_AHEAD * self.chunk_bytes.usual;
                let map_len = remaining_len.min((wanted_len + ahead_len) as u64) as usize;
                let new_map = map(file, *chunk_start, map_len)?;
                let old_map = std::mem::replace(text, Text::Mapped(new_map.into(), 0..map_len));
                // Leave the old map for a worker to unmap. If an earlier map is still waiting for that, no chunk
                // has used `old_map`, so it is cheap to drop here.
                if self.finished_map.is_none() {
                    self.finished_map = Some(old_map);
                }
                let reaches_the_end = map_len as u64 == remaining_len;
                self.unloaded = if reaches_the_end { Unloaded::Nothing } else { Unloaded::File };
            }
            (Origin::Stream(stream), Text::Owned(buffer)) => {
                // `wanted_len` may come from a wrong header, so the buffer grows by at most one chunk at a time.
                let missing_len = wanted_len - buffer.len();
                let max_len = missing_len.min(self.chunk_bytes.usual).max(MIN_READ_BYTES);
                self.unloaded = match read_once(stream, buffer, max_len)? {
                    0 => Unloaded::Nothing,
                    len if len < max_len.min(PIPE_PAGE_BYTES) => Unloaded::PausedStream,
                    _ => Unloaded::Stream,
                };
            }
            _ => unreachable!("an input in memory never needs loading"),
        }
        Ok(())
    }
}

/// Appends at most `max_len` bytes to `buffer` with a single read, and returns how many it appended.
fn read_once(stream: &mut impl Read, buffer: &mut Buffer<u8>, max_len: usize) -> io::Result<usize> {
    let old_len = buffer.len();
    let result = stream.read(buffer.append(max_len));
    match result {
        Ok(len) => buffer.truncate(old_len + len),
        Err(_) => buffer.truncate(old_len),
    }
    result
}

#[allow(unsafe_code)]
fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the map is only read, and every index into it is checked. If another process writes to the file
    // meanwhile, the answers can change, and if it truncates the file, this process gets SIGBUS. No program that
    // maps files can prevent either, and the manual warns of both.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }
}
