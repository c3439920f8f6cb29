//! The *flood*: a BFS over one day's water, from one swan towards the other.
//!
//! The flood visits a whole [tile](crate::solve::tiles) of 8×8 cells at a time. A *frontier cell* is a cell of
//! water that is not yet reached, but is next to a reached cell. Every tile that has a frontier cell is in the
//! deque. A visit fills all the water in the tile that is connected to its frontier cells, and queues each
//! neighbouring tile that gets a frontier cell as a result. So when the deque is empty, nothing more can be
//! reached. Each visit reaches a new cell, so a tile is visited at most 64 times.
//!
//! The order of the visits cannot change the result, so it is chosen for speed.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::deque::Deque;
use crate::case::Cell;
use crate::solve::arithmetic::set_bits;
use crate::solve::tiles::tile::{self, EAST_COLUMN, WEST_COLUMN};
use crate::solve::tiles::{Arena, Layout, Surroundings, VECTOR_TILES, vectors};

/// A tile that has no ice.
const ALL_WATER: u64 = u64::MAX;

/// Why a flood has ended.
#[derive(PartialEq)]
pub(super) enum FloodEnd {
    /// The flood has reached the other swan.
    Arrived,
    /// The flood has reached all the water that it can, but not the other swan.
    Stuck,
    /// The flood has done all the work that it was allowed.
    AllowanceSpent,
}

pub(super) struct Flood {
    pub layout: Layout,
    /// The swan that the flood is trying to reach.
    pub goal: Cell,
    /// The *bands*, or rows of tiles, that may hold reached cells. Loops over the reached cells skip all other
    /// bands.
    ///
    /// This range must never shrink. The [search](super::search) floods several days in turn, and reuses an array
    /// of reached cells by overwriting just these bands.
    pub bands: Range<usize>,
}

impl Flood {
    /// Adds to `reached` the `water` that is connected to it, until the goal is reached.
    ///
    /// `allowance` limits the work. Each call of [`fill_rows_then_columns`] counts as one *pass*, and the flood
    /// gives up after that many passes. A tile that has no ice needs none.
    #[simd]
    pub fn extend<S: Simd>(
        &mut self,
        simd: S,
        water: &[u64],
        reached: &mut [u64],
        mut allowance: usize,
        mut arena: Arena,
    ) -> FloodEnd {
        let Self { layout, goal, .. } = *self;
        if layout.is_set(reached, goal) {
            return FloodEnd::Arrived;
        }
        let mut deque = Deque::new(layout, &mut arena);
        self.queue_frontier_tiles(simd, water, reached, &mut deque);

        // With equal lengths, one bounds check serves both slices.
        let water = &water[..layout.len()];
        let reached = &mut reached[..layout.len()];
        // This range grows to include every visited tile, and gives the new `bands` at the end.
        let mut tile_range = layout.tiles(self.bands.clone());
        let end = loop {
            let Some(tile) = deque.pop_front() else { break FloodEnd::Stuck };
            tile_range = tile_range.start.min(tile)..tile_range.end.max(tile + 1);
            let neighbours = layout.neighbours(tile);
            let reached_in_neighbours = neighbours.map(|neighbour| reached[neighbour]);

            if water[tile] == ALL_WATER {
                reached[tile] = ALL_WATER;
            } else if allowance == 0 {
                break FloodEnd::AllowanceSpent;
            } else {
                let entering = tile::union(tile::step_in(reached_in_neighbours));
                let seeds = (reached[tile] | entering) & water[tile];
                let fill = fill_tile(seeds, water[tile]);
                reached[tile] = fill.cells;
                allowance = allowance.saturating_sub(fill.passes);
            }
            if layout.is_set(reached, goal) {
                break FloodEnd::Arrived;
            }

            // Tiles towards the goal are visited first, so the flood can often cross the lake without filling it.
            let leaving = tile::step_out(reached[tile]);
            let is_towards_goal = directions_to_goal(layout, tile, goal);
            for direction in 0..4 {
                let neighbour = neighbours[direction];
                let frontier =
                    leaving[direction] & water[neighbour] & !reached_in_neighbours[direction];
                deque.push_if(frontier != 0, is_towards_goal[direction], neighbour);
            }
        };
        let (first_band, _) = layout.band_and_position(tile_range.start);
        let (last_band, _) = layout.band_and_position(tile_range.end - 1);
        self.bands = first_band..last_band + 1;
        end
    }

