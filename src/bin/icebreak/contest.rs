//! The limits that the contest sets for each puzzle.

use icebreak::Puzzle;

/// The most rows or columns that a case may have.
pub fn longest_side(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 1500,
        Puzzle::Walls => 1000,
    }
}
