//! Choosing where a chunk ends.
//!
//! A chunk may end after any line. But the next chunk can be parsed in parallel only if its parser can guess what
//! came before it. So the best cut is after a line that looks like a header:
//!
//! ```text
//!   … 0110 │ 2 3 ║ 010 │ 111 │ 1 4 │ 0110 │ 3 3 ║ 000 …        │ is a line end, and ║ is a cut.
//!                ╚══════════ one chunk ═════════╝
//! ```
//!
//! The search jumps ahead to a [target length](Estimate), which is about a megabyte, or the length of one large
//! case. It then goes back to the nearest header. So it costs little, however many cases the chunk has.

use std::io;

use super::chunk::Start;
use super::estimate::{ChunkBytes, Estimate};
use super::last_header::find_last_header;
use super::lines::{MAX_LINE_BYTES, MAX_LINE_END_BYTES, end_of_whole_lines};

/// The number of bytes that [`probe`] reads, just before the chunk's target length. They are enough to hold a
/// small case, its header, and some *titles*, which are lines such as `Case 1:` that the parser skips.
const PROBE_BYTES: usize = 4 << 10;

/// If this many bytes have no line end, the line is too long to be valid.
const MAX_LINE_BYTES_WITH_END: usize = MAX_LINE_BYTES + MAX_LINE_END_BYTES;

/// The part of the input that has not been loaded into memory yet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unloaded {
    Nothing,
    /// More of a file, which can be loaded at once.
    File,
    /// More of a stream, which may take time to arrive.
    Stream,
    /// More of a stream that has paused or is very slow. The lines that have arrived should be parsed now.
    PausedStream,
}

/// The boundary between a chunk and the next.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The length of the chunk before the cut.
    pub len: usize,
    /// The guess on which the chunk after the cut will be parsed.
    pub next_start: Start,
}

impl Cut {
    /// A cut that is not after a header, so the next chunk cannot be parsed in parallel.
    pub fn without_guess(len: usize) -> Self {
        Self { len, next_start: Start::Unknown }
    }
}

pub(super) enum SearchResult {
    Found(Cut),
    /// The input ends here, and all the remaining text is one chunk.
    LastChunk,
    /// The caller should load more text, aiming for this total length, and search again.
    NeedsText(usize),
}

/// The search for the end of one chunk.
///
/// A stream's text grows by one read at a time, and is searched after each read. This struct remembers the
/// progress, so that the same bytes are not searched again and again.
#[derive(Default)]
pub(super) struct CutSearch {
    /// The number of bytes that have been searched for line ends.
    searched_for_line_ends: usize,
    /// The offset after the last line end that was found.
    lines_end: Option<usize>,
    /// The number of bytes that have been searched for a header, without finding one.
    searched_for_headers: usize,
}

impl CutSearch {
    /// Looks for the end of the chunk that `text` starts with. `start` says what precedes that chunk.
    pub fn find(
        &mut self,
        text: &[u8],
        start: Start,
        unloaded: Unloaded,
        chunk_bytes: ChunkBytes,
    ) -> SearchResult {
        let estimate = Estimate::new(text, start, chunk_bytes);
        // The search first goes up to the target length. If that text has no line end, it goes up to the longest
        // valid line, so that the chunk can hold one long line.
        for limit in [estimate.target_len, MAX_LINE_BYTES_WITH_END] {
            if let Some(result) = self.find_within(limit, text, &estimate, unloaded, chunk_bytes) {
                return result;
            }
        }
        // The first line is too long. The parser needs only this much of it to report that error.
        SearchResult::Found(Cut::without_guess(MAX_LINE_BYTES + 1))
    }