    /// Queues every tile that has a frontier cell.
    #[simd]
    fn queue_frontier_tiles<S: Simd>(
        &self,
        simd: S,
        water: &[u64],
        reached: &[u64],
        deque: &mut Deque,
    ) {
        let tiles = self.layout.tiles(self.layout.widen(&self.bands, 1));
        let vector_count = tiles.len().div_ceil(VECTOR_TILES);
        let surroundings = Surroundings::new(self.layout, reached, tiles.start, vector_count);
        for (index, water) in vectors(water, tiles.start, vector_count).iter().enumerate() {
            let (reached, reached_in_neighbours) = surroundings.load(simd, index);
            let unreached = u64x8::from_slice(simd, water) & !reached;
            if unreached.simd_eq(0).all_true() {
                continue;
            }
            let next_to_reached =
                tile::union(tile::step_with_neighbours(reached, reached_in_neighbours));
            let frontier = unreached & next_to_reached;
            for lane in set_bits(frontier.simd_ne(0).to_bitmask()) {
                deque.push_back(tiles.start + VECTOR_TILES * index + lane);
            }
        }
    }
}

/// For north, west, east and south, whether a step from `tile` in that direction leads towards the goal.
#[inline(always)]
fn directions_to_goal(layout: Layout, tile: usize, (goal_row, goal_column): Cell) -> [bool; 4] {
    let (band, position) = layout.band_and_position(tile);
    let (goal_band, goal_position) = (goal_row / 8, goal_column / 8);
    [band > goal_band, position > goal_position, position < goal_position, band < goal_band]
}

/// The result of [`fill_tile`].
struct Fill {
    cells: u64,
    /// The number of calls of [`fill_rows_then_columns`] that the fill took.
    passes: usize,
}

/// Finds the `water` that is connected to `seeds` within one tile. The seeds must be water.
#[inline(always)]
fn fill_tile(seeds: u64, water: u64) -> Fill {
    let mut cells = fill_rows_then_columns(seeds, water);
    let mut passes = 1;
    while tile::union(tile::step_within(cells)) & water & !cells != 0 {
        cells = fill_rows_then_columns(cells, water);
        passes += 1;
    }
    Fill { cells, passes }
}

/// Extends `seeds` east and west as far as the `water` goes, and then extends the result south and north.
#[inline(always)]
fn fill_rows_then_columns(seeds: u64, water: u64) -> u64 {
    // A cell that is shifted past the end of its row lands at the opposite side of another row. So the fill treats
    // the column at that side as ice.
    let eastward = fill_line(seeds, water & !WEST_COLUMN, |cells, steps| cells << steps);
    let westward = fill_line(seeds, water & !EAST_COLUMN, |cells, steps| cells >> steps);
    let along_rows = eastward | westward;
    let southward = fill_line(along_rows, water, |cells, steps| cells << (8 * steps));
    let northward = fill_line(along_rows, water, |cells, steps| cells >> (8 * steps));
    southward | northward
}

/// Extends `cells` over the `water` in the direction in which `shift` moves them. Jumps of 1, 2 and 4 steps cover
/// every distance within a tile.
#[inline(always)]
fn fill_line(mut cells: u64, water: u64, shift: impl Fn(u64, u32) -> u64) -> u64 {
    // These are the cells on which the next jump can land without passing over ice.
    let mut landings = water;
    for steps in [1, 2, 4] {
        cells |= shift(cells, steps) & landings;
        landings &= shift(landings, steps);
    }
    cells
}
