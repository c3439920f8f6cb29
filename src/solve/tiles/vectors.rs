//! Reads arrays of [tiles](super::tile) as SIMD *vectors*, each of which holds eight consecutive tiles.

use fearless_simd::{prelude::*, u64x8};

use super::layout::Layout;

/// The number of tiles in a vector.
pub(crate) const VECTOR_TILES: usize = 8;

/// Loads the vector that starts at `first_tile`.
#[inline(always)]
pub(crate) fn load_vector<S: Simd>(simd: S, tiles: &[u64], first_tile: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &tiles[first_tile..first_tile + VECTOR_TILES])
}

/// Returns `count` consecutive vectors, starting at `first_tile`. The compiler sees that the slice has exactly
/// that length, so a loop up to `count` needs no bounds checks.
#[inline(always)]
pub(crate) fn vectors(tiles: &[u64], first_tile: usize, count: usize) -> &[[u64; VECTOR_TILES]] {
    let (vectors, _) = tiles[first_tile..].as_chunks();
    &vectors[..count]
}

/// Consecutive vectors of tiles, together with the four neighbours of each tile.
pub(crate) struct Surroundings<'a> {
    own: &'a [[u64; VECTOR_TILES]],
    /// The tiles to the north, west, east and south of the tiles in `own`, at the same indices.
    neighbours: [&'a [[u64; VECTOR_TILES]]; 4],
}

impl<'a> Surroundings<'a> {
    /// Covers `count` vectors, starting at `first_tile`.
    #[inline(always)]
    pub fn new(layout: Layout, tiles: &'a [u64], first_tile: usize, count: usize) -> Self {
        let [north, west, east, south] = layout.neighbours(first_tile);
        let starting_at = |tile| vectors(tiles, tile, count);
        Self {
            own: starting_at(first_tile),
            neighbours: [
                starting_at(north),
                starting_at(west),
                starting_at(east),
                starting_at(south),
            ],
        }
    }

    /// Loads the vector at `index`, and four vectors with its tiles' neighbours to the north, west, east and
    /// south.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, index: usize) -> (u64x8<S>, [u64x8<S>; 4]) {
        let [north, west, east, south] = self.neighbours;
        let neighbours = [
            north[index].simd_into(simd),
            west[index].simd_into(simd),
            east[index].simd_into(simd),
            south[index].simd_into(simd),
        ];
        (self.own[index].simd_into(simd), neighbours)
    }
}
