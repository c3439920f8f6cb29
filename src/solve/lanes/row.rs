//! A SIMD vector that holds the same row of many small cases, and the operations on it.
//!
//! Each lane of the vector belongs to one case. The lane holds a *word*, which is an integer with one bit for each
//! cell of the row. Bit 0 is the westernmost cell, so shifting left moves the cells east.

use bytemuck::Pod;
use fearless_simd::{SimdElement, SimdIntElement, prelude::*};

use crate::case::{BitGrid, low_bits};

/// An integer that holds one row of one case.
pub(super) trait Word: SimdIntElement + Pod + Into<u64> {
    /// Truncates `bits` to the width of the word.
    fn from_low_bits(bits: u64) -> Self;
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn from_low_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

impl_word!(u8, u16, u32, u64);

/// Copies each row of `grid` into a word, in which a bit is set for water or an open cell.
///
/// Each element of `rows` holds one row of many cases. `word_in` takes such an element, and returns the word in it
/// that belongs to this case.
#[inline(always)]
pub(super) fn read_rows<T, W: Word>(
    grid: BitGrid,
    rows: &mut [T],
    word_in: impl Fn(&mut T) -> &mut W,
) {
    /// [`BitGrid::short_word`] returns at least this many bits.
    const SHORT_WORD_BITS: usize = 57;
    /// The longest line end is CR CR LF, and the grid has one bit for each of those bytes.
    const MAX_LINE_END_BITS: usize = 3;

    let stride = grid.shape.stride;
    let row_mask = low_bits(grid.shape.columns);
    let mut position = 0;
    // Fills `rows` from a single load of the grid's bits at `position`, and moves `position` past those rows.
    let mut load_next = |rows: &mut [T]| {
        let mut bits = if W::BITS < 64 { grid.short_word(position) } else { grid.word(position) };
        position += rows.len() * stride;
        for row in rows {
            *word_in(row) = W::from_low_bits(bits & row_mask);
            bits = bits.wrapping_shr(stride as u32);
        }
    };

    // One load holds a first row, and as many further rows as fit with a line end before each.
    let rows_per_load = 1 + SHORT_WORD_BITS.saturating_sub(W::BITS) / (W::BITS + MAX_LINE_END_BITS);
    if rows.len() <= rows_per_load {
        // Setting up the loop below would make the smallest cases 5% slower.
        return load_next(rows);
    }
    let mut full_loads = rows.chunks_exact_mut(rows_per_load);
    for rows in &mut full_loads {
        load_next(rows);
    }
    let remaining_rows = full_loads.into_remainder();
    if !remaining_rows.is_empty() {
        load_next(remaining_rows);
    }
}

/// A vector that holds a set of cells for each case, all in the same row. A cell is in the set if its bit is 1.
pub(super) trait Row<S: Simd>: SimdInt<S, Element: Word, ByteVector: SimdInt<S>> {
    /// Returns a row with no cells in any lane.
    #[inline(always)]
    fn empty(simd: S) -> Self {
        Self::splat(simd, Word::from_low_bits(0))
    }

    /// Returns a SIMD mask of the lanes that have no cells.
    #[inline(always)]
    fn empty_lanes(self) -> Self::Mask {
        self.simd_eq(Self::empty(self.token()))
    }

    /// Returns an integer with a bit set for each lane that has at least one cell.
    #[inline(always)]
    fn nonempty_lanes(self) -> u64 {
        self.empty_lanes().to_bitmask() ^ low_bits(Self::LEN)
    }

    /// Returns whether all the lanes are empty.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.empty_lanes().all_true()
    }

    /// Returns a row in which the lanes selected by the mask `lanes` are full, and the other lanes are empty.
    #[inline(always)]
    fn full_where(simd: S, lanes: Self::Mask) -> Self {
        lanes.select(!Self::empty(simd), Self::empty(simd))
    }

    /// Does the same as [`Self::full_where`], but takes the lanes as an integer with a bit for each.
    #[inline(always)]
    fn full_in_lanes(simd: S, lanes: u64) -> Self {
        Self::full_where(simd, Self::Mask::from_bitmask(simd, lanes))
    }

    /// Keeps only the westernmost cell in each lane, which is its lowest set bit.
    #[inline(always)]
    fn westernmost(self) -> Self {
        self & (Self::empty(self.token()) - self)
    }

    /// Moves every cell one column east. Adding a word to itself shifts it left by one bit.
    #[inline(always)]
    fn east(self) -> Self {
        self + self
    }

