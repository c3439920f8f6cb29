//! Tiles cut into their connected *pieces*, sixteen tiles at a time.
//!
//! A flood inside one tile is a chain of dependent steps of unforeseeable length, and a BFS through
//! narrow corridors would spend most of its time on them. Here they run side by side in the lanes
//! of two vectors, and the BFS only looks its piece up.
//!
//! ```text
//!   0 0 · 1 · · · 2        A piece with a *door*, a cell beside an open one in the next tile,
//!   · 0 · 1 1 · · 2        gets a number. The others are whole regions already.
//! ```

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u64x8};

use crate::solve::tiles::{BLOCK, Layout, tile};

/// The numbers of a tile's pieces: each word holds one binary digit of every cell's number. Four
/// are enough, since the 28 cells around a tile's edge belong to at most 14 pieces.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Numbering([u64; 4]);

impl Numbering {
    /// A piece among `cells` that holds some of the `seeds`.
    #[inline(always)]
    pub fn piece(&self, mut cells: u64, mut seeds: u64) -> u64 {
        // Each digit waits for the last, or the compiler makes a vector that is slower to finish.
        for digit in self.0 {
            let is_set = seeds & digit != 0;
            cells &= select_unpredictable(is_set, digit, !digit);
            seeds = select_unpredictable(is_set, seeds & digit, seeds);
        }
        cells
    }
}

/// The cells of a block of tiles that are still to be cut.
pub(crate) struct Block<S: Simd> {
    simd: S,
    uncut: [u64x8<S>; 2],
    doors: [u64x8<S>; 2],
}

impl<S: Simd> Block<S> {
    /// The `open` cells of the tiles from `first` on.
    #[inline(always)]
    pub fn new(simd: S, layout: Layout, open: &[u64], first: usize) -> Self {
        let uncut = [eight(simd, open, first), eight(simd, open, first + 8)];
        let doors = [
            tile::union(influx(simd, layout, open, first)),
            tile::union(influx(simd, layout, open, first + 8)),
        ];
        Self { simd, uncut, doors }
    }

    /// Cuts out the pieces that have doors, and returns their cells and numbers.
    #[inline(always)]
    pub fn cut_open_pieces(&mut self) -> ([u64; BLOCK], [Numbering; BLOCK]) {
        let before = self.uncut;
        let mut digits = [[u64x8::splat(self.simd, 0); 4]; 2];
        let mut number = 0_u64;
        while let Some(pieces) =
            self.cut([self.uncut[0] & self.doors[0], self.uncut[1] & self.doors[1]])
        {
            for (digits, pieces) in digits.iter_mut().zip(pieces) {
                for (place, digit) in digits.iter_mut().enumerate() {
                    *digit |= pieces & (number >> place & 1).wrapping_neg();
                }
            }
            number += 1;
        }
        let mut words = [[0_u64; 32]; 2];
        for (words, [a, b, c, d]) in words.iter_mut().zip(digits) {
            let (ac, bd) = (a.interleave(c), b.interleave(d));
            let (low, high) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
            *words = bytemuck::cast([*low.0, *low.1, *high.0, *high.1]);
        }
        let cells = [*(before[0] ^ self.uncut[0]), *(before[1] ^ self.uncut[1])];
        (bytemuck::cast(cells), bytemuck::cast(words))
    }

    /// Cuts up the rest, and passes each piece to `found` with its tile's place in the block.
    #[inline(always)]
    pub fn cut_closed_pieces(mut self, mut found: impl FnMut(usize, u64)) {
        while let Some([low, high]) = self.cut(self.uncut) {
            let pieces: [u64; BLOCK] = bytemuck::cast([*low, *high]);
            for nth in tile::bits(low.simd_ne(0).to_bitmask() | high.simd_ne(0).to_bitmask() << 8) {
                found(nth, pieces[nth % BLOCK]);
            }
        }
    }

    /// From each tile, the piece with the first of its `seeds`. `None` if no tile has any.
    #[inline(always)]
    fn cut(&mut self, [low, high]: [u64x8<S>; 2]) -> Option<[u64x8<S>; 2]> {
        if (low | high).simd_eq(0).all_true() {
            return None;
        }
        let mut pieces = [low & !(low - 1), high & !(high - 1)];
        loop {
            let mut growth = u64x8::splat(self.simd, 0);
            for (piece, &open) in pieces.iter_mut().zip(&self.uncut) {
                let almost = tile::creep(tile::creep(*piece, open), open);
                *piece = tile::creep(almost, open);
                growth |= *piece ^ almost;
            }
            if growth.simd_eq(0).all_true() {
                self.uncut = [self.uncut[0] ^ pieces[0], self.uncut[1] ^ pieces[1]];
                return Some(pieces);
            }
        }
    }
}

/// The eight tiles from `first` on.
#[inline(always)]
pub(crate) fn eight<S: Simd>(simd: S, tiles: &[u64], first: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &tiles[first..first + 8])
}

/// [`tile::influx`] for the eight tiles from `first` on.
#[inline(always)]
pub(crate) fn influx<S: Simd>(
    simd: S,
    layout: Layout,
    tiles: &[u64],
    first: usize,
) -> [u64x8<S>; 4] {
    let [north, west, east, south] = layout.around(first);
    tile::influx([
        eight(simd, tiles, north),
        eight(simd, tiles, west),
        eight(simd, tiles, east),
        eight(simd, tiles, south),
    ])
}
