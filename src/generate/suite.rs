//! A test set for a judge: the corner cases that real solutions get wrong, and then ever larger ones.
//!
//! A seed stands for these cases, and a test's number is in its name and decides its random
//! numbers. So a new test goes at the end of its list, whatever its size.

use rayon::prelude::*;

use self::Plan::{Built, Dense, Literal, OfFamily};
use super::family::Family::{
    self, Blobs, Checker, Maze, Moat, Noise, Open, Solid, Spiral, Stripes,
};
use super::random::{Random, Share};
use super::stresses;
use super::terrain::{Slant, Terrain};
use crate::case::{Case, Puzzle};

/// The number of tests at the start of a suite that are samples. The rest are secret.
const SAMPLES: usize = 2;

/// One case of a [`suite`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteCase {
    /// Its folder, number and purpose, such as `secret/023-spiral`.
    pub name: String,
    /// The case itself.
    pub case: Case<'static>,
    /// What a large case is hard on, as a phrase. `None` for one of up to 2,500 cells.
    pub stresses: Option<&'static str>,
}

/// How a test's case is made.
enum Plan {
    /// From its rows, with spaces between them.
    Literal(&'static str),
    /// At random, from a family, rows and columns.
    OfFamily(Family, usize, usize),
    /// As noise, from the blocked cells in a thousand, rows and columns.
    Dense(u32, usize, usize),
    /// By a function.
    Built(fn() -> Case<'static>),
}

const UNFLIPPED: [bool; 2] = [false; 2];

const SWAN_TESTS: &[(&str, Plan)] = &[
    ("small-lake", Literal("LXXXX XXXXX XX..L")),
    ("two-pools", Literal("..XXXXXXX. .LXXXXXXXX XXXXX.XXXX XXXXXXXXL.")),
    ("side-by-side", Literal("LL")),
    ("one-above-the-other", Literal("L L")),
    ("water-between", Literal("L.L")),
    ("gap-of-one", Literal(".LX.L")),
    ("even-gap", Literal("L.XX.L")),
    ("odd-gap", Literal("L.XXX.L")),
    ("gap-in-a-column", Literal("L . X X X X . L")),
    ("only-a-swan-melts", Literal("LXX.L")),
    ("only-swans-melt", Literal("LXXXL")),
    ("corner-to-corner", Literal("LX XL")),
    ("diagonal-channel", Literal("L.X XX. X.L")),
    ("rows-do-not-wrap", Literal("XXX.L L.XXX")),
    ("walled-in", Literal("....... .XXXXX. .XXXXX. .XXLXX. .XXXXX. .XXXXX. ......L")),
    ("pool-on-the-way", Literal("L.XXXX.XXXX.L")),
    ("pools-beside-the-way", Literal("L.XXXXXXXXX.L XXXXXXXXXXXXX XXX.XXXXX.XXX XXXXXX.XXXXXX")),
    (
        "route-turns-back",
        Literal("....LXXXXXXXL.... .XXXXXXXXXXXXXXX. .XXXXXXXXXXXXXXX. .......XX........"),
    ),
    ("noise", OfFamily(Noise, 8, 9)),
    ("checker", OfFamily(Checker, 9, 12)),
    ("solid", OfFamily(Solid, 15, 16)),
    ("maze", OfFamily(Maze, 17, 21)),
    ("spiral", OfFamily(Spiral, 23, 23)),
    ("moat", OfFamily(Moat, 31, 33)),
    ("blobs", OfFamily(Blobs, 40, 48)),
    ("longest-row", OfFamily(Solid, 1, 1500)),
    ("longest-column", Dense(990, 1500, 1)),
    ("stripes", OfFamily(Stripes, 100, 120)),
    ("scattered-pools", Dense(995, 300, 300)),
    ("thaw-past-a-byte", OfFamily(Solid, 400, 380)),
    ("large-open-water", OfFamily(Open, 1500, 1500)),
    ("large-noise", Dense(450, 1500, 1500)),
    ("large-scattered-pools", Dense(999, 1500, 1500)),
    ("large-blobs", OfFamily(Blobs, 1500, 1500)),
    ("large-checker", OfFamily(Checker, 1500, 1500)),
    ("large-maze", OfFamily(Maze, 1500, 1500)),
    ("longest-corridor", OfFamily(Spiral, 1500, 1500)),
    ("large-route-turns-back", Built(horseshoe)),
    ("large-moat", OfFamily(Moat, 1500, 1500)),
    (
        "longest-thaw",
        Built(|| {
            Terrain::from_fn((1500, 1500), |_, _| true)
                .into_case(Some([(0, 0), (1499, 1499)]), UNFLIPPED)
        }),
    ),
    ("longest-shore", Built(combs)),
    ("other-corner-to-corner", Literal("XL LX")),
    ("water-round-the-ice", Literal(".L .X .L")),
];

const WALLS_TESTS: &[(&str, Plan)] = &[
    ("small-grid", Literal("0010 0111")),
    ("four-regions", Literal("001000 001000 110111 001010")),
    ("one-wall", Literal("1")),
    ("one-open-cell", Literal("0")),
    ("wall-at-the-end", Literal("01")),
    ("wall-in-a-row", Literal("010")),
    ("wall-in-a-column", Literal("0 1 0 0")),
    ("only-walls", Literal("111 111")),
    ("no-walls", Literal("000 000")),
    ("region-on-two-sides", Literal("00 01")),
    ("region-on-three-sides", Literal("000 010")),
    ("region-on-four-sides", Literal("000 010 000")),
    ("region-on-opposite-sides", Literal("000 010 010")),
    ("corners-do-not-join", Literal("011 101 110")),
    ("rows-do-not-wrap", Literal("110 011")),
    ("equal-regions", Literal("11011 11011 00100 11011 11011")),
    ("sum-of-nine", Literal("000010000")),
    ("sum-of-ten", Literal("0000100000")),
    ("sum-of-eleven", Literal("00000000001")),
    ("region-of-twenty", Literal("000001 000001 000001 000001")),
    ("noise", OfFamily(Noise, 8, 9)),
    ("checker", OfFamily(Checker, 9, 12)),
    ("maze", OfFamily(Maze, 17, 21)),
    ("spiral", OfFamily(Spiral, 23, 23)),
    ("stripes", OfFamily(Stripes, 31, 33)),
    ("blobs", OfFamily(Blobs, 40, 48)),
    ("longest-row", Dense(100, 1, 1000)),
    ("longest-column", Dense(100, 1000, 1)),
    ("tangled-regions", Dense(410, 100, 120)),
    ("region-past-two-bytes", Dense(50, 300, 300)),
    ("large-only-walls", OfFamily(Solid, 1000, 1000)),
    ("large-no-walls", OfFamily(Open, 1000, 1000)),
    (
        "largest-region",
        Built(|| {
            Terrain::from_fn((1000, 1000), |row, column| (row, column) == (500, 500))
                .into_case(None, UNFLIPPED)
        }),
    ),
    ("most-regions", OfFamily(Checker, 1000, 1000)),
    ("large-small-regions", Dense(700, 1000, 1000)),
    ("large-tangled-regions", Dense(410, 1000, 1000)),
    ("large-blobs", OfFamily(Blobs, 1000, 1000)),
    ("large-maze", OfFamily(Maze, 1000, 1000)),
    ("large-spiral", OfFamily(Spiral, 1000, 1000)),
    (
        "longest-corridor",
        Built(|| Terrain::stripes((1000, 1000), Slant::Diagonal, true).into_case(None, UNFLIPPED)),
    ),
];

/// The swans face each other across thick ice. The way is back, down, and over a thinner dam.
fn horseshoe() -> Case<'static> {
    let is_water = |row: usize, column: usize| {
        let from_side = column.min(1499 - column);
        from_side < 10 || (row < 10 && from_side < 500) || (row >= 1490 && from_side < 700)
    };
    Terrain::from_fn((1500, 1500), |row, column| !is_water(row, column))
        .into_case(Some([(0, 499), (0, 1000)]), UNFLIPPED)
}

/// Each swan has a comb of channels, with a shore of a million cells for the first and half that for
/// the second. The dam between them is thinnest at the point that either swan reaches last.
fn combs() -> Case<'static> {
    // A depth-first search may run down the spine first, so the last teeth are one winding channel.
    const WINDING_TEETH: usize = 50;
    let in_comb = |depth: usize, last_tooth: usize, column: usize| {
        let teeth_left = last_tooth - depth / 3;
        let turns_far_off = teeth_left <= WINDING_TEETH && teeth_left.is_multiple_of(2);
        depth.is_multiple_of(3) || column == if turns_far_off { 1499 } else { 0 }
    };
    let is_water = |row: usize, column: usize| match row {
        0..1000 => in_comb(row, 333, column),
        1000..1010 => column == 1499 && !(1003..1007).contains(&row),
        _ => in_comb(1499 - row, 163, column),
    };
    Terrain::from_fn((1500, 1500), |row, column| !is_water(row, column))
        .into_case(Some([(0, 0), (1499, 0)]), UNFLIPPED)
}

