//! One row of many cases: a vector with a word for each case, and in the word a bit for each cell.
//!
//! Bit 0 is the cell furthest west, so a shift left is a step east.

use bytemuck::Pod;
use fearless_simd::{SimdIntElement, prelude::*, u8x16, u8x32, u8x64};

/// The bits of one row of one case.
pub(super) trait Word: SimdIntElement + Pod + Into<u64> {
    /// A vector with at least a byte for each bit.
    type Text<S: Simd>: SimdBase<S, Element = u8>;

    fn from_low_bits(bits: u64) -> Self;
}

macro_rules! word {
    ($word:ty, $text:ident) => {
        impl Word for $word {
            type Text<S: Simd> = $text<S>;

            #[inline(always)]
            fn from_low_bits(bits: u64) -> Self {
                bits as Self
            }
        }
    };
}

word!(u8, u8x16);
word!(u16, u8x16);
word!(u32, u8x32);
word!(u64, u8x64);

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

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.empty_lanes().all_true()
    }

    /// Every cell of the given lanes.
    #[inline(always)]
    fn whole(simd: S, lanes: Self::Mask) -> Self {
        lanes.select(!Self::empty(simd), Self::empty(simd))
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
}

impl<S: Simd, R: SimdInt<S, Element: Word, ByteVector: SimdInt<S>>> Row<S> for R {}

/// A flood on its way over the rows, southward or northward.
///
/// It takes whole runs of cells in a step, so a few sweeps do the work of many steps of a BFS.
pub(super) struct Sweep<R> {
    /// The flood in the row that the sweep has just left.
    flooded_behind: R,
    /// The passable cells that the flood missed in that row.
    missed_behind: R,
    /// Not empty in a lane whose flood lies beside a passable cell that it missed.
    pub frontier: R,
}

impl<R> Sweep<R> {
    /// A sweep that starts after a row with these `passable` cells, and no flood.
    #[inline(always)]
    pub fn after<S: Simd>(passable: R) -> Self
    where
        R: Row<S>,
    {
        let none = R::empty(passable.token());
        Self { flooded_behind: none, missed_behind: passable, frontier: none }
    }

    /// Enters the next row, and returns what its `flooded` cells have grown to. They spread east
    /// as far as is `passable`, and west by up to three steps.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, flooded: R, passable: R) -> R
    where
        R: Row<S>,
    {
        let seeds = flooded | self.flooded_behind & passable;
        // The carry of an addition runs east to the first cell that is not passable.
        let east = passable & !(passable + seeds);
        let west = seeds | seeds.west() & passable;
        let flooded = east | west | (west >> 2) & (passable & passable.west());

        let missed = passable ^ flooded;
        self.frontier |= flooded & self.missed_behind | flooded.west() & missed;
        (self.flooded_behind, self.missed_behind) = (flooded, missed);
        flooded
    }
}
