//! The lanes against the naive solvers, at every SIMD level.

use std::ops::RangeInclusive;

use super::LaneResult;
use super::allowance::steps_allowed;
use crate::case::{Case, Puzzle, Shape, Size};
use crate::generate::Recipe;
use crate::solve::naive;
use crate::solve::solver::Solver;
use crate::solve::tests::with_each_level;

const PUZZLES: [Puzzle; 2] = [Puzzle::Swan, Puzzle::Walls];

/// Solves `cases`, which must be few enough to be taken at once, with an `allowance` for each.
/// Returns how many of them the lanes left to other solvers.
fn assert_answers(
    solver: &mut Solver,
    allowance: fn(Shape) -> u32,
    cases: &[Case],
    expected: &[String],
) -> usize {
    solver.lanes.allowance = allowance;
    let answers = solver.solve(cases);
    solver.lanes.allowance = steps_allowed;
    assert_eq!((answers.len(), solver.lanes.results.len()), (cases.len(), cases.len()));
    for ((case, answer), expected) in cases.iter().zip(answers).zip(expected) {
        assert_eq!(&answer.to_string(), expected, "{:?} on\n{case}", solver.level);
    }
    solver.lanes.results.iter().filter(|result| matches!(result, LaneResult::Unsolved)).count()
}

fn no_limit(_: Shape) -> u32 {
    1 << 24
}

