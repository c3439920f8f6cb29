//! Which cases fit a lane, which way up they lie in it, and which can share a vector.

use crate::case::{Puzzle, Shape};
use crate::solve::turn::{self, THIN_SIDE};

/// The bits in the widest word.
pub(super) const WIDEST: usize = 64;

/// A sweep costs in proportion to the bits that a case takes in its lane. With more than these,
/// the tile solvers are as quick on most patterns, and far quicker on winding ones.
const fn most_bits(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 4096,
        Puzzle::Walls => 2048,
    }
}

/// A corridor needs five columns to go south, back north and south again. So in a lake with fewer,
/// a few sweeps flood any length.
const WIDEST_WITHOUT_BENDS: usize = 4;

/// Whether a case lies on its side in its lane.
#[inline(always)]
pub(super) fn is_turned(shape: Shape) -> bool {
    let most_rows = match shape.puzzle {
        Puzzle::Swan => THIN_SIDE,
        // The digits must be turned back, which does not pay where tiles would be nearly full.
        Puzzle::Walls => THIN_SIDE - 2,
    };
    shape.columns > WIDEST && shape.rows <= most_rows
}

/// Whether [`strips`](crate::solve::strips) solves a case more quickly. A column of walls must be
/// turned for that, which does not pay for a short one.
#[inline(always)]
fn is_for_strips(shape: Shape) -> bool {
    shape.is_strip() && (shape.puzzle == Puzzle::Swan || shape.rows == 1 || turn::is_tall(shape))
}

/// Sorts runs of cases by puzzle, width and rows. Those lie in that order from the top bits down,
/// since one integer sorts more quickly than three. The index of the run lies below them.
#[derive(Clone, Copy)]
pub(super) struct SortKey(u64);

impl SortKey {
    /// The key of the run with this `index`, if its cases are for the lanes.
    #[inline(always)]
    pub fn new(shape: Shape, index: u32) -> Option<Self> {
        let Shape { puzzle, rows, columns, .. } = shape;
        let (rows, columns) = if is_turned(shape) { (columns, rows) } else { (rows, columns) };
        // The narrowest of 8, 16, 32 and so on that holds a row.
        let width = 2 << ((columns - 1) | 7).ilog2();
        let is_small = width <= WIDEST && rows * width <= most_bits(puzzle);
        let has_no_bends = puzzle == Puzzle::Swan && columns <= WIDEST_WITHOUT_BENDS;
        let fits = (is_small || has_no_bends) && !is_for_strips(shape);
        let [puzzle, width, rows] = [puzzle as u64, width as u64, rows as u64];
        fits.then_some(Self(puzzle << 63 | width << 48 | rows << 32 | u64::from(index)))
    }

    /// The key without the index. A sort is quicker where many keys are equal.
    pub fn rank(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn shares_vectors_with(self, other: Self) -> bool {
        self.0 >> 48 == other.0 >> 48
    }

    /// The bits in the word that holds a row.
    pub fn width(self) -> usize {
        (self.0 << 1 >> 49) as usize
    }

    /// The rows of a case as it lies in its lane.
    pub fn rows(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    /// The index of the run.
    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }
}
