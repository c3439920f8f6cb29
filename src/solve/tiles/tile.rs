//! A tile is a set of cells in an 8×8 square, held in one `u64`: bit `8 * row + column`.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{mask8x64, prelude::*, u8x64, u64x2, u64x8};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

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
impl<S: Simd> Tiles for u64x2<S> {}
impl<S: Simd> Tiles for u64x8<S> {}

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
pub(crate) fn steps<T: Tiles>(cells: T) -> [T; 4] {
    [cells >> 8, (cells >> 1) & !EAST_COLUMN, (cells << 1) & !WEST_COLUMN, cells << 8]
}

/// The cells beside `cells` in the tiles to the north, west, east and south.
#[inline(always)]
pub(crate) fn spill<T: Tiles>(cells: T) -> [T; 4] {
    [cells << 56, (cells & WEST_COLUMN) << 7, (cells & EAST_COLUMN) >> 7, cells >> 56]
}

/// The reverse of [`spill`]: the cells of a tile that are beside those of the four tiles around it.
#[inline(always)]
pub(crate) fn influx<T: Tiles>([north, west, east, south]: [T; 4]) -> [T; 4] {
    [spill(south)[0], spill(east)[1], spill(west)[2], spill(north)[3]]
}

#[inline(always)]
pub(crate) fn union<T: Tiles>([a, b, c, d]: [T; 4]) -> T {
    a | b | c | d
}

/// `cells` and their neighbours in the same tile.
#[inline(always)]
pub(crate) fn grow<T: Tiles>(cells: T) -> T {
    cells | union(steps(cells))
}

/// One step over `open` along the rows, and then one along the columns.
#[inline(always)]
pub(crate) fn creep<T: Tiles>(cells: T, open: T) -> T {
    let cells = cells | (cells << 1) & (open & !WEST_COLUMN) | (cells >> 1) & (open & !EAST_COLUMN);
    cells | (cells << 8) & open | (cells >> 8) & open
}

/// The cells of `open` that `seeds`, a part of it, can reach without leaving the tile.
#[inline(always)]
pub(crate) fn flood(seeds: u64, open: u64) -> u64 {
    flood_while(seeds, open, |grown, filled| grown != filled)
}

/// Two [`flood`]s for the price of one.
#[inline(always)]
pub(crate) fn flood_pair<S: Simd>(simd: S, seeds: [u64; 2], open: [u64; 2]) -> [u64; 2] {
    let (seeds, open) = (u64x2::from_slice(simd, &seeds), u64x2::from_slice(simd, &open));
    *flood_while(
        seeds,
        open,
        #[inline(always)]
        |grown, filled| grown.simd_ne(filled).any_true(),
    )
}

#[inline(always)]
fn flood_while<T: Tiles>(seeds: T, open: T, differ: impl Fn(T, T) -> bool) -> T {
    let mut filled = dash(seeds, open);
    while differ(grow(filled) & open, filled) {
        filled = creep(creep(creep(filled, open), open), open);
    }
    filled
}

/// As far as `open` goes along the rows, and then along the columns, by doubling strides.
#[inline(always)]
fn dash<T: Tiles>(seeds: T, open: T) -> T {
    #[inline(always)]
    fn run<T: Tiles>(mut cells: T, mut open: T, shift: impl Fn(T, u32) -> T) -> T {
        for stride in [1, 2, 4] {
            cells = cells | shift(cells, stride) & open;
            open = open & shift(open, stride);
        }
        cells
    }
    let cells = run(
        seeds,
        open & !WEST_COLUMN,
        #[inline(always)]
        |cells, by| cells << by,
    ) | run(
        seeds,
        open & !EAST_COLUMN,
        #[inline(always)]
        |cells, by| cells >> by,
    );
    run(
        cells,
        open,
        #[inline(always)]
        |cells, by| cells << (8 * by),
    ) | run(
        cells,
        open,
        #[inline(always)]
        |cells, by| cells >> (8 * by),
    )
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
