//! Tests the solver for small cases, which solves one case in each lane of a vector.
//!
//! Its answers are compared with those of the naive solvers, at every SIMD level. In a real run, each case has an
//! *allowance* of work, and is *handed over* to another solver if it needs more. These tests remove that limit, so
//! that the lanes do all the work. [`hand_over`] tests the limit itself.

mod hand_over;

use std::ops::RangeInclusive;

use super::LaneResult;
use super::allowance::steps_allowed;
use crate::case::{Case, Puzzle, Shape, Size};
use crate::generate::Recipe;
use crate::solve::naive;
use crate::solve::solver::Solver;
use crate::solve::tests::with_each_level;

const PUZZLES: [Puzzle; 2] = [Puzzle::Swan, Puzzle::Walls];

/// What the lanes did with a list of cases.
struct LaneCounts {
    /// The work that the lanes did, in steps, as an allowance is measured.
    steps: u64,
    /// The number of cases that the lanes left to other solvers.
    unsolved: usize,
}

/// Solves `cases` with the given `allowance`, and asserts that the answers are the `expected` ones. There must be
/// few enough cases for the solver to pass them to the lanes in one call.
fn solve_and_check(
    solver: &mut Solver,
    allowance: fn(Shape) -> u32,
    cases: &[Case],
    expected: &[String],
) -> LaneCounts {
    let steps_before = solver.lanes.allowances.steps_taken;
    solver.lanes.steps_allowed = allowance;
    let answers = solver.solve(cases);
    solver.lanes.steps_allowed = steps_allowed;

    let results = &solver.lanes.results;
    assert_eq!(answers.len(), cases.len());
    assert_eq!(results.len(), cases.len());
    for ((case, answer), expected) in cases.iter().zip(answers).zip(expected) {
        assert_eq!(&answer.to_string(), expected, "{:?} on\n{case}", solver.level);
    }
    LaneCounts {
        steps: solver.lanes.allowances.steps_taken - steps_before,
        unsolved: results.iter().filter(|result| matches!(result, LaneResult::Unsolved)).count(),
    }
}

/// An allowance that no case in these tests can use up.
fn no_limit(_: Shape) -> u32 {
    1 << 24
}

fn naive_answers(cases: &[Case]) -> Vec<String> {
    cases.iter().map(naive::answer).collect()
}

/// Asserts that the lanes solve all the `cases` correctly, and leave none to another solver.
fn assert_lanes_solve(cases: &[Case]) {
    let expected = naive_answers(cases);
    with_each_level(|solver| {
        assert_eq!(solve_and_check(solver, no_limit, cases, &expected).unsolved, 0);
    });
}

/// Generates `count` cases with sizes in the given ranges, from all of the generator's families of patterns.
fn random_cases(
    puzzle: Puzzle,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    count: u64,
) -> Vec<Case<'static>> {
    let seed = (rows.end() << 16 | columns.end()) as u64;
    let recipe = Recipe::new(puzzle, seed).with_sizes(rows, columns).unwrap();
    (0..count).map(|index| recipe.case(index)).collect()
}

/// Returns every grid of walls and every lake of this size.
fn all_cases_of_size((rows, columns): Size) -> Vec<Case<'static>> {
    let mut cases = Vec::new();
    for blocked_bits in 0..1 << (rows * columns) {
        let is_blocked = |row, column| (blocked_bits >> (row * columns + column)) & 1 == 1;
        cases.push(Case::walls(rows, columns, is_blocked).unwrap());
        let cells = (0..rows * columns).map(|index| (index / columns, index % columns));
        let water: Vec<_> = cells.filter(|&(row, column)| !is_blocked(row, column)).collect();
        for (index, &first_swan) in water.iter().enumerate() {
            for &second_swan in &water[..index] {
                cases.push(
                    Case::lake(rows, columns, [first_swan, second_swan], is_blocked).unwrap(),
                );
            }
        }
    }
    cases
}

