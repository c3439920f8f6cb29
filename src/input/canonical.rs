//! The parser's fast path, for cases in the canonical format.
//!
//! In that format, a header is two numbers with one space between them, and a row has nothing but its cells. This
//! path also accepts line ends other than LF, if the rows of a case all use the same one. It checks 64 bytes at a
//! time and copies no text. It reports no errors: whatever it does not accept is parsed line by line.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lines::line_end_len;
use super::store::{Entry, Store};
use crate::case::{Extent, MAX_SIDE, Puzzle, Shape, Size};

/// Once one size has repeated this many times in a row, more cases of that size are likely to follow. It is then
/// worth checking the following cases by comparison with the last one, which is called the *pattern*.
const MIN_REPEATS_FOR_PATTERN: usize = 4;

/// How far [`take_cases`] got.
pub(super) struct Taken {
    /// The offset after the last case that was taken.
    pub end: usize,
    /// The number of lines that were read.
    pub line_count: usize,
}

/// A header in the canonical format.
struct CanonicalHeader {
    size: Size,
    /// The header's length with its line end, or 0 for a header that the caller has already read.
    len: usize,
}

/// Adds the cases that start at `offset` to `store`, and stops at the first text that is not a canonical case.
/// If the caller has already read the first case's header, `first_size` is the size that it gave.
#[simd]
pub(super) fn take_cases<S: Simd>(
    simd: S,
    text: &[u8],
    mut offset: usize,
    mut first_size: Option<Size>,
    store: &mut Store,
) -> Taken {
    let mut line_count = 0;
    let mut previous_size = (0, 0);
    let mut repeats = 0;
    loop {
        let header = match first_size.take() {
            Some(size) => Some(CanonicalHeader { size, len: 0 }),
            None => parse_header(&text[offset..]),
        };
        let Some(header) = header else { break };
        let rows_start = offset + header.len;
        let rows = &text[rows_start..];
        let Some((shape, rows_len)) = measure_rows(header.size, rows) else { break };
        let is_valid = scan_rows(simd, shape, rows, store);
        if !is_valid {
            break;
        }
        store.grids.keep(shape);
        store.entries.push(Entry::in_text(shape, rows_start));

        // A small case can serve as a pattern: the cases after it are checked by comparing their headers and line
        // ends with the pattern's. The pattern must end in LF. A pattern that ended in CR would also match a later
        // case that ends in CRLF, and that case's LF would be left unread.
        let case_len = header.len + rows_len;
        let mut case_count = 1;
        repeats = if header.size == previous_size { repeats + 1 } else { 0 };
        if repeats >= MIN_REPEATS_FOR_PATTERN
            && case_len <= Extent::MAX_BYTES
            && text[offset + case_len - 1] == b'\n'
        {
            let extent = Extent { header_len: header.len, case_len };
            case_count += store.grids.push_repeats(simd, &text[offset..], extent);
            let entry = |index| Entry::in_text(shape, rows_start + index * case_len);
            store.entries.extend((1..case_count).map(entry));
        }

        let header_lines = usize::from(header.len > 0);
        line_count += case_count * (header_lines + shape.rows);
        offset += case_count * case_len;
        previous_size = header.size;
    }
    Taken { end: offset, line_count }
}

/// Parses the header that `text` starts with.
#[inline(always)]
fn parse_header(text: &[u8]) -> Option<CanonicalHeader> {
    let (rows, rest) = parse_side(text)?;
    let [b' ', rest @ ..] = rest else { return None };
    let (columns, rest) = parse_side(rest)?;
    let end_len = line_end_len(rest);
    if end_len == 0 {
        return None;
    }
    let line_len = text.len() - rest.len();
    Some(CanonicalHeader { size: (rows, columns), len: line_len + end_len })
}

