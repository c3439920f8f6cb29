//! Text into tiles, 64 cells at a time, checking every byte on the way.

use fearless_simd::{prelude::*, u8x64};

use super::{Cell, ICE, Layout, OPEN, SWAN, View, WALL, WATER, tile};

/// The text is not the clean case that its view promised. The full grammar must read it.
#[derive(Debug, PartialEq)]
pub(crate) struct Misfit;

/// Sets the bits of the water in the zeroed `tiles`, and finds the swans.
#[inline(always)]
pub(crate) fn pack_lake<S: Simd>(
    simd: S,
    view: View,
    tiles: &mut [u64],
) -> Result<[Cell; 2], Misfit> {
    let mut swans = [(0, 0); 2];
    let mut found = 0;
    pack(
        simd,
        view,
        tiles,
        #[inline(always)]
        |text, inside, (row, column)| {
            let swans_here = text.simd_eq(SWAN).to_bitmask() & inside;
            for bit in tile::bits(swans_here) {
                swans[found % 2] = (row, column + bit);
                found += 1;
            }
            (text.simd_eq(WATER).to_bitmask() | swans_here, text.simd_eq(ICE).to_bitmask())
        },
    )?;
    if found == 2 { Ok(swans) } else { Err(Misfit) }
}

/// Sets the bits of the open cells in the zeroed `tiles`.
#[inline(always)]
pub(crate) fn pack_walls<S: Simd>(simd: S, view: View, tiles: &mut [u64]) -> Result<(), Misfit> {
    pack(
        simd,
        view,
        tiles,
        #[inline(always)]
        |text, _, _| (text.simd_eq(OPEN).to_bitmask(), text.simd_eq(WALL).to_bitmask()),
    )
}

/// `classify` is given 64 bytes, which of them lie inside the row, and the place of the first.
/// It returns the passable cells and the blocked ones; a byte that is neither is a misfit.
#[inline(always)]
fn pack<S: Simd>(
    simd: S,
    view: View,
    tiles: &mut [u64],
    mut classify: impl FnMut(u8x64<S>, u64, Cell) -> (u64, u64),
) -> Result<(), Misfit> {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut strays = 0;
    for band in 0..layout.bands {
        let rows = band * 8..layout.rows.min(band * 8 + 8);
        for column in (0..layout.columns).step_by(64) {
            let inside = u64::MAX >> (64 - (layout.columns - column).min(64));
            let mut strips = [0; 8];
            for (strip, row) in strips.iter_mut().zip(rows.clone()) {
                let text = load(simd, &view.text[row * view.shape.stride + column..]);
                let (passable, blocked) = classify(text, inside, (row, column));
                strays |= inside & !(passable | blocked);
                *strip = inside & passable;
            }
            // Tiles past the end of the band are empty, and later bands overwrite them.
            let first = layout.band(band).start + column / 8;
            tiles[first..first + 8].copy_from_slice(&transpose(strips));
        }
        if strays != 0 || !rows_end_alike(view, rows) {
            return Err(Misfit);
        }
    }
    Ok(())
}

#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8]) -> u8x64<S> {
    if let Some(whole) = text.first_chunk::<64>() {
        return u8x64::from_slice(simd, whole);
    }
    let mut padded = [0; 64];
    padded[..text.len()].copy_from_slice(text);
    u8x64::from_slice(simd, &padded)
}

/// Whether these rows end as the first row does. What follows the last row is not the case's.
#[inline(always)]
fn rows_end_alike(View { shape, text }: View, rows: std::ops::Range<usize>) -> bool {
    let mut alike = true;
    for offset in shape.columns..shape.stride {
        for row in rows.start..rows.end.min(shape.rows - 1) {
            alike &= text[row * shape.stride + offset] == text[offset];
        }
    }
    alike
}

/// Eight strips of 1×64 cells into eight tiles: a transposition of 8×8 bytes, by halves.
#[inline(always)]
fn transpose(mut words: [u64; 8]) -> [u64; 8] {
    for (step, low) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for pair in 0..4 {
            let upper = pair / step * 2 * step + pair % step;
            let swapped = ((words[upper] >> (8 * step)) ^ words[upper + step]) & low;
            words[upper] ^= swapped << (8 * step);
            words[upper + step] ^= swapped;
        }
    }
    words
}
