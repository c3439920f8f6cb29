//! A lake's rows, pressed into fewer *slabs*, for the pass over its [runs](super::runs).
//!
//! A slab takes rows for as long as the water in each of its columns is in one piece, so it has at least
//! two unless it is the last. Within a slab, a column's water is then joined to the next column's just if
//! some row has water in both. So the slab is as good as one row, whose *runs* are stretches of columns
//! that are joined:
//!
//! ```text
//!   . X . . . X .                               runs      a a a a a - b
//!   . X . X . X X      the first slab    →      ends      0 0 0 0 1 0 1
//!   . . . X . X X                               touches   0 0 0 0 0 0 0
//!   ─────────────
//!   . X X X . . .      the second, since the    runs      c c - - d d d
//!   . . X X X X .      last column's water      ends      0 1 0 0 0 0 1
//!                      would be in two pieces   touches   1 0 0 0 1 0 0
//! ```
//!
//! The pass needs two bits for each column of a slab: whether a run *ends* there, and whether the slab
//! *touches* the one above there, with water under water.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::case::{BitGrid, Shape, low_bits};
use crate::solve::tiles::Arena;

/// Two strings of bits, which hold one slab after another. Zeros come first, as if for a slab of ice.
pub(super) struct Slabs<'a> {
    pub ends: &'a [u64],
    pub touches: &'a [u64],
    /// The index of the first word after the zeros.
    pub first_word: usize,
    /// Bits from the start of one slab to the start of the next: whole bytes.
    pub stride: usize,
    /// The places of the swans' columns in their slabs.
    pub swans: [usize; 2],
}

/// What is known of 64 columns of the slab that is growing.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Columns {
    has_water: u64,
    joined_to_next: u64,
    last_row: u64,
    /// The water of the last row that lies under water.
    under_water: u64,
}

/// The strings as they are written.
struct Strings<'a> {
    ends: &'a mut [u8],
    touches: &'a mut [u8],
    /// The byte at which the growing slab starts.
    slab: usize,
}

impl<'a> Slabs<'a> {
    #[inline(always)]
    pub fn stride(shape: Shape) -> usize {
        shape.columns.next_multiple_of(8)
    }

    #[inline(always)]
    pub fn most(shape: Shape) -> usize {
        shape.rows.div_ceil(2)
    }

    #[inline(always)]
    pub fn bytes_needed(shape: Shape) -> usize {
        2 * most_words(shape) * size_of::<u64>() + shape.columns.div_ceil(64) * size_of::<Columns>()
    }

    #[inline(always)]
    pub fn of(lake: BitGrid, arena: &mut Arena<'a>) -> Self {
        let stride = Self::stride(lake.shape);
        let first_word = stride.div_ceil(64);
        let [ends, touches] = [(); 2].map(|()| arena.zeroed::<u64>(most_words(lake.shape)));
        let mut strings = Strings {
            ends: bytemuck::cast_slice_mut(ends),
            touches: bytemuck::cast_slice_mut(touches),
            slab: 8 * first_word,
        };
        // Short rows get loops of their own, which keep the slab in registers.
        let swans = match first_word {
            1 => strings.add_lake(lake, &mut [Columns::default(); 1]),
            2 => strings.add_lake(lake, &mut [Columns::default(); 2]),
            words => strings.add_lake(lake, arena.zeroed(words)),
        };
        let words = strings.slab.div_ceil(8);
        Self { ends: &ends[..words], touches: &touches[..words], first_word, stride, swans }
    }
}

/// Room for the zeros, the slabs, and a word that reaches past the last.
#[inline(always)]
fn most_words(shape: Shape) -> usize {
    ((Slabs::most(shape) + 1) * Slabs::stride(shape)).div_ceil(64) + 3
}

impl Strings<'_> {
    /// Returns the places of the swans.
    #[inline(always)]
    fn add_lake(&mut self, lake: BitGrid, slab: &mut [Columns]) -> [usize; 2] {
        let (mut swans, mut places, mut next_row) = (lake.swan_cells(), [0; 3], 0);
        swans.sort_unstable();
        // The rows are added as far as each swan's, and then as far as a cell of the last row, whose
        // place is not needed.
        for ((row, column), place) in
            [swans[0], swans[1], (lake.shape.rows - 1, 0)].into_iter().zip(&mut places)
        {
            self.add_rows(lake, std::mem::replace(&mut next_row, row + 1)..row + 1, slab);
            *place = 8 * self.slab + column;
        }
        self.end_slab(lake.shape, slab);
        [places[0], places[1]]
    }

    #[inline(always)]
    fn add_rows(&mut self, lake: BitGrid, rows: Range<usize>, slab: &mut [Columns]) {
        let Shape { columns, stride, .. } = lake.shape;
        let (words, last_inside) = (slab.len(), low_bits((columns - 1) % 64 + 1));
        for row in rows {
            let mut second_pieces = 0;
            for (nth, each) in slab.iter_mut().enumerate() {
                let inside = if nth + 1 == words { last_inside } else { u64::MAX };
                let water = lake.word(row * stride + 64 * nth) & inside;
                second_pieces |= water & !each.last_row & each.has_water;
                (each.under_water, each.last_row) = (water & each.last_row, water);
            }
            if second_pieces != 0 {
                self.end_slab(lake.shape, slab);
                write(&mut self.touches[self.slab..], slab, |each| each.under_water);
                slab.iter_mut().for_each(|each| (each.has_water, each.joined_to_next) = (0, 0));
            }
            let mut next_word = 0;
            for each in slab.iter_mut().rev() {
                each.has_water |= each.last_row;
                each.joined_to_next |= each.last_row & (each.last_row >> 1 | next_word << 63);
                next_word = each.last_row;
            }
        }
    }

    #[inline(always)]
    fn end_slab(&mut self, shape: Shape, slab: &[Columns]) {
        write(&mut self.ends[self.slab..], slab, |each| each.has_water & !each.joined_to_next);
        self.slab += Slabs::stride(shape) / 8;
    }
}

/// The last word reaches past the slab with zeros, and the next slab overwrites them.
#[inline(always)]
fn write(string: &mut [u8], slab: &[Columns], bits: impl Fn(&Columns) -> u64) {
    for (word, each) in string[..8 * slab.len()].as_chunks_mut().0.iter_mut().zip(slab) {
        *word = bits(each).to_le_bytes();
    }
}
