//! Tests that generated cases are valid, have the promised properties, and never change for a given seed.

use std::collections::{HashSet, VecDeque};

use super::*;
use crate::case::{Cell, ICE, WALL};
use crate::{Answer, parse, regions, solve};

const PUZZLES: [Puzzle; 2] = [Puzzle::Swan, Puzzle::Walls];

fn recipe(
    puzzle: Puzzle,
    family: Option<Family>,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
) -> Recipe {
    Recipe { puzzle, family, rows, columns, density: None, seed: 1 }
}

fn first_cases(recipe: &Recipe, count: u64) -> impl Iterator<Item = Case<'static>> {
    (0..count).map(|index| recipe.case(index))
}

/// Asserts that parsing the text of `case` gives that case, and nothing else.
fn assert_valid(case: &Case) {
    let text = case.to_string();
    let parsed: Vec<_> = parse(text.as_bytes()).map(|case| case.unwrap().to_string()).collect();
    assert_eq!(parsed, [text]);
}

/// Hashes the concatenated `texts` with FNV-1a. Unlike the standard library's hasher, FNV-1a never changes.
fn stable_hash(texts: impl IntoIterator<Item = String>) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for byte in texts.into_iter().flat_map(String::into_bytes) {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}

#[test]
fn every_family_is_valid_at_every_size() {
    let sizes = [(1..=9, 1..=9), (1..=1, 1..=200), (1..=200, 1..=1), (30..=70, 30..=70)];
    for puzzle in PUZZLES {
        for &family in Family::default_mix(puzzle) {
            for (rows, columns) in &sizes {
                let recipe = recipe(puzzle, Some(family), rows.clone(), columns.clone());
                for case in first_cases(&recipe, 300) {
                    assert_eq!(case.puzzle(), puzzle);
                    assert!(rows.contains(&case.rows()));
                    assert!(columns.contains(&case.columns()));
                    assert_valid(&case);
                }
            }
        }
    }
}

#[test]
fn mazes_and_spirals_are_one_region() {
    for family in [Family::Maze, Family::Spiral] {
        let recipe = recipe(Puzzle::Walls, Some(family), 1..=20, 1..=20);
        for case in first_cases(&recipe, 500) {
            assert_eq!(regions(&case).unwrap().sizes().len(), 1, "{case}");
        }
    }
}

#[test]
fn density_is_the_fraction_of_ice_or_walls() {
    for family in [Family::Noise, Family::Blobs] {
        for (puzzle, density) in [(Puzzle::Walls, 0.0), (Puzzle::Swan, 0.3), (Puzzle::Walls, 1.0)] {
            let recipe = recipe(puzzle, Some(family), 200..=200, 200..=200);
            let case = recipe.with_density(density).unwrap().case(0);
            let blocked =
                case.each_row().flatten().filter(|&&cell| cell == ICE || cell == WALL).count();
            let actual = blocked as f64 / case.area() as f64;
            // Dividing by 15 gives a tolerance of 0.02 for the density 0.3, and none for the densities 0 and 1.
            let tolerance = density.min(1.0 - density) / 15.0;
            assert!((actual - density).abs() <= tolerance, "{family:?} at {density}: {blocked}");
        }
    }
}

#[test]
fn neighbouring_seeds_share_no_case() {
    const SEEDS: u64 = 5;
    const CASES_PER_SEED: u64 = 20;
    let mut distinct = HashSet::new();
    for seed in 0..SEEDS {
        let recipe =
            Recipe { seed, ..recipe(Puzzle::Walls, Some(Family::Noise), 12..=12, 12..=12) };
        distinct.extend(first_cases(&recipe, CASES_PER_SEED).map(|case| case.to_string()));
    }
    assert_eq!(distinct.len() as u64, SEEDS * CASES_PER_SEED);
}

/// Hashes many small cases, some large ones, and one case of each family.
fn hash_of_recipes(puzzle: Puzzle) -> u64 {
    let small = Recipe { seed: 7, ..recipe(puzzle, None, 1..=60, 1..=60) };
    let large = recipe(puzzle, None, 500..=600, 400..=400).with_density(0.37).unwrap();
    let mut cases = Vec::new();
    cases.extend(first_cases(&small, 400));
    cases.extend(first_cases(&large, 30));
    for &family in Family::default_mix(puzzle) {
        cases.push(recipe(puzzle, Some(family), 4..=24, 4..=24).case(3));
    }
    stable_hash(cases.iter().map(Case::to_string))
}

/// Hashes the file name and the case of each test.
fn hash_of_tests(tests: &[SuiteCase]) -> u64 {
    stable_hash(tests.iter().map(|test| {
        let (_directory, file_name) = test.name.split_once('/').unwrap();
        format!("{file_name}{}", test.case)
    }))
}

