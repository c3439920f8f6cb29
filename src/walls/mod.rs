//! The walls puzzle: label the regions by BFS, and let each add its size to the walls beside it.
//!
//! ```text
//!   0 0 1 0        a a · b        The upper wall joins itself, a and b: 1 + 3 + 1 = 5.
//!   0 1 1 1   →    a · · ·        The wall below a has it on two sides: 1 + 3 = 4.
//! ```
//!
//! The cells beside a region are a set of bits, so a wall that touches the region on several sides
//! is in it once, and nothing has to be compared afterwards.

mod label;
mod regions;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use self::label::Labeller;
pub use self::regions::Regions;
use crate::grid::tile::{self, ByteTile};
use crate::grid::{Buffer, Layout, Misfit, View, pack_walls};

#[derive(Default)]
pub(crate) struct WallsSolver {
    open: Buffer<u64>,
    lone: Buffer<u64>,
    /// For each wall, 1 and the last digit of the size of each region beside it: at most 37.
    sums: Buffer<ByteTile>,
    labeller: Labeller,
}

impl WallsSolver {
    /// Appends the rows of digits to `text`.
    #[inline(always)]
    pub fn write_digits<S: Simd>(
        &mut self,
        simd: S,
        view: View,
        text: &mut Buffer<u8>,
    ) -> Result<(), Misfit> {
        let layout = Layout::new(view.shape.rows, view.shape.columns);
        let open = self.open.zeroed(layout.len());
        pack_walls(simd, view, open)?;
        let lone = self.lone.zeroed(layout.len());
        let sums = self.sums.reuse(layout.len());
        count_lone_cells(simd, layout, open, lone, sums);
        self.labeller.label(
            layout,
            open.iter().zip(lone).map(|(open, lone)| open & !*lone),
            #[inline(always)]
            |_, size, tile, cells| {
                let sum = sums[tile].load(simd) + tile::expand(simd, cells, (size % 10) as u8);
                sums[tile].store(sum);
            },
        );
        write_rows(simd, layout, open, sums, text);
        Ok(())
    }

    #[inline(always)]
    pub fn regions<S: Simd>(&mut self, simd: S, view: View) -> Result<Regions, Misfit> {
        let layout = Layout::new(view.shape.rows, view.shape.columns);
        pack_walls(simd, view, self.open.zeroed(layout.len()))?;
        Ok(Regions::new(layout, &self.open, &mut self.labeller))
    }
}

/// Starts each sum at 1 and the number of one-cell regions beside the wall. Those are the most
/// numerous regions, and shifts find them all without a search.
#[inline(always)]
fn count_lone_cells<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    lone: &mut [u64],
    sums: &mut [ByteTile],
) {
    for tile in layout.interior() {
        let [a, b, c, d] = beside(layout, open, tile);
        lone[tile] = open[tile] & !(a | b | c | d);
    }
    for tile in layout.interior() {
        let mut sum = u8x64::splat(simd, 1);
        for cells in beside(layout, lone, tile) {
            sum += tile::expand(simd, cells, 1);
        }
        sums[tile].store(sum);
    }
}

/// For each of the four sides, the cells of `tile` that have a member of `set` on that side.
#[inline(always)]
fn beside(layout: Layout, set: &[u64], tile: usize) -> [u64; 4] {
    let (steps, around) = (tile::steps(set[tile]), layout.around(tile));
    std::array::from_fn(|way| steps[way] | tile::spill(set[around[3 - way]])[way])
}

/// Turns the sums into digits, and their tiles into lines.
#[inline(always)]
fn write_rows<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    sums: &mut [ByteTile],
    text: &mut Buffer<u8>,
) {
    let (start, line) = (text.len(), layout.columns + 1);
    // A row is written eight digits at a time. The next row overwrites any excess.
    let lines = text.append(layout.rows * line + 8);
    for band in 0..layout.bands {
        let digits = &mut sums[layout.band(band)];
        for (sums, &open) in digits.iter_mut().zip(&open[layout.band(band)]) {
            let mut sum = sums.load(simd);
            // A subtraction that goes below zero wraps to a large byte, and loses.
            sum = sum.min(sum - 20);
            sum = sum.min(sum - 10);
            sums.store(
                mask8x64::from_bitmask(simd, open).select(u8x64::splat(simd, 0), sum) + b'0',
            );
        }
        for row in band * 8..layout.rows.min(band * 8 + 8) {
            let rest = &mut lines[row * line..];
            for (eight, tile) in rest.as_chunks_mut::<8>().0.iter_mut().zip(&*digits) {
                *eight = tile.0.as_chunks::<8>().0[row % 8];
            }
            rest[layout.columns] = b'\n';
        }
    }
    text.truncate(start + layout.rows * line);
}
