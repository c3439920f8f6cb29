//! Transposes thin cases, so that their rows become columns.
//!
//! Transposing a lake does not change its answer, and transposing a grid of walls only transposes its answer. But
//! the solvers prefer different orientations:
//!
//! - The *tile solvers* cut a case into tiles of 8×8 cells. They have a fixed cost for each row of tiles, so they
//!   are faster if a thin case is wide.
//! - The [solver for small cases](super::lanes) stores each row in one word of at most 64 bits, so it can take a
//!   long, thin case only if the case is tall.

use fearless_simd::{mask8x64, prelude::*, u8x64, u64x4};
use fearless_simd_macros::simd;

use crate::case::{BitGrid, PADDING, Shape};

/// A case is *thin* if one of its sides has at most this many cells. That side then fits in a byte, and in a tile.
pub(super) const THIN_SIDE: usize = 8;

/// With up to this many rows, transposing a thin case takes more time than it saves.
const MAX_ROWS_NOT_WORTH_TRANSPOSING: usize = 16;

/// Returns whether a case has so few columns and so many rows that [`tall_to_wide`] makes it faster to solve.
#[inline(always)]
pub(super) fn is_tall_and_thin(shape: Shape) -> bool {
    shape.columns <= THIN_SIDE && shape.rows > MAX_ROWS_NOT_WORTH_TRANSPOSING
}

/// Transposes a grid of at most [`THIN_SIDE`] columns. The bits of the result are stored in `buffer`.
#[inline(always)]
pub(super) fn tall_to_wide<'a, S: Simd>(
    simd: S,
    grid: BitGrid,
    buffer: &'a mut Vec<u8>,
) -> BitGrid<'a> {
    let Shape { puzzle, rows, columns, stride } = grid.shape;
    let new_row_bytes = rows.div_ceil(8);
    buffer.resize(columns * new_row_bytes + PADDING, 0);
    // The old rows are loaded four at a time. A row has up to 8 bits for its cells and up to 3 for its line end,
    // so four always fit in the 57 bits that `short_word` returns. Each of these masks selects one row's first
    // cell.
    let first_column_masks = u64x4::from_fn(simd, |row| 1 << (row * stride));
    for (column, new_row) in buffer.chunks_exact_mut(new_row_bytes).take(columns).enumerate() {
        let masks = first_column_masks << column as u32;
        // Each byte of the new row collects this column's cells from eight old rows, four at a time.
        for (index, byte) in new_row.iter_mut().enumerate() {
            let first_four = masks & grid.short_word(8 * index * stride);
            let last_four = masks & grid.short_word((8 * index + 4) * stride);
            let low_nibble = first_four.simd_eq(masks).to_bitmask();
            let high_nibble = last_four.simd_eq(masks).to_bitmask();
            *byte = (low_nibble | (high_nibble << 4)) as u8;
        }
        // The solvers expect the bits between two rows to be 0, so the unused bits of the last byte are cleared.
        new_row[new_row_bytes - 1] &= u8::MAX >> (8 * new_row_bytes - rows);
    }
    let shape = Shape { puzzle, rows: columns, columns: rows, stride: 8 * new_row_bytes };
    BitGrid { shape, bits: buffer, swans: transposed_swans(grid, shape) }
}

/// Transposes a grid of at most [`THIN_SIDE`] rows, so that each column becomes a row of one byte. The bits of the
/// result are stored in `buffer`.
#[simd]
pub(super) fn wide_to_tall<'a, S: Simd>(
    simd: S,
    grid: BitGrid,
    buffer: &'a mut Vec<u8>,
) -> BitGrid<'a> {
    let Shape { puzzle, rows, columns, stride } = grid.shape;
    buffer.resize(columns.next_multiple_of(64) + PADDING, 0);
    // The columns are transposed 64 at a time.
    let (blocks, _) = buffer.as_chunks_mut::<64>();
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut new_rows = u8x64::splat(simd, 0);
        for row in 0..rows {
            let is_set = mask8x64::from_bitmask(simd, grid.word(row * stride + 64 * index));
            new_rows = is_set.select(new_rows | (1 << row), new_rows);
        }
        new_rows.store_slice(block);
    }
    let shape = Shape { puzzle, rows: columns, columns: rows, stride: 8 };
    BitGrid { shape, bits: buffer, swans: transposed_swans(grid, shape) }
}

/// Returns the bit positions that the swans of `grid` have after it is transposed to `new_shape`.
#[inline(always)]
fn transposed_swans(grid: BitGrid, new_shape: Shape) -> [u32; 2] {
    grid.swan_cells().map(|(row, column)| (column * new_shape.stride + row) as u32)
}

/// Transposes the answer for a grid of walls back to the grid's original `shape`, and writes it to `text` with line
/// ends. `digits` is the answer to the transposed grid, and its rows start `stride` bytes apart.
#[simd]
pub(super) fn restore_digits<S: Simd>(
    _: S,
    digits: &[u8],
    stride: usize,
    shape: Shape,
    text: &mut [u8],
) {
    match shape.columns {
        1 => restore_short_lines::<2>(digits, stride, text),
        2 => restore_short_lines::<3>(digits, stride, text),
        3 => restore_short_lines::<4>(digits, stride, text),
        4 => restore_short_lines::<5>(digits, stride, text),
        5 => restore_short_lines::<6>(digits, stride, text),
        6 => restore_short_lines::<7>(digits, stride, text),
        7 => restore_short_lines::<8>(digits, stride, text),
        8 => restore_short_lines::<9>(digits, stride, text),
        columns => {
            for (row, line) in text.chunks_exact_mut(columns + 1).enumerate() {
                for (column, digit) in line[..columns].iter_mut().enumerate() {
                    *digit = digits[column * stride + row];
                }
                line[columns] = b'\n';
            }
        }
    }
}

/// Does the work of [`restore_digits`] for lines of `LINE_LEN` bytes, including the line end. Because the length
/// is a constant, the compiler can vectorise the loop.
#[inline(always)]
fn restore_short_lines<const LINE_LEN: usize>(digits: &[u8], stride: usize, text: &mut [u8]) {
    let (lines, _) = text.as_chunks_mut::<LINE_LEN>();
    // `columns[c]` is the slice of `digits` for column `c` of the answer. The array is filled with the first
    // column, and the loop sets the others. Its last element stands for the line end, and is not used.
    let mut columns = [&digits[..lines.len()]; LINE_LEN];
    for column in 1..LINE_LEN - 1 {
        columns[column] = &digits[column * stride..][..lines.len()];
    }
    for row in 0..lines.len() {
        for column in 0..LINE_LEN - 1 {
            lines[row][column] = columns[column][row];
        }
        lines[row][LINE_LEN - 1] = b'\n';
    }
}
