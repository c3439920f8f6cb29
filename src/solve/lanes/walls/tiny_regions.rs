//! Finds the *tiny regions*, which have one or two cells, in many small grids of walls at once.
//!
//! Each row is a vector with a lane for each grid and a bit for each cell. Each wall has a sum, and a region is
//! *counted* by adding its size to the sum of every wall beside it. Every array of rows has an empty border row
//! above the grids, and another below them.
//!
//! A row's `uncounted` cells are the open cells whose region has not been counted yet. The tiny regions are counted
//! before any others, so at this stage `uncounted` holds all the open cells, and `!uncounted` holds the walls.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::GridRow;
use crate::solve::lanes::row::Row;
use crate::solve::lanes::sums::{DigitPlanes, Sums};

/// The cells of one row that belong to tiny regions.
#[derive(Clone, Copy)]
pub(super) struct TinyRegions<R> {
    /// The cells in regions of one cell.
    pub singles: R,
    /// The cells in regions of two cells.
    pub pairs: R,
}

/// Takes three consecutive rows of a set of cells. For each direction (north, west, east and south), it returns the
/// cells of the middle row whose neighbour in that direction is in the set. Moving the set east marks the cells
/// whose western neighbour is in it, and vice versa.
#[inline(always)]
fn cells_with_neighbour<S: Simd, R: Row<S>>(above: R, middle: R, below: R) -> [R; 4] {
    [above, middle.east(), middle.west(), below]
}

/// Marks the cells of all the tiny regions in `tiny`.
///
/// A *dead end* is an open cell with at most one open neighbour. Two adjacent dead ends are a region of two cells.
#[simd]
pub(super) fn find_tiny_regions<S: Simd, R: Row<S>>(
    simd: S,
    rows: &[GridRow<R>],
    tiny: &mut [TinyRegions<R>],
) {
    let mut dead_ends_above = R::empty(simd);
    for (index_above, [above, row, below]) in rows.array_windows().enumerate() {
        let [north, west, east, south] =
            cells_with_neighbour(above.uncounted, row.uncounted, below.uncounted);
        let has_two_neighbours =
            (north & south) | (west & east) | ((north | south) & (west | east));
        let dead_ends = row.uncounted & !has_two_neighbours;
        let index = index_above + 1;
        tiny[index].singles = row.uncounted & !(north | west | east | south);
        tiny[index].pairs = dead_ends & (dead_ends_above | dead_ends.east() | dead_ends.west());
        // The upper cell of a vertical pair can be marked only now that the lower cell is known.
        tiny[index_above].pairs |= dead_ends & dead_ends_above;
        dead_ends_above = dead_ends;
    }
}

/// Sets each wall's sum to 1, and counts the tiny regions.
///
/// The four sides of a wall are added separately. That never adds a region of two cells twice, because no two
/// neighbours of a wall are adjacent to each other.
#[simd]
pub(super) fn count_tiny_regions<S: Simd, R: Row<S>>(
    simd: S,
    rows: &mut [GridRow<R>],
    tiny: &[TinyRegions<R>],
    sums: &mut [Sums<R>],
) {
    let empty = R::empty(simd);
    let rows_with_sums = rows[1..].iter_mut().zip(&mut sums[1..]);
    for ((row, row_sums), [above, middle, below]) in rows_with_sums.zip(tiny.array_windows()) {
        let walls = !row.uncounted;
        let beside_single = cells_with_neighbour(above.singles, middle.singles, below.singles);
        let beside_pair = cells_with_neighbour(above.pairs, middle.pairs, below.pairs);
        *row_sums = Sums::ones(walls);
        for side in 0..4 {
            // `DigitPlanes` holds a number for each cell in binary, with one vector for each bit. A single has
            // size 1, so it sets the ones bit, and a pair has size 2, so it sets the twos bit.
            let size = DigitPlanes([beside_single[side], beside_pair[side], empty, empty]);
            row_sums.add(walls, size);
        }
        row.uncounted ^= middle.singles | middle.pairs;
    }
}
