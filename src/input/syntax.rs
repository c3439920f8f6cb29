//! Classifying one line without looking at any other: it is a header, a row of cells, a title, or malformed.

use super::header::{Header, Number};
use super::separators::{CTRL_Z, non_separator_offsets, skip_separators_and_boms};
use crate::case::Puzzle;

/// What a line holds, apart from separators such as spaces and commas.
pub(super) enum LineKind {
    Blank,
    /// The `0 0` that may end an input.
    EndMarker,
    Header(Header),
    /// A single number. It may be the count of cases, or a row of walls such as `110`.
    Number(u64),
    /// Nothing but cells.
    Cells,
    /// A line that starts with a number but is neither a header nor cells, such as `3x4`.
    BadHeader,
    /// A header or cells in quotes or brackets, such as `[2, 3]`.
    Wrapped,
    /// A line that has a NUL or a Ctrl-Z at this offset.
    ControlByte(usize),
    /// A line that git leaves in a merge conflict, such as `<<<<<<< HEAD`.
    ConflictMarker,
    /// Any other text, such as `Case 3`. Between cases, the parser skips it.
    Title,
}

/// Classifies a `line`. `start` is the offset after its leading separators and byte-order marks.
#[inline]
pub(super) fn classify(line: &[u8], start: usize) -> LineKind {
    let text = &line[start..];
    if let Some(header) = Header::parse(line, start) {
        match (header.rows.value, header.columns.value) {
            (0, 0) => LineKind::EndMarker,
            _ => LineKind::Header(header),
        }
    } else if text.is_empty() {
        LineKind::Blank
    } else if let Some((number, end)) = Number::parse(line, start)
        && end == line.len()
    {
        LineKind::Number(number.value)
    } else if has_only_cells(text) {
        LineKind::Cells
    } else if let Some(offset) = memchr::memchr2(b'\0', CTRL_Z, line) {
        LineKind::ControlByte(offset)
    } else if starts_with_a_number(text) {
        LineKind::BadHeader
    } else if is_conflict_marker(text) {
        LineKind::ConflictMarker
    } else if is_wrapped(text) {
        LineKind::Wrapped
    } else {
        LineKind::Title
    }
}

/// The puzzle that has `byte` as a cell, in upper or lower case.
pub(super) fn puzzle_of(byte: u8) -> Option<Puzzle> {
    Puzzle::of_cell(byte.to_ascii_uppercase())
}

/// Whether `text` has nothing but separators and the cells of either puzzle.
pub(super) fn has_only_cells(text: &[u8]) -> bool {
    non_separator_offsets(text, 0).all(|offset| puzzle_of(text[offset]).is_some())
}

fn starts_with_a_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'+' | b'-', b'0'..=b'9', ..])
}

/// Whether a line is a git conflict marker, such as `<<<<<<< HEAD`.
///
/// Git's `=======` does not count, because it may be a title. Nor does a decorated title such as
/// `>>>>>>> Lakes <<<<<<<`.
pub(super) fn is_conflict_marker(line: &[u8]) -> bool {
    /// Git repeats the marker's symbol this many times by default, and more often in a nested conflict.
    const MARKER_LEN: usize = 7;

    let Some(symbol @ (b'<' | b'>' | b'|')) = line.first() else { return false };
    let symbol_count = line.iter().take_while(|&byte| byte == symbol).count();
    let label = line[symbol_count..].trim_ascii_end();
    match label {
        // A line without a label counts only if it is exactly seven `<` or seven `>`. A longer line, or a line of
        // `|`, is more likely a title.
        [] => symbol_count == MARKER_LEN && *symbol != b'|',
        [b' ', .., last] => symbol_count >= MARKER_LEN && !b"<>|".contains(last),
        _ => false,
    }
}

/// Whether a line starts like a JSON object.
pub(super) fn is_json(line: &[u8]) -> bool {
    let start = skip_separators_and_boms(line, 0);
    line[start..].starts_with(b"{\"")
}

/// Whether `text` starts with a quote or bracket, and would be a header or cells without its quotes and brackets.
/// A single number in brackets, as in `[10]`, does not count, because it is probably a title that numbers a case.
fn is_wrapped(text: &[u8]) -> bool {
    let is_wrapper = |byte: &u8| b"\"'`()[]{}|".contains(byte);
    if !text.first().is_some_and(is_wrapper) {
        return false;
    }
    let unwrapped: Vec<u8> =
        text.iter().map(|byte| if is_wrapper(byte) { b' ' } else { *byte }).collect();
    let start = skip_separators_and_boms(&unwrapped, 0);
    matches!(classify(&unwrapped, start), LineKind::Header(_) | LineKind::Cells)
}