/// A test set for a judge, from the smallest corner cases to the contest's largest, made on the
/// current rayon pool. The seed changes the random ones. Later releases only add cases at the end.
///
/// ```
/// let suite = icebreak::suite(icebreak::Puzzle::Swan, 1);
/// assert_eq!(suite[2].name, "secret/003-side-by-side");
/// assert_eq!(suite[2].case.row(0), b"LL");
/// ```
pub fn suite(puzzle: Puzzle, seed: u64) -> Vec<SuiteCase> {
    let plans = if puzzle == Puzzle::Swan { SWAN_TESTS } else { WALLS_TESTS };
    let make = |(nth, (name, plan)): (usize, &(&str, Plan))| {
        // A recipe's indices count up from 0. These count down, so the two share no random numbers.
        let random = &mut Random::new(seed, u64::MAX - nth as u64);
        let case = match *plan {
            Literal(rows) => Case::from_cells(
                puzzle,
                rows.find(' ').unwrap_or(rows.len()),
                rows.replace(' ', "").into(),
            ),
            OfFamily(family, rows, columns) => family.draw(puzzle, (rows, columns), None, random),
            Dense(parts, rows, columns) => {
                Noise.draw(puzzle, (rows, columns), Some(Share::per_mille(parts)), random)
            }
            Built(build) => build(),
        };
        let folder = if nth < SAMPLES { "sample" } else { "secret" };
        let stresses = stresses::of(puzzle, name);
        SuiteCase { name: format!("{folder}/{:03}-{name}", nth + 1), case, stresses }
    };
    plans.par_iter().enumerate().map(make).collect()
}
