//! Searching backwards for a line that looks like a header, so that a chunk can end after it.
//!
//! The result is only a guess, because the meaning of a line depends on all the lines before it. A wrong guess
//! costs time, but is noticed when the chunks are checked in order.

use super::header::Header;
use super::lines::{LinesBackwards, line_end_len};
use crate::case::Size;

/// Longer text is not tried as a header. A row of walls is one long number, and parsing it would waste time.
const MAX_HEADER_BYTES: usize = 32;

/// The header `1 1` is the only valid one that can also be read as two cells.
const ONE_BY_ONE: Size = (1, 1);

pub(super) struct FoundHeader {
    /// The offset of the line after the header.
    pub next_line_start: usize,
    pub size: Size,
}

/// Finds the last line of `text` that seems to hold a header. Lines that end before `min_end` are not tried.
pub(super) fn find_last_header(text: &[u8], min_end: usize) -> Option<FoundHeader> {
    for line in LinesBackwards::new(text, min_end) {
        let previous_line = match LinesBackwards::new(&text[..line.start], 0).next() {
            Some(previous) => previous.text,
            None => &[],
        };
        let size = header_on_its_own(line.text, previous_line)
            .or_else(|| header_after_a_row(line.text, previous_line));
        if let Some(size) = size {
            let end = line.start + line.text.len();
            let next_line_start = end + line_end_len(&text[end..]);
            return Some(FoundHeader { next_line_start, size });
        }
    }
    None
}

/// The size that `line` gives, if the whole line is a header.
fn header_on_its_own(line: &[u8], previous_line: &[u8]) -> Option<Size> {
    let size = parse_short_header(line)?.size()?;
    // In a grid of two columns with spaces between its cells, `1 1` is a row. The line before such a row is another
    // row or the grid's header, and both of those consist of two numbers. So `1 1` is treated as a row if the
    // previous line is two numbers too.
    let is_probably_a_row = size == ONE_BY_ONE && parse_short_header(previous_line).is_some();
    if is_probably_a_row { None } else { Some(size) }
}

/// The size that `line` gives, if it is a row followed by a header. Concatenating files makes such a line when a
/// file has no final newline. The row is assumed to be as long as the previous line.
fn header_after_a_row(line: &[u8], previous_line: &[u8]) -> Option<Size> {
    let after_row = line.get(previous_line.len()..)?;
    let size = parse_short_header(after_row)?.size()?;
    // After a row, `1 1` could be two more cells.
    if size == ONE_BY_ONE { None } else { Some(size) }
}

fn parse_short_header(text: &[u8]) -> Option<Header> {
    if text.len() > MAX_HEADER_BYTES {
        return None;
    }
    Header::parse_line(text)
}
