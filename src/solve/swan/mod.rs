//! The swan puzzle: a melt-day map of the whole lake, then a bottleneck BFS over it.
//!
//! ```text
//!   L X X X X        0 1 2 2 2       The answer is the least, over all paths between the
//!   X X X X X   →    1 2 1 1 1       swans, of the path's latest melt day: here 2.
//!   X X . . L        2 1 0 0 0
//! ```
//!
//! The search would creep through thousands of days on a thick lake. So the same puzzle is first
//! solved on a *sketch* with one cell for each tile, which is water if the tile has any. Every
//! path on the lake crosses a tile whose sketch cell melts no sooner than the sketch's answer, and
//! that bounds the lake's answer from below, at most 28 days short.

mod days;
mod front;
mod melt;
mod route;
mod search;

use fearless_simd::Simd;

pub use self::days::MeltDays;
use self::melt::{MeltMap, SLACK};
pub use self::route::route;
use crate::case::{Cell, View};
use crate::solve::tiles::{Arena, Layout, Scratch, pack_lake};

/// On fewer tiles than this, a sketch costs more than the days that it skips.
const SKETCH_FROM_TILES: usize = 32;

const BYTES_PER_TILE: usize = size_of::<u64>() + MeltMap::BYTES_PER_TILE + search::BYTES_PER_TILE;

#[inline(always)]
pub(crate) fn meeting_day<S: Simd>(simd: S, view: View, scratch: &mut Scratch) -> u32 {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * BYTES_PER_TILE);
    let water = arena.zeroed(layout.len());
    let swans = pack_lake(simd, view, water);
    let worth_a_sketch = layout.bands * layout.across >= SKETCH_FROM_TILES;
    let earliest =
        if worth_a_sketch { lower_bound(simd, layout, water, swans, arena.lend()) } else { 0 };
    let map = MeltMap::new(simd, layout, water, &mut arena);
    search::meeting_day(simd, layout, map, swans, earliest, arena)
}

#[inline(always)]
pub(crate) fn melt_days<S: Simd>(simd: S, view: View, scratch: &mut Scratch) -> MeltDays {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * BYTES_PER_TILE);
    let water = arena.zeroed(layout.len());
    pack_lake(simd, view, water);
    MeltDays::new(layout, MeltMap::new(simd, layout, water, &mut arena))
}

/// Solves the sketch, which needs less room than the lake will.
#[inline(always)]
fn lower_bound<S: Simd>(
    simd: S,
    lake: Layout,
    water: &[u64],
    swans: [Cell; 2],
    mut arena: Arena,
) -> u32 {
    let layout = Layout::new(lake.bands, lake.across);
    let sketch = arena.zeroed::<u64>(layout.len());
    for band in 0..lake.bands {
        let (first, shift) = layout.locate((band, 0));
        for (cells, tiles) in sketch[first..].iter_mut().zip(water[lake.band(band)].chunks(8)) {
            let row = tiles.iter().rev().fold(0, |row, &water| row << 1 | u64::from(water != 0));
            *cells |= row << shift;
        }
    }
    let map = MeltMap::new(simd, layout, sketch, &mut arena);
    let swans = swans.map(|(row, column)| (row / 8, column / 8));
    (8 * search::meeting_day(simd, layout, map, swans, 0, arena)).saturating_sub(SLACK)
}
