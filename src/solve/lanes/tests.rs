//! The lanes against the naive solvers, at every SIMD level.

use std::ops::RangeInclusive;

use super::LaneResult;
use crate::case::{Case, Puzzle, Shape};
use crate::generate::Recipe;
use crate::solve::tests::with_each_level;
use crate::solve::{Solver, naive};

const PUZZLES: [Puzzle; 2] = [Puzzle::Swan, Puzzle::Walls];

/// Returns how many of the `cases` the lanes left to the tile solvers.
fn assert_answers(solver: &mut Solver, cases: &[Case], expected: &[String]) -> usize {
    let answers = solver.solve(cases);
    assert_eq!(answers.len(), expected.len());
    for ((case, answer), expected) in cases.iter().zip(answers).zip(expected) {
        assert_eq!(&answer.to_string(), expected, "{:?} on\n{case}", solver.level);
    }
    (0..cases.len())
        .filter(|&nth| matches!(solver.lanes.outcome(nth), LaneResult::Unsolved))
        .count()
}

fn assert_lanes_agree(cases: &[Case]) {
    let expected: Vec<String> = cases.iter().map(naive::answer).collect();
    with_each_level(|solver| assert_eq!(assert_answers(solver, cases, &expected), 0));
}

/// Cases of every family.
fn drawn(
    puzzle: Puzzle,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    count: u64,
) -> Vec<Case<'static>> {
    let seed = (rows.end() << 16 | columns.end()) as u64;
    let recipe = Recipe::new(puzzle, seed).with_sizes(rows, columns).unwrap();
    (0..count).map(|index| recipe.case(index)).collect()
}

#[test]
fn every_case_of_up_to_10_cells() {
    let mut cases = Vec::new();
    for (rows, columns) in
        (1..=10).flat_map(|rows| (1..=10 / rows).map(move |columns| (rows, columns)))
    {
        for set in 0..1 << (rows * columns) {
            let is_blocked = |row, column| set >> (row * columns + column) & 1 == 1;
            cases.push(Case::walls(rows, columns, is_blocked).unwrap());
            let cells = (0..rows * columns).map(|at| (at / columns, at % columns));
            let water: Vec<_> = cells.filter(|&(row, column)| !is_blocked(row, column)).collect();
            for (nth, &first) in water.iter().enumerate() {
                for &second in &water[..nth] {
                    cases.push(Case::lake(rows, columns, [first, second], is_blocked).unwrap());
                }
            }
        }
    }
    assert_lanes_agree(&cases);
}

#[test]
fn widths_on_and_beside_those_of_the_words() {
    for puzzle in PUZZLES {
        for columns in [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64] {
            assert_lanes_agree(&drawn(puzzle, 1..=20, columns..=columns, 70));
        }
    }
}

/// From two cases to more than the widest vector has lanes for.
#[test]
fn part_filled_vectors() {
    for puzzle in PUZZLES {
        for columns in [8, 16, 32, 64] {
            let cases = drawn(puzzle, 1..=9, columns - 3..=columns, 66);
            let expected: Vec<String> = cases.iter().map(naive::answer).collect();
            with_each_level(|solver| {
                for count in 2..=cases.len() {
                    assert_eq!(assert_answers(solver, &cases[..count], &expected[..count]), 0);
                }
            });
        }
    }
}

#[test]
fn tall_cases() {
    for puzzle in PUZZLES {
        assert_lanes_agree(&drawn(puzzle, 28..=36, 1..=9, 100));
        assert_lanes_agree(&drawn(puzzle, 60..=70, 15..=18, 40));
        assert_lanes_agree(&drawn(puzzle, 60..=66, 60..=64, 9));
        assert_lanes_agree(&drawn(puzzle, 240..=253, 1..=8, 40));
    }
    assert_lanes_agree(&drawn(Puzzle::Walls, 2040..=2060, 1..=2, 4));
}

#[test]
fn cases_wider_than_a_word() {
    for columns in [65, 126, 127, 128, 190, 191, 256] {
        assert_lanes_agree(&drawn(Puzzle::Swan, 1..=8, columns..=columns, 20));
        assert_lanes_agree(&drawn(Puzzle::Walls, 1..=256 / columns, columns..=columns, 20));
    }
    assert_lanes_agree(&drawn(Puzzle::Swan, 9..=16, 65..=100, 30));
}

#[test]
fn swans_on_and_beside_the_columns_that_slabs_share() {
    let columns = [0, 62, 63, 64, 125, 126, 127, 129];
    let mut lakes = Vec::new();
    for (first, second) in columns.iter().flat_map(|&first| columns.map(|second| (first, second))) {
        for water_every in [2, 5, 41, usize::MAX] {
            let is_ice = |row, column| (3 * row + column + 1) % water_every != 0;
            lakes.push(Case::lake(4, 130, [(0, first), (3, second)], is_ice).unwrap());
        }
    }
    assert_lanes_agree(&lakes);
}

/// A lane's counters are bytes: of days, of a region's cells, and of a wall's sum.
#[test]
fn the_largest_counts() {
    let mut cases = Vec::new();
    for (rows, columns) in [(32, 8), (64, 16), (1, 600), (600, 1)] {
        cases.push(Case::lake(rows, columns, [(0, 0), (rows - 1, columns - 1)], |_, _| true));
    }
    for (rows, columns) in [(29, 8), (30, 8), (31, 8), (61, 8), (500, 8), (100, 64)] {
        cases.push(Case::walls(rows, columns, |row, column| (row, column) == (1, 1)));
    }
    // Four arms of nine cells around one wall.
    cases.push(Case::walls(19, 19, |row, column| (row == 9) == (column == 9)));
    let cases: Vec<Case> = cases.into_iter().flat_map(|case| vec![case.unwrap(); 2]).collect();
    assert_lanes_agree(&cases);
}

/// Vectors load whatever lies after a row, and none of it may count.
#[test]
fn text_between_and_after_the_rows() {
    for (puzzle, stray) in [(Puzzle::Swan, b'.'), (Puzzle::Walls, b'0')] {
        let mut cases = drawn(puzzle, 1..=40, 1..=8, 80);
        cases.extend(drawn(puzzle, 1..=6, 9..=64, 50));
        cases.extend(drawn(puzzle, 1..=2, 65..=120, 30));
        for (nth, case) in cases.iter_mut().enumerate() {
            let shape = Shape { stride: case.columns() + nth % 4, ..case.view().shape };
            let mut text = vec![stray; shape.span() + nth % 80];
            for (line, row) in text.chunks_mut(shape.stride).zip(case.each_row()) {
                line[..row.len()].copy_from_slice(row);
            }
            *case = Case::new(shape, text);
        }
        assert_lanes_agree(&cases);
    }
}

#[test]
fn answers_keep_their_order_among_puzzles_and_sizes() {
    let [lakes, grids] = PUZZLES.map(|puzzle| drawn(puzzle, 1..=24, 1..=40, 150));
    let mut cases: Vec<Case> = lakes.into_iter().zip(grids).flat_map(<[_; 2]>::from).collect();
    for (at, puzzle) in [(0, Puzzle::Walls), (100, Puzzle::Swan), (302, Puzzle::Walls)] {
        cases.insert(at, drawn(puzzle, 1..=1, 1100..=1100, 1).remove(0));
    }
    let expected: Vec<String> = cases.iter().map(naive::answer).collect();
    with_each_level(|solver| assert_eq!(assert_answers(solver, &cases, &expected), 3));
}
