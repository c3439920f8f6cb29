//! A tile is a set of cells in an 8×8 square, held in one `u64`: bit `8 * row + column`.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::{prelude::*, u64x8};

pub(crate) const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
pub(crate) const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// One tile, or several in the lanes of a vector.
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

/// `cells`, moved one step north, west, east and south. Those that leave the tile are dropped.
#[inline(always)]
pub(crate) fn steps<T: Tiles>(cells: T) -> [T; 4] {
    [cells >> 8, (cells >> 1) & !EAST_COLUMN, (cells << 1) & !WEST_COLUMN, cells << 8]
}

/// The cells that [`steps`] drops, at their places in the tiles to the north, west, east and south.
#[inline(always)]
pub(crate) fn spill<T: Tiles>(cells: T) -> [T; 4] {
    [cells << 56, (cells & WEST_COLUMN) << 7, (cells & EAST_COLUMN) >> 7, cells >> 56]
}

/// Moves a set of cells one step north, west, east and south, and gives what each move leaves in one
/// tile. `own` is the set's part in that tile, and the array its parts in the four tiles around.
#[inline(always)]
pub(crate) fn sides<T: Tiles>(own: T, [north, west, east, south]: [T; 4]) -> [T; 4] {
    let [a, b, c, d] = steps(own);
    [a | spill(south)[0], b | spill(east)[1], c | spill(west)[2], d | spill(north)[3]]
}

#[inline(always)]
pub(crate) fn union<T: Tiles>([a, b, c, d]: [T; 4]) -> T {
    a | b | c | d
}
