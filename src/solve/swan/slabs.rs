//! Merges a lake's rows into fewer *slabs*, so that the pass over its [runs](super::runs) has less to do.
//!
//! A slab is a range of rows in which each column has at most one unbroken stretch of water. Rows are added to a
//! slab for as long as that holds. It takes three rows to make two stretches, so every slab but the last has
//! at least two rows.
//!
//! Within a slab, the water of two neighbouring columns is joined if and only if some row has water in both. So the
//! slab can be treated as a single row. Its *runs* are the ranges of columns that are joined:
//!
//! ```text
//!   . X . . . X .      This is the first slab.          runs      a a a a a - b
//!   . X . X . X X                                       ends      0 0 0 0 1 0 1
//!   . . . X . X X                                       touches   0 0 0 0 0 0 0
//!   ─────────────
//!   . X X X . . .      A second slab starts here, as    runs      c c - - d d d
//!   . . X X X X .      the last column has a second     ends      0 1 0 0 0 0 1
//!                      stretch of water.                touches   1 0 0 0 1 0 0
//! ```
//!
//! The pass needs two bits for each column of a slab. The bit in `ends` is set if a run ends in that column. The
//! bit in `touches` is set if the slab's first row and the row above it both have water in that column.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::case::{BitGrid, Shape, low_bits};
use crate::solve::tiles::Arena;

/// All the slabs of a lake, one after another, in two strings of bits. Each string starts with enough zeros for
/// one slab, so that the first slab has a slab of ice above it.
pub(super) struct Slabs<'a> {
    pub ends: &'a [u64],
    pub touches: &'a [u64],
    /// The index of the first word after the leading zeros.
    pub first_word: usize,
    /// The number of bits from the start of one slab to the start of the next. It is a multiple of 8.
    pub stride: usize,
    /// For each swan, the position in the strings of the bit for its slab and column.
    pub swan_positions: [usize; 2],
}

/// The number of spare words in each string of [`Slabs`]. The leading zeros and the last slab are written as whole
/// words, so each may take up to a word more than its bits need. The third spare word is only a margin.
const EXTRA_WORDS: usize = 3;

/// The state of 64 columns of the current slab. Each field has a bit for each column.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Columns {
    /// The columns that have water in some row of the slab.
    has_water: u64,
    /// The columns that are joined to the next column within the slab.
    joined_to_next: u64,
    /// The columns that have water in the row that was read last.
    last_row: u64,
    /// The columns that have water both in that row and in the row above it.
    last_two_rows: u64,
}

/// Writes the two strings of [`Slabs`].
struct SlabWriter<'a> {
    ends: &'a mut [u8],
    touches: &'a mut [u8],
    /// The offset in bytes at which the current slab starts in both strings.
    slab_offset: usize,
}

impl<'a> Slabs<'a> {
    #[inline(always)]
    pub fn stride(shape: Shape) -> usize {
        shape.columns.next_multiple_of(8)
    }

    /// The most slabs that a lake of this shape can have.
    #[inline(always)]
    pub fn max_count(shape: Shape) -> usize {
        shape.rows.div_ceil(2)
    }

    /// The most bytes that [`Self::of`] takes from its arena.
    #[inline(always)]
    pub fn bytes_needed(shape: Shape) -> usize {
        let string_bytes = max_string_words(shape) * size_of::<u64>();
        2 * string_bytes + shape.columns.div_ceil(64) * size_of::<Columns>()
    }

    #[inline(always)]
    pub fn of(lake: BitGrid, arena: &mut Arena<'a>) -> Self {
        let stride = Self::stride(lake.shape);
        let words_per_slab = stride.div_ceil(64);
        let ends = arena.zeroed::<u64>(max_string_words(lake.shape));
        let touches = arena.zeroed::<u64>(max_string_words(lake.shape));
        let mut writer = SlabWriter {
            ends: bytemuck::cast_slice_mut(ends),
            touches: bytemuck::cast_slice_mut(touches),
            slab_offset: words_per_slab * size_of::<u64>(),
        };
        // With an array of a fixed length, the compiler can keep the current slab in registers.
        let swan_positions = match words_per_slab {
            1 => writer.add_lake(lake, &mut [Columns::default(); 1]),
            2 => writer.add_lake(lake, &mut [Columns::default(); 2]),
            _ => writer.add_lake(lake, arena.zeroed(words_per_slab)),
        };
        let words_used = writer.slab_offset.div_ceil(size_of::<u64>());
        Self {
            ends: &ends[..words_used],
            touches: &touches[..words_used],
            first_word: words_per_slab,
            stride,
            swan_positions,
        }
    }
}

