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
mod search;

use fearless_simd::Simd;

pub use self::days::MeltDays;
use self::melt::{MeltMap, SLACK};
use self::search::Search;
use crate::grid::{Buffer, Cell, Layout, Misfit, View, pack_lake};

/// On fewer tiles than this, a sketch costs more than the days that it skips.
const SKETCH_FROM_TILES: usize = 32;

#[derive(Default)]
pub(crate) struct SwanSolver {
    water: Buffer<u64>,
    sketch: Buffer<u64>,
    map: MeltMap,
    search: Search,
}

impl SwanSolver {
    #[inline(always)]
    pub fn meeting_day<S: Simd>(&mut self, simd: S, view: View) -> Result<u32, Misfit> {
        let layout = Layout::new(view.shape.rows, view.shape.columns);
        let swans = pack_lake(simd, view, self.water.zeroed(layout.len()))?;
        let worth_a_sketch = layout.bands * layout.across >= SKETCH_FROM_TILES;
        let earliest = if worth_a_sketch { self.lower_bound(simd, layout, swans) } else { 0 };
        let thaw = self.map.fill(simd, layout, &self.water);
        Ok(self.search.meeting_day(simd, layout, thaw, swans, earliest))
    }

    #[inline(always)]
    pub fn melt_days<S: Simd>(&mut self, simd: S, view: View) -> Result<MeltDays, Misfit> {
        let layout = Layout::new(view.shape.rows, view.shape.columns);
        pack_lake(simd, view, self.water.zeroed(layout.len()))?;
        Ok(MeltDays::new(layout, self.map.fill(simd, layout, &self.water)))
    }

    #[inline(always)]
    fn lower_bound<S: Simd>(&mut self, simd: S, lake: Layout, swans: [Cell; 2]) -> u32 {
        let layout = Layout::new(lake.bands, lake.across);
        let sketch = self.sketch.zeroed(layout.len());
        for band in 0..lake.bands {
            let (first, shift) = layout.locate((band, 0));
            for (cells, tiles) in
                sketch[first..].iter_mut().zip(self.water[lake.band(band)].chunks(8))
            {
                let row =
                    tiles.iter().rev().fold(0, |row, &water| row << 1 | u64::from(water != 0));
                *cells |= row << shift;
            }
        }
        let thaw = self.map.fill(simd, layout, sketch);
        let swans = swans.map(|(row, column)| (row / 8, column / 8));
        (8 * self.search.meeting_day(simd, layout, thaw, swans, 0)).saturating_sub(SLACK)
    }
}
