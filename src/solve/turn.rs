//! Thin cases turned on their sides, so that rows become columns.
//!
//! Neither puzzle minds which way up a case lies, but the solvers do. The tile solvers pay for each
//! band of eight rows, so they want a thin case flat. In a lane a row is one word, so a long, thin
//! case must stand.

use fearless_simd::{mask8x64, prelude::*, u8x64, u64x4};
use fearless_simd_macros::simd;

use crate::case::{BitGrid, PADDING, Shape};

/// A case is thin if one of its sides is at most this: the bits of a byte, and the side of a tile.
pub(super) const THIN_SIDE: usize = 8;

/// With up to this many rows, turning a case costs more than it saves.
const TALLEST_UPRIGHT: usize = 16;

/// Whether a case is thin, and tall enough to gain by lying flat.
#[inline(always)]
pub(super) fn is_tall(shape: Shape) -> bool {
    shape.columns <= THIN_SIDE && shape.rows > TALLEST_UPRIGHT
}

/// Turns a grid of at most [`THIN_SIDE`] columns. The result's bits are kept in `room`.
#[inline(always)]
pub(super) fn lay_flat<'a, S: Simd>(simd: S, grid: BitGrid, room: &'a mut Vec<u8>) -> BitGrid<'a> {
    let Shape { puzzle, rows, columns, stride } = grid.shape;
    let line_bytes = rows.div_ceil(8);
    room.resize(columns * line_bytes + PADDING, 0);
    // Four thin rows lie within one short word, whatever their line ends.
    let row_starts = u64x4::from_fn(simd, |row| 1 << (row * stride));
    for (column, line) in room.chunks_exact_mut(line_bytes).take(columns).enumerate() {
        let cells = row_starts << column as u32;
        for (nth, byte) in line.iter_mut().enumerate() {
            let upper = cells & grid.short_word(8 * nth * stride);
            let lower = cells & grid.short_word((8 * nth + 4) * stride);
            *byte =
                (upper.simd_eq(cells).to_bitmask() | lower.simd_eq(cells).to_bitmask() << 4) as u8;
        }
        // The bits between rows must be 0, as those of line ends are.
        line[line_bytes - 1] &= u8::MAX >> (8 * line_bytes - rows);
    }
    let shape = Shape { puzzle, rows: columns, columns: rows, stride: 8 * line_bytes };
    BitGrid { shape, bits: room, swans: turned_swans(grid, shape) }
}

/// Turns a grid of at most [`THIN_SIDE`] rows, so that each column becomes a byte. The
/// result's bits are kept in `room`.
#[simd]
pub(super) fn stand_up<'a, S: Simd>(simd: S, grid: BitGrid, room: &'a mut Vec<u8>) -> BitGrid<'a> {
    let Shape { puzzle, rows, columns, stride } = grid.shape;
    room.resize(columns.next_multiple_of(64) + PADDING, 0);
    for (nth, bytes) in room.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let mut turned = u8x64::splat(simd, 0);
        for row in 0..rows {
            let is_open = mask8x64::from_bitmask(simd, grid.word(row * stride + 64 * nth));
            turned = is_open.select(turned | 1 << row, turned);
        }
        turned.store_slice(bytes);
    }
    let shape = Shape { puzzle, rows: columns, columns: rows, stride: 8 };
    BitGrid { shape, bits: room, swans: turned_swans(grid, shape) }
}

#[inline(always)]
fn turned_swans(grid: BitGrid, turned: Shape) -> [u32; 2] {
    grid.swan_cells().map(|(row, column)| (column * turned.stride + row) as u32)
}

/// Fills the `lines` of the answer to a grid of this `shape`, from the digits of the turned grid,
/// whose rows start `stride` bytes apart.
#[simd]
pub(super) fn turn_digits<S: Simd>(
    _: S,
    digits: &[u8],
    stride: usize,
    shape: Shape,
    lines: &mut [u8],
) {
    match shape.columns {
        1 => interleave::<2>(digits, stride, lines),
        2 => interleave::<3>(digits, stride, lines),
        3 => interleave::<4>(digits, stride, lines),
        4 => interleave::<5>(digits, stride, lines),
        5 => interleave::<6>(digits, stride, lines),
        6 => interleave::<7>(digits, stride, lines),
        7 => interleave::<8>(digits, stride, lines),
        8 => interleave::<9>(digits, stride, lines),
        columns => {
            for (row, line) in lines.chunks_exact_mut(columns + 1).enumerate() {
                for (column, digit) in line[..columns].iter_mut().enumerate() {
                    *digit = digits[column * stride + row];
                }
                line[columns] = b'\n';
            }
        }
    }
}

/// Fills lines of `LINE` bytes. With their length known, the loop compiles to vectors.
#[inline(always)]
fn interleave<const LINE: usize>(digits: &[u8], stride: usize, lines: &mut [u8]) {
    let lines = lines.as_chunks_mut::<LINE>().0;
    let mut columns = [&digits[..lines.len()]; LINE];
    for column in 1..LINE - 1 {
        columns[column] = &digits[column * stride..][..lines.len()];
    }
    for row in 0..lines.len() {
        for column in 0..LINE - 1 {
            lines[row][column] = columns[column][row];
        }
        lines[row][LINE - 1] = b'\n';
    }
}
