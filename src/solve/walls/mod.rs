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
mod pieces;
mod regions;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use self::label::label;
use self::pieces::{eight, influx};
pub use self::regions::Regions;
use crate::buffer::Buffer;
use crate::case::View;
use crate::solve::tiles::tile::{self, ByteTile};
use crate::solve::tiles::{Arena, Layout, Scratch, pack_walls};

const BYTES_PER_TILE: usize = 2 * size_of::<u64>() + size_of::<ByteTile>() + label::BYTES_PER_TILE;

/// Appends the rows of digits to `text`.
#[inline(always)]
pub(crate) fn write_digits<S: Simd>(
    simd: S,
    view: View,
    scratch: &mut Scratch,
    text: &mut Buffer<u8>,
) {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * BYTES_PER_TILE);
    let open = arena.zeroed(layout.len());
    pack_walls(simd, view, open);
    // The open cells that have an open neighbour.
    let company = arena.bordered(layout);
    // For each wall, 1 and the last digit of the size of each region beside it: at most 37.
    let sums = arena.stale(layout.len());
    count_lone_cells(simd, layout, open, company, sums);
    label(
        simd,
        layout,
        company,
        arena,
        #[inline(always)]
        |_, size, tile, cells| {
            let sum = sums[tile].load(simd) + tile::expand(simd, cells, (size % 10) as u8);
            sums[tile].store(sum);
        },
    );
    write_rows(simd, layout, open, sums, text);
}

#[inline(always)]
pub(crate) fn regions<S: Simd>(simd: S, view: View, scratch: &mut Scratch) -> Regions {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * BYTES_PER_TILE);
    let open = arena.zeroed(layout.len());
    pack_walls(simd, view, open);
    Regions::new(simd, layout, open, arena)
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
            digits(simd, open[first + last], sums[first + last].load(simd)),
        );
        write_tile(ending, &mut lines[8 * last..], line);
        for (nth, (&open, sums)) in open[first..first + last].iter().zip(&sums[first..]).enumerate()
        {
            write_tile(digits(simd, open, sums.load(simd)), &mut lines[8 * nth..], line);
        }
    }
    text.truncate(start + layout.rows * line);
}

/// The last digit of each sum, or 0 for an `open` cell.
#[inline(always)]
fn digits<S: Simd>(simd: S, open: u64, mut sum: u8x64<S>) -> u8x64<S> {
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
