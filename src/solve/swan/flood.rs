//! The BFS over one day's water, a tile at a time, from one swan towards the other.
//!
//! A tile waits in the deque while some of its water lies beside a reached cell and is not reached.
//! A visit fills all the water that such cells lead to within the tile, and queues the neighbours
//! that it spills into. So an empty deque means that nothing more can be reached. Each visit
//! reaches a new cell, so a tile is visited a bounded number of times.
//!
//! The order in which tiles are crossed cannot change the result, so it is chosen for speed.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::deque::Deque;
use crate::case::Cell;
use crate::solve::arithmetic::set_bits;
use crate::solve::tiles::tile::{self, EAST_COLUMN, WEST_COLUMN};
use crate::solve::tiles::{Arena, Layout, Surroundings, eights};

/// Why a flood has ended.
#[derive(PartialEq)]
pub(super) enum FloodEnd {
    /// It has reached the other swan.
    Arrived,
    /// It has run out of water.
    Stuck,
    /// It has done all the work that it was allowed.
    AllowanceSpent,
}

pub(super) struct Flood {
    pub layout: Layout,
    /// The other swan.
    pub goal: Cell,
    /// No reached cell lies outside these bands, so passes over the whole flood can stop there. They
    /// never shrink, so the next try overwrites all that a discarded one has reached.
    pub bands: Range<usize>,
}

impl Flood {
    /// Extends the `reached` cells over the `water`. Gives up once it has made `allowance` passes
    /// within tiles that hold ice.
    #[simd]
    pub fn extend<S: Simd>(
        &mut self,
        simd: S,
        water: &[u64],
        reached: &mut [u64],
        mut allowance: usize,
        mut arena: Arena,
    ) -> FloodEnd {
        let (layout, goal) = (self.layout, self.goal);
        if layout.holds(reached, goal) {
            return FloodEnd::Arrived;
        }
        let mut deque = Deque::new(layout, &mut arena);
        self.find_front(simd, water, reached, &mut deque);

        let (water, reached) = (&water[..layout.len()], &mut reached[..layout.len()]);
        let mut span = layout.tiles(self.bands.clone());
        let end = loop {
            let Some(tile) = deque.pop() else { break FloodEnd::Stuck };
            span = span.start.min(tile)..span.end.max(tile + 1);
            let around = layout.around(tile);
            let beside = around.map(|next| reached[next]);
            if water[tile] == u64::MAX {
                reached[tile] = u64::MAX;
            } else if allowance == 0 {
                break FloodEnd::AllowanceSpent;
            } else {
                let seeds = reached[tile] | tile::union(tile::sides(0, beside));
                let (filled, passes) = fill(seeds & water[tile], water[tile]);
                (reached[tile], allowance) = (filled, allowance.saturating_sub(passes));
            }
            if layout.holds(reached, goal) {
                break FloodEnd::Arrived;
            }
            let (spill, heading) = (tile::spill(reached[tile]), heading(layout, tile, goal));
            for way in 0..4 {
                let is_open = spill[way] & water[around[way]] & !beside[way] != 0;
                deque.push_if(is_open, heading[way], around[way]);
            }
        };
        self.bands = layout.place(span.start).0..layout.place(span.end - 1).0 + 1;
        end
    }

    /// Queues the tiles with `water` that is beside the `reached` cells and not among them.
    #[simd]
    fn find_front<S: Simd>(&self, simd: S, water: &[u64], reached: &[u64], deque: &mut Deque) {
        let tiles = self.layout.tiles(self.layout.widen(&self.bands, 1));
        let count = tiles.len().div_ceil(8);
        let surroundings = Surroundings::new(self.layout, reached, tiles.start, count);
        for (nth, water) in eights(water, tiles.start, count).iter().enumerate() {
            let (own, around) = surroundings.load(simd, nth);
            let ahead = u64x8::from_slice(simd, water) & !own;
            if ahead.simd_eq(0).all_true() {
                continue;
            }
            let front = ahead & tile::union(tile::sides(own, around));
            for lane in set_bits(front.simd_ne(0).to_bitmask()) {
                deque.push_if(true, false, tiles.start + 8 * nth + lane);
            }
        }
    }
}

/// Whether the north, west, east and south lead towards the goal. Those steps go first, so a
/// flood that can arrive crosses the lake without filling it.
#[inline(always)]
fn heading(layout: Layout, tile: usize, (row, column): Cell) -> [bool; 4] {
    let (band, nth) = layout.place(tile);
    [band > row / 8, nth > column / 8, nth < column / 8, band < row / 8]
}

/// The cells of `water` that `seeds`, a part of it, can reach without leaving the tile, and the
/// number of passes that this took.
#[inline(always)]
fn fill(seeds: u64, water: u64) -> (u64, usize) {
    let (mut filled, mut passes) = (fill_rows_then_columns(seeds, water), 1);
    while tile::union(tile::steps(filled)) & water & !filled != 0 {
        (filled, passes) = (fill_rows_then_columns(filled, water), passes + 1);
    }
    (filled, passes)
}

/// One pass: as far as `water` goes along the rows of the `seeds`, and then along the columns.
#[inline(always)]
fn fill_rows_then_columns(seeds: u64, water: u64) -> u64 {
    /// Goes up to seven cells in one direction, by strides of 1, 2 and 4. Before each stride,
    /// `water` holds only the cells that end a line of water of that length.
    #[inline(always)]
    fn slide(mut cells: u64, mut water: u64, shift: impl Fn(u64, u32) -> u64) -> u64 {
        for stride in [1, 2, 4] {
            cells |= shift(cells, stride) & water;
            water &= shift(water, stride);
        }
        cells
    }
    let cells = slide(seeds, water & !WEST_COLUMN, |cells, by| cells << by)
        | slide(seeds, water & !EAST_COLUMN, |cells, by| cells >> by);
    slide(cells, water, |cells, by| cells << (8 * by))
        | slide(cells, water, |cells, by| cells >> (8 * by))
}
