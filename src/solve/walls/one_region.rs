//! The digits of a grid that has at most one region, as a maze has. No cell needs a label: a wall joins that
//! region if any neighbour is open.
//!
//! The bits of a case lie as its digits will, with a wall's bit for each line end. So a cell's neighbours are
//! at fixed offsets, and 64 digits are made at once, whatever rows they are in.

use fearless_simd::{mask8x64, prelude::*, u8x64};
use fearless_simd_macros::simd;

use crate::case::{BitGrid, Shape, low_bits};
use crate::solve::tiles::Arena;

/// Whether the rows of a grid are as far apart as those of its answer, as they are with plain line feeds.
#[inline(always)]
pub(super) fn fits(shape: Shape) -> bool {
    shape.stride == shape.columns + 1
}

/// Writes the lines of digits over the start of `text`. The region has this `weight`.
#[simd]
pub(super) fn write<S: Simd>(
    simd: S,
    grid: BitGrid,
    weight: u32,
    text: &mut [u8],
    mut arena: Arena,
) {
    let Shape { rows, columns, stride, .. } = grid.shape;
    // The copy has walls above the first row and below the last.
    let (count, margin) = (grid.shape.span().div_ceil(64), stride / 64 + 2);
    let words = arena.zeroed::<u64>(count + 1 + 2 * margin);
    bytemuck::cast_slice_mut(&mut words[margin..][..count])
        .copy_from_slice(&grid.bits[..8 * count]);
    words[margin + count - 1] &= low_bits(grid.shape.span() - 64 * (count - 1));

    // Each window starts with the word that holds the first bit which is needed of it.
    let [north, own, south] = [margin - stride / 64 - 1, margin - 1, margin + stride / 64]
        .map(|first| words[first..].windows(3));
    let shift = stride % 64;
    let [open, apart, joined] =
        [0, 1, (1 + weight) % 10].map(|digit| u8x64::splat(simd, b'0' + digit as u8));
    let blocks = text.as_chunks_mut::<64>().0.iter_mut().take(count);
    for (block, ((north, own), south)) in blocks.zip(north.zip(own).zip(south)) {
        let beside = from_bit(north, 64 - shift)
            | from_bit(own, 63)
            | from_bit(&own[1..], 1)
            | from_bit(south, shift);
        let walls = mask8x64::from_bitmask(simd, beside).select(joined, apart);
        mask8x64::from_bitmask(simd, own[1]).select(open, walls).store_slice(block);
    }
    (0..rows).for_each(|row| text[row * stride + columns] = b'\n');
}

/// The 64 bits of the first two `words` from `bit` on.
#[inline(always)]
fn from_bit(words: &[u64], bit: usize) -> u64 {
    ((u128::from(words[1]) << 64 | u128::from(words[0])) >> bit) as u64
}
