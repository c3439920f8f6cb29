//! Compares the fast solvers with the [naive] ones, at every SIMD level that this machine supports.
//!
//! In these tests, a *blocked* cell is ice in a lake, or a wall in a grid of walls.

mod large;
pub(super) mod plain;
pub(super) mod tiled;

use std::cell::RefCell;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use self::plain::PlainRegions;
use super::*;
use crate::case::{ICE, MAX_SIDE, OPEN, SWAN, WALL, WATER};
use crate::generate::Recipe;

fn supported_levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        #[cfg(feature = "test-scalar-fallback")]
        Some(Level::fallback()),
        Some(best),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse2().map(Level::Sse2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx2().map(Level::Avx2),
    ];
    levels.into_iter().flatten().collect()
}

/// Calls `test` with a solver for each SIMD level. The solvers are reused from call to call, as in a real run, so
/// the tests also show that old data in their buffers does no harm.
pub(super) fn with_each_level(mut test: impl FnMut(&mut Solver)) {
    thread_local! {
        static SOLVERS: RefCell<Vec<Solver>> =
            RefCell::new(supported_levels().into_iter().map(Solver::new).collect());
    }
    SOLVERS.with_borrow_mut(|solvers| {
        for solver in solvers {
            test(solver);
        }
    });
}

/// Asserts that `case` gets the `expected` answer at every SIMD level.
pub(super) fn assert_answer(case: &Case, expected: &str) {
    with_each_level(|solver| {
        let answers = solver.solve(std::slice::from_ref(case));
        assert_eq!(answers[0].to_string(), expected, "{:?} on\n{case}", solver.level);
    });
}

fn assert_agrees_with_naive(case: &Case) {
    assert_answer(case, &naive::answer(case));
}

/// The blocked cells of a case, from which a case of either puzzle can be built.
#[derive(Debug)]
struct Pattern {
    columns: usize,
    /// One entry for each cell, in reading order.
    is_blocked: Vec<bool>,
}

impl Pattern {
    fn all_blocked(rows: usize, columns: usize) -> Self {
        Self { columns, is_blocked: vec![true; rows * columns] }
    }

    /// Builds a lake with swans in the two cells that have these indices.
    fn to_lake(&self, swans: [usize; 2]) -> Case<'static> {
        let mut cells = self.to_bytes(WATER, ICE);
        for index in swans {
            cells[index] = SWAN;
        }
        Case::from_cells(Puzzle::Swan, self.columns, cells)
    }

    fn to_walls(&self) -> Case<'static> {
        Case::from_cells(Puzzle::Walls, self.columns, self.to_bytes(OPEN, WALL))
    }

    fn to_bytes(&self, passable: u8, blocked: u8) -> Vec<u8> {
        self.is_blocked
            .iter()
            .map(|&is_blocked| if is_blocked { blocked } else { passable })
            .collect()
    }
}

/// Returns every pattern of every size that has up to 12 cells.
fn small_patterns() -> Vec<Pattern> {
    let mut patterns = Vec::new();
    for area in 1..=12 {
        for columns in (1..=area).filter(|columns| area % columns == 0) {
            for blocked_bits in 0..1 << area {
                let is_blocked = (0..area).map(|index| (blocked_bits >> index) & 1 == 1).collect();
                patterns.push(Pattern { columns, is_blocked });
            }
        }
    }
    patterns
}

#[test]
fn every_grid_of_up_to_12_cells() {
    for pattern in small_patterns() {
        assert_agrees_with_naive(&pattern.to_walls());
    }
}

#[test]
fn every_lake_of_up_to_12_cells() {
    for pattern in small_patterns() {
        let area = pattern.is_blocked.len();
        let water: Vec<usize> = (0..area).filter(|&index| !pattern.is_blocked[index]).collect();
        for (index, &first_swan) in water.iter().enumerate() {
            for &second_swan in &water[..index] {
                assert_agrees_with_naive(&pattern.to_lake([first_swan, second_swan]));
            }
        }
    }
}