    /// Moves every cell one column west.
    #[inline(always)]
    fn west(self) -> Self {
        self >> 1
    }

    /// Adds the cells that can be reached by going west over `passable` cells.
    ///
    /// The cells spread in jumps of 1, 2, 4 and so on columns, so they go at most `2^jump_count − 1` columns.
    #[inline(always)]
    fn spread_west(mut self, mut passable: Self, jump_count: u32) -> Self {
        for power in 0..jump_count {
            // At this point, `passable` has the cells on which a jump of `distance` columns can land without
            // crossing a blocked cell.
            let distance = 1 << power;
            self |= (self >> distance) & passable;
            passable &= passable >> distance;
        }
        self
    }
}

impl<S: Simd, R: SimdInt<S, Element: Word, ByteVector: SimdInt<S>>> Row<S> for R {}

/// The state of one *sweep*: a pass over the rows, southward or northward, that spreads a flood fill in every
/// lane.
///
/// In each row, a sweep floods whole stretches of passable cells at once. So a few sweeps do the work of many
/// steps of a BFS. Within a row, the flood goes east as far as the first blocked cell. Going west is slower, so
/// most sweeps go at most three cells west.
///
/// A flood is complete when no flooded cell has a passable neighbour that was *missed*, that is, left unflooded.
/// After a sweep, a missed neighbour can be on only two sides of a flooded cell `#`. This sweep goes down the
/// page:
///
/// ```text
///       ?         The cell above may be missed, because the sweep finished that row before # was flooded.
///     ? # ✓       The cell to the west may be missed, because the flood goes only three cells west.
///       ✓         The cells to the east and below are never missed, because the flood always enters them.
/// ```
///
/// The sweep collects the missed neighbours on those two sides, and they are its [`frontier`](Self::frontier). So
/// a lane's flood is complete if its frontier is empty.
pub(super) struct Sweep<R> {
    /// The flooded cells of the previous row.
    previous_flooded: R,
    /// The passable cells of the previous row that are not flooded.
    previous_missed: R,
    /// The missed cells that have a flooded neighbour in the following row, merged over all the rows so far.
    frontier_behind: R,
    /// The missed cells that are just west of a flooded cell, merged over all the rows so far.
    pub frontier_west: R,
}

impl<R> Sweep<R> {
    /// Starts a sweep. The row just before its first row has these `passable` cells, and none of them is flooded.
    #[inline(always)]
    pub fn starting_after<S: Simd>(passable: R) -> Self
    where
        R: Row<S>,
    {
        let empty = R::empty(passable.token());
        Self {
            previous_flooded: empty,
            previous_missed: passable,
            frontier_behind: empty,
            frontier_west: empty,
        }
    }

    /// Returns the missed neighbours of flooded cells, merged over all the rows. A lane is empty if its flood is
    /// complete.
    #[inline(always)]
    pub fn frontier<S: Simd>(&self) -> R
    where
        R: Row<S>,
    {
        self.frontier_behind | self.frontier_west
    }

    /// Spreads the flood in the next row, from the cells that are already `flooded` there and from the previous
    /// row. Returns all the cells of the row that are now flooded.
    ///
    /// The flood goes east as far as the cells are `passable`. Going west takes more instructions, so the flood
    /// goes only three cells west, unless `FILLS_WEST` is true.
    #[inline(always)]
    pub fn flood_row<S: Simd, const FILLS_WEST: bool>(&mut self, flooded: R, passable: R) -> R
    where
        R: Row<S>,
    {
        // The *seeds* are the cells from which the flood spreads along this row.
        let seeds = flooded | (self.previous_flooded & passable);
        // Adding a seed's bit to `passable` starts a carry, which clears the passable bits from the seed eastward,
        // up to the first blocked cell. So the bits that the addition clears are the cells that the seeds reach. A
        // seed that lies in another seed's carry stays set, but `spread_west` below returns all the seeds anyway.
        let reached_eastward = passable & !(passable + seeds);
        // Two jumps, of 1 and 2 columns, go three cells west.
        let jump_count = if FILLS_WEST { R::Element::BITS.ilog2() } else { 2 };
        let flooded = reached_eastward | seeds.spread_west(passable, jump_count);

        let missed = passable ^ flooded;
        self.frontier_behind |= flooded & self.previous_missed;
        self.frontier_west |= flooded.west() & missed;
        self.previous_flooded = flooded;
        self.previous_missed = missed;
        flooded
    }
}