    /// Looks for the end of the chunk in the first `limit` bytes. Returns `None` if no line ends there.
    fn find_within(
        &mut self,
        limit: usize,
        text: &[u8],
        Estimate { first_case, .. }: &Estimate,
        unloaded: Unloaded,
        chunk_bytes: ChunkBytes,
    ) -> Option<SearchResult> {
        let needs_text = Some(SearchResult::NeedsText(limit));
        match unloaded {
            Unloaded::Nothing if text.len() <= limit => return Some(SearchResult::LastChunk),
            Unloaded::File if text.len() < limit => return needs_text,
            _ => {}
        }
        self.search_for_line_ends(text, limit);

        // The search may wait for more text until it has `limit` bytes. But it does not wait for the rest of a
        // line that is already too long, because that line is an error anyway.
        let unfinished_line_len = text.len() - self.lines_end.unwrap_or(0);
        let may_wait = text.len() < limit && unfinished_line_len < MAX_LINE_BYTES_WITH_END;
        let Some(lines_end) = self.lines_end else {
            return if may_wait { needs_text } else { None };
        };
        // The chunk starts with the rows of a case, so no header can come before the last of those rows.
        let cut = self.cut_after_last_header(&text[..lines_end], first_case.last_row_start);
        if let Some(cut) = cut {
            return Some(SearchResult::Found(cut));
        }
        // No header was found. The next one is expected after the first case and any titles. If the text does
        // not reach that far yet, it is worth reading more of a stream that is still flowing.
        let next_header_is_still_due = text.len() < first_case.len + chunk_bytes.title_allowance();
        if unloaded == Unloaded::Stream && may_wait && next_header_is_still_due {
            return needs_text;
        }
        Some(SearchResult::Found(Cut::without_guess(lines_end)))
    }

    /// Updates `self.lines_end` for the first `limit` bytes of `text`.
    fn search_for_line_ends(&mut self, text: &[u8], limit: usize) {
        // A line end has up to `MAX_LINE_END_BYTES` bytes, and the previous search may have seen all but one of
        // them. So this search starts that far back.
        let start = self.searched_for_line_ends.saturating_sub(MAX_LINE_END_BYTES - 1);
        let end = self.searched_for_line_ends.max(limit.min(text.len()));
        if let Some(len) = end_of_whole_lines(&text[start..], end - start) {
            self.lines_end = Some(start + len);
        }
        self.searched_for_line_ends = end;
    }

    /// Cuts after the last header in `lines`. Lines that end before `min_end` are not tried.
    fn cut_after_last_header(&mut self, lines: &[u8], min_end: usize) -> Option<Cut> {
        let min_end = min_end.max(self.searched_for_headers);
        self.searched_for_headers = lines.len();
        let header = find_last_header(lines, min_end)?;
        Some(Cut { len: header.next_line_start, next_start: Start::AfterHeader(header.size) })
    }
}

/// Tries to find the end of a chunk of a memory-mapped file with one small read. Searching the map itself would
/// cause page faults, which cost several times as much. Returns `None` if the bytes that it reads have no header.
///
/// `read_at` fills a buffer with the bytes at an offset from the start of the chunk.
pub(super) fn probe(
    read_at: impl FnOnce(usize, &mut [u8]) -> io::Result<()>,
    start: Start,
    chunk_bytes: ChunkBytes,
) -> Option<Cut> {
    // Without any text to measure, the estimate assumes the canonical format.
    let Estimate { target_len, first_case } = Estimate::new(&[], start, chunk_bytes);
    let read_start = target_len.saturating_sub(PROBE_BYTES);
    let mut buffer = [0; PROBE_BYTES];
    let text = &mut buffer[..target_len - read_start];
    read_at(read_start, text).ok()?;

    // The read may start and end in the middle of a line, so only the whole lines in between are searched.
    let first_line_len = memchr::memchr2(b'\n', b'\r', text)?;
    let lines_end = end_of_whole_lines(text, text.len())?;
    let lines = text.get(first_line_len..lines_end)?;
    let lines_start = read_start + first_line_len;

    let header = find_last_header(lines, first_case.last_row_start.saturating_sub(lines_start))?;
    let len = lines_start + header.next_line_start;
    Some(Cut { len, next_start: Start::AfterHeader(header.size) })
}
