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
//! The search goes a megabyte ahead, or past one large case by its header's
//! arithmetic, and then back to the nearest header. So it costs little, however many cases it passes.

use std::io;

use super::chunk::Start;
use super::lines::{LONGEST_LINE, backwards, last_break};
use super::syntax::{Header, skip_lead};
use crate::case::{MAX_SIDE, Size};

/// Holds the largest case with any line ends. A longer one is cut among its rows.
pub(crate) const LONGEST_CHUNK: usize = MAX_SIDE * (MAX_SIDE + 64);

/// Reaches back past the room for titles, and a small case.
const BYTES_PROBED: usize = 4 << 10;

/// What lies beyond the text that is in memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beyond {
    Nothing,
    /// More, which can be had at once.
    File,
    /// More, which may have to be waited for.
    Stream,
    /// A stream that has slowed to a trickle. No whole line should wait for it.
    PausedStream,
}

pub(super) enum Cut {
    /// After so many bytes.
    After(usize, Start),
    /// All the text is the last chunk.
    Last,
    /// It would help to have this many bytes.
    Needs(usize),
}

/// The end of the chunk that `text` starts with, which should have about `chunk_bytes`.
pub(super) fn find(text: &[u8], start: Start, beyond: Beyond, chunk_bytes: usize) -> Cut {
    let Aim { aim, first_case, last_row } = Aim::new(text, start, chunk_bytes);

    // The second aim is only for a line that is longer than the first.
    for aim in [aim, LONGEST_LINE + "\r\r\n".len()] {
        match beyond {
            Beyond::Nothing if text.len() <= aim => return Cut::Last,
            Beyond::File if text.len() < aim => return Cut::Needs(aim),
            _ => {}
        }
        let Some(end) = last_break(text, aim) else {
            if text.len() < aim {
                return Cut::Needs(aim);
            }
            continue;
        };
        let header_may_come = beyond == Beyond::Stream
            && text.len() < aim.min(first_case + room_for_titles(chunk_bytes));
        return match last_header(&text[..end], last_row) {
            Some((end, size)) => Cut::After(end, Start::AfterHeader(size)),
            None if header_may_come => Cut::Needs(aim),
            None => Cut::After(end, Start::Unknown),
        };
    }
    // The grammar refuses this line.
    Cut::After(LONGEST_LINE + 1, Start::Unknown)
}

/// Like [`find`] in a file, with one small read: touching its map would cost page faults, several
/// times as dear. `None` if it shows no header to cut at.
pub(super) fn probe(
    read_at: impl FnOnce(usize, &mut [u8]) -> io::Result<()>,
    start: Start,
    chunk_bytes: usize,
) -> Option<(usize, Start)> {
    // Without text to go by, rows are taken to be clean.
    let Aim { aim, last_row, .. } = Aim::new(&[], start, chunk_bytes);
    let from = aim.saturating_sub(BYTES_PROBED);
    let text = &mut [0; BYTES_PROBED][..aim - from];
    read_at(from, text).ok()?;
    // The first line may be only the end of one.
    let whole = memchr::memchr2(b'\n', b'\r', text)?;
    let lines = text.get(whole..last_break(text, usize::MAX)?)?;
    let (end, size) = last_header(lines, last_row.saturating_sub(from + whole))?;
    Some((from + whole + end, Start::AfterHeader(size)))
}

/// Places in a chunk's text, going by its first row.
struct Aim {
    /// Where the search for a header starts.
    aim: usize,
    /// The end of its first case with the next header, and the start of that case's last row.
    first_case: usize,
    last_row: usize,
}

impl Aim {
    fn new(text: &[u8], start: Start, chunk_bytes: usize) -> Self {
        let (first_case, last_row) = match start {
            Start::AfterHeader(size) => measure_case(text, size),
            Start::OfInput | Start::Unknown => (1, 0),
        };
        // Cases that follow one another often have one size, and then this lands just past a header.
        let aim = first_case * (chunk_bytes / first_case).max(1) + room_for_titles(chunk_bytes);
        Self { aim: aim.min(LONGEST_CHUNK), first_case, last_row }
    }
}

fn room_for_titles(chunk_bytes: usize) -> usize {
    chunk_bytes / 512
}

/// If all the rows that `text` starts with are as long as the first: their length with another
/// header like theirs, and where the last of them starts.
fn measure_case(text: &[u8], (rows, columns): Size) -> (usize, usize) {
    let first = &text[..text.len().min(4 * columns + 16)];
    let stride = memchr::memchr2(b'\n', b'\r', first).map_or(0, |end| {
        end + first[end..].iter().take(4).take_while(|byte| b"\r\n".contains(byte)).count()
    });
    let digits = |side: usize| side.ilog10() as usize + 1;
    let header = digits(rows) + digits(columns) + " \r\n".len();
    (rows * stride.max(columns + 1) + header, (rows - 1) * stride.max(columns + 1))
}

/// The last line that ends with what looks like a header, unless that is before `floor`.
fn last_header(text: &[u8], floor: usize) -> Option<(usize, Size)> {
    let mut lines = backwards(text).peekable();
    while let Some((line, end)) = lines.next().filter(|&(_, end)| end >= floor) {
        let before = lines.peek().map_or(&[][..], |&(line, _)| line);
        // In a spaced grid of two columns, `1 1` is a row, and follows a row or a header.
        let alone = header_from(line, 0).filter(|&size| size != (1, 1) || !is_two_numbers(before));
        // In joined files, a header follows a row that is as long as the one before it.
        let joined = || header_from(line, before.len()).filter(|&size| size != (1, 1));
        if let Some(size) = alone.or_else(joined) {
            return Some((end, size));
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
