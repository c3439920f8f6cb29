//! The limits that the contest, Baekjoon Online Judge, sets for each puzzle.

use std::time::Duration;

use icebreak::Puzzle;

/// The largest number of rows, and of columns, that a case may have.
pub fn longest_side(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 1500,
        Puzzle::Walls => 1000,
    }
}

/// The time that a C program may take for one case.
pub fn time_limit(puzzle: Puzzle) -> Duration {
    match puzzle {
        Puzzle::Swan => Duration::from_secs(1),
        Puzzle::Walls => Duration::from_secs(2),
    }
}

/// The memory that a C program may use, in megabytes.
pub fn memory_limit_mb(puzzle: Puzzle) -> u64 {
    match puzzle {
        Puzzle::Swan => 256,
        Puzzle::Walls => 512,
    }
}
