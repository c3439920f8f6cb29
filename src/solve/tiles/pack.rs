//! Converts a case from rows of bits to [tiles](super::tile) of 8×8 bits.
//!
//! Each byte of a tile is eight cells of one row. So eight rows of 64 cells become eight tiles when they are
//! transposed as a square of 8×8 bytes. A *band* is one row of tiles.

use fearless_simd::{prelude::*, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::layout::Layout;
use crate::case::{BitGrid, Shape, low_bits};

/// Sets the bits of the water, or of the open cells, in `tiles`. The caller must have zeroed `tiles`.
#[simd]
pub(crate) fn pack<S: Simd>(simd: S, grid: BitGrid, tiles: &mut [u64]) {
    let layout = Layout::of(grid.shape);
    match layout.tiles_per_band {
        1 => pack_narrow::<1>(grid, layout, tiles),
        2 => pack_narrow::<2>(grid, layout, tiles),
        3 => pack_narrow::<3>(grid, layout, tiles),
        _ => pack_wide(simd, grid, layout, tiles),
    }
}

/// Cuts each band into *squares* of 8×8 bytes, which are eight rows of 64 cells, and transposes each in place.
#[inline(always)]
fn pack_wide<S: Simd>(simd: S, grid: BitGrid, layout: Layout, tiles: &mut [u64]) {
    let Shape { rows, columns, stride, .. } = grid.shape;
    let words_per_row = columns.div_ceil(64);
    let last_word_mask = low_bits(columns - 64 * (words_per_row - 1));
    for band in 0..layout.bands {
        // The last square may reach past the end of the band, into the border or the next band. `last_word_mask`
        // ensures that only zeros are written there, and the next band gets its own cells afterwards.
        let first_tile = layout.band(band).start;
        let (squares, _) = tiles[first_tile..][..8 * words_per_row].as_chunks_mut::<8>();
        for row in band * 8..rows.min(band * 8 + 8) {
            for (index, square) in squares.iter_mut().enumerate() {
                let mask = if index + 1 == words_per_row { last_word_mask } else { u64::MAX };
                square[row % 8] = mask & grid.word(row * stride + 64 * index);
            }
        }
        for square in squares {
            transpose(simd, square);
        }
    }
}

/// Copies the bytes one by one, which is faster than transposing if a band has only a few tiles.
#[inline(always)]
fn pack_narrow<const TILES_PER_BAND: usize>(grid: BitGrid, layout: Layout, tiles: &mut [u64]) {
    let Shape { rows, columns, stride, .. } = grid.shape;
    let row_mask = low_bits(columns);
    let tiles: &mut [[u8; 8]] = bytemuck::cast_slice_mut(&mut tiles[layout.interior()]);
    let bands = tiles.chunks_exact_mut(layout.stride);
    for (band, first_row) in bands.zip((0..rows).step_by(8)) {
        let band = &mut band[..TILES_PER_BAND];
        for row in first_row..rows.min(first_row + 8) {
            let row_bytes = (grid.short_word(row * stride) & row_mask).to_le_bytes();
            for tile in 0..TILES_PER_BAND {
                band[tile][row % 8] = row_bytes[tile];
            }
        }
    }
}

/// Turns eight rows of 64 cells into eight tiles.
#[inline(always)]
fn transpose<S: Simd>(simd: S, square: &mut [u64; 8]) {
    let rows: u8x64<S> = u64x8::from_slice(simd, square).bitcast();
    let source_bytes = u8x64::from_fn(simd, |byte| (byte % 8 * 8 + byte / 8) as u8);
    let tiles: u64x8<S> = rows.swizzle_dyn(source_bytes).bitcast();
    tiles.store_slice(square);
}
