//! A lake as one string of bits, for the pass over its [runs](super::runs).
//!
//! A row of ice comes first, and zeros fill each row up to whole bytes. A row that is like the one above
//! joins nothing new, so it may be left out:
//!
//! ```text
//!   . X . .
//!   . X . .    →    0… 10110000 11100000 0…
//!   . . . X
//! ```

use std::ops::Range;

use crate::case::{BitGrid, Shape, low_bits};
use crate::solve::tiles::Arena;

pub(super) struct BitString<'a> {
    /// They end with the lake's last row, but for zeros.
    pub words: &'a [u64],
    /// The index of the first word after the row of ice.
    pub first_word: usize,
    /// Bits from the start of one row to the start of the next.
    pub stride: usize,
    pub swans: [usize; 2],
}

impl<'a> BitString<'a> {
    #[inline(always)]
    pub fn stride(shape: Shape) -> usize {
        (shape.columns + 1).next_multiple_of(8)
    }

    #[inline(always)]
    pub fn most_words(shape: Shape) -> usize {
        ((shape.rows + 1) * Self::stride(shape)).div_ceil(64) + 3
    }

    #[inline(always)]
    pub fn of(lake: BitGrid, arena: &mut Arena<'a>) -> Self {
        let (stride, words) =
            (Self::stride(lake.shape), arena.zeroed(Self::most_words(lake.shape)));
        let first_word = stride.div_ceil(64);
        let (bytes, mut end, mut next_row) = (bytemuck::cast_slice_mut(words), 8 * first_word, 0);
        let (mut cells, mut places) = (lake.swan_cells(), [0; 3]);
        cells.sort_unstable();
        // The rows are copied as far as each swan's, which is then the last of the copy, and then as far as a
        // cell of the last row, whose place is not needed.
        for ((row, column), place) in
            [cells[0], cells[1], (lake.shape.rows - 1, 0)].into_iter().zip(&mut places)
        {
            let rows = std::mem::replace(&mut next_row, row + 1)..row + 1;
            end = match lake.shape.columns / 64 {
                // A lake of short rows gets a loop of its own.
                0 => append_rows(lake, rows, 0, bytes, end),
                whole_words => append_rows(lake, rows, whole_words, bytes, end),
            };
            *place = 8 * end - stride + column;
        }
        bytes[end..][..8].fill(0);
        Self { words: &words[..end.div_ceil(8)], first_word, stride, swans: [places[0], places[1]] }
    }
}

/// Copies `rows`, of `whole_words` and a part of one more, to `bytes` from `end` on, and returns the new end.
/// The first of them is never left out.
#[inline(always)]
fn append_rows(
    lake: BitGrid,
    rows: Range<usize>,
    whole_words: usize,
    bytes: &mut [u8],
    mut end: usize,
) -> usize {
    let Shape { columns, stride: lake_stride, .. } = lake.shape;
    let line_bytes = BitString::stride(lake.shape) / 8;
    let last_inside = low_bits(columns % 64 + 1) >> 1;
    let mut last_above = None;
    for row in rows {
        // The last word reaches past the row with zeros, and the next row overwrites them.
        let line = bytes[end..][..8 * whole_words + 8].as_chunks_mut::<8>().0;
        let last = lake.word(row * lake_stride + 64 * whole_words) & last_inside;
        line[whole_words] = last.to_le_bytes();
        let mut is_new = last_above.replace(last) != Some(last);
        for (nth, copy) in line[..whole_words].iter_mut().enumerate() {
            let word = lake.word(row * lake_stride + 64 * nth);
            *copy = word.to_le_bytes();
            is_new = is_new || word != lake.word((row - 1) * lake_stride + 64 * nth);
        }
        end += usize::from(is_new) * line_bytes;
    }
    end
}
