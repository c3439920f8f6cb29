//! A case's *fingerprint* is a hash that is the same for all its rotations and reflections.
//!
//! A grid has eight *orientations*. Of those that are no taller than they are wide, the one whose cells sort first
//! as text is hashed. Users have split datasets by this hash with `--part`, so it must never change.
//!
//! Each orientation is the grid or its transpose, read from the top or the bottom, and from the left or the right.
//! So the orientations can be compared in place once the transpose is built. Only the one that sorts first is then
//! written out to be hashed, and it reuses the transpose's buffer.

use std::cmp::Ordering;

use icebreak::Case;
use twox_hash::XxHash3_128;

/// A *band* is a group of rows that are transposed together. With this many rows, the cells that a band has in one
/// column are 64 consecutive bytes of the transpose, which is the size of a cache line.
const ROWS_PER_BAND: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// Computes the fingerprint of `case`. The caller supplies `buffer`, so that it can be reused for many cases.
    pub fn of(case: &Case, buffer: &mut Vec<u8>) -> Self {
        let height = case.rows().min(case.columns());
        let width = case.rows().max(case.columns());
        // With fewer rows than columns, the transpose would be taller than it is wide, so it is not needed.
        if case.rows() >= case.columns() {
            transpose(case, buffer);
        }
        let first = Grid { case, transposed: buffer, height, width }.first_orientation();

        // The buffer must now hold the cells in the orientation `first`. If that orientation is transposed, the
        // buffer has the right cells already, and they only need flipping.
        if !first.is_transposed {
            buffer.clear();
            buffer.reserve(case.area());
            for row in case.each_row() {
                buffer.extend_from_slice(row);
            }
        }
        let mut is_buffer_mirrored = false;
        if first.is_upside_down {
            // Reversing all the cells turns the grid upside down, but also mirrors it.
            buffer.reverse();
            is_buffer_mirrored = true;
        }
        if is_buffer_mirrored != first.is_mirrored {
            for row in buffer.chunks_exact_mut(width) {
                row.reverse();
            }
        }
        // The width is the hash's seed, so that grids of different shapes differ even if their cells read alike.
        Self(XxHash3_128::oneshot_with_seed(width as u64, buffer))
    }

    /// Divides all fingerprints into `total` equal parts, and returns the part of this one, counted from 1.
    pub fn part(self, total: u64) -> u64 {
        let upper_bits = self.0 >> 64;
        // This scales the range `0..2^64` down to `0..total`.
        let index = (upper_bits * u128::from(total)) >> 64;
        index as u64 + 1
    }
}

/// One of the eight ways to rotate or reflect a grid. The grid is transposed before it is flipped.
#[derive(Clone, Copy)]
struct Orientation {
    is_transposed: bool,
    is_upside_down: bool,
    /// Whether left and right are swapped.
    is_mirrored: bool,
}

impl Orientation {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            is_transposed: bits & 4 != 0,
            is_upside_down: bits & 2 != 0,
            is_mirrored: bits & 1 != 0,
        })
    }
}

/// A case and its transpose, from which any orientation of `height` rows and `width` columns can be read.
struct Grid<'a> {
    case: &'a Case<'a>,
    transposed: &'a [u8],
    /// The case's shorter side.
    height: usize,
    /// The case's longer side.
    width: usize,
}

impl Grid<'_> {
    /// Of the orientations that are no taller than they are wide, returns the one that sorts first.
    #[inline(always)]
    fn first_orientation(&self) -> Orientation {
        let wide = Orientation::all().filter(|&orientation| self.is_wide(orientation));
        wide.min_by(|&a, &b| self.compare(a, b)).expect("the grid or its transpose is wide")
    }

    /// Whether the grid is at least as wide as it is tall in this `orientation`.
    #[inline(always)]
    fn is_wide(&self, orientation: Orientation) -> bool {
        let columns =
            if orientation.is_transposed { self.case.rows() } else { self.case.columns() };
        columns == self.width
    }

    /// Compares the cells of two orientations as text.
    #[inline(always)]
    fn compare(&self, a: Orientation, b: Orientation) -> Ordering {
        for index in 0..self.height {
            let row_a = self.unmirrored_row(a, index);
            let row_b = self.unmirrored_row(b, index);
            let order = match (a.is_mirrored, b.is_mirrored) {
                (false, false) => row_a.cmp(row_b),
                (false, true) => row_a.iter().cmp(row_b.iter().rev()),
                (true, false) => row_a.iter().rev().cmp(row_b),
                (true, true) => row_a.iter().rev().cmp(row_b.iter().rev()),
            };
            if order.is_ne() {
                return order;
            }
        }
        Ordering::Equal
    }

    /// Returns a row of an orientation. If the orientation is mirrored, the caller must read the row backwards.
    #[inline(always)]
    fn unmirrored_row(&self, orientation: Orientation, index: usize) -> &[u8] {
        let index = if orientation.is_upside_down { self.height - 1 - index } else { index };
        if orientation.is_transposed {
            &self.transposed[index * self.width..][..self.width]
        } else {
            self.case.row(index)
        }
    }
}

/// Fills `transposed` with the columns of `case`, one after another.
fn transpose(case: &Case, transposed: &mut Vec<u8>) {
    transposed.resize(case.area(), 0);
    for first_row in (0..case.rows()).step_by(ROWS_PER_BAND) {
        let mut band: [&[u8]; ROWS_PER_BAND] = [&[]; ROWS_PER_BAND];
        for (slot, row) in band.iter_mut().zip(first_row..case.rows()) {
            *slot = case.row(row);
        }
        for (column, column_cells) in transposed.chunks_exact_mut(case.rows()).enumerate() {
            for (cell, row) in column_cells[first_row..].iter_mut().zip(&band) {
                *cell = row[column];
            }
        }
    }
}
