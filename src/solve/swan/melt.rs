//! The melt-day map: for every cell, its Manhattan distance to the nearest water.
//!
//! A day does not fit in a byte, but the days of one tile lie close together. If the nearest tile
//! with water is `gap` tiles away, they are all within 14 of `8 * gap`. So a tile keeps its gap,
//! and one byte for each cell:
//!
//! ```text
//!   day = 8 * gap + byte - BIAS
//! ```
//!
//! Two sweeps fill it. A shortest path can always be bent to take its south and east steps first:
//!
//! ```text
//!   . → → ↓        The first sweep carries days south and east, from tile to tile.
//!         ↓        The second carries them north and west.
//! ```

use fearless_simd::{prelude::*, u8x64, u64x8};

use crate::case::Cell;
use crate::solve::tiles::tile::{self, ByteTile};
use crate::solve::tiles::{Arena, Layout};

/// How far a cell's day can be from eight times its tile's gap.
pub(super) const SLACK: u32 = 14;
const BIAS: u8 = 16;
/// The gap of a tile that no water has reached yet. Real gaps are below 4096.
const UNREACHED: u16 = 1 << 14;

/// The steps from each cell to the north, west, east and south edge of its tile.
const TO_EDGE: [ByteTile; 4] = {
    let mut steps = [ByteTile([0; 64]); 4];
    let mut bit = 0;
    while bit < 64 {
        let (row, column) = (bit as u8 / 8, bit as u8 % 8);
        steps[0].0[bit] = row;
        steps[1].0[bit] = column;
        steps[2].0[bit] = 7 - column;
        steps[3].0[bit] = 7 - row;
        bit += 1;
    }
    steps
};

#[derive(Clone, Copy)]
pub(super) struct MeltMap<'a> {
    /// The water of day 0.
    pub first_water: &'a [u64],
    gaps: &'a [u16],
    days: &'a [ByteTile],
}

impl<'a> MeltMap<'a> {
    pub const BYTES_PER_TILE: usize = size_of::<u16>() + size_of::<ByteTile>();

    /// Maps a lake that has some `water`.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, layout: Layout, water: &'a [u64], arena: &mut Arena<'a>) -> Self {
        let gaps = arena.stale(layout.len());
        gaps.fill(UNREACHED);
        // The border's bytes are stale, but its gap makes them count for nothing.
        let days = arena.stale::<ByteTile>(layout.len());
        let nowhere = Patch { gap: UNREACHED, days: u8x64::splat(simd, u8::MAX) };

        for band in 0..layout.bands {
            let mut west = nowhere;
            for tile in layout.band(band) {
                let above = tile - layout.stride();
                let north = Patch { gap: gaps[above], days: days[above].load(simd) };
                let own = if water[tile] == 0 { nowhere } else { Patch::around(simd, water[tile]) };
                west = own.or_nearer(north.seen_from_south(simd), west.seen_from_east(simd));
                gaps[tile] = west.gap;
                days[tile].store(west.days);
            }
        }
        for band in (0..layout.bands).rev() {
            let mut east = nowhere;
            for tile in layout.band(band).rev() {
                let below = tile + layout.stride();
                let south = Patch { gap: gaps[below], days: days[below].load(simd) };
                let own = Patch { gap: gaps[tile], days: days[tile].load(simd) };
                east = own.or_nearer(south.seen_from_north(simd), east.seen_from_west(simd));
                gaps[tile] = east.gap;
                days[tile].store(east.days);
            }
        }
        Self { first_water: water, gaps, days }
    }

    /// The cells of a tile that are water on `day`. Cells outside the lake may be among them.
    #[inline(always)]
    pub fn water_on<S: Simd>(self, simd: S, day: u32, tile: usize) -> u64 {
        let latest = (day + u32::from(BIAS)).saturating_sub(8 * u32::from(self.gaps[tile]));
        self.days[tile].load(simd).simd_le(latest.min(255) as u8).to_bitmask()
    }

    pub fn day(self, layout: Layout, cell: Cell) -> u16 {
        let (tile, bit) = layout.locate(cell);
        8 * self.gaps[tile] + u16::from(self.days[tile].0[bit]) - u16::from(BIAS)
    }
}

