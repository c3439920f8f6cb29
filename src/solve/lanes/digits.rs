//! Stores the digits of the grids of walls that were solved in lanes, and writes each grid's answer as text.
//!
//! Many grids are solved at once. One vector holds the same row of all of them, with a lane for each grid and a
//! bit for each cell. Their digits are stored in the same layout, with a byte for each cell:
//!
//! ```text
//!   row 0   | grid 0 | grid 1 | grid 2 | … | gap |      Each line here is STRIDE bytes long.
//!   row 1   | grid 0 | grid 1 | grid 2 | … | gap |
//! ```

use fearless_simd::{prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::fit::MAX_WORD_BITS;
use super::row::Row;
use super::sums::Sums;
use crate::buffer::Buffer;
use crate::case::Shape;
use crate::solve::transpose;

/// The most columns that a lane can hold. A lane has one bit for each.
const MAX_LANE_COLUMNS: usize = MAX_WORD_BITS;

/// The number of bytes after the end of an answer that [`DigitStore::write`] may overwrite. Each row is copied
/// with a fixed length, of up to one byte for each column of the widest lane.
pub(in crate::solve) const TEXT_PADDING: usize = MAX_LANE_COLUMNS;

/// A vector has this many bits, and each bit is a cell.
const CELLS_PER_VECTOR: usize = 512;

/// The distance in bytes from one row of a grid to the next. It includes a gap, because rows that were a power of
/// two apart would compete for the same few sets of the CPU's cache.
const STRIDE: usize = CELLS_PER_VECTOR + 64;

/// The digits of the solved grids, in the layout shown above.
#[derive(Default)]
pub(super) struct DigitStore {
    /// The digits in ASCII. At least [`MAX_LANE_COLUMNS`] spare bytes follow them, so that a copy of a fixed size
    /// never reads past the end.
    characters: Buffer<u8>,
    /// The number of `characters` that are in use.
    len: usize,
}

/// The offset of a grid's first row in the [`DigitStore`].
#[derive(Clone, Copy)]
pub(in crate::solve) struct DigitsOffset(u32);

impl DigitStore {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Returns the offset at which the next call to [`append`](Self::append) will store the grid in `lane`. Each
    /// lane has space for `lane_columns` columns.
    #[inline(always)]
    pub fn next_offset(&self, lane: usize, lane_columns: usize) -> DigitsOffset {
        DigitsOffset((self.len + lane * lane_columns) as u32)
    }

    /// Stores the last digit of every sum in `rows`, for the grids in all the lanes.
    #[simd]
    pub fn append<S: Simd, R: Row<S>>(&mut self, simd: S, rows: &[Sums<R>]) {
        let start = self.len;
        self.len += rows.len() * STRIDE;
        let padded_len = self.len + MAX_LANE_COLUMNS;
        if self.characters.len() < padded_len {
            self.characters.append(padded_len - self.characters.len());
        }
        let stored_rows = self.characters[start..].chunks_exact_mut(STRIDE);
        for (sums, stored_row) in rows.iter().zip(stored_rows) {
            store_last_digits(simd, &sums.cast_to_u32x16(simd), stored_row);
        }
    }

    /// Takes the digits of the grid that is stored at `offset`, and writes them with line ends at the start of
    /// `text`. This may also overwrite up to [`TEXT_PADDING`] bytes after the answer.
    #[inline(always)]
    pub fn write<S: Simd>(&self, simd: S, offset: DigitsOffset, shape: Shape, text: &mut [u8]) {
        let digits = &self.characters[offset.0 as usize..];
        match shape.columns {
            ..=16 => copy_rows::<16>(digits, shape, text),
            17..=32 => copy_rows::<32>(digits, shape, text),
            33..=MAX_LANE_COLUMNS => copy_rows::<MAX_LANE_COLUMNS>(digits, shape, text),
            // A grid that is wider than any lane must have been transposed to fit in one.
            _ => transpose::restore_digits(
                simd,
                digits,
                STRIDE,
                shape,
                &mut text[..shape.digit_bytes()],
            ),
        }
    }
}

/// Writes the last digit of each of the `sums` to `stored_row`, in ASCII.
///
/// This compiles to a lot of machine code. So it takes one fixed vector type, and all lane widths share one copy.
#[simd]
fn store_last_digits<S: Simd>(_: S, sums: &Sums<u32x16<S>>, stored_row: &mut [u8]) {
    let (blocks, _) = stored_row.as_chunks_mut::<64>();
    for (block, digits) in blocks[..CELLS_PER_VECTOR / 64].iter_mut().zip(sums.last_digits()) {
        (digits + b'0').store_slice(block);
    }
}

/// Copies the rows of one grid from `digits` to `text`, and ends each with a line end.
///
/// `COPY_LEN` bytes are copied for each row, even if the row is shorter, because a copy of a fixed size needs no
/// call to `memcpy`. The next row overwrites the extra bytes.
#[inline(always)]
fn copy_rows<const COPY_LEN: usize>(digits: &[u8], shape: Shape, text: &mut [u8]) {
    for row in 0..shape.rows {
        let row_start = row * STRIDE;
        let line_start = row * (shape.columns + 1);
        let line = &mut text[line_start..line_start + COPY_LEN + 1];
        line[..COPY_LEN].copy_from_slice(&digits[row_start..row_start + COPY_LEN]);
        line[shape.columns] = b'\n';
    }
}
