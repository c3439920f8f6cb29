//! The grammar's quick way: cases in the clean format, checked 64 bytes at a time and left where
//! they are. It reports no errors. What it does not take is read line by line.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lines::line_end;
use super::store::Entry;
use crate::case::{ICE, MAX_SIDE, OPEN, Puzzle, SWAN, Shape, Size, WALL, WATER, load_text};

/// Takes clean cases from `at` on, for as long as there are any. The first has the size `first` if
/// its header has been read. Returns the place after them, and the number of their lines.
#[simd]
pub(super) fn take_cases<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    mut first: Option<Size>,
    entries: &mut Vec<Entry>,
) -> (usize, usize) {
    let mut lines = 0;
    while let Some((size, header_len)) =
        first.take().map(|size| (size, 0)).or_else(|| header(&text[at..]))
        && let Some((shape, len)) = rows(simd, size, &text[at + header_len..])
    {
        entries.push(Entry::new(shape, at + header_len, false));
        at += header_len + len;
        lines += usize::from(header_len > 0) + shape.rows;
    }
    (at, lines)
}

/// The sides in the header that `text` starts with, and its length with the line end.
#[inline(always)]
fn header(text: &[u8]) -> Option<(Size, usize)> {
    let (rows, [b' ', rest @ ..]) = side(text)? else { return None };
    let (columns, rest) = side(rest)?;
    let end = line_end(rest);
    (end > 0).then_some(((rows, columns), text.len() - rest.len() + end))
}

#[inline(always)]
fn side(mut text: &[u8]) -> Option<(usize, &[u8])> {
    let mut side = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (side, text) = (10 * side + usize::from(digit - b'0'), rest);
        if !(1..=MAX_SIDE).contains(&side) {
            return None;
        }
    }
    (side > 0).then_some((side, text))
}

/// The shape of the rows that `text` starts with, and their length with all line ends.
#[inline(always)]
fn rows<S: Simd>(simd: S, (rows, columns): Size, text: &[u8]) -> Option<(Shape, usize)> {
    let puzzle = Puzzle::of_cell(*text.first()?)?;
    // Only the last line of an input can lack its end.
    let end_at = |at| text.get(at..).map(line_end).filter(|&len| len > 0 || at == text.len());
    let shape = Shape { puzzle, rows, columns, stride: columns + end_at(columns)? };
    let len = shape.span() + end_at(shape.span())?;

    // With the line ends in their places, so many cells leave room for nothing else.
    let (cells, swans) = count_cells(simd, puzzle, text, shape.span());
    let is_full = cells == shape.cells() && (puzzle == Puzzle::Walls || swans == 2);
    (is_full && have_one_line_end(shape, text)).then_some((shape, len))
}

/// How many of the first `len` bytes are cells of the puzzle, and how many are swans.
#[inline(always)]
fn count_cells<S: Simd>(simd: S, puzzle: Puzzle, text: &[u8], len: usize) -> (usize, usize) {
    let whole = (len - 1) / 64 * 64;
    let last_inside = u64::MAX >> (whole + 64 - len);
    let (mut cells, mut swans) = count_block(simd, puzzle, &text[whole..], last_inside);
    for block in text[..whole].as_chunks::<64>().0 {
        let more = count_block(simd, puzzle, block, u64::MAX);
        (cells, swans) = (cells + more.0, swans + more.1);
    }
    (cells as usize, swans as usize)
}

#[inline(always)]
fn count_block<S: Simd>(simd: S, puzzle: Puzzle, text: &[u8], inside: u64) -> (u32, u32) {
    let bytes = load_text(simd, text);
    if puzzle == Puzzle::Walls {
        // The two cells differ in one bit.
        return (((bytes | (OPEN ^ WALL)).simd_eq(WALL).to_bitmask() & inside).count_ones(), 0);
    }
    let swans = bytes.simd_eq(SWAN);
    let cells = bytes.simd_eq(WATER) | bytes.simd_eq(ICE) | swans;
    ((cells.to_bitmask() & inside).count_ones(), (swans.to_bitmask() & inside).count_ones())
}

/// Whether every row but the last ends as the first does.
#[inline(always)]
fn have_one_line_end(shape: Shape, text: &[u8]) -> bool {
    let text = &text[..shape.span()];
    let mut are_alike = true;
    for first in shape.columns..shape.stride {
        let mut at = first + shape.stride;
        while at < text.len() {
            are_alike &= text[at] == text[first];
            at += shape.stride;
        }
    }
    are_alike
}
