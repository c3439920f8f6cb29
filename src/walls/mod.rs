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
use crate::grid::pieces::{eight, influx};
use crate::grid::tile::{self, ByteTile};
use crate::grid::{Buffer, Layout, Misfit, View, pack_walls};

#[derive(Default)]
pub(crate) struct WallsSolver {
    open: Buffer<u64>,
    /// The open cells that have an open neighbour.
    company: Buffer<u64>,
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
        let company = self.company.zeroed(layout.len());
        let sums = self.sums.reuse(layout.len());
        count_lone_cells(simd, layout, open, company, sums);
        self.labeller.label(
            simd,
            layout,
            company,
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
        Ok(Regions::new(simd, layout, &self.open, &mut self.labeller))
    }
}

/// Starts each sum at 1 and the number of one-cell regions beside the wall. Those are the most
/// numerous regions, and shifts find them all without a search.
#[inline(always)]
fn count_lone_cells<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    company: &mut [u64],
    sums: &mut [ByteTile],
) {
    for first in layout.interior().step_by(8) {
        let own = eight(simd, open, first);
        let beside_open =
            tile::union(tile::steps(own)) | tile::union(influx(simd, layout, open, first));
        (own & beside_open).store_slice(&mut company[first..first + 8]);
    }
    for first in layout.interior().step_by(8) {
        let steps = tile::steps(eight(simd, open, first) ^ eight(simd, company, first));
        let (all, joined) =
            (influx(simd, layout, open, first), influx(simd, layout, company, first));
        let mut sides = [[0; 8]; 4];
        for way in 0..4 {
            sides[way] = *(steps[way] | all[way] ^ joined[way]);
        }
        for (nth, sums) in sums[first..first + 8].iter_mut().enumerate() {
            let mut sum = u8x64::splat(simd, 1);
            for side in &sides {
                sum += tile::expand(simd, side[nth], 1);
            }
            sums.store(sum);
        }
    }
}

/// Turns the sums into digits, and their tiles into lines.
#[inline(always)]
fn write_rows<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    sums: &[ByteTile],
    text: &mut Buffer<u8>,
) {
    let (start, line) = (text.len(), layout.columns + 1);
    let lines = text.append(8 * layout.bands * line + 8);
    // The line ends fall in this tile of each band, which may be the border.
    let last = layout.columns / 8;
    let line_ends = mask8x64::from_bitmask(simd, tile::corner(8, 1) << (layout.columns % 8));
    for band in 0..layout.bands {
        let (first, lines) = (layout.band(band).start, &mut lines[8 * band * line..]);
        // Whole tiles are written. The last goes first, so that the others overwrite its excess.
        let ending = line_ends.select(
            u8x64::splat(simd, b'\n'),
            digits(simd, open[first + last], &sums[first + last]),
        );
        write_tile(ending, &mut lines[8 * last..], line);
        for (nth, (&open, sums)) in open[first..first + last].iter().zip(&sums[first..]).enumerate()
        {
            write_tile(digits(simd, open, sums), &mut lines[8 * nth..], line);
        }
    }
    text.truncate(start + layout.rows * line);
}

#[inline(always)]
fn digits<S: Simd>(simd: S, open: u64, sums: &ByteTile) -> u8x64<S> {
    let mut sum = sums.load(simd);
    // A subtraction that goes below zero wraps to a large byte, and loses.
    sum = sum.min(sum - 20);
    sum = sum.min(sum - 10);
    mask8x64::from_bitmask(simd, open).select(u8x64::splat(simd, 0), sum) + b'0'
}

#[inline(always)]
fn write_tile<S: Simd>(digits: u8x64<S>, lines: &mut [u8], line: usize) {
    for (row, eight) in digits.as_chunks::<8>().0.iter().enumerate() {
        lines[row * line..row * line + 8].copy_from_slice(eight);
    }
}
