//! Where a chunk ends.
//!
//! A chunk may end after any line. But the next can be read in parallel only if its reader can
//! guess what came before, so the best place is after a line that looks like a header:
//!
//! ```text
//!   … 0110 │ 2 3 ║ 010 │ 111 │ 1 4 │ 0110 │ 3 3 ║ 000 …
//!                ╚══════════ one chunk ═════════╝
//! ```
//!
//! The search jumps a megabyte ahead, or past one large case by the size that its header gives, and
//! then goes back to the nearest header. So it costs little, however many cases it passes.

use std::io;

use super::chunk::Start;
use super::lines::{LONGEST_LINE, backwards, last_break, line_end};
use super::syntax::{Header, skip_lead};
use crate::case::{MAX_SIDE, Size};

/// The most bytes in a chunk. That holds the largest case with any line ends. A case that is longer
/// for its separators is cut among its rows.
pub(crate) const LONGEST_CHUNK: usize = MAX_SIDE * (MAX_SIDE + 64);

/// The bytes that [`probe`] reads: enough to reach back past the room for titles and a small case.
const BYTES_PROBED: usize = 4 << 10;

/// How many bytes a chunk should have.
#[derive(Clone, Copy)]
pub(super) struct ChunkBytes {
    pub usual: usize,
    /// The limit for a chunk that grows to hold one large case.
    pub most: usize,
}

/// What lies beyond the text that is in memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beyond {
    Nothing,
    /// More of a file, which can be had at once.
    File,
    /// More of a stream, which may have to be waited for.
    Stream,
    /// A stream that has slowed to a trickle. No whole line should wait for it.
    PausedStream,
}

pub(super) enum Cut {
    /// The chunk has this many bytes, and this is the guess for the next one.
    After(usize, Start),
    /// All the text is the last chunk.
    Last,
    /// The search should be made again when the text has grown towards this many bytes.
    Needs(usize),
}

/// The search for the end of one chunk. A stream's text grows by one read at a time, so each try goes on
/// from where the last one ended.
#[derive(Default)]
pub(super) struct CutSearch {
    /// The bytes that have been searched for line ends, and the place after the last of those.
    searched: usize,
    last_break: Option<usize>,
    /// No line that ends before this place is a header to cut at.
    tried: usize,
}

impl CutSearch {
    /// The end of the chunk that `text` starts with, which should have about `chunk_bytes`.
    pub fn find(
        &mut self,
        text: &[u8],
        start: Start,
        beyond: Beyond,
        chunk_bytes: ChunkBytes,
    ) -> Cut {
        const LONGEST_WITH_END: usize = LONGEST_LINE + "\r\r\n".len();
        let Estimate { aim, first_case_end, last_row } = Estimate::new(text, start, chunk_bytes);

        // The second aim is tried only if no line ends before the first.
        for aim in [aim, LONGEST_WITH_END] {
            match beyond {
                Beyond::Nothing if text.len() <= aim => return Cut::Last,
                Beyond::File if text.len() < aim => return Cut::Needs(aim),
                _ => {}
            }
            let end = self.last_break(text, aim);
            // A line that is over the limit is not waited for, whatever the header has promised.
            let may_end_well = text.len() - end.unwrap_or(0) < LONGEST_WITH_END;
            let Some(end) = end else {
                if text.len() < aim && may_end_well {
                    return Cut::Needs(aim);
                }
                continue;
            };
            let header_may_come = beyond == Beyond::Stream
                && may_end_well
                && text.len() < aim.min(first_case_end + room_for_titles(chunk_bytes));
            let floor = last_row.max(std::mem::replace(&mut self.tried, end));
            return match last_header(&text[..end], floor) {
                Some((end, size)) => Cut::After(end, Start::AfterHeader(size)),
                None if header_may_come => Cut::Needs(aim),
                None => Cut::After(end, Start::Unknown),
            };
        }
        // The line is over the limit, and the parser needs only this much of it to refuse it.
        Cut::After(LONGEST_LINE + 1, Start::Unknown)
    }

    fn last_break(&mut self, text: &[u8], limit: usize) -> Option<usize> {
        // Two CRs at the end of the text so far may have turned out to end a line.
        let from = self.searched.saturating_sub(2);
        self.searched = self.searched.max(limit.min(text.len()));
        let found = last_break(&text[from..], self.searched - from).map(|end| from + end);
        self.last_break = found.or(self.last_break);
        self.last_break
    }
}

