//! Tests the limit on the work that a small case may take in a lane of a vector.
//!
//! Each case has an *allowance*, which is counted in *steps*. A case that needs more is *handed over* to a tile
//! solver, which solves one case at a time.
//!
//! The steps are spent on *sweeps*, which are passes over a case's rows. A grid of walls is also charged for
//! *rounds*, each of which floods one region and adds its size to the walls beside it.

use super::{LaneCounts, PUZZLES, naive_answers, no_limit, random_cases, solve_and_check};
use crate::case::{Case, Puzzle, Shape, Size};
use crate::solve::lanes::allowance::steps_allowed;
use crate::solve::lanes::walls::{FIXED_STEPS_PER_ROUND, STEPS_PER_ROW};
use crate::solve::solver::Solver;
use crate::solve::tests::with_each_level;

/// Solves `cases` with an allowance of `steps` for each, checks the answers, and returns how many cases were left
/// to other solvers.
fn unsolved_with_allowance(
    solver: &mut Solver,
    steps: u32,
    cases: &[Case],
    expected: &[String],
) -> usize {
    // An allowance is a function pointer, which cannot capture `steps`.
    thread_local!(static STEPS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    STEPS.set(steps);
    solve_and_check(solver, |_| STEPS.get(), cases, expected).unsolved
}

/// The test is repeated with allowances of 0, 1, 2 and so on, until the lanes solve every case. So it tries every
/// point at which a case can be handed over.
#[test]
fn answers_are_right_wherever_a_case_is_handed_over() {
    let sizes = [(3..=8, 3..=8), (9..=12, 9..=16), (5..=9, 20..=24), (3..=5, 40..=70)];
    for puzzle in PUZZLES {
        for (rows, columns) in sizes.clone() {
            let cases = random_cases(puzzle, rows, columns, 20);
            let expected = naive_answers(&cases);
            with_each_level(|solver| {
                let mut steps = 0;
                let mut unsolved = unsolved_with_allowance(solver, steps, &cases, &expected);
                assert!(unsolved > 0);
                while unsolved > 0 {
                    steps += 1;
                    // This limit only stops an endless loop.
                    assert!(steps <= 20_000);
                    unsolved = unsolved_with_allowance(solver, steps, &cases, &expected);
                }
            });
        }
    }
}

/// Returns a case that is slow in a lane. It has one long corridor, which starts in the north-west corner and
/// bends every few cells. The corridor (`.`) winds along bands of three rows, with a divider row after each band:
///
/// ```text
///   . X . . . X . .
///   . X . X . X . X
///   . . . X . . . X
///   X X X X X X . X
/// ```
fn zigzag(puzzle: Puzzle, (rows, columns): Size) -> Case<'static> {
    let last_even_column = (columns - 1) / 2 * 2;
    let is_corridor = |row: usize, column: usize| match row % 4 {
        3 => {
            // The gaps in the dividers are at the east and west ends alternately.
            let gap_column = if row % 8 == 3 { last_even_column } else { 0 };
            column == gap_column
        }
        row_in_band => {
            // Each even column is open. They are linked at the bottom and the top of the band alternately.
            let link_row = if column % 4 == 1 { 2 } else { 0 };
            column.is_multiple_of(2) || row_in_band == link_row
        }
    };
    let is_blocked = |row, column| !is_corridor(row, column);
    let case = match puzzle {
        Puzzle::Swan => Case::lake(rows, columns, [(0, 0), (rows - 2, 2)], is_blocked),
        Puzzle::Walls => Case::walls(rows, columns, is_blocked),
    };
    case.unwrap()
}

/// Calls [`solve_and_check`], and expects the answers that the cases get when each is solved alone.
fn measure(solver: &mut Solver, allowance: fn(Shape) -> u32, cases: &[Case]) -> LaneCounts {
    let expected: Vec<String> = cases.iter().map(|case| crate::solve(case).to_string()).collect();
    solve_and_check(solver, allowance, cases, &expected)
}

#[test]
fn the_number_of_steps_is_linear_in_the_number_of_cells() {
    for puzzle in PUZZLES {
        for size in [(16, 16), (32, 32), (32, 64), (64, 32), (128, 16), (128, 8)] {
            let (rows, columns) = size;
            let cases = vec![zigzag(puzzle, size); 2];

            // A case is not stopped at the exact step that uses up its allowance. A grid of walls can go over it
            // by two sweeps and one round, and a lake by one sweep.
            let two_sweeps = 2 * rows;
            let one_round = FIXED_STEPS_PER_ROUND + STEPS_PER_ROW * rows;
            let max_excess = (two_sweeps + one_round) as u64;
            let allowance = u64::from(steps_allowed(cases[0].shape));
            let max_steps = cases.len() as u64 * (allowance + max_excess);

            // Any linear bound would do here. These two numbers are merely large enough.
            let linear_bound = 300 + 3 * rows * columns;
            assert!(max_steps <= linear_bound as u64);

            with_each_level(|solver| {
                let limited = measure(solver, steps_allowed, &cases);
                assert!(limited.steps <= max_steps, "{puzzle} {size:?}");
                // The allowance matters: without it, the larger cases take more than `max_steps`.
                if columns >= 32 && rows * columns >= 2048 {
                    let unlimited = measure(solver, no_limit, &cases);
                    assert!(unlimited.steps > max_steps, "{puzzle} {size:?}");
                }
            });
        }
    }
}

#[test]
fn only_the_slow_case_is_handed_over_and_it_costs_about_one_allowance() {
    for puzzle in PUZZLES {
        let easy_case = match puzzle {
            Puzzle::Swan => Case::lake(32, 64, [(0, 0), (31, 63)], |_, _| false),
            Puzzle::Walls => Case::walls(32, 64, |row, column| (row, column) == (9, 9)),
        };
        let easy_cases = vec![easy_case.unwrap(); 16];
        let mut mixed_cases = easy_cases.clone();
        mixed_cases[0] = zigzag(puzzle, (32, 64));
        let allowance = u64::from(steps_allowed(easy_cases[0].shape));
        with_each_level(|solver| {
            let easy = measure(solver, steps_allowed, &easy_cases);
            assert_eq!(easy.unsolved, 0);
            let mixed = measure(solver, steps_allowed, &mixed_cases);
            assert_eq!(mixed.unsolved, 1);
            // The extra half of an allowance is a generous margin for the last sweeps, which can exceed the
            // allowance.
            assert!(mixed.steps <= easy.steps + allowance + allowance / 2);
        });
    }
}

#[test]
fn after_many_hand_overs_most_cases_are_not_tried() {
    const CASE_COUNT: usize = 200;
    /// This is too few steps to solve any of the cases.
    const ALLOWANCE: u32 = 200;
    for puzzle in PUZZLES {
        let cases = vec![zigzag(puzzle, (32, 64)); CASE_COUNT];
        with_each_level(|solver| {
            let counts = measure(solver, |_| ALLOWANCE, &cases);
            assert_eq!(counts.unsolved, CASE_COUNT);
            // The total work is less than the allowances of a quarter of the cases.
            assert!(counts.steps < CASE_COUNT as u64 / 4 * u64::from(ALLOWANCE));
        });
    }
}
