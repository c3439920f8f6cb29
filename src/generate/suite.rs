//! The test suite of each puzzle: corner cases that real solutions get wrong, followed by larger and larger cases.
//!
//! A seed must give the same tests in every release. A test's position in its list is part of its name, and also
//! decides its random numbers. So a new test must go at the end of the list, whatever its size.

use rayon::prelude::*;

use self::Method::{Built, Literal, NoiseOfDensity, OfFamily};
use super::family::Family::{
    self, Blobs, Checker, Maze, Moat, Noise, Open, Solid, Spiral, Stripes,
};
use super::random::{Fraction, Random};
use super::stresses::stresses_of;
use super::terrain::{Flips, Slant, Terrain};
use crate::case::{Case, Puzzle, Size};

/// The number of tests at the start of a suite that are samples. The rest are secret.
const SAMPLE_COUNT: usize = 2;

/// The number of rows and of columns in the contest's largest lake.
const LAKE_SIDE: usize = 1500;
const LARGEST_LAKE: Size = (LAKE_SIDE, LAKE_SIDE);
const LAST_ROW: usize = LAKE_SIDE - 1;
const LAST_COLUMN: usize = LAKE_SIDE - 1;

/// One case of a [`suite`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteCase {
    /// The test's directory, number and purpose, such as `secret/023-spiral`.
    pub name: String,
    /// The case itself.
    pub case: Case<'static>,
    /// A phrase that says what makes a large case hard. It is `None` for a case of up to 2,500 cells.
    pub stresses: Option<&'static str>,
}