/// Like [`CutSearch::find`] for a mapped file, but looks at it with one small read, since page faults in the
/// map cost several times as much. `None` if the bytes read have no header to cut at.
pub(super) fn probe(
    read_at: impl FnOnce(usize, &mut [u8]) -> io::Result<()>,
    start: Start,
    chunk_bytes: ChunkBytes,
) -> Option<(usize, Start)> {
    // Without text to go by, rows are taken to be clean.
    let Estimate { aim, last_row, .. } = Estimate::new(&[], start, chunk_bytes);
    let from = aim.saturating_sub(BYTES_PROBED);
    let text = &mut [0; BYTES_PROBED][..aim - from];
    read_at(from, text).ok()?;
    // The read may start within a line, so its first line is left out.
    let first_break = memchr::memchr2(b'\n', b'\r', text)?;
    let lines = text.get(first_break..last_break(text, usize::MAX)?)?;
    let (end, size) = last_header(lines, last_row.saturating_sub(from + first_break))?;
    Some((from + first_break + end, Start::AfterHeader(size)))
}

/// Places in a chunk's text, estimated from the header before it and the length of its first row.
struct Estimate {
    /// Where the backward search for a header starts.
    aim: usize,
    /// The end of the header that follows the chunk's first case.
    first_case_end: usize,
    /// The start of that case's last row. No header lies before it, so the search stops there.
    last_row: usize,
}

impl Estimate {
    fn new(text: &[u8], start: Start, chunk_bytes: ChunkBytes) -> Self {
        let (first_case_end, last_row) = match start {
            Start::AfterHeader(size) => measure_case(text, size),
            Start::OfInput | Start::Unknown => (1, 0),
        };
        // Cases that follow one another often have one size, and then this lands just past a
        // header.
        let cases = (chunk_bytes.usual / first_case_end).max(1);
        let aim = cases * first_case_end + room_for_titles(chunk_bytes);
        Self { aim: aim.min(chunk_bytes.most), first_case_end, last_row }
    }
}

/// How far past the estimate the search starts, in case titles or blank lines precede the header.
fn room_for_titles(chunk_bytes: ChunkBytes) -> usize {
    chunk_bytes.usual / 512
}

/// For the case whose rows `text` starts with: where the next header ends, and where the last row
/// starts. It takes every row to be as long as the first, and the next header to be like this one.
fn measure_case(text: &[u8], (rows, columns): Size) -> (usize, usize) {
    let first = &text[..text.len().min(4 * columns + 16)];
    let stride = memchr::memchr2(b'\n', b'\r', first).map_or(0, |end| {
        end + first[end..].iter().take(4).take_while(|byte| b"\r\n".contains(byte)).count()
    });
    let digits = |side: usize| side.ilog10() as usize + 1;
    let header = digits(rows) + digits(columns) + " \r\n".len();
    (rows * stride.max(columns + 1) + header, (rows - 1) * stride.max(columns + 1))
}

/// The end of the last line that ends in what looks like a header, and the size that it gives.
/// Lines that end before `floor` are not tried.
fn last_header(text: &[u8], floor: usize) -> Option<(usize, Size)> {
    for (line, start) in backwards(text, floor) {
        let before = backwards(&text[..start], 0).next().map_or(&[][..], |(line, _)| line);
        // In a spaced grid of two columns, `1 1` is a row, and follows a row or a header.
        let alone = header_from(line, 0).filter(|&size| size != (1, 1) || !is_two_numbers(before));
        // In joined files, a header follows a row that is as long as the one before it.
        let joined = || header_from(line, before.len()).filter(|&size| size != (1, 1));
        if let Some(size) = alone.or_else(joined) {
            let end = start + line.len();
            return Some((end + line_end(&text[end..]), size));
        }
    }
    None
}

fn header_from(line: &[u8], at: usize) -> Option<Size> {
    two_numbers(line.get(at..)?)?.size().ok()
}

fn is_two_numbers(line: &[u8]) -> bool {
    two_numbers(line).is_some()
}

fn two_numbers(text: &[u8]) -> Option<Header> {
    // A row of walls is one long number, and not worth reading.
    const LONGEST_HEADER: usize = 32;
    (text.len() <= LONGEST_HEADER).then(|| Header::parse(text, skip_lead(text, 0)))?
}
