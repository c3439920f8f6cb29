//! The rows of a case into tiles, eight tiles at a time.

use fearless_simd::{prelude::*, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::layout::Layout;
use crate::case::{BitGrid, Shape, low_bits};

/// Sets the bits of the water, or of the open cells, in the zeroed `tiles`.
#[simd]
pub(crate) fn pack<S: Simd>(simd: S, grid: BitGrid, tiles: &mut [u64]) {
    let shape = grid.shape;
    let layout = Layout::of(shape);
    match layout.across {
        1 => return pack_narrow::<1>(grid, layout, tiles),
        2 => return pack_narrow::<2>(grid, layout, tiles),
        3 => return pack_narrow::<3>(grid, layout, tiles),
        _ => {}
    }
    let count = shape.columns.div_ceil(64);
    let last_inside = low_bits(shape.columns - 64 * (count - 1));
    for band in 0..layout.bands {
        // The last eight may reach past the band. Its tiles there end up empty.
        let eights = tiles[layout.band(band).start..][..8 * count].as_chunks_mut::<8>().0;
        for row in band * 8..shape.rows.min(band * 8 + 8) {
            for (nth, words) in eights.iter_mut().enumerate() {
                let inside = if nth + 1 == count { last_inside } else { u64::MAX };
                words[row % 8] = inside & grid.word(row * shape.stride + 64 * nth);
            }
        }
        for words in eights {
            transpose(simd, words);
        }
    }
}

/// Where a band has only a few tiles, moving their bytes one by one is quicker than a transposition.
#[inline(always)]
fn pack_narrow<const ACROSS: usize>(grid: BitGrid, layout: Layout, tiles: &mut [u64]) {
    let (Shape { rows, stride, .. }, inside) = (grid.shape, low_bits(grid.shape.columns));
    let bands = bytemuck::cast_slice_mut::<_, [u8; 8]>(&mut tiles[layout.interior()])
        .chunks_exact_mut(layout.stride);
    for (band, first) in bands.zip((0..rows).step_by(8)) {
        let band = &mut band[..ACROSS];
        for row in first..rows.min(first + 8) {
            let cells = (grid.short_word(row * stride) & inside).to_le_bytes();
            (0..ACROSS).for_each(|nth| band[nth][row % 8] = cells[nth]);
        }
    }
}

/// Eight rows of 64 cells into eight tiles: a transposition of a square of 8×8 bytes.
#[inline(always)]
fn transpose<S: Simd>(simd: S, words: &mut [u64; 8]) {
    let rows: u8x64<S> = u64x8::from_slice(simd, words).bitcast();
    let tiles = rows.swizzle_dyn(u8x64::from_fn(simd, |byte| (byte % 8 * 8 + byte / 8) as u8));
    tiles.bitcast::<u64x8<S>>().store_slice(words);
}