/// How a test's case is made.
enum Method {
    /// The case has these rows, which are separated by spaces.
    Literal(&'static str),
    /// The case is a random one of this size and *family*, which is a kind of pattern such as a maze.
    OfFamily(Family, Size),
    /// The case is random noise, in which `thousandths` of every 1,000 cells are ice or walls.
    NoiseOfDensity { thousandths: u32, size: Size },
    /// The case is built by this function.
    Built(fn() -> Case<'static>),
}

const SWAN_TESTS: &[(&str, Method)] = &[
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
    ("noise", OfFamily(Noise, (8, 9))),
    ("checker", OfFamily(Checker, (9, 12))),
    ("solid", OfFamily(Solid, (15, 16))),
    ("maze", OfFamily(Maze, (17, 21))),
    ("spiral", OfFamily(Spiral, (23, 23))),
    ("moat", OfFamily(Moat, (31, 33))),
    ("blobs", OfFamily(Blobs, (40, 48))),
    ("longest-row", OfFamily(Solid, (1, 1500))),
    ("longest-column", NoiseOfDensity { thousandths: 990, size: (1500, 1) }),
    ("stripes", OfFamily(Stripes, (100, 120))),
    ("scattered-pools", NoiseOfDensity { thousandths: 995, size: (300, 300) }),
    ("thaw-past-a-byte", OfFamily(Solid, (400, 380))),
    ("large-open-water", OfFamily(Open, (1500, 1500))),
    ("large-noise", NoiseOfDensity { thousandths: 450, size: (1500, 1500) }),
    ("large-scattered-pools", NoiseOfDensity { thousandths: 999, size: (1500, 1500) }),
    ("large-blobs", OfFamily(Blobs, (1500, 1500))),
    ("large-checker", OfFamily(Checker, (1500, 1500))),
    ("large-maze", OfFamily(Maze, (1500, 1500))),
    ("longest-corridor", OfFamily(Spiral, (1500, 1500))),
    ("large-route-turns-back", Built(horseshoe)),
    ("large-moat", OfFamily(Moat, (1500, 1500))),
    ("longest-thaw", Built(solid_ice_between_corners)),
    ("longest-shore", Built(combs)),
    ("other-corner-to-corner", Literal("XL LX")),
    ("water-round-the-ice", Literal(".L .X .L")),
];

const WALLS_TESTS: &[(&str, Method)] = &[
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
    ("noise", OfFamily(Noise, (8, 9))),
    ("checker", OfFamily(Checker, (9, 12))),
    ("maze", OfFamily(Maze, (17, 21))),
    ("spiral", OfFamily(Spiral, (23, 23))),
    ("stripes", OfFamily(Stripes, (31, 33))),
    ("blobs", OfFamily(Blobs, (40, 48))),
    ("longest-row", NoiseOfDensity { thousandths: 100, size: (1, 1000) }),
    ("longest-column", NoiseOfDensity { thousandths: 100, size: (1000, 1) }),
    ("tangled-regions", NoiseOfDensity { thousandths: 410, size: (100, 120) }),
    ("region-past-two-bytes", NoiseOfDensity { thousandths: 50, size: (300, 300) }),
    ("large-only-walls", OfFamily(Solid, (1000, 1000))),
    ("large-no-walls", OfFamily(Open, (1000, 1000))),
    ("largest-region", Built(single_wall)),
    ("most-regions", OfFamily(Checker, (1000, 1000))),
    ("large-small-regions", NoiseOfDensity { thousandths: 700, size: (1000, 1000) }),
    ("large-tangled-regions", NoiseOfDensity { thousandths: 410, size: (1000, 1000) }),
    ("large-blobs", OfFamily(Blobs, (1000, 1000))),
    ("large-maze", OfFamily(Maze, (1000, 1000))),
    ("large-spiral", OfFamily(Spiral, (1000, 1000))),
    ("longest-corridor", Built(diagonal_corridor)),
];

/// Generates a test suite for a judge, from the smallest corner cases to the contest's largest grids.
///
/// The work is done on the current rayon pool. The seed changes only the random tests. Later releases may add
/// tests at the end, but do not change the existing ones.
///
/// ```
/// let suite = icebreak::suite(icebreak::Puzzle::Swan, 1);
/// assert_eq!(suite[2].name, "secret/003-side-by-side");
/// assert_eq!(suite[2].case.row(0), b"LL");
/// ```
pub fn suite(puzzle: Puzzle, seed: u64) -> Vec<SuiteCase> {
    let tests = match puzzle {
        Puzzle::Swan => SWAN_TESTS,
        Puzzle::Walls => WALLS_TESTS,
    };
    let make_test = |index: usize| {
        let (name, method) = &tests[index];
        // A `Recipe`, which generates ordinary random cases, passes `Random::new` the indices from 0 upwards. The
        // suite counts down from the largest index, so that it gets different cases from the same seed.
        let mut random = Random::new(seed, u64::MAX - index as u64);
        let directory = if index < SAMPLE_COUNT { "sample" } else { "secret" };
        SuiteCase {
            name: format!("{directory}/{:03}-{name}", index + 1),
            case: method.make_case(puzzle, &mut random),
            stresses: stresses_of(puzzle, name),
        }
    };
    (0..tests.len()).into_par_iter().map(make_test).collect()
}

impl Method {
    fn make_case(&self, puzzle: Puzzle, random: &mut Random) -> Case<'static> {
        match *self {
            Literal(rows) => {
                let columns = rows.find(' ').unwrap_or(rows.len());
                Case::from_cells(puzzle, columns, rows.replace(' ', "").into())
            }
            OfFamily(family, size) => family.generate(puzzle, size, None, random),
            NoiseOfDensity { thousandths, size } => {
                let density = Fraction::from_thousandths(thousandths);
                Noise.generate(puzzle, size, Some(density), random)
            }
            Built(build) => build(),
        }
    }
}

/// A lake whose swans face each other across thick ice. To meet, they swim away from each other, down the
/// sides of the lake, and through thinner ice at the bottom.
///
/// ```text
///   ...LXXXXXXL...
///   .XXXXXXXXXXXX.
///   ......XX......
/// ```
fn horseshoe() -> Case<'static> {
    const CHANNEL_WIDTH: usize = 10;
    // The top and bottom channels reach this far from each side of the lake.
    const TOP_LENGTH: usize = 500;
    const BOTTOM_LENGTH: usize = 700;
    let is_water = |row: usize, column: usize| {
        let from_side = column.min(LAST_COLUMN - column);
        let is_in_side_channel = from_side < CHANNEL_WIDTH;
        let is_in_top_channel = row < CHANNEL_WIDTH && from_side < TOP_LENGTH;
        let is_in_bottom_channel = row >= LAKE_SIDE - CHANNEL_WIDTH && from_side < BOTTOM_LENGTH;
        is_in_side_channel || is_in_top_channel || is_in_bottom_channel
    };
    let terrain = Terrain::from_fn(LARGEST_LAKE, |row, column| !is_water(row, column));
    terrain.into_lake([(0, TOP_LENGTH - 1), (0, LAKE_SIDE - TOP_LENGTH)], Flips::NONE)
}