/// Asserts that the lanes themselves give every answer, and the right one.
fn assert_lanes_agree(cases: &[Case]) {
    let expected: Vec<String> = cases.iter().map(naive::answer).collect();
    with_each_level(|solver| assert_eq!(assert_answers(solver, no_limit, cases, &expected), 0));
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
fn every_case_of_up_to_10_cells_that_is_no_strip() {
    for (rows, columns) in
        (2..=5).flat_map(|rows| (2..=10 / rows).map(move |columns| (rows, columns)))
    {
        let mut cases = Vec::new();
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
        cases.chunks(2048).for_each(assert_lanes_agree);
    }
}

#[test]
fn widths_on_and_beside_those_of_the_words() {
    for puzzle in PUZZLES {
        for columns in [2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64] {
            assert_lanes_agree(&drawn(puzzle, 2..=20, columns..=columns, 70));
        }
    }
}

/// From two cases to more than a vector has lanes for.
#[test]
fn part_filled_vectors() {
    for puzzle in PUZZLES {
        for columns in [8, 16, 32, 64] {
            let cases = drawn(puzzle, 2..=9, columns - 3..=columns, 66);
            let expected: Vec<String> = cases.iter().map(naive::answer).collect();
            with_each_level(|solver| {
                for count in 2..=cases.len() {
                    assert_eq!(
                        assert_answers(solver, no_limit, &cases[..count], &expected[..count]),
                        0
                    );
                }
            });
        }
    }
}

#[test]
fn tall_cases() {
    for puzzle in PUZZLES {
        assert_lanes_agree(&drawn(puzzle, 28..=36, 2..=9, 100));
        assert_lanes_agree(&drawn(puzzle, 60..=64, 15..=18, 40));
        assert_lanes_agree(&drawn(puzzle, 28..=32, 60..=64, 9));
        assert_lanes_agree(&drawn(puzzle, 115..=128, 2..=8, 40));
    }
    assert_lanes_agree(&drawn(Puzzle::Swan, 240..=253, 2..=8, 40));
    assert_lanes_agree(&drawn(Puzzle::Swan, 60..=64, 60..=64, 9));
    assert_lanes_agree(&drawn(Puzzle::Walls, 2..=16, 1..=1, 100));
}

#[test]
fn cases_wider_than_a_word() {
    for columns in [65, 127, 128, 129, 256] {
        assert_lanes_agree(&drawn(Puzzle::Swan, 2..=8, columns..=columns, 20));
    }
    for columns in [65, 127, 128] {
        assert_lanes_agree(&drawn(Puzzle::Walls, 2..=6, columns..=columns, 20));
    }
}

/// A lane's counters are bytes: of days, of a region's cells, and of a wall's sum.
#[test]
fn the_largest_counts() {
    let frozen =
        |rows, columns| Case::lake(rows, columns, [(0, 0), (rows - 1, columns - 1)], |_, _| true);
    let mut cases = vec![frozen(32, 8), frozen(64, 16), frozen(2, 508), frozen(508, 2)];
    for (rows, columns) in [(29, 8), (30, 8), (31, 8), (61, 8), (128, 8), (32, 64)] {
        cases.push(Case::walls(rows, columns, |row, column| (row, column) == (1, 1)));
    }
    // Four arms of nine cells around one wall.
    cases.push(Case::walls(19, 19, |row, column| (row == 9) == (column == 9)));
    // Shorter arms give every smaller sum.
    cases.extend((0..36).map(|sum| {
        let arm = |nth: usize| (sum + nth) / 4;
        let (down, across) = (9 - arm(0)..=9 + arm(1), 9 - arm(2)..=9 + arm(3));
        Case::walls(19, 19, |row, column| {
            (row == 9 && across.contains(&column)) == (column == 9 && down.contains(&row))
        })
    }));
    let cases: Vec<Case> = cases.into_iter().flat_map(|case| vec![case.unwrap(); 2]).collect();
    assert_lanes_agree(&cases);

    let (cases, expected) = (vec![frozen(512, 2).unwrap(); 2], ["256\n"; 2].map(String::from));
    with_each_level(|solver| assert_eq!(assert_answers(solver, no_limit, &cases, &expected), 2));
}

/// Words are read with whatever lies after a row, and none of it may count.
#[test]
fn text_between_and_after_the_rows() {
    for (puzzle, stray) in [(Puzzle::Swan, b'.'), (Puzzle::Walls, b'0')] {
        let mut cases = drawn(puzzle, 2..=40, 2..=8, 80);
        cases.extend(drawn(puzzle, 2..=6, 9..=64, 50));
        cases.extend(drawn(puzzle, 2..=3, 65..=120, 30));
        for (nth, case) in cases.iter_mut().enumerate() {
            let rows: Vec<&[u8]> = case.each_row().collect();
            let mut text = rows.join(&b"\r\r\n"[..nth % 4]);
            text.resize(text.len() + nth % 80, stray);
            *case = Case::new(Shape { stride: case.columns() + nth % 4, ..case.shape }, text);
        }
        assert_lanes_agree(&cases);
    }
}

#[test]
fn answers_keep_their_order_among_puzzles_and_sizes() {
    let [lakes, grids] = PUZZLES.map(|puzzle| drawn(puzzle, 2..=24, 2..=40, 150));
    let mut cases: Vec<Case> = lakes.into_iter().zip(grids).flat_map(<[_; 2]>::from).collect();
    for (at, puzzle) in [(0, Puzzle::Walls), (100, Puzzle::Swan), (302, Puzzle::Walls)] {
        cases.insert(at, drawn(puzzle, 9..=9, 70..=70, 1).remove(0));
    }
    let expected: Vec<String> = cases.iter().map(naive::answer).collect();
    with_each_level(|solver| assert_eq!(assert_answers(solver, no_limit, &cases, &expected), 3));
}

/// The allowance grows by less than a sweep costs, from nothing until every case is solved. So each
/// search is cut short after each of its sweeps.
#[test]
fn the_hand_over_at_every_point_of_a_search() {
    thread_local!(static STEPS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    for puzzle in PUZZLES {
        for (rows, columns) in
            [(3..=8, 3..=8), (9..=12, 9..=16), (5..=9, 20..=24), (3..=5, 40..=70)]
        {
            let cases = drawn(puzzle, rows, columns, 20);
            let expected: Vec<String> = cases.iter().map(naive::answer).collect();
            with_each_level(|solver| {
                let mut unsolved = (0..).map(|steps| {
                    STEPS.set(steps);
                    assert_answers(solver, |_| STEPS.get(), &cases, &expected)
                });
                assert!(unsolved.next() > Some(0));
                assert!(unsolved.take(20_000).any(|unsolved| unsolved == 0));
            });
        }
    }
}

/// One corridor that bends every few cells, from the first corner to near the last.
fn zigzag(puzzle: Puzzle, (rows, columns): Size) -> Case<'static> {
    let is_free = |row: usize, column: usize| match row % 4 {
        3 => column == if row % 8 == 3 { (columns - 1) / 2 * 2 } else { 0 },
        nth => column.is_multiple_of(2) || nth == if column % 4 == 1 { 2 } else { 0 },
    };
    let is_blocked = |row, column| !is_free(row, column);
    match puzzle {
        Puzzle::Swan => Case::lake(rows, columns, [(0, 0), (rows - 2, 2)], is_blocked),
        Puzzle::Walls => Case::walls(rows, columns, is_blocked),
    }
    .unwrap()
}

/// The steps that the lanes take over `cases`, and how many of those they leave to other solvers.
fn count_steps(solver: &mut Solver, allowance: fn(Shape) -> u32, cases: &[Case]) -> (u64, usize) {
    let expected: Vec<String> = cases.iter().map(|case| crate::solve(case).to_string()).collect();
    let before = solver.lanes.allowances.steps_taken;
    let unsolved = assert_answers(solver, allowance, cases, &expected);
    (solver.lanes.allowances.steps_taken - before, unsolved)
}

#[test]
fn the_steps_are_bounded_by_the_cells() {
    for puzzle in PUZZLES {
        for size @ (rows, columns) in [(16, 16), (32, 32), (32, 64), (64, 32), (128, 16), (128, 8)]
        {
            let cases = vec![zigzag(puzzle, size); 2];
            // Each allowance is overdrawn by one last pair of sweeps and one counting at most.
            let bound = 2 * (u64::from(steps_allowed(cases[0].shape)) + 8 + 6 * rows as u64);
            assert!(bound <= (300 + 3 * rows * columns) as u64);
            with_each_level(|solver| {
                assert!(count_steps(solver, steps_allowed, &cases).0 <= bound, "{puzzle} {size:?}");
                if columns >= 32 && rows * columns >= 2048 {
                    assert!(count_steps(solver, no_limit, &cases).0 > bound, "{puzzle} {size:?}");
                }
            });
        }
    }
}

#[test]
fn one_slow_case_leaves_alone_and_pays_for_itself() {
    for puzzle in PUZZLES {
        let easy = match puzzle {
            Puzzle::Swan => Case::lake(32, 64, [(0, 0), (31, 63)], |_, _| false),
            Puzzle::Walls => Case::walls(32, 64, |row, column| (row, column) == (9, 9)),
        };
        let mut cases = vec![easy.unwrap(); 16];
        with_each_level(|solver| assert_eq!(count_steps(solver, steps_allowed, &cases).1, 0));
        let allowance = u64::from(steps_allowed(cases[0].shape));
        with_each_level(|solver| {
            cases[0] = cases[1].clone();
            let (steps_without, _) = count_steps(solver, steps_allowed, &cases);
            cases[0] = zigzag(puzzle, (32, 64));
            let (steps, unsolved) = count_steps(solver, steps_allowed, &cases);
            assert_eq!(unsolved, 1);
            assert!(steps <= steps_without + allowance + allowance / 2);
        });
    }
}

#[test]
fn after_many_hand_overs_most_cases_are_not_tried() {
    for puzzle in PUZZLES {
        let cases = vec![zigzag(puzzle, (32, 64)); 200];
        with_each_level(|solver| {
            let (steps, unsolved) = count_steps(solver, |_| 200, &cases);
            assert!(unsolved == 200 && steps < 50 * 200);
        });
    }
}
