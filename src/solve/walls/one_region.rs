//! Writes the answer for a grid that has at most one region, such as a maze.
//!
//! Every wall that has an open neighbour gets the same digit, and the remaining walls get 1. So the cells need no
//! labels.
//!
//! A [`BitGrid`] has one bit for each byte of the case's text. The bit is 1 for an open cell, and 0 for a wall or
//! a line end. If each line end is one byte, then bit `i` of the grid corresponds to byte `i` of the answer. A
//! cell's neighbours are at fixed offsets, so 64 digits are computed at once, even if they are in different rows.

use fearless_simd::{mask8x64, prelude::*, u8x64};
use fearless_simd_macros::simd;

use crate::case::{BitGrid, Shape, low_bits};
use crate::solve::tiles::Arena;

/// Whether [`write()`] can handle this shape. Each line end must be one byte, as it is in the answer.
#[inline(always)]
pub(super) fn supports(shape: Shape) -> bool {
    shape.stride == shape.columns + 1
}

/// Writes the answer's lines of digits to the start of `text`. `region_size` may be any number with the same last
/// digit as the region's size.
#[simd]
pub(super) fn write<S: Simd>(
    simd: S,
    grid: BitGrid,
    region_size: u32,
    text: &mut [u8],
    mut arena: Arena,
) {
    let Shape { rows, columns, stride, .. } = grid.shape;
    let bit_count = grid.shape.span();
    let word_count = bit_count.div_ceil(64);
    // The cell above or below another is `stride_words` words and `stride_bits` bits away from it.
    let stride_words = stride / 64;
    let stride_bits = stride % 64;

    // The grid is copied between two margins of zeros, which act as walls above the first row and below the last.
    // A margin is longer than a row, so that the windows below stay within the array.
    let margin = stride_words + 2;
    let words = arena.zeroed::<u64>(word_count + 1 + 2 * margin);
    let copy: &mut [u8] = bytemuck::cast_slice_mut(&mut words[margin..][..word_count]);
    copy.copy_from_slice(&grid.bits[..size_of::<u64>() * word_count]);
    // The bits after the last cell are cleared, so that they count as walls.
    let last_word = word_count - 1;
    let bits_in_last_word = bit_count - 64 * last_word;
    words[margin + last_word] &= low_bits(bits_in_last_word);

    // Three windows slide over the words. The current 64 cells are the middle word of `own`. The cells above them
    // lie in the first two words of `north`, and the cells below them lie in the first two words of `south`.
    let north_windows = words[margin - stride_words - 1..].windows(3);
    let own_windows = words[margin - 1..].windows(3);
    let south_windows = words[margin + stride_words..].windows(3);
    let windows = north_windows.zip(own_windows).zip(south_windows);

    let open_digit = u8x64::splat(simd, b'0');
    let enclosed_wall_digit = u8x64::splat(simd, b'1');
    let bordering_wall_digit = u8x64::splat(simd, b'0' + ((1 + region_size) % 10) as u8);
    let (chunks, _) = text.as_chunks_mut::<64>();
    for (chunk, ((north, own), south)) in chunks.iter_mut().take(word_count).zip(windows) {
        let open_to_north = word_at(north, 64 - stride_bits);
        let open_to_west = word_at(own, 63);
        let open_to_east = word_at(&own[1..], 1);
        let open_to_south = word_at(south, stride_bits);
        let has_open_neighbour = open_to_north | open_to_west | open_to_east | open_to_south;
        let has_open_neighbour = mask8x64::from_bitmask(simd, has_open_neighbour);
        let wall_digits = has_open_neighbour.select(bordering_wall_digit, enclosed_wall_digit);
        let is_open = mask8x64::from_bitmask(simd, own[1]);
        is_open.select(open_digit, wall_digits).store_slice(chunk);
    }
    for row in 0..rows {
        text[row * stride + columns] = b'\n';
    }
}

/// Returns the 64 bits of `words` that start at bit `offset`, which is at most 64.
#[inline(always)]
fn word_at(words: &[u64], offset: usize) -> u64 {
    let two_words = u128::from(words[1]) << 64 | u128::from(words[0]);
    (two_words >> offset) as u64
}
