//! Arrays of tiles, read eight at a time.

use fearless_simd::{prelude::*, u64x8};

use super::layout::Layout;

/// The eight tiles from `first` on.
#[inline(always)]
pub(crate) fn eight<S: Simd>(simd: S, tiles: &[u64], first: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &tiles[first..first + 8])
}

/// `count` sets of eight tiles, from the tile `first` on. The slice has just that length, so a loop
/// up to `count` needs no test of its bounds.
#[inline(always)]
pub(crate) fn eights(tiles: &[u64], first: usize, count: usize) -> &[[u64; 8]] {
    &tiles[first..].as_chunks().0[..count]
}

/// [`eights`] of tiles, with the tiles around them.
pub(crate) struct Surroundings<'a> {
    own: &'a [[u64; 8]],
    around: [&'a [[u64; 8]]; 4],
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn new(layout: Layout, tiles: &'a [u64], first: usize, count: usize) -> Self {
        let [north, west, east, south] = layout.around(first);
        let from = |first| eights(tiles, first, count);
        Self { own: from(first), around: [from(north), from(west), from(east), from(south)] }
    }

    /// The `nth` eight, and the tiles to their north, west, east and south.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, nth: usize) -> (u64x8<S>, [u64x8<S>; 4]) {
        let [north, west, east, south] = self.around;
        let around = [
            north[nth].simd_into(simd),
            west[nth].simd_into(simd),
            east[nth].simd_into(simd),
            south[nth].simd_into(simd),
        ];
        (self.own[nth].simd_into(simd), around)
    }
}