/// Parses a number from 1 to [`MAX_SIDE`] that has no leading zero. Returns it and the text after it.
#[inline(always)]
fn parse_side(mut text: &[u8]) -> Option<(usize, &[u8])> {
    let mut side = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        side = 10 * side + usize::from(digit - b'0');
        text = rest;
        if !(1..=MAX_SIDE).contains(&side) {
            return None;
        }
    }
    if side > 0 { Some((side, text)) } else { None }
}

/// Returns the shape of the rows that `text` starts with, and their length with all their line ends. It assumes
/// that every row is like the first. Returns `None` unless the first row and the last end where they should.
#[inline(always)]
fn measure_rows((rows, columns): Size, text: &[u8]) -> Option<(Shape, usize)> {
    let puzzle = Puzzle::of_cell(*text.first()?)?;
    let stride = columns + line_end_len_at(text, columns)?;
    let shape = Shape { puzzle, rows, columns, stride };
    // The span runs from the first cell to the last, so it leaves out only the last line end.
    let rows_len = shape.span() + line_end_len_at(text, shape.span())?;
    Some((shape, rows_len))
}

/// The length of the line end at `offset`, or `None` if no line ends there. The length is 0 at the end of `text`,
/// because the last line of an input needs no line end.
#[inline(always)]
fn line_end_len_at(text: &[u8], offset: usize) -> Option<usize> {
    let len = line_end_len(text.get(offset..)?);
    if len > 0 || offset == text.len() { Some(len) } else { None }
}

/// Checks every byte of the case that `text` starts with, and makes the case's bits in `store`. Returns whether
/// the case is valid.
///
/// From its first cell to its last, a case holds `rows × columns` cells and `rows − 1` line ends. If the count of
/// cells is right and each line end is where it belongs, no byte is left over to be wrong.
#[inline(always)]
fn scan_rows<S: Simd>(simd: S, shape: Shape, text: &[u8], store: &mut Store) -> bool {
    let scanned = store.grids.read(simd, shape, text);
    // For a small case, the scan may also confirm the line ends, and set `has_line_feeds`. Otherwise
    // `rows_end_alike` checks them, which is quickest now that the scan has brought the text into the cache.
    scanned.has_all_cells && (scanned.has_line_feeds || rows_end_alike(shape, text))
}

/// Whether every row before the last has the same line end as the first row.
#[inline(always)]
fn rows_end_alike(shape: Shape, text: &[u8]) -> bool {
    const MAX_NARROW_STRIDE: usize = 16;
    const MIN_TALL_ROWS: usize = 64;

    let text = &text[..shape.span()];
    if shape.rows <= 2 {
        // No row lies between the first and the last.
        true
    } else if shape.stride <= MAX_NARROW_STRIDE && shape.rows >= MIN_TALL_ROWS {
        // The line ends are so close together that it is quicker to look at every byte, in vectors.
        line_ends_repeat_by_byte(shape, text)
    } else {
        line_ends_repeat_by_row(shape, text)
    }
}

/// Checks that each CR or LF appears again one row further on. The fold has no branches, so it is vectorised.
#[inline(always)]
fn line_ends_repeat_by_byte(shape: Shape, text: &[u8]) -> bool {
    let bytes_and_bytes_below = text.iter().zip(&text[shape.stride..]);
    bytes_and_bytes_below.fold(true, |are_alike, (&byte, &below)| {
        // In ASCII, every cell is greater than CR and LF.
        let is_cell = byte > b'\r';
        are_alike & (is_cell | (byte == below))
    })
}

/// Compares each byte of the first row's line end with the same byte of every later row.
#[inline(always)]
fn line_ends_repeat_by_row(shape: Shape, text: &[u8]) -> bool {
    let mut are_alike = true;
    for first_offset in shape.columns..shape.stride {
        let mut offset = first_offset + shape.stride;
        while offset < text.len() {
            are_alike &= text[offset] == text[first_offset];
            offset += shape.stride;
        }
    }
    are_alike
}
