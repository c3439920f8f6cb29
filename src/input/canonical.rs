//! The parser's fast path. A case in the canonical format, which the code calls *clean*, is checked 64 bytes at a
//! time and is not copied. This path reports no errors: whatever it does not take is read line by line.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lines::line_end;
use super::store::{Entry, Store};
use crate::case::{Extent, MAX_SIDE, Puzzle, Scanned, Shape, Size};

/// Takes clean cases from `at` on, for as long as there are any. The first has the size `first` if
/// its header has been read. Returns the place after them, and the number of their lines.
#[simd]
pub(super) fn take_cases<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    mut first: Option<Size>,
    store: &mut Store,
) -> (usize, usize) {
    let (mut lines, mut last_size, mut repeats) = (0, (0, 0), 0);
    while let Some((size, header_len)) =
        first.take().map(|size| (size, 0)).or_else(|| header(&text[at..]))
        && let rows = &text[at + header_len..]
        && let Some((shape, rows_len)) = measure_rows(size, rows)
        // The span holds `rows × columns` cells and `rows − 1` line ends. If each line end is in
        // its place and the count of cells is right, no byte is left over to be wrong.
        && let Scanned { is_full: true, has_line_feeds } = store.grids.read(simd, shape, rows)
        // Line ends that the scan has not checked are looked at last, when the text is in the cache.
        && (has_line_feeds || rows_end_alike(shape, rows))
    {
        store.grids.keep(shape);
        let len = header_len + rows_len;
        store.entries.push(Entry::new(shape, at + header_len, false));
        let mut count = 1;
        repeats = if size == last_size { repeats + 1 } else { 0 };
        // Several cases of one size are a sign of more. A case that ends in CR is no pattern for
        // others, since an LF may follow the same bytes.
        if repeats >= 4 && len <= Extent::MOST_BYTES && text[at + len - 1] == b'\n' {
            count += store.grids.push_repeats(simd, &text[at..], Extent { header_len, len });
            let entry = |nth| Entry::new(shape, at + nth * len + header_len, false);
            store.entries.extend((1..count).map(entry));
        }
        at += count * len;
        lines += count * (usize::from(header_len > 0) + shape.rows);
        last_size = size;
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

/// The shape of the rows that `text` starts with, going by the first, and their length with all
/// line ends. `None` unless the first row and the last end where they should.
#[inline(always)]
fn measure_rows((rows, columns): Size, text: &[u8]) -> Option<(Shape, usize)> {
    let puzzle = Puzzle::of_cell(*text.first()?)?;
    // Only the last line of an input can lack its end.
    let end_at = |at| text.get(at..).map(line_end).filter(|&len| len > 0 || at == text.len());
    let shape = Shape { puzzle, rows, columns, stride: columns + end_at(columns)? };
    Some((shape, shape.span() + end_at(shape.span())?))
}

/// Whether every row but the last ends as the first does.
#[inline(always)]
fn rows_end_alike(shape: Shape, text: &[u8]) -> bool {
    let text = &text[..shape.span()];
    if shape.rows <= 2 {
        return true;
    }
    if shape.stride <= 16 && shape.rows >= 64 {
        // Line ends lie so close that it is quicker to look at every byte, in vectors. Each CR or
        // LF must come again one row further on.
        let pairs = text.iter().zip(&text[shape.stride..]);
        return pairs
            .fold(true, |alike, (&byte, &below)| alike & ((byte > b'\r') | (byte == below)));
    }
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
