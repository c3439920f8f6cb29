//! Which cases fit a lane, which way up they lie in it, and with whom they share vectors.

use crate::case::{Puzzle, Shape};

/// The bits in the widest word.
pub(super) const WIDEST: usize = 64;

/// A lake that is wider than a word is cut into slabs. Each starts at the last column of the one
/// before.
pub(super) const SLAB_STEP: usize = WIDEST - 1;

/// A search may cross a case once for each of its days, or each bend of a corridor. Past these
/// limits that costs more than the tile solvers' set-up does.
const LONGEST_SIDE: usize = 1024;
const MOST_BITS: usize = 1 << 14;

/// Turning a grid of more cells, and its digits back, also costs more than that set-up.
const MOST_WALLS_TURNED: usize = 256;

/// Whether a case lies on its side in its lane, with its columns for rows. Neither puzzle minds.
#[inline(always)]
pub(super) fn is_turned(Shape { puzzle, rows, columns, .. }: Shape) -> bool {
    match puzzle {
        // Each day costs a sweep over all the rows, so a tall lake is better off wide.
        Puzzle::Swan => rows > 32 && rows > 4 * columns,
        Puzzle::Walls => columns > WIDEST && rows * columns <= MOST_WALLS_TURNED,
    }
}

/// A case's place in the order of solving: its puzzle, width, rows and number, from the top bits
/// down. One integer sorts more quickly than four.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(u64);

impl Ticket {
    /// A ticket for case number `case`, if it fits a lane.
    #[inline(always)]
    pub fn new(shape: Shape, case: u32) -> Option<Self> {
        let Shape { puzzle, rows, columns, .. } = shape;
        let (rows, columns) = if is_turned(shape) { (columns, rows) } else { (rows, columns) };
        let width = match (columns, puzzle) {
            (..=WIDEST, _) => 2 << ((columns - 1) | 7).ilog2(),
            (_, Puzzle::Swan) => WIDEST * (columns - 1).div_ceil(SLAB_STEP),
            (_, Puzzle::Walls) => return None,
        };
        let has_no_bends = puzzle == Puzzle::Walls && columns <= 2;
        let fits = has_no_bends || (rows.max(columns) <= LONGEST_SIDE && rows * width <= MOST_BITS);
        let [puzzle, width, rows] = [puzzle as u64, width as u64, rows as u64];
        fits.then_some(Self(puzzle << 63 | width << 48 | rows << 32 | u64::from(case)))
    }

    pub fn shares_vectors_with(self, other: Self) -> bool {
        self.0 >> 48 == other.0 >> 48
    }

    /// The bits that a row takes: one word, or a word of [`WIDEST`] for each slab.
    pub fn width(self) -> usize {
        (self.0 << 1 >> 49) as usize
    }

    /// The rows of the case as it lies in its lane.
    pub fn rows(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    pub fn case(self) -> usize {
        self.0 as u32 as usize
    }
}