/// Generates random patterns. Each pattern uses one of the `densities` as the probability that a cell is blocked.
/// The lengths of the sides are at or next to the sizes of tiles and vectors.
fn random_pattern(densities: &'static [f64]) -> impl Strategy<Value = Pattern> {
    let side = || select(&[1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129][..]);
    (side(), side(), select(densities)).prop_flat_map(|(rows, columns, density)| {
        let cells = prop::collection::vec(prop::bool::weighted(density), rows * columns);
        cells.prop_map(move |is_blocked| Pattern { columns, is_blocked })
    })
}

fn random_lake() -> impl Strategy<Value = Case<'static>> {
    let pattern = random_pattern(&[0.0, 0.3, 0.42, 0.6, 0.9, 0.99, 0.999, 1.0])
        .prop_filter("two swans", |pattern| pattern.is_blocked.len() > 1);
    (pattern, any::<[Index; 2]>()).prop_map(|(pattern, [first_choice, second_choice])| {
        let area = pattern.is_blocked.len();
        let first_swan = first_choice.index(area);
        // This offset is between 1 and `area - 1`, so the swans are in different cells.
        let offset = 1 + second_choice.index(area - 1);
        let second_swan = (first_swan + offset) % area;
        pattern.to_lake([first_swan, second_swan])
    })
}

fn random_grid() -> impl Strategy<Value = Case<'static>> {
    random_pattern(&[0.0, 0.01, 0.4, 0.45, 0.5, 0.8, 1.0]).prop_map(|pattern| pattern.to_walls())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(300)
    })]

    #[test]
    fn random_lakes(case in random_lake()) {
        assert_agrees_with_naive(&case);
    }

    #[test]
    fn random_grids(case in random_grid()) {
        assert_agrees_with_naive(&case);
    }

    /// Checks that water has day 0, and that ice melts one day after its earliest neighbour. The distances to the
    /// nearest water are the only numbers that satisfy both rules.
    #[test]
    fn melt_days_are_distances_to_water(case in random_lake()) {
        let days = melt_days(&case).unwrap();
        for (row, column) in naive::cells(&case) {
            let neighbours = case.neighbours((row, column));
            let earliest = neighbours.map(|(row, column)| days.row(row)[column]).min().unwrap();
            let expected = if case.row(row)[column] == ICE { earliest + 1 } else { 0 };
            assert_eq!(days.row(row)[column], expected);
        }
    }

    #[test]
    fn regions_match_a_plain_flood_fill(case in random_grid()) {
        let expected = PlainRegions::of(&case);
        with_each_level(|solver| {
            let regions = solver.with_bits(&case, walls::regions);
            assert_eq!(solver.with_bits(&case, walls::region_count), expected.sizes.len());
            assert_eq!(regions.sizes(), expected.sizes);
            for (row, column) in naive::cells(&case) {
                assert_eq!(regions.label(row, column), expected.labels[row][column]);
            }
        });
    }
}

/// These sizes lie on a boundary: the solver for small cases needs a wider lane for 33 columns than for 32, and
/// leaves a 33×33 grid of walls to the tile solver. The cases come from the generator, because its patterns
/// include those with the most regions and the longest corridors.
#[test]
fn generated_cases_with_sides_of_about_32() {
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let recipe = Recipe::new(puzzle, 1).with_sizes(30..=33, 30..=33).unwrap();
        for index in 0..300 {
            assert_agrees_with_naive(&recipe.case(index));
        }
    }
}

#[test]
fn the_longest_row_and_column() {
    let swans = [0, MAX_SIDE - 1];
    for (rows, columns) in [(MAX_SIDE, 1), (1, MAX_SIDE)] {
        // Taking squares modulo a prime gives stretches of blocked and passable cells with uneven lengths.
        let is_blocked = (0..MAX_SIDE).map(|index| index * index % 701 != 1).collect();
        assert_agrees_with_naive(&Pattern { columns, is_blocked }.to_lake(swans));

        let is_blocked = (0..MAX_SIDE).map(|index| index * index % 37 < 4).collect();
        assert_agrees_with_naive(&Pattern { columns, is_blocked }.to_walls());

        // The 16,382 cells of ice between the swans melt from both ends, which takes half as many days.
        assert_answer(&Pattern::all_blocked(rows, columns).to_lake(swans), "8191\n");
    }
}

