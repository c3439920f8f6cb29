//! A test set for a judge: the corner cases that real solutions get wrong, and then ever larger ones.
//!
//! A seed stands for these cases, so the lists can grow only at their ends.

use rayon::prelude::*;

use self::Plan::{Built, Dense, Drawn, Grown};
use super::Family::{self, Blobs, Checker, Maze, Moat, Noise, Open, Solid, Spiral, Stripes};
use super::random::{Random, Share};
use super::stresses;
use super::terrain::{Slant, Terrain};
use crate::case::{Case, Puzzle};

/// The first so many are the samples.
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

enum Plan {
    /// Its rows, with spaces between them.
    Drawn(&'static str),
    Grown(Family, usize, usize),
    /// Noise with so many blocked cells in a thousand.
    Dense(u32, usize, usize),
    Built(fn() -> Case<'static>),
}

const AS_IT_IS: [bool; 2] = [false; 2];

const SWAN_TESTS: &[(&str, Plan)] = &[
    ("small-lake", Drawn("LXXXX XXXXX XX..L")),
    ("two-pools", Drawn("..XXXXXXX. .LXXXXXXXX XXXXX.XXXX XXXXXXXXL.")),
    ("side-by-side", Drawn("LL")),
    ("one-above-the-other", Drawn("L L")),
    ("water-between", Drawn("L.L")),
    ("gap-of-one", Drawn(".LX.L")),
    ("even-gap", Drawn("L.XX.L")),
    ("odd-gap", Drawn("L.XXX.L")),
    ("gap-in-a-column", Drawn("L . X X X X . L")),
    ("only-a-swan-melts", Drawn("LXX.L")),
    ("only-swans-melt", Drawn("LXXXL")),
    ("corner-to-corner", Drawn("LX XL")),
    ("diagonal-channel", Drawn("L.X XX. X.L")),
    ("rows-do-not-wrap", Drawn("XXX.L L.XXX")),
    ("walled-in", Drawn("....... .XXXXX. .XXXXX. .XXLXX. .XXXXX. .XXXXX. ......L")),
    ("pool-on-the-way", Drawn("L.XXXX.XXXX.L")),
    ("pools-beside-the-way", Drawn("L.XXXXXXXXX.L XXXXXXXXXXXXX XXX.XXXXX.XXX XXXXXX.XXXXXX")),
    (
        "route-turns-back",
        Drawn("....LXXXXXXXL.... .XXXXXXXXXXXXXXX. .XXXXXXXXXXXXXXX. .......XX........"),
    ),
    ("noise", Grown(Noise, 8, 9)),
    ("checker", Grown(Checker, 9, 12)),
    ("solid", Grown(Solid, 15, 16)),
    ("maze", Grown(Maze, 17, 21)),
    ("spiral", Grown(Spiral, 23, 23)),
    ("moat", Grown(Moat, 31, 33)),
    ("blobs", Grown(Blobs, 40, 48)),
    ("longest-row", Grown(Solid, 1, 1500)),
    ("longest-column", Dense(990, 1500, 1)),
    ("stripes", Grown(Stripes, 100, 120)),
    ("scattered-pools", Dense(995, 300, 300)),
    ("thaw-past-a-byte", Grown(Solid, 400, 380)),
    ("large-open-water", Grown(Open, 1500, 1500)),
    ("large-noise", Dense(450, 1500, 1500)),
    ("large-scattered-pools", Dense(999, 1500, 1500)),
    ("large-blobs", Grown(Blobs, 1500, 1500)),
    ("large-checker", Grown(Checker, 1500, 1500)),
    ("large-maze", Grown(Maze, 1500, 1500)),
    ("longest-corridor", Grown(Spiral, 1500, 1500)),
    ("large-route-turns-back", Built(horseshoe)),
    ("large-moat", Grown(Moat, 1500, 1500)),
    (
        "longest-thaw",
        Built(|| {
            Terrain::from_fn((1500, 1500), |_, _| true)
                .into_case(Some([(0, 0), (1499, 1499)]), AS_IT_IS)
        }),
    ),
    ("longest-shore", Built(combs)),
];

const WALLS_TESTS: &[(&str, Plan)] = &[
    ("small-grid", Drawn("0010 0111")),
    ("four-regions", Drawn("001000 001000 110111 001010")),
    ("one-wall", Drawn("1")),
    ("one-open-cell", Drawn("0")),
    ("wall-at-the-end", Drawn("01")),
    ("wall-in-a-row", Drawn("010")),
    ("wall-in-a-column", Drawn("0 1 0 0")),
    ("only-walls", Drawn("111 111")),
    ("no-walls", Drawn("000 000")),
    ("region-on-two-sides", Drawn("00 01")),
    ("region-on-three-sides", Drawn("000 010")),
    ("region-on-four-sides", Drawn("000 010 000")),
    ("region-on-opposite-sides", Drawn("000 010 010")),
    ("corners-do-not-join", Drawn("011 101 110")),
    ("rows-do-not-wrap", Drawn("110 011")),
    ("equal-regions", Drawn("11011 11011 00100 11011 11011")),
    ("sum-of-nine", Drawn("000010000")),
    ("sum-of-ten", Drawn("0000100000")),
    ("sum-of-eleven", Drawn("00000000001")),
    ("region-of-twenty", Drawn("000001 000001 000001 000001")),
    ("noise", Grown(Noise, 8, 9)),
    ("checker", Grown(Checker, 9, 12)),
    ("maze", Grown(Maze, 17, 21)),
    ("spiral", Grown(Spiral, 23, 23)),
    ("stripes", Grown(Stripes, 31, 33)),
    ("blobs", Grown(Blobs, 40, 48)),
    ("longest-row", Dense(100, 1, 1000)),
    ("longest-column", Dense(100, 1000, 1)),
    ("tangled-regions", Dense(410, 100, 120)),
    ("region-past-two-bytes", Dense(50, 300, 300)),
    ("large-only-walls", Grown(Solid, 1000, 1000)),
    ("large-no-walls", Grown(Open, 1000, 1000)),
    (
        "largest-region",
        Built(|| {
            Terrain::from_fn((1000, 1000), |row, column| (row, column) == (500, 500))
                .into_case(None, AS_IT_IS)
        }),
    ),
    ("most-regions", Grown(Checker, 1000, 1000)),
    ("large-small-regions", Dense(700, 1000, 1000)),
    ("large-tangled-regions", Dense(410, 1000, 1000)),
    ("large-blobs", Grown(Blobs, 1000, 1000)),
    ("large-maze", Grown(Maze, 1000, 1000)),
    ("large-spiral", Grown(Spiral, 1000, 1000)),
    (
        "longest-corridor",
        Built(|| Terrain::stripes((1000, 1000), Slant::Diagonal, true).into_case(None, AS_IT_IS)),
    ),
];

/// The swans face each other across thick ice. The way is back, down, and over a thinner dam.
fn horseshoe() -> Case<'static> {
    let is_water = |row: usize, column: usize| {
        let from_side = column.min(1499 - column);
        from_side < 10 || (row < 10 && from_side < 500) || (row >= 1490 && from_side < 700)
    };
    Terrain::from_fn((1500, 1500), |row, column| !is_water(row, column))
        .into_case(Some([(0, 499), (0, 1000)]), AS_IT_IS)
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
        .into_case(Some([(0, 0), (1499, 0)]), AS_IT_IS)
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
        // Counted down from the top, so that a recipe with the same seed makes other cases.
        let random = &mut Random::new(seed, u64::MAX - nth as u64);
        let case = match *plan {
            Drawn(rows) => Case::from_cells(
                puzzle,
                rows.find(' ').unwrap_or(rows.len()),
                rows.replace(' ', "").into(),
            ),
            Grown(family, rows, columns) => family.draw(puzzle, (rows, columns), None, random),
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
