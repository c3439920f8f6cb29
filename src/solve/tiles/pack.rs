//! Text into tiles, 64 cells at a time.

use fearless_simd::{prelude::*, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::Layout;
use crate::case::{Cell, ICE, OPEN, SWAN, View, load_text};
use crate::solve::arithmetic::set_bits;

/// Sets the bits of the water in the zeroed `tiles`, and finds the swans.
#[simd]
pub(crate) fn pack_lake<S: Simd>(simd: S, view: View, tiles: &mut [u64]) -> [Cell; 2] {
    let mut swans = [(0, 0); 2];
    pack(
        simd,
        view,
        tiles,
        #[inline(always)]
        |text, inside, (row, column)| {
            let is_swan = text.simd_eq(SWAN);
            if is_swan.any_true() {
                for bit in set_bits(is_swan.to_bitmask() & inside) {
                    swans = [swans[1], (row, column + bit)];
                }
            }
            !text.simd_eq(ICE).to_bitmask()
        },
    );
    swans
}

/// Sets the bits of the open cells in the zeroed `tiles`.
#[simd]
pub(crate) fn pack_walls<S: Simd>(simd: S, view: View, tiles: &mut [u64]) {
    pack(
        simd,
        view,
        tiles,
        #[inline(always)]
        |text, _, _| text.simd_eq(OPEN).to_bitmask(),
    );
}

/// `passable` is given 64 bytes, which of them lie inside the row, and the place of the first.
#[inline(always)]
fn pack<S: Simd>(
    simd: S,
    view: View,
    tiles: &mut [u64],
    mut passable: impl FnMut(u8x64<S>, u64, Cell) -> u64,
) {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let shape = view.shape;
    let vectors = shape.columns.div_ceil(64);
    let last_inside = u64::MAX >> (vectors * 64 - shape.columns);
    for band in 0..layout.bands {
        // The last square may reach past the band. Its tiles there end up empty.
        let squares = tiles[layout.band(band).start..][..8 * vectors].as_chunks_mut::<8>().0;
        // The text is read in its own order, which the processor can fetch ahead.
        for row in band * 8..shape.rows.min(band * 8 + 8) {
            let line = &view.text[row * shape.stride..];
            for (nth, strips) in squares.iter_mut().enumerate() {
                let inside = if nth + 1 == vectors { last_inside } else { u64::MAX };
                let text = load_text(simd, &line[nth * 64..]);
                strips[row % 8] = inside & passable(text, inside, (row, nth * 64));
            }
        }
        for square in squares {
            transpose(simd, square);
        }
    }
}

/// Eight strips of 1×64 cells into eight tiles: a transposition of a square of 8×8 bytes.
#[inline(always)]
fn transpose<S: Simd>(simd: S, square: &mut [u64; 8]) {
    let strips: u8x64<S> = u64x8::from_slice(simd, square).bitcast();
    let tiles = strips.swizzle_dyn(u8x64::from_fn(simd, |byte| (byte % 8 * 8 + byte / 8) as u8));
    tiles.bitcast::<u64x8<S>>().store_slice(square);
}
