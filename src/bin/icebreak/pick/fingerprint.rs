//! A hash that a case shares with its rotations and reflections.
//!
//! Of the images that are no taller than wide, the one whose cells come first as text is hashed.
//! The parts that users have made of their cases follow from this hash, so it must never change.
//!
//! Each image is the case or its transpose, read from the top or the bottom and from the left or
//! the right. So the images are compared where they lie, and one copy of the cells is enough.

use std::cmp::Ordering;

use icebreak::Case;
use twox_hash::XxHash3_128;

/// This many rows are transposed together, so that each write fills a line of the cache.
const ROWS_AT_ONCE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    /// The fingerprint of `case`. `cells` is a buffer, which can serve one case after another.
    pub fn of(case: &Case, cells: &mut Vec<u8>) -> Self {
        let (height, width) = (case.rows().min(case.columns()), case.rows().max(case.columns()));
        if case.rows() == width {
            transpose(case, cells);
        }
        let line = |image: Image, nth: usize| {
            let nth = if image.is_upside_down { height - 1 - nth } else { nth };
            if image.is_transposed { &cells[nth * width..][..width] } else { case.row(nth) }
        };
        let compare = |&a: &Image, &b: &Image| {
            let mut orders =
                (0..height).map(|nth| compare_lines((a, line(a, nth)), (b, line(b, nth))));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        let is_wide =
            |image: &Image| width == if image.is_transposed { case.rows() } else { case.columns() };
        let least = Image::all().filter(is_wide).min_by(compare).expect("one side is the longer");

        if !least.is_transposed {
            cells.clear();
            cells.reserve(case.area());
            case.each_row().for_each(|row| cells.extend_from_slice(row));
        }
        // Reversing all the cells turns the grid upside down, and mirrors it too.
        if least.is_upside_down {
            cells.reverse();
        }
        if least.is_mirrored != least.is_upside_down {
            cells.chunks_exact_mut(width).for_each(<[u8]>::reverse);
        }
        Self(XxHash3_128::oneshot_with_seed(width as u64, cells))
    }

    /// Which of `total` equal parts it falls in, counted from 1.
    pub fn part(self, total: u64) -> u64 {
        (((self.0 >> 64) * u128::from(total)) >> 64) as u64 + 1
    }
}

/// One of the eight ways to turn or mirror a grid. The transposing comes first.
#[derive(Clone, Copy)]
struct Image {
    is_transposed: bool,
    is_upside_down: bool,
    is_mirrored: bool,
}

impl Image {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            is_transposed: bits & 4 != 0,
            is_upside_down: bits & 2 != 0,
            is_mirrored: bits & 1 != 0,
        })
    }
}

/// Compares two lines of cells, each read from the right if its image is mirrored.
fn compare_lines((image_a, a): (Image, &[u8]), (image_b, b): (Image, &[u8])) -> Ordering {
    match (image_a.is_mirrored, image_b.is_mirrored) {
        (false, false) => a.cmp(b),
        (false, true) => a.iter().cmp(b.iter().rev()),
        (true, false) => a.iter().rev().cmp(b),
        (true, true) => a.iter().rev().cmp(b.iter().rev()),
    }
}

/// Fills `cells` with the columns of `case`, one after another.
fn transpose(case: &Case, cells: &mut Vec<u8>) {
    cells.resize(case.area(), 0);
    for first in (0..case.rows()).step_by(ROWS_AT_ONCE) {
        let mut band: [&[u8]; ROWS_AT_ONCE] = [&[]; ROWS_AT_ONCE];
        band.iter_mut().zip(first..case.rows()).for_each(|(slot, row)| *slot = case.row(row));
        for (column, line) in cells.chunks_exact_mut(case.rows()).enumerate() {
            line[first..].iter_mut().zip(&band).for_each(|(cell, row)| *cell = row[column]);
        }
    }
}
