//! Decides which cases fit in a lane of a vector, which are transposed first, and which can share a vector.
//!
//! In a lane, each row of a case is one *word*: an integer of 8, 16, 32 or 64 bits, with a bit for each cell. A
//! case is solved by flooding it in *sweeps*, each of which passes over all its rows.

use fearless_simd::Simd;

use crate::case::{BitGrid, Puzzle, Shape};
use crate::solve::transpose::{self, THIN_SIDE};

const MIN_WORD_BITS: usize = 8;
pub(super) const MAX_WORD_BITS: usize = 64;

/// A flood needs another sweep each time its corridor doubles back. To go south, back north and south again, a
/// corridor needs five columns: three of water, with ice between them. So a lake with at most four columns is
/// flooded in a few sweeps, however many rows it has.
const MAX_COLUMNS_WITHOUT_DOUBLING_BACK: usize = 4;

/// Returns the largest number of rows that a case may have in a lane with words of `word_bits` bits.
///
/// The cost of a sweep for one case is proportional to its bits, `rows × word_bits`, so that product is limited.
/// Above the limit, the *tile solvers*, which take one case at a time, are just as fast on most patterns, and much
/// faster on winding corridors. To tune a limit, run `scripts/benchmark.py` on sizes just below and just above it,
/// with and without the lanes.
#[inline(always)]
fn max_rows(puzzle: Puzzle, word_bits: usize) -> usize {
    const MAX_LAKE_BITS: usize = 4096;
    const MAX_WALLS_BITS: usize = 2048;

    match puzzle {
        Puzzle::Swan => MAX_LAKE_BITS / word_bits,
        // A tall grid has many regions, and each needs a separate flood. So words of 8 bits get the same
        // limit as words of 16, instead of a higher one.
        Puzzle::Walls => MAX_WALLS_BITS / word_bits.max(16),
    }
}

/// Returns whether a case is transposed before it is put in a lane. That is done if its rows are too long for a
/// word, but it has only a few rows.
#[inline(always)]
fn is_transposed(shape: Shape) -> bool {
    let max_rows_to_transpose = match shape.puzzle {
        Puzzle::Swan => THIN_SIDE,
        // The answer must be transposed back, which takes time. A grid of 7 or 8 rows nearly fills its 8×8 tiles,
        // so the tile solver is faster on it.
        Puzzle::Walls => THIN_SIDE - 2,
    };
    shape.columns > MAX_WORD_BITS && shape.rows <= max_rows_to_transpose
}

/// Returns `grid` in the orientation that it has in a lane. If it is transposed, its bits are stored in `buffer`.
#[inline(always)]
pub(super) fn orient<'a, S: Simd>(
    simd: S,
    grid: BitGrid<'a>,
    buffer: &'a mut Vec<u8>,
) -> BitGrid<'a> {
    if is_transposed(grid.shape) { transpose::wide_to_tall(simd, grid, buffer) } else { grid }
}

/// Returns whether [`strips`](crate::solve::strips), the solver for a single row or column, is faster on a case.
#[inline(always)]
fn is_faster_as_strip(shape: Shape) -> bool {
    match shape.puzzle {
        Puzzle::Swan => shape.is_strip(),
        // For this puzzle, `strips` solves only rows. A column must be transposed first, which is worth doing only
        // if it is long.
        Puzzle::Walls => {
            shape.rows == 1 || (shape.columns == 1 && transpose::is_tall_and_thin(shape))
        }
    }
}

/// The sort key of a [series](crate::case::Series), which is a sequence of cases with the same shape. The keys are
/// ordered by puzzle, then by the number of bits in a word, and then by the number of rows.
#[derive(Clone, Copy)]
pub(super) struct SortKey {
    /// The three values to sort by, packed so that one comparison orders them. From the highest byte down, there
    /// is one byte for the puzzle, one for the bits in a word, and two for the rows.
    rank: u32,
    series_index: u32,
}

impl SortKey {
    const PUZZLE_SHIFT: u32 = 24;
    const WORD_BITS_SHIFT: u32 = 16;

    /// Returns the key for a series of cases with this shape, or `None` if they should not be solved in lanes.
    #[inline(always)]
    pub fn new(shape: Shape, series_index: u32) -> Option<Self> {
        let Shape { puzzle, rows, columns, .. } = shape;
        let (rows, columns) = if is_transposed(shape) { (columns, rows) } else { (rows, columns) };
        let word_bits = columns.max(MIN_WORD_BITS).next_power_of_two();
        let is_small = word_bits <= MAX_WORD_BITS && rows <= max_rows(puzzle, word_bits);
        let fits_at_any_height = match puzzle {
            Puzzle::Swan => columns <= MAX_COLUMNS_WITHOUT_DOUBLING_BACK,
            Puzzle::Walls => false,
        };
        let fits = (is_small || fits_at_any_height) && !is_faster_as_strip(shape);
        let rank = ((puzzle as u32) << Self::PUZZLE_SHIFT)
            | ((word_bits as u32) << Self::WORD_BITS_SHIFT)
            | rows as u32;
        fits.then_some(Self { rank, series_index })
    }

    /// The number to sort by.
    pub fn rank(self) -> u32 {
        self.rank
    }

    /// Returns whether both series have the same puzzle and the same number of bits in a word.
    pub fn can_share_vector_with(self, other: Self) -> bool {
        self.rank >> Self::WORD_BITS_SHIFT == other.rank >> Self::WORD_BITS_SHIFT
    }

    /// The number of bits in the word that holds a row.
    pub fn word_bits(self) -> usize {
        usize::from((self.rank >> Self::WORD_BITS_SHIFT) as u8)
    }

    /// The number of rows that a case has in its lane, after any transposition.
    pub fn rows(self) -> usize {
        usize::from(self.rank as u16)
    }

    /// The index that the series had before sorting.
    pub fn series_index(self) -> usize {
        self.series_index as usize
    }
}
