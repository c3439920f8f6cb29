//! The two puzzles, and the characters of their cells.

use std::fmt;

pub(crate) const WATER: u8 = b'.';
pub(crate) const ICE: u8 = b'X';
pub(crate) const SWAN: u8 = b'L';
pub(crate) const OPEN: u8 = b'0';
pub(crate) const WALL: u8 = b'1';

/// The puzzle that a case belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// A lake of water `.`, ice `X` and two swans `L`: on which day do the swans meet?
    Swan,
    /// A grid of open cells `0` and walls `1`: how many cells can you reach from each wall if you remove it?
    Walls,
}

impl Puzzle {
    /// The puzzle that uses this character as a cell, if any.
    #[inline]
    pub(crate) fn of_cell(cell: u8) -> Option<Self> {
        [Self::Swan, Self::Walls].into_iter().find(|puzzle| puzzle.has_cell(cell))
    }

    /// Whether this puzzle uses the character as a cell.
    #[inline(always)]
    pub(crate) fn has_cell(self, cell: u8) -> bool {
        // Unlike `||`, `|` has no branch, so the compiler can vectorise a loop that calls this function.
        match self {
            Self::Swan => (cell == WATER) | (cell == ICE) | (cell == SWAN),
            Self::Walls => (cell == OPEN) | (cell == WALL),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Swan => "swan",
            Self::Walls => "walls",
        })
    }
}