/// One tile of the map, counting only some of the lake's water.
#[derive(Clone, Copy)]
struct Patch<S: Simd> {
    gap: u16,
    days: u8x64<S>,
}

impl<S: Simd> Patch<S> {
    /// The days that a tile's own water gives it, spread by 1, 2 and 4 cells along each axis.
    #[inline(always)]
    fn around(simd: S, water: u64) -> Self {
        // Warmth falls by one with each step, so the zeros that shifts bring in do no harm.
        const HOT: u8 = 15;
        let mut warmth = tile::expand(simd, water, HOT);
        for step in [1, 2, 4] {
            let rows: u64x8<S> = warmth.saturating_sub(step as u8).bitcast();
            let (east, west) = (rows << (8 * step), rows >> (8 * step));
            warmth = warmth.max(east.bitcast::<u8x64<S>>().max(west.bitcast::<u8x64<S>>()));
        }
        warmth = spread_along_columns::<S, 1>(warmth);
        warmth = spread_along_columns::<S, 2>(warmth);
        warmth = spread_along_columns::<S, 4>(warmth);
        Self { gap: 0, days: u8x64::splat(simd, HOT + BIAS) - warmth }
    }

    /// The earliest of three days, for each cell.
    #[inline(always)]
    fn or_nearer(self, first: Self, second: Self) -> Self {
        let gap = self.gap.min(first.gap).min(second.gap);
        Self { gap, days: self.rebased(gap).min(first.rebased(gap)).min(second.rebased(gap)) }
    }

    /// The same days, counted from a smaller gap. Days too late for a byte never win.
    #[inline(always)]
    fn rebased(self, gap: u16) -> u8x64<S> {
        self.days.saturating_add(((self.gap - gap).min(31) * 8) as u8)
    }

    #[inline(always)]
    fn seen_from_south(self, simd: S) -> Self {
        self.crossing(self.row(simd, 7), TO_EDGE[3].load(simd))
    }

    #[inline(always)]
    fn seen_from_north(self, simd: S) -> Self {
        self.crossing(self.row(simd, 0), TO_EDGE[0].load(simd))
    }

    #[inline(always)]
    fn seen_from_east(self, simd: S) -> Self {
        self.crossing(self.column(simd, 7), TO_EDGE[2].load(simd))
    }

    #[inline(always)]
    fn seen_from_west(self, simd: S) -> Self {
        self.crossing(self.column(simd, 0), TO_EDGE[1].load(simd))
    }

    /// The next tile's days, from the `edge` that faces it. One more gap adds eight days, which is
    /// right for its far side; nearer cells melt sooner.
    #[inline(always)]
    fn crossing(self, edge: u8x64<S>, to_far_side: u8x64<S>) -> Self {
        Self { gap: self.gap + 1, days: edge.saturating_sub(to_far_side) }
    }

    /// One row, copied into all eight.
    #[inline(always)]
    fn row(self, simd: S, row: usize) -> u8x64<S> {
        u64x8::splat(simd, self.days.bitcast::<u64x8<S>>()[row]).bitcast()
    }

    /// One column, copied into all eight.
    #[inline(always)]
    fn column(self, simd: S, column: u8) -> u8x64<S> {
        self.days.swizzle_dyn_within_blocks(u8x64::from_fn(simd, |bit| (bit as u8 & 8) + column))
    }
}

#[inline(always)]
fn spread_along_columns<S: Simd, const STEP: usize>(warmth: u8x64<S>) -> u8x64<S> {
    let rows: u64x8<S> = warmth.saturating_sub(STEP as u8).bitcast();
    let (north, south) =
        (rows.shift_elements_left::<STEP>(0), rows.shift_elements_right::<STEP>(0));
    warmth.max(north.bitcast::<u8x64<S>>().max(south.bitcast::<u8x64<S>>()))
}
