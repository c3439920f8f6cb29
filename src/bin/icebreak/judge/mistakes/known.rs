//! The list of the mistakes that the judge can name.

use icebreak::Puzzle;

use super::rules::{RIGHT, Rules, Sought};

pub struct Mistake {
    /// The name in JSON, which must not change.
    pub name: &'static str,
    pub description: &'static str,
    /// The ways to make the mistake that give different answers.
    pub forms: &'static [Rules],
}

const DIAGONAL_SWIM: Rules = Rules { swims_diagonally: true, ..RIGHT };

const SWAN_MISTAKES: &[Mistake] = &[
    Mistake {
        name: "swan-does-not-melt",
        description: "a swan's cell does not melt its neighbours, though it counts as water",
        forms: &[
            Rules { swan_melts_nothing: [true, true], ..RIGHT },
            // A search that assumes that its shore melts hides the mistake for its own swan.
            Rules { swan_melts_nothing: [false, true], ..RIGHT },
            Rules { swan_melts_nothing: [true, false], ..RIGHT },
        ],
    },
    Mistake {
        name: "diagonal-moves",
        description: "diagonal moves, though only cells that share a side are neighbours",
        forms: &[
            DIAGONAL_SWIM,
            Rules { assumes_shore_melts: true, ..DIAGONAL_SWIM },
            Rules { assumes_shore_melts: true, searching_swan: 1, ..DIAGONAL_SWIM },
            Rules { melts_diagonally: true, ..DIAGONAL_SWIM },
            Rules { melts_diagonally: true, ..RIGHT },
        ],
    },
    Mistake {
        name: "off-by-one",
        description: "the day is off by one; if one day of melting joins the swans, the answer is 1",
        forms: &[
            Rules { printed_day: |day| day + 1, ..RIGHT },
            Rules { printed_day: |day| day - 1, ..RIGHT },
            Rules { printed_day: |day| day + day.signum(), ..RIGHT },
            Rules { printed_day: |day| day - day.signum(), ..RIGHT },
        ],
    },
    Mistake {
        name: "melted-in-place",
        description: "ice is melted in place during the scan, so it melts more ice on the same day",
        forms: &[
            Rules { melts_in_place: Some(Sought::Ice), ..RIGHT },
            Rules { melts_in_place: Some(Sought::Water), ..RIGHT },
        ],
    },
];

const WALLS_MISTAKES: &[Mistake] = &[
    Mistake {
        name: "region-counted-per-side",
        description: "a region is counted once for each side on which it touches the wall",
        forms: &[Rules { counts_each_side: true, ..RIGHT }],
    },
    Mistake {
        name: "wall-left-out",
        description: "the wall itself is left out of its count",
        forms: &[Rules { omits_the_wall: true, ..RIGHT }],
    },
    Mistake {
        name: "no-modulo",
        description: "no modulo; only the last digit of each count is wanted",
        forms: &[Rules { skips_the_modulo: true, ..RIGHT }],
    },
    Mistake {
        name: "cell-counted-twice",
        description: "a cell is marked as seen only when it leaves the queue, so it is queued and counted twice",
        forms: &[Rules { marks_late: true, ..RIGHT }],
    },
];

pub fn known_mistakes(puzzle: Puzzle) -> &'static [Mistake] {
    match puzzle {
        Puzzle::Swan => SWAN_MISTAKES,
        Puzzle::Walls => WALLS_MISTAKES,
    }
}
