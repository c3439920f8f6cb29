//! The known mistakes, which the judge can identify from a program's outputs.
//!
//! Each mistake is written as a change to the [`CORRECT_RULES`] of a simple solver.

use icebreak::Puzzle;

use super::rules::{CORRECT_RULES, Rules, Scan};

pub struct KnownMistake {
    /// The name in reports and in JSON. Scripts rely on it, so it must not change.
    pub name: &'static str,
    pub description: &'static str,
    /// The different ways to make this mistake. Each of them gives its own wrong answers.
    pub variants: &'static [Rules],
}

const DIAGONAL_SWIM: Rules = Rules { swims_diagonally: true, ..CORRECT_RULES };

const SWAN_MISTAKES: &[KnownMistake] = &[
    KnownMistake {
        name: "swan-does-not-melt",
        description: "a swan's cell does not melt its neighbours, though it counts as water",
        variants: &[
            Rules { swan_melts_nothing: [true, true], ..CORRECT_RULES },
            // A typical program searches from one swan. When the search reaches ice, it queues that cell for the
            // next day, and assumes that the cell will have melted by then. So the ice beside the starting swan
            // still opens on time, and the mistake shows only at the other swan.
            Rules { swan_melts_nothing: [false, true], ..CORRECT_RULES },
            Rules { swan_melts_nothing: [true, false], ..CORRECT_RULES },
        ],
    },
    KnownMistake {
        name: "diagonal-moves",
        description: "diagonal moves, though only cells that share a side are neighbours",
        variants: &[
            DIAGONAL_SWIM,
            // A search that moves diagonally can reach ice that will not melt by the next day. Some programs treat
            // that ice as melted anyway. Their answers depend on which swan the search starts from.
            Rules { assumes_queued_ice_melts: true, ..DIAGONAL_SWIM },
            Rules { assumes_queued_ice_melts: true, searching_swan: 1, ..DIAGONAL_SWIM },
            Rules { melts_diagonally: true, ..DIAGONAL_SWIM },
            Rules { melts_diagonally: true, ..CORRECT_RULES },
        ],
    },
    KnownMistake {
        name: "off-by-one",
        description: "the day is off by one; if one day of melting joins the swans, the answer is 1",
        variants: &[
            Rules { printed_day: |day| day + 1, ..CORRECT_RULES },
            Rules { printed_day: |day| day - 1, ..CORRECT_RULES },
            // These two variants are right on day 0, and off by one on all later days.
            Rules { printed_day: |day| day + day.signum(), ..CORRECT_RULES },
            Rules { printed_day: |day| day - day.signum(), ..CORRECT_RULES },
        ],
    },
    KnownMistake {
        name: "melted-in-place",
        description: "ice is melted in place during the scan, so it melts more ice on the same day",
        variants: &[
            Rules { melts_in_place: Some(Scan::ForIce), ..CORRECT_RULES },
            Rules { melts_in_place: Some(Scan::ForWater), ..CORRECT_RULES },
        ],
    },
];

const WALLS_MISTAKES: &[KnownMistake] = &[
    KnownMistake {
        name: "region-counted-per-side",
        description: "a region is counted once for each side on which it touches the wall",
        variants: &[Rules { counts_region_per_side: true, ..CORRECT_RULES }],
    },
    KnownMistake {
        name: "wall-left-out",
        description: "the wall itself is left out of its count",
        variants: &[Rules { omits_the_wall: true, ..CORRECT_RULES }],
    },
    KnownMistake {
        name: "no-modulo",
        description: "no modulo; only the last digit of each count is wanted",
        variants: &[Rules { skips_the_modulo: true, ..CORRECT_RULES }],
    },
    KnownMistake {
        name: "cell-counted-twice",
        description: "a cell is marked as seen only when it leaves the queue, so it is queued and counted twice",
        variants: &[Rules { marks_late: true, ..CORRECT_RULES }],
    },
];

pub fn known_mistakes(puzzle: Puzzle) -> &'static [KnownMistake] {
    match puzzle {
        Puzzle::Swan => SWAN_MISTAKES,
        Puzzle::Walls => WALLS_MISTAKES,
    }
}