/// If this fails, the seeds that users have stored now give other cases. Fix the code, and never these numbers.
#[test]
fn seeds_stand_for_the_same_cases_for_ever() {
    assert_eq!(hash_of_recipes(Puzzle::Swan), 8890499553036117556);
    assert_eq!(hash_of_recipes(Puzzle::Walls), 17793312052903400492);

    // A suite may gain tests at its end, so each hash covers a fixed range of tests.
    let swan_tests = suite(Puzzle::Swan, 1);
    assert_eq!(hash_of_tests(&swan_tests[..40]), 7370456883124386435);
    assert_eq!(hash_of_tests(&swan_tests[40..43]), 16586583808998543349);
    let walls_tests = suite(Puzzle::Walls, 1);
    assert_eq!(hash_of_tests(&walls_tests[..40]), 12054428079258067401);
}

#[test]
fn a_suite_is_valid_and_distinct_and_reaches_the_limits() {
    for (puzzle, max_side, count) in [(Puzzle::Swan, 1500, 43), (Puzzle::Walls, 1000, 40)] {
        let tests = suite(puzzle, 99);
        for test in &tests {
            assert_valid(&test.case);
            let is_large = test.case.area() > 2500;
            assert_eq!(test.stresses.is_some(), is_large, "{}", test.name);
        }
        let distinct: HashSet<_> = tests.iter().map(|test| test.case.to_string()).collect();
        assert_eq!(distinct.len(), count);
        assert_eq!(tests.iter().map(|test| test.case.area()).max(), Some(max_side * max_side));
    }
    let lakes = suite(Puzzle::Swan, 99);
    let answer_to = |name| {
        let test = lakes.iter().find(|test| test.name.ends_with(name)).unwrap();
        solve(&test.case)
    };
    assert_eq!(answer_to("040-longest-thaw"), Answer::Day(1499));
    assert_eq!(answer_to("038-large-route-turns-back"), Answer::Day(50));
    assert_eq!(answer_to("042-other-corner-to-corner"), Answer::Day(1));
    assert_eq!(answer_to("043-water-round-the-ice"), Answer::Day(0));
    assert_eq!(answer_to("018-route-turns-back"), Answer::Day(1));
}

#[derive(Clone, Copy)]
enum Search {
    BreadthFirst,
    DepthFirst,
}

/// Returns the ice cells that touch the water around `swan`, in the order in which a search finds them.
fn shore(lake: &Case, swan: Cell, search: Search) -> Vec<Cell> {
    let mut shore = Vec::new();
    let mut water = VecDeque::from([swan]);
    let mut is_seen = vec![false; lake.area()];
    loop {
        let next = match search {
            Search::BreadthFirst => water.pop_front(),
            Search::DepthFirst => water.pop_back(),
        };
        let Some(cell) = next else { return shore };
        for (row, column) in lake.neighbours(cell) {
            let index = row * lake.columns() + column;
            if is_seen[index] {
                continue;
            }
            is_seen[index] = true;
            if lake.row(row)[column] == ICE {
                shore.push((row, column));
            } else {
                water.push_back((row, column));
            }
        }
    }
}

/// The test `longest-shore` catches a solution whose queue of ice cells is too small, and so drops the cells that
/// it finds late. For that to change the answer, a search must find the thinnest ice between the swans late.
#[test]
fn either_swan_finds_the_thinnest_ice_at_the_end_of_a_long_shore() {
    let test = suite(Puzzle::Swan, 1).swap_remove(40);
    let lake = &test.case;
    assert_eq!(test.name, "secret/041-longest-shore");
    assert_eq!(solve(lake), Answer::Day(2));
    assert_eq!(stable_hash([lake.to_string()]), 1381658687652924839);

    let [first, second] = lake.swans().unwrap();
    for (swan, thinnest_ice, shore_length) in
        [(first, (1003, 1499), 999_836), (second, (1006, 1499), 490_176)]
    {
        let position_in = |shore: &[Cell]| shore.iter().position(|&ice| ice == thinnest_ice);

        let breadth_first = shore(lake, swan, Search::BreadthFirst);
        assert_eq!(breadth_first.len(), shore_length);
        let position = position_in(&breadth_first).unwrap();
        // The thinnest ice is one of the last two cells found.
        assert!(position + 2 >= shore_length, "{position}");

        // The only way to the thinnest ice is a zigzag of 50 channels, each with about 3,000 ice cells beside it.
        // So even a depth-first search finds those cells first. `is_in_comb` in `suite.rs` has a picture.
        let depth_first = shore(lake, swan, Search::DepthFirst);
        assert!(position_in(&depth_first).unwrap() > 150_000);
    }
}
