//! One row of many cases: a vector with a word for each case, and in the word a bit for each cell.
//!
//! Bit 0 is the cell furthest west, so a shift left is a step east.

use bytemuck::Pod;
use fearless_simd::{SimdElement, SimdIntElement, prelude::*};

use crate::case::{BitGrid, low_bits};

/// The bits of one row of one case.
pub(super) trait Word: SimdIntElement + Pod + Into<u64> {
    fn from_low_bits(bits: u64) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline(always)]
            fn from_low_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}

words!(u8, u16, u32, u64);

/// Sets the `word` in each of the `rows` to the water or the open cells of one row of `grid`.
#[inline(always)]
pub(super) fn read_rows<T, W: Word>(
    grid: BitGrid,
    rows: &mut [T],
    word: impl Fn(&mut T) -> &mut W,
) {
    let (stride, inside) = (grid.shape.stride, low_bits(grid.shape.columns));
    let mut position = 0;
    let mut read = |rows: &mut [T]| {
        let mut bits = if W::BITS < 64 { grid.short_word(position) } else { grid.word(position) };
        position += rows.len() * stride;
        for row in rows {
            (*word(row), bits) =
                (W::from_low_bits(bits & inside), bits.wrapping_shr(stride as u32));
        }
    };
    // A short word holds a row, and further ones that each follow a line end of up to three bytes.
    let further_rows = 57_usize.saturating_sub(W::BITS) / (W::BITS + 3);
    if rows.len() <= 1 + further_rows {
        // To set up the loop would make the smallest cases a twentieth slower.
        return read(rows);
    }
    let mut loads = rows.chunks_exact_mut(1 + further_rows);
    for rows in &mut loads {
        read(rows);
    }
    if let rest @ [_, ..] = loads.into_remainder() {
        read(rest);
    }
}

/// A set of cells in one row of each case.
pub(super) trait Row<S: Simd>: SimdInt<S, Element: Word, ByteVector: SimdInt<S>> {
    #[inline(always)]
    fn empty(simd: S) -> Self {
        Self::splat(simd, Word::from_low_bits(0))
    }

    /// The lanes that hold no cell.
    #[inline(always)]
    fn empty_lanes(self) -> Self::Mask {
        self.simd_eq(Self::empty(self.token()))
    }

    /// A bit for each lane that holds a cell.
    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        self.empty_lanes().to_bitmask() ^ low_bits(Self::LEN)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.empty_lanes().all_true()
    }

    /// Every cell of the given lanes.
    #[inline(always)]
    fn whole(simd: S, lanes: Self::Mask) -> Self {
        lanes.select(!Self::empty(simd), Self::empty(simd))
    }

    /// Every cell of the lanes that have a bit in `lanes`.
    #[inline(always)]
    fn whole_of(simd: S, lanes: u64) -> Self {
        Self::whole(simd, Self::Mask::from_bitmask(simd, lanes))
    }

    /// The cell furthest west in each lane.
    #[inline(always)]
    fn first(self) -> Self {
        self & (Self::empty(self.token()) - self)
    }

    #[inline(always)]
    fn east(self) -> Self {
        self + self
    }

    #[inline(always)]
    fn west(self) -> Self {
        self >> 1
    }

    /// These cells, and those that they reach by going west over `passable` ones in so many
    /// `strides`. The first stride is one cell long, and each is twice the one before.
    #[inline(always)]
    fn go_west(mut self, mut passable: Self, strides: u32) -> Self {
        for power in 0..strides {
            self |= self >> (1 << power) & passable;
            passable &= passable >> (1 << power);
        }
        self
    }
}

impl<S: Simd, R: SimdInt<S, Element: Word, ByteVector: SimdInt<S>>> Row<S> for R {}

/// A flood on its way over the rows, southward or northward.
///
/// It takes whole runs of cells in a step, so a few sweeps do the work of many steps of a BFS.
///
/// A flood is complete when no flooded cell has a passable neighbour that is not flooded. After a
/// sweep, such a neighbour can lie on only two of the four sides:
///
/// ```text
///       ?         Behind: the sweep had left that row before the cell was flooded.
///     ? # ✓       West: a flood may go only three cells that way. East: it goes all the way.
///       ✓         Ahead: the next row takes in all that this one has flooded.
/// ```
///
/// The sweep gathers both, so a lane's flood is complete if its [`frontier`](Self::frontier) is empty.
pub(super) struct Sweep<R> {
    /// The flood in the row that the sweep has just left.
    flooded_behind: R,
    /// The passable cells that the flood missed in that row.
    missed_behind: R,
    /// The passable cells that were missed behind a flooded one.
    frontier_behind: R,
    /// The passable cells that were missed west of a flooded one.
    pub frontier_west: R,
}

impl<R> Sweep<R> {
    /// A sweep that starts after a row with these `passable` cells, and no flood.
    #[inline(always)]
    pub fn after<S: Simd>(passable: R) -> Self
    where
        R: Row<S>,
    {
        let none = R::empty(passable.token());
        Self {
            flooded_behind: none,
            missed_behind: passable,
            frontier_behind: none,
            frontier_west: none,
        }
    }

    /// Not empty in a lane whose flood lies beside a passable cell that it missed.
    #[inline(always)]
    pub fn frontier<S: Simd>(&self) -> R
    where
        R: Row<S>,
    {
        self.frontier_behind | self.frontier_west
    }

    /// Enters the next row, and returns what its `flooded` cells have grown to. They spread east
    /// as far as is `passable`. Going west costs more, so they go only three cells that way, unless
    /// the sweep `FILLS_WEST`.
    #[inline(always)]
    pub fn enter<S: Simd, const FILLS_WEST: bool>(&mut self, flooded: R, passable: R) -> R
    where
        R: Row<S>,
    {
        let seeds = flooded | self.flooded_behind & passable;
        // Adding a seed to the passable cells starts a carry, which clears them eastward up to the
        // first cell that is not passable.
        let east = passable & !(passable + seeds);
        let strides = if FILLS_WEST { R::Element::BITS.ilog2() } else { 2 };
        let flooded = east | seeds.go_west(passable, strides);

        let missed = passable ^ flooded;
        self.frontier_behind |= flooded & self.missed_behind;
        self.frontier_west |= flooded.west() & missed;
        (self.flooded_behind, self.missed_behind) = (flooded, missed);
        flooded
    }
}
