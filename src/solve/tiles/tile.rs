//! A *tile* is a set of cells in an 8×8 square, held in one `u64`. A cell is bit `8 * row + column`.
//!
//! So a shift by 1 moves the cells one column, and a shift by 8 moves them one row. Each array of four in this
//! file has an element for each direction, in the order north, west, east, south.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::{prelude::*, u64x8};

pub(crate) const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(crate) const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// The shift that moves a tile's first row to its last row.
pub(crate) const LAST_ROW_SHIFT: u32 = 56;

/// The shift that moves a tile's first column to its last column.
pub(crate) const LAST_COLUMN_SHIFT: u32 = 7;

/// One tile, or a SIMD vector with a tile in each lane.
pub(crate) trait Tiles:
    Copy
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Tiles for u64 {}
impl<S: Simd> Tiles for u64x8<S> {}

/// Moves `cells` one step in each direction, and returns the cells that stay within the tile.
#[inline(always)]
pub(crate) fn step_within<T: Tiles>(cells: T) -> [T; 4] {
    [cells >> 8, (cells >> 1) & !EAST_COLUMN, (cells << 1) & !WEST_COLUMN, cells << 8]
}

/// Moves `cells` one step in each direction, and returns the cells that leave the tile. Each is at the bit where
/// it lands in the neighbouring tile.
#[inline(always)]
pub(crate) fn step_out<T: Tiles>(cells: T) -> [T; 4] {
    [
        cells << LAST_ROW_SHIFT,
        (cells & WEST_COLUMN) << LAST_COLUMN_SHIFT,
        (cells & EAST_COLUMN) >> LAST_COLUMN_SHIFT,
        cells >> LAST_ROW_SHIFT,
    ]
}

/// Moves the cells of a tile's four neighbours one step in each direction, and returns the cells that enter the
/// tile.
#[inline(always)]
pub(crate) fn step_in<T: Tiles>([north, west, east, south]: [T; 4]) -> [T; 4] {
    let [from_south, _, _, _] = step_out(south);
    let [_, from_east, _, _] = step_out(east);
    let [_, _, from_west, _] = step_out(west);
    let [_, _, _, from_north] = step_out(north);
    [from_south, from_east, from_west, from_north]
}

/// Moves the cells of the tile `own` and of its four `neighbours` one step in each direction. Returns the cells
/// that land in `own`.
#[inline(always)]
pub(crate) fn step_with_neighbours<T: Tiles>(own: T, neighbours: [T; 4]) -> [T; 4] {
    let [northward, westward, eastward, southward] = step_within(own);
    let [from_south, from_east, from_west, from_north] = step_in(neighbours);
    [northward | from_south, westward | from_east, eastward | from_west, southward | from_north]
}

/// The cells that are in any of the four sets.
#[inline(always)]
pub(crate) fn union<T: Tiles>([a, b, c, d]: [T; 4]) -> T {
    a | b | c | d
}