/// The most words that one string can need, including its leading zeros.
#[inline(always)]
fn max_string_words(shape: Shape) -> usize {
    let bits = (Slabs::max_count(shape) + 1) * Slabs::stride(shape);
    bits.div_ceil(64) + EXTRA_WORDS
}

impl SlabWriter<'_> {
    /// Writes all the slabs of `lake`, and returns the positions of the swans in the strings. `slab` holds the
    /// state of the current slab, and must start as zeros.
    #[inline(always)]
    fn add_lake(&mut self, lake: BitGrid, slab: &mut [Columns]) -> [usize; 2] {
        let mut swans = lake.swan_cells();
        swans.sort_unstable();
        // A swan's position depends on which slab its row falls in. So the rows are added up to a *checkpoint* at
        // each swan, where the position is noted. The last row is a third checkpoint, whose position is not used.
        // That way `add_rows` is called in only one place, and is inlined only once.
        let checkpoints = [swans[0], swans[1], (lake.shape.rows - 1, 0)];
        let mut positions = [0; 3];
        let mut next_row = 0;
        for ((row, column), position) in checkpoints.into_iter().zip(&mut positions) {
            self.add_rows(lake, next_row..row + 1, slab);
            next_row = row + 1;
            *position = 8 * self.slab_offset + column;
        }
        self.finish_slab(lake.shape, slab);
        [positions[0], positions[1]]
    }

    /// Adds each row to the current slab, or starts a new slab with it.
    #[inline(always)]
    fn add_rows(&mut self, lake: BitGrid, rows: Range<usize>, slab: &mut [Columns]) {
        let word_count = slab.len();
        let last_word_mask = low_bits((lake.shape.columns - 1) % 64 + 1);
        for row in rows {
            // A bit is set here if this row would start a second stretch of water in some column.
            let mut second_stretches = 0;
            for (index, columns) in slab.iter_mut().enumerate() {
                let mask = if index + 1 == word_count { last_word_mask } else { u64::MAX };
                let water = lake.word(row * lake.shape.stride + 64 * index) & mask;
                second_stretches |= water & !columns.last_row & columns.has_water;
                columns.last_two_rows = water & columns.last_row;
                columns.last_row = water;
            }
            if second_stretches != 0 {
                self.finish_slab(lake.shape, slab);
                self.start_slab(slab);
            }
            include_last_row(slab);
        }
    }

    /// Starts an empty slab, whose first row will be the row that was read last, and writes its `touches`.
    #[inline(always)]
    fn start_slab(&mut self, slab: &mut [Columns]) {
        write_bits(&mut self.touches[self.slab_offset..], slab, |columns| columns.last_two_rows);
        for columns in slab {
            columns.has_water = 0;
            columns.joined_to_next = 0;
        }
    }

    /// Writes the `ends` of the current slab, and moves past that slab in the strings.
    #[inline(always)]
    fn finish_slab(&mut self, shape: Shape, slab: &[Columns]) {
        let run_ends = |columns: &Columns| columns.has_water & !columns.joined_to_next;
        write_bits(&mut self.ends[self.slab_offset..], slab, run_ends);
        self.slab_offset += Slabs::stride(shape) / 8;
    }
}

/// Makes the row that was read last a part of the slab.
#[inline(always)]
fn include_last_row(slab: &mut [Columns]) {
    // The words go from east to west, because the last column of a word needs the first column of the next word.
    let mut next_word = 0;
    for columns in slab.iter_mut().rev() {
        let water_in_next_column = columns.last_row >> 1 | next_word << 63;
        columns.has_water |= columns.last_row;
        columns.joined_to_next |= columns.last_row & water_in_next_column;
        next_word = columns.last_row;
    }
}

/// Writes `bits(columns)` for each element of `slab` to the start of `string`. The last word may reach past the
/// slab. Its extra bits are zeros, and the next slab overwrites them.
#[inline(always)]
fn write_bits(string: &mut [u8], slab: &[Columns], bits: impl Fn(&Columns) -> u64) {
    let (words, _) = string[..size_of::<u64>() * slab.len()].as_chunks_mut();
    for (word, columns) in words.iter_mut().zip(slab) {
        *word = bits(columns).to_le_bytes();
    }
}
