//! A number for every cell of a row, kept as one set of cells for each of its binary places.
//!
//! ```text
//!   ones    1 0 1 1
//!   twos    0 0 1 1       So the logic of one adder serves all the cells of all the lanes.
//!   fours   0 1 0 1
//!           1 4 3 7
//! ```

use fearless_simd::{SimdElement, prelude::*, u8x64, u32x16};

use super::row::{Row, Word};
use crate::solve::arithmetic::{bytes_of_planes, last_digits};

/// A decimal digit for each cell, from the lowest binary place up.
#[derive(Clone, Copy)]
pub(super) struct Digit<R>(pub [R; 4]);

impl<R> Digit<R> {
    /// Counts the `cells` that each lane has in `rows`, and gives every cell of the lane the last
    /// digit of that count.
    #[inline(always)]
    pub fn of_count<S: Simd, T>(simd: S, rows: &[T], cells: impl Fn(&T) -> R) -> Self
    where
        R: Row<S>,
    {
        /// The cells are counted in bytes, which are cut back to their last digit before they can
        /// overflow. A byte starts at 9 at most, and gains up to 8 from each row.
        const ROWS_AT_ONCE: usize = (255 - 9) / 8;

        let none = R::empty(simd);
        let mut counts = none.to_bytes();
        for rows in rows.chunks(ROWS_AT_ONCE) {
            for row in rows {
                counts += cells(row).to_bytes().count_ones();
            }
            counts = last_digits(counts, &[160, 80, 40, 20, 10]);
        }
        // The lowest byte of each word adds up all its bytes, which comes to 8 × 9 at most.
        let mut count = R::from_bytes(counts);
        for half in [8, 16, 32] {
            if half < R::Element::BITS as u32 {
                count += count >> half;
            }
        }
        let digit = R::from_bytes(last_digits(count.to_bytes(), &[40, 20, 10]));
        let mut places = [none; 4];
        for (cells, place) in places.iter_mut().zip(0_u32..) {
            // Taking 1 from an empty word sets all its cells.
            *cells -= digit >> place & R::Element::from_low_bits(1);
        }
        Self(places)
    }
}

/// For each wall, 1 and a digit for each region beside it: at most 37. For an open cell, 0.
#[derive(Clone, Copy)]
pub(super) struct Sums<R>([R; 6]);

impl<R> Sums<R> {
    /// 1 for these `cells`, and 0 for the others.
    #[inline(always)]
    pub fn ones<S: Simd>(cells: R) -> Self
    where
        R: Row<S>,
    {
        let none = R::empty(cells.token());
        Self([cells, none, none, none, none, none])
    }

    /// Adds a `digit` to the sums of these `cells`, with a full adder for each binary place.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, cells: R, Digit(digit): Digit<R>)
    where
        R: Row<S>,
    {
        let none = R::empty(cells.token());
        let mut carry = none;
        for (place, own) in self.0.iter_mut().enumerate() {
            let added = if place < digit.len() { digit[place] & cells } else { none };
            (*own, carry) = (*own ^ added ^ carry, *own & added | (*own ^ added) & carry);
        }
    }

    /// The same sums, with the cells of all the lanes taken as one line, whatever the width of a lane.
    #[inline(always)]
    pub fn in_one_line<S: Simd>(&self, simd: S) -> Sums<u32x16<S>>
    where
        R: Row<S>,
    {
        let mut line = Sums([u32x16::splat(simd, 0); 6]);
        for (plane, cells) in line.0.iter_mut().zip(&self.0) {
            *plane = u8x64::from_slice(simd, bytemuck::cast_slice(cells.as_slice())).bitcast();
        }
        line
    }

    /// Takes `tens` off the sums that are at least as large.
    #[inline(always)]
    fn less<S: Simd>(mut self, tens: u32) -> Self
    where
        R: Row<S>,
    {
        let none = R::empty(self.0[0].token());
        let (mut changes, mut borrow) = ([none; 6], none);
        for (place, own) in self.0.into_iter().enumerate() {
            let taken = if tens >> place & 1 == 1 { !none } else { none };
            changes[place] = taken ^ borrow;
            borrow = !own & (taken | borrow) | taken & borrow;
        }
        // A sum that still has a borrow at the top was too small, and stays.
        for (own, change) in self.0.iter_mut().zip(changes) {
            *own ^= change & !borrow;
        }
        self
    }
}

impl<S: Simd> Sums<u32x16<S>> {
    /// The last digits of the sums, a byte each.
    #[inline(always)]
    pub fn last_digits(self) -> [u8x64<S>; 8] {
        let Self([ones, twos, fours, eights, ..]) = self.less(20).less(10);
        bytes_of_planes([ones, twos, fours, eights])
    }
}
