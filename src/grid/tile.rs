//! A tile is a set of cells in an 8×8 square, held in one `u64`: bit `8 * row + column`.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{mask8x64, prelude::*, u8x64};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// One byte for each cell of a tile, in the order of its bits. It fills one cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct ByteTile(pub [u8; 64]);

impl ByteTile {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x64<S> {
        u8x64::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, bytes: u8x64<S>) {
        bytes.store_slice(&mut self.0);
    }
}

/// `value` in the bytes of `cells`, and 0 in the others.
#[inline(always)]
pub(crate) fn expand<S: Simd>(simd: S, cells: u64, value: u8) -> u8x64<S> {
    mask8x64::from_bitmask(simd, cells).select(u8x64::splat(simd, value), u8x64::splat(simd, 0))
}

/// The first `rows` rows of the first `columns` columns; both are from 1 to 8.
#[inline(always)]
pub(crate) fn corner(rows: usize, columns: usize) -> u64 {
    (WEST_COLUMN >> (64 - 8 * rows)) * ((1 << columns) - 1)
}

/// The cells of the same tile to the north, west, east and south of `cells`.
#[inline(always)]
pub(crate) fn steps(cells: u64) -> [u64; 4] {
    [cells >> 8, (cells >> 1) & !EAST_COLUMN, (cells << 1) & !WEST_COLUMN, cells << 8]
}

/// The cells beside `cells` in the tiles to the north, west, east and south.
#[inline(always)]
pub(crate) fn spill(cells: u64) -> [u64; 4] {
    [cells << 56, (cells & WEST_COLUMN) << 7, (cells & EAST_COLUMN) >> 7, cells >> 56]
}

/// `cells` and their neighbours in the same tile.
#[inline(always)]
pub(crate) fn grow(cells: u64) -> u64 {
    let [north, west, east, south] = steps(cells);
    cells | north | west | east | south
}

/// The cells of `open` that `seeds`, a part of it, can reach without leaving the tile.
#[inline(always)]
pub(crate) fn flood(seeds: u64, open: u64) -> u64 {
    let mut filled = seeds;
    loop {
        let a = grow(filled) & open;
        let a = grow(a) & open;
        let a = grow(a) & open;
        filled = grow(a) & open;
        if a == filled {
            return filled;
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut cells: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then_some(cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        bit
    })
}