#[test]
fn every_case_of_up_to_10_cells_with_at_least_two_rows_and_columns() {
    for rows in 2..=5 {
        for columns in 2..=10 / rows {
            // `solve_and_check` needs few enough cases for one call to the lanes.
            for cases in all_cases_of_size((rows, columns)).chunks(2048) {
                assert_lanes_solve(cases);
            }
        }
    }
}

/// A lane is 8, 16, 32 or 64 bits wide.
#[test]
fn widths_at_and_next_to_each_lane_width() {
    for puzzle in PUZZLES {
        for columns in [2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64] {
            assert_lanes_solve(&random_cases(puzzle, 2..=20, columns..=columns, 70));
        }
    }
}

/// Tries every number of cases from 2 to 66. A vector has at most 64 lanes.
#[test]
fn partly_filled_vectors() {
    for puzzle in PUZZLES {
        for columns in [8, 16, 32, 64] {
            let cases = random_cases(puzzle, 2..=9, columns - 3..=columns, 66);
            let expected = naive_answers(&cases);
            with_each_level(|solver| {
                for count in 2..=cases.len() {
                    let counts =
                        solve_and_check(solver, no_limit, &cases[..count], &expected[..count]);
                    assert_eq!(counts.unsolved, 0);
                }
            });
        }
    }
}

/// A case fits in a lane only if it has few enough rows. For walls, the limit is 128, 64 or 32, depending on the
/// lane's width. For lakes, the limit is at least twice as high. Several of these ranges end at such a limit.
#[test]
fn tall_cases() {
    for puzzle in PUZZLES {
        assert_lanes_solve(&random_cases(puzzle, 28..=36, 2..=9, 100));
        assert_lanes_solve(&random_cases(puzzle, 60..=64, 15..=18, 40));
        assert_lanes_solve(&random_cases(puzzle, 28..=32, 60..=64, 9));
        assert_lanes_solve(&random_cases(puzzle, 115..=128, 2..=8, 40));
    }
    assert_lanes_solve(&random_cases(Puzzle::Swan, 240..=253, 2..=8, 40));
    assert_lanes_solve(&random_cases(Puzzle::Swan, 60..=64, 60..=64, 9));
    assert_lanes_solve(&random_cases(Puzzle::Walls, 2..=16, 1..=1, 100));
}

/// The widest lane holds 64 columns. A wider lake is transposed if it has up to 8 rows, and a wider grid of walls
/// if it has up to 6.
#[test]
fn wide_cases_that_must_be_transposed_to_fit_in_a_lane() {
    for columns in [65, 127, 128, 129, 256] {
        assert_lanes_solve(&random_cases(Puzzle::Swan, 2..=8, columns..=columns, 20));
    }
    for columns in [65, 127, 128] {
        assert_lanes_solve(&random_cases(Puzzle::Walls, 2..=6, columns..=columns, 20));
    }
}

/// Returns a lake that is all ice, with the swans in opposite corners.
fn frozen_lake(rows: usize, columns: usize) -> Case<'static> {
    Case::lake(rows, columns, [(0, 0), (rows - 1, columns - 1)], |_, _| true).unwrap()
}

/// Returns a 19×19 grid of walls whose only open cells are four straight arms around the central wall. The arms
/// have `open_cells` cells in total, and each of the four has at most 9.
fn four_arms(open_cells: usize) -> Case<'static> {
    const CENTRE: usize = 9;
    // The cells are shared among the arms as evenly as possible.
    let [north, south, west, east] = [0, 1, 2, 3].map(|arm| (open_cells + arm) / 4);
    let is_wall = |row, column| {
        let is_in_horizontal_bar =
            row == CENTRE && (CENTRE - west..=CENTRE + east).contains(&column);
        let is_in_vertical_bar =
            column == CENTRE && (CENTRE - north..=CENTRE + south).contains(&row);
        // The centre is in both bars, and the other walls are in neither.
        is_in_horizontal_bar == is_in_vertical_bar
    };
    Case::walls(19, 19, is_wall).unwrap()
}

