//! Text into tiles, 64 cells at a time, checking every byte on the way.

use fearless_simd::{prelude::*, u8x32, u8x64, u64x8};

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

/// Passes each row of a grid of up to 32 columns to `keep`, with the bits of its open cells.
#[inline(always)]
pub(crate) fn pack_small_walls<S: Simd>(
    simd: S,
    view: View,
    mut keep: impl FnMut(usize, u32),
) -> Result<(), Misfit> {
    let shape = view.shape;
    let inside = u64::MAX >> (64 - shape.columns);
    let mut strays = 0;
    for row in 0..shape.rows {
        let line = &view.text[row * shape.stride..];
        let text: u8x32<S> = load(simd, line).split().0;
        let (open, walls) = (text.simd_eq(OPEN).to_bitmask(), text.simd_eq(WALL).to_bitmask());
        strays |= inside & !(open | walls);
        keep(row, (inside & open) as u32);
        strays |= u64::from(!ends_like_the_first(view, row));
    }
    if strays == 0 { Ok(()) } else { Err(Misfit) }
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
    let shape = view.shape;
    let vectors = shape.columns.div_ceil(64);
    let last_inside = u64::MAX >> (vectors * 64 - shape.columns);
    let mut strays = 0;
    for band in 0..layout.bands {
        // The last block may reach past the band. Its tiles there end up empty.
        let blocks = tiles[layout.band(band).start..][..8 * vectors].as_chunks_mut::<8>().0;
        // The text is read in its own order, which the processor can fetch ahead.
        for row in band * 8..shape.rows.min(band * 8 + 8) {
            let line = &view.text[row * shape.stride..];
            for (nth, strips) in blocks.iter_mut().enumerate() {
                let inside = if nth + 1 == vectors { last_inside } else { u64::MAX };
                let (passable, blocked) =
                    classify(load(simd, &line[nth * 64..]), inside, (row, nth * 64));
                strays |= inside & !(passable | blocked);
                strips[row % 8] = inside & passable;
            }
            strays |= u64::from(!ends_like_the_first(view, row));
        }
        for block in blocks {
            transpose(simd, block);
        }
    }
    if strays == 0 { Ok(()) } else { Err(Misfit) }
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

/// Whether a row has the first row's line end, which is at most three bytes.
#[inline(always)]
fn ends_like_the_first(View { shape, text }: View, row: usize) -> bool {
    // What follows the last row is not the case's.
    if row + 1 == shape.rows {
        return true;
    }
    let end = text.get(shape.columns..shape.stride).unwrap_or_default();
    let text = &text[row * shape.stride + shape.columns..];
    match *end {
        [] => true,
        [only] => text[0] == only,
        [first, .., last] => text[0] == first && text[1] == end[1] && text[end.len() - 1] == last,
    }
}

/// Eight strips of 1×64 cells into eight tiles: a transposition of 8×8 bytes.
#[inline(always)]
fn transpose<S: Simd>(simd: S, block: &mut [u64; 8]) {
    let strips: u8x64<S> = u64x8::from_slice(simd, block).bitcast();
    let tiles = strips.swizzle_dyn(u8x64::from_fn(simd, |byte| (byte % 8 * 8 + byte / 8) as u8));
    tiles.bitcast::<u64x8<S>>().store_slice(block);
}
