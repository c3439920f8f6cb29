//! The known mistakes, which the judge can identify from a program's outputs.
//!
//! Each mistake is written as a change to the [`CORRECT`] rules of a simple solver.

use icebreak::Puzzle;

use super::rules::{CORRECT, Rules, Scan};

pub struct KnownMistake {
    /// The name in reports and in JSON. Scripts rely on it, so it must not change.
    pub name: &'static str,
    pub description: &'static str,
    /// The different ways to make this mistake. Each of them gives its own wrong answers.
    pub variants: &'static [Rules],
}

const DIAGONAL_SWIM: Rules = Rules { swims_diagonally: true, ..CORRECT };

const SWAN_MISTAKES: &[KnownMistake] = &[
    KnownMistake {
        name: "swan-does-not-melt",
        description: "a swan's cell does not melt its neighbours, though it counts as water",
        variants: &[
            Rules { swan_melts_nothing: [true, true], ..CORRECT },
            // The usual program searches from one swan, and enters any ice that it meets on the next day, without
            // checking that the ice has melted. So the ice beside that swan opens on time despite the mistake, and
            // only the other swan seems to melt nothing.
            Rules { swan_melts_nothing: [false, true], ..CORRECT },
            Rules { swan_melts_nothing: [true, false], ..CORRECT },
        ],
    },
    KnownMistake {
        name: "diagonal-moves",
        description: "diagonal moves, though only cells that share a side are neighbours",
        variants: &[
            DIAGONAL_SWIM,
            Rules { assumes_queued_ice_melts: true, ..DIAGONAL_SWIM },
            Rules { assumes_queued_ice_melts: true, searching_swan: 1, ..DIAGONAL_SWIM },
            Rules { melts_diagonally: true, ..DIAGONAL_SWIM },
            Rules { melts_diagonally: true, ..CORRECT },
        ],
    },
    KnownMistake {
        name: "off-by-one",
        description: "the day is off by one; if one day of melting joins the swans, the answer is 1",
        variants: &[
            Rules { printed_day: |day| day + 1, ..CORRECT },
            Rules { printed_day: |day| day - 1, ..CORRECT },
            // These two variants are right on day 0, and off by one on every other day.
            Rules { printed_day: |day| day + day.signum(), ..CORRECT },
            Rules { printed_day: |day| day - day.signum(), ..CORRECT },
        ],
    },
    KnownMistake {
        name: "melted-in-place",
        description: "ice is melted in place during the scan, so it melts more ice on the same day",
        variants: &[
            Rules { melts_in_place: Some(Scan::ForIce), ..CORRECT },
            Rules { melts_in_place: Some(Scan::ForWater), ..CORRECT },
        ],
    },
];

const WALLS_MISTAKES: &[KnownMistake] = &[
    KnownMistake {
        name: "region-counted-per-side",
        description: "a region is counted once for each side on which it touches the wall",
        variants: &[Rules { counts_region_per_side: true, ..CORRECT }],
    },
    KnownMistake {
        name: "wall-left-out",
        description: "the wall itself is left out of its count",
        variants: &[Rules { omits_the_wall: true, ..CORRECT }],
    },
    KnownMistake {
        name: "no-modulo",
        description: "no modulo; only the last digit of each count is wanted",
        variants: &[Rules { skips_the_modulo: true, ..CORRECT }],
    },
    KnownMistake {
        name: "cell-counted-twice",
        description: "a cell is marked as seen only when it leaves the queue, so it is queued and counted twice",
        variants: &[Rules { marks_late: true, ..CORRECT }],
    },
];

pub fn known_mistakes(puzzle: Puzzle) -> &'static [KnownMistake] {
    match puzzle {
        Puzzle::Swan => SWAN_MISTAKES,
        Puzzle::Walls => WALLS_MISTAKES,
    }
}