/// The narrowest lanes have only one byte to count the days, the cells of a region, or the sum for a wall.
#[test]
fn the_largest_counts_do_not_overflow() {
    // These lakes take many days. The last two take 254, and a byte can count to 255.
    let mut cases =
        vec![frozen_lake(32, 8), frozen_lake(64, 16), frozen_lake(2, 508), frozen_lake(508, 2)];
    // These grids have one large region. Its cells are added up in counters of one byte, which are reduced to
    // their last digits every 30 rows so that they cannot overflow.
    for (rows, columns) in [(29, 8), (30, 8), (31, 8), (61, 8), (128, 8), (32, 64)] {
        cases.push(Case::walls(rows, columns, |row, column| (row, column) == (1, 1)).unwrap());
    }
    // These grids give their central wall every possible sum, up to four regions of 9 cells.
    cases.extend((0..=4 * 9).map(four_arms));
    // Each case is included twice, because the lanes skip a case that has no other to share a vector with.
    let cases: Vec<Case> = cases.into_iter().flat_map(|case| vec![case; 2]).collect();
    assert_lanes_solve(&cases);
}

#[test]
fn a_lake_with_more_days_than_its_lane_can_count_is_handed_over() {
    // A lake of two columns gets a lane of 8 bits, which can count only 255 days.
    let cases = vec![frozen_lake(512, 2); 2];
    let expected = ["256\n"; 2].map(String::from);
    with_each_level(|solver| {
        assert_eq!(solve_and_check(solver, no_limit, &cases, &expected).unsolved, 2);
    });
}

/// When a row is loaded, the bits that follow it are loaded too. They must not affect the answer.
#[test]
fn text_between_and_after_the_rows_is_ignored() {
    for (puzzle, passable_cell) in [(Puzzle::Swan, b'.'), (Puzzle::Walls, b'0')] {
        let mut cases = random_cases(puzzle, 2..=40, 2..=8, 80);
        cases.extend(random_cases(puzzle, 2..=6, 9..=64, 50));
        cases.extend(random_cases(puzzle, 2..=3, 65..=120, 30));
        for (index, case) in cases.iter_mut().enumerate() {
            // The line ends have 0 to 3 bytes. The text after the last row has 0 to 79 bytes, so it can be longer
            // than any load.
            let separator = &b"\r\r\n"[..index % 4];
            let trailing_len = index % 80;
            let rows: Vec<&[u8]> = case.each_row().collect();
            let mut text = rows.join(separator);
            text.resize(text.len() + trailing_len, passable_cell);
            let shape = Shape { stride: case.columns() + separator.len(), ..case.shape };
            *case = Case::new(shape, text);
        }
        assert_lanes_solve(&cases);
    }
}

#[test]
fn answers_stay_in_order_when_puzzles_and_sizes_are_mixed() {
    let [lakes, grids] = PUZZLES.map(|puzzle| random_cases(puzzle, 2..=24, 2..=40, 150));
    let mut cases = Vec::new();
    for (lake, grid) in lakes.into_iter().zip(grids) {
        cases.push(lake);
        cases.push(grid);
    }
    // Add three cases that do not fit in a lane: one at the start, one in the middle and one at the end.
    let end_after_two_insertions = cases.len() + 2;
    for (index, puzzle) in
        [(0, Puzzle::Walls), (100, Puzzle::Swan), (end_after_two_insertions, Puzzle::Walls)]
    {
        let too_large = random_cases(puzzle, 9..=9, 70..=70, 1).remove(0);
        cases.insert(index, too_large);
    }
    let expected = naive_answers(&cases);
    with_each_level(|solver| {
        assert_eq!(solve_and_check(solver, no_limit, &cases, &expected).unsolved, 3);
    });
}
