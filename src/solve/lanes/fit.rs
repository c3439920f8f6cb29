//! Which cases fit a lane, which way up they lie in it, and which can share a vector.

use crate::case::{Puzzle, Shape};
use crate::solve::turn::{self, THIN_SIDE};

/// The bits in the widest word.
pub(super) const WIDEST: usize = 64;

/// A sweep costs in proportion to the bits that a case takes in its lane. With more rows than these,
/// the tile solvers are as quick on most patterns, and far quicker on winding ones. To tune one, time
/// the map of `scripts/benchmark.py` at the sizes just below and above it, with and without the lanes.
#[inline(always)]
fn most_rows(puzzle: Puzzle, width: usize) -> usize {
    match puzzle {
        Puzzle::Swan => 4096 / width,
        // A long grid has many regions, and each takes a round of its own, however narrow the word is.
        Puzzle::Walls => 2048 / width.max(16),
    }
}

/// A corridor needs five columns to go south, back north and south again. So in a lake with fewer,
/// a few sweeps flood any length.
const WIDEST_WITHOUT_BENDS: usize = 4;

/// Whether a case lies on its side in its lane.
#[inline(always)]
pub(super) fn is_turned(shape: Shape) -> bool {
    let thin_side = match shape.puzzle {
        Puzzle::Swan => THIN_SIDE,
        // The digits must be turned back, which does not pay where tiles would be nearly full.
        Puzzle::Walls => THIN_SIDE - 2,
    };
    shape.columns > WIDEST && shape.rows <= thin_side
}

/// Whether [`strips`](crate::solve::strips) solves a case more quickly. A column of walls must be
/// turned for that, which does not pay for a short one.
#[inline(always)]
fn is_for_strips(shape: Shape) -> bool {
    shape.is_strip() && (shape.puzzle == Puzzle::Swan || shape.rows == 1 || turn::is_tall(shape))
}

/// Sorts runs of cases by puzzle, then by width, and then by rows.
#[derive(Clone, Copy)]
pub(super) struct SortKey {
    /// The puzzle and the width have a byte each, above two bytes for the rows.
    rank: u32,
    index: u32,
}

impl SortKey {
    /// The key of the run with this `index`, if its cases are for the lanes.
    #[inline(always)]
    pub fn new(shape: Shape, index: u32) -> Option<Self> {
        let Shape { puzzle, rows, columns, .. } = shape;
        let (rows, columns) = if is_turned(shape) { (columns, rows) } else { (rows, columns) };
        let width = columns.max(8).next_power_of_two();
        let is_small = width <= WIDEST && rows <= most_rows(puzzle, width);
        let has_no_bends = puzzle == Puzzle::Swan && columns <= WIDEST_WITHOUT_BENDS;
        let fits = (is_small || has_no_bends) && !is_for_strips(shape);
        let rank = (puzzle as u32) << 24 | (width as u32) << 16 | rows as u32;
        fits.then_some(Self { rank, index })
    }

    pub fn rank(self) -> u32 {
        self.rank
    }

    pub fn shares_vectors_with(self, other: Self) -> bool {
        self.rank >> 16 == other.rank >> 16
    }

    /// The bits in the word that holds a row.
    pub fn width(self) -> usize {
        usize::from((self.rank >> 16) as u8)
    }

    /// The rows of a case as it lies in its lane.
    pub fn rows(self) -> usize {
        usize::from(self.rank as u16)
    }

    /// The index of the run.
    pub fn index(self) -> usize {
        self.index as usize
    }
}