/// Writes `case` as text with each kind of line end, and asserts that each text gets the naive solver's answer.
fn assert_agrees_with_every_line_end(case: &Case) {
    let expected = naive::answer(case);
    for line_end in ["\n", "\r\n", "\r\r\n"] {
        let text = case.to_string().replace('\n', line_end);
        let parsed = crate::parse(text.as_bytes()).next().unwrap().unwrap();
        assert_answer(&parsed, &expected);
    }
}

/// This covers the solver for a single row or column, and the transposing of thin cases. Both depend on the length
/// of the line ends.
#[test]
fn thin_cases_with_every_line_end() {
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        for side in 1..=9 {
            let case_count = if side == 1 { 300 } else { 20 };
            for (rows, columns) in [(side..=side, 2..=140), (2..=140, side..=side)] {
                let recipe = Recipe::new(puzzle, side as u64).with_sizes(rows, columns).unwrap();
                for index in 0..case_count {
                    assert_agrees_with_every_line_end(&recipe.case(index));
                }
            }
        }
    }
}

/// The solver for a single row reads it in words of this many cells.
const WORD_CELLS: usize = 64;

/// The next two tests start a stretch of cells at every offset in a word, and give it every length up to just over
/// two words.
const MAX_STRETCH_START: usize = WORD_CELLS + 2;
const MAX_STRETCH_LEN: usize = 2 * WORD_CELLS + 4;

/// A row of this length has room for a swan or for walls after any of those stretches.
const ROW_LEN: usize = MAX_STRETCH_START + MAX_STRETCH_LEN + 2;

#[test]
fn one_stretch_of_ice_in_a_row() {
    for start in 1..=MAX_STRETCH_START {
        for len in 0..=MAX_STRETCH_LEN {
            let is_ice = |_, column| (start..start + len).contains(&column);
            let lake = Case::lake(1, ROW_LEN, [(0, 0), (0, ROW_LEN - 1)], is_ice).unwrap();
            assert_eq!(solve(&lake), Answer::Day(len.div_ceil(2) as u32), "{lake}");
        }
    }
}

/// The stretch is followed by the end of the row, by one wall, or by many walls.
#[test]
fn one_stretch_of_open_cells_in_a_row() {
    for start in 0..=MAX_STRETCH_START {
        for len in 0..=MAX_STRETCH_LEN {
            let end = start + len;
            for columns in [end.max(1), end + 1, ROW_LEN] {
                let is_wall = |_, column| !(start..end).contains(&column);
                let grid = Case::walls(1, columns, is_wall).unwrap();
                assert_eq!(solve(&grid).to_string(), naive::answer(&grid), "{grid}");
            }
        }
    }
}

#[test]
fn lakes_that_take_over_255_days() {
    for (rows, columns) in [(3, 600), (700, 9), (270, 270)] {
        let north_west_and_south_east = [0, rows * columns - 1];
        let north_east_and_south_west = [columns - 1, (rows - 1) * columns];
        for swans in [north_west_and_south_east, north_east_and_south_west] {
            let lake = Pattern::all_blocked(rows, columns).to_lake(swans);
            assert!(matches!(solve(&lake), Answer::Day(256..)));
            assert_agrees_with_naive(&lake);
        }
    }
}

/// The generator makes corridors, checkerboards and smooth shores, which exercise code that random cells seldom
/// reach.
#[test]
fn generated_cases_of_every_family() {
    for (puzzle, max_side) in [(Puzzle::Swan, 200), (Puzzle::Walls, 70)] {
        let recipe = Recipe::new(puzzle, 1).with_sizes(1..=max_side, 1..=max_side).unwrap();
        for index in 0..250 {
            assert_agrees_with_naive(&recipe.case(index));
        }
    }
}