/// A lake in which each swan is in a comb of narrow channels. A million ice cells touch the upper comb, and half a
/// million touch the lower one. The ice between the combs is thinnest at the point that each swan reaches last.
fn combs() -> Case<'static> {
    const UPPER_COMB_ROWS: usize = 1000;
    const LOWER_COMB_START: usize = 1010;
    let rows_of_thinnest_ice = 1003..1007;
    let is_water = |row: usize, column: usize| match row {
        0..UPPER_COMB_ROWS => is_in_comb(row, column, UPPER_COMB_ROWS),
        // Between the combs, a short channel runs from each of them along the last column, up to the thinnest ice.
        UPPER_COMB_ROWS..LOWER_COMB_START => {
            column == LAST_COLUMN && !rows_of_thinnest_ice.contains(&row)
        }
        _ => is_in_comb(LAST_ROW - row, column, LAKE_SIDE - LOWER_COMB_START),
    };
    let terrain = Terrain::from_fn(LARGEST_LAKE, |row, column| !is_water(row, column));
    terrain.into_lake([(0, 0), (LAST_ROW, 0)], Flips::NONE)
}

/// Whether a cell is water in a comb of `comb_rows` rows. `row` is counted from the row of the comb's swan.
///
/// Every third row is a channel, or *tooth*. Most teeth are joined to the next in the first column, but the last
/// ones are joined at the right end and at the left end in turn:
///
/// ```text
///   L . . . . .
///   . X X X X X      If all the teeth were joined like this, a depth-first search could run straight down
///   . X X X X X      the first column, and would reach the last tooth early.
///   . . . . . .
///   X X X X X .      This zigzag makes it go along each of the last teeth.
///   X X X X X .
///   . . . . . .
/// ```
fn is_in_comb(row: usize, column: usize, comb_rows: usize) -> bool {
    const WINDING_TEETH: usize = 50;
    let last_tooth = (comb_rows - 1) / 3;
    let teeth_after = last_tooth - row / 3;
    let is_joined_on_right = teeth_after <= WINDING_TEETH && teeth_after.is_multiple_of(2);
    let joining_column = if is_joined_on_right { LAST_COLUMN } else { 0 };
    row.is_multiple_of(3) || column == joining_column
}

fn solid_ice_between_corners() -> Case<'static> {
    let terrain = Terrain::from_fn(LARGEST_LAKE, |_, _| true);
    terrain.into_lake([(0, 0), (LAST_ROW, LAST_COLUMN)], Flips::NONE)
}

fn single_wall() -> Case<'static> {
    let terrain = Terrain::from_fn((1000, 1000), |row, column| (row, column) == (500, 500));
    terrain.into_walls(Flips::NONE)
}

fn diagonal_corridor() -> Case<'static> {
    let are_joined = true;
    Terrain::stripes((1000, 1000), Slant::Diagonal, are_joined).into_walls(Flips::NONE)
}
