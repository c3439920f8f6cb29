//! Adds up the sizes of the regions beside each wall, in many small grids at once.
//!
//! A [`Row`] is a vector that holds the same row of many grids. Each lane has one grid's row, with one bit for each
//! cell. To store a number for each cell, several such vectors are used as *planes*: the first holds the lowest bit
//! of every number, the second holds the next bit, and so on. Bitwise operations on the planes then do arithmetic
//! on all the cells of all the lanes.
//!
//! ```text
//!   plane 0 (ones)    1 0 1 1
//!   plane 1 (twos)    0 0 1 1
//!   plane 2 (fours)   0 1 0 1
//!   the numbers       1 4 3 7
//! ```

use fearless_simd::{SimdElement, prelude::*, u8x64, u32x16};

use super::row::{Row, Word};
use crate::solve::arithmetic::{bytes_of_planes, last_digits_by_subtracting};

/// A decimal digit is at most 9, so it has four bits.
const DIGIT_PLANES: usize = 4;

/// A wall's sum is 1 plus a digit for each of up to four regions. That is at most 37, so it has six bits.
const SUM_PLANES: usize = 6;

/// A decimal digit for each cell of a row, as planes with the lowest bit first.
#[derive(Clone, Copy)]
pub(super) struct DigitPlanes<R>(pub [R; DIGIT_PLANES]);

impl<R> DigitPlanes<R> {
    /// Counts, separately for each lane, the cells that `cells_in` selects in `rows`. In the result, every cell of
    /// a lane has the last digit of that lane's count.
    #[inline(always)]
    pub fn of_count<S: Simd, T>(simd: S, rows: &[T], cells_in: impl Fn(&T) -> R) -> Self
    where
        R: Row<S>,
    {
        /// The number of rows that can be counted before a one-byte counter could overflow. A counter starts at 9
        /// or less, and each row increases it by at most 8.
        const ROWS_PER_REDUCTION: usize = (255 - 9) / 8;

        // Each byte of a lane has its own counter, which is regularly reduced to its last digit.
        let empty = R::empty(simd);
        let mut byte_counts = empty.to_bytes();
        for rows in rows.chunks(ROWS_PER_REDUCTION) {
            for row in rows {
                byte_counts += cells_in(row).to_bytes().count_ones();
            }
            byte_counts = last_digits_by_subtracting(byte_counts, &[160, 80, 40, 20, 10]);
        }

        // Add all the counters of a lane into its lowest byte. A lane has up to 8 counters of at most 9 each, so
        // the total fits in that byte.
        let mut count = R::from_bytes(byte_counts);
        for shift in [8, 16, 32] {
            if shift < R::Element::BITS as u32 {
                count += count >> shift;
            }
        }
        let digit = R::from_bytes(last_digits_by_subtracting(count.to_bytes(), &[40, 20, 10]));

        // Copy each bit of the digit to all the cells of its lane, using the fact that 0 − 1 has every bit set.
        let mut planes = [empty; DIGIT_PLANES];
        for (plane, position) in planes.iter_mut().zip(0_u32..) {
            let bit = (digit >> position) & R::Element::from_low_bits(1);
            *plane = empty - bit;
        }
        Self(planes)
    }
}

/// A sum for each cell of a row, as planes with the lowest bit first.
///
/// A wall's sum is 1 for its own cell, plus the last digit of the size of each region beside it. The sum of an
/// open cell is 0.
#[derive(Clone, Copy)]
pub(super) struct Sums<R>([R; SUM_PLANES]);

impl<R> Sums<R> {
    /// Returns sums that are 1 for the given `cells`, and 0 for the others.
    #[inline(always)]
    pub fn ones<S: Simd>(cells: R) -> Self
    where
        R: Row<S>,
    {
        let empty = R::empty(cells.token());
        Self([cells, empty, empty, empty, empty, empty])
    }

    /// Adds a digit to the sum of each of the given `cells`. This is a ripple-carry adder with one stage per
    /// plane.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, cells: R, DigitPlanes(digit): DigitPlanes<R>)
    where
        R: Row<S>,
    {
        let empty = R::empty(cells.token());
        let mut carry = empty;
        for (position, plane) in self.0.iter_mut().enumerate() {
            let old = *plane;
            let added = if position < DIGIT_PLANES { digit[position] & cells } else { empty };
            *plane = old ^ added ^ carry;
            carry = (old & added) | ((old ^ added) & carry);
        }
    }

    /// Reinterprets each plane as a `u32x16` with the same 512 bits, so that code which ignores the boundaries of
    /// lanes needs only one vector type.
    #[inline(always)]
    pub fn cast_to_u32x16<S: Simd>(&self, simd: S) -> Sums<u32x16<S>>
    where
        R: Row<S>,
    {
        let mut cast = Sums([u32x16::splat(simd, 0); SUM_PLANES]);
        for (cast_plane, plane) in cast.0.iter_mut().zip(&self.0) {
            *cast_plane = u8x64::from_slice(simd, bytemuck::cast_slice(plane.as_slice())).bitcast();
        }
        cast
    }

    /// Subtracts `amount` from each sum that is at least `amount`, and leaves the other sums unchanged.
    #[inline(always)]
    fn subtract_where_possible<S: Simd>(mut self, amount: u32) -> Self
    where
        R: Row<S>,
    {
        let empty = R::empty(self.0[0].token());
        // Find the bits that the subtraction would flip in each plane.
        let mut flips = [empty; SUM_PLANES];
        let mut borrow = empty;
        for (position, plane) in self.0.into_iter().enumerate() {
            let subtracted = if (amount >> position) & 1 == 1 { !empty } else { empty };
            flips[position] = subtracted ^ borrow;
            borrow = (!plane & (subtracted | borrow)) | (subtracted & borrow);
        }
        // If a borrow remains after the highest plane, the sum is less than `amount`, so its bits are not flipped.
        for (plane, flipped) in self.0.iter_mut().zip(flips) {
            *plane ^= flipped & !borrow;
        }
        self
    }
}

impl<S: Simd> Sums<u32x16<S>> {
    /// Returns the last decimal digit of each of the 512 sums, as one byte each.
    #[inline(always)]
    pub fn last_digits(self) -> [u8x64<S>; 8] {
        // A sum is at most 37, so these two subtractions are enough.
        let below_ten = self.subtract_where_possible(20).subtract_where_possible(10);
        let Self([ones, twos, fours, eights, ..]) = below_ten;
        bytes_of_planes([ones, twos, fours, eights])
    }
}
