//! The tuned solvers against the naive ones, at every SIMD level.

pub(super) mod large;

use std::cell::RefCell;

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::case::{ICE, MAX_SIDE, OPEN, SWAN, WALL, WATER};
use crate::generate::Recipe;

/// One solver for each level that this machine has. They are reused, as in a real run, so stale
/// buffers are tested too.
pub(super) fn with_each_level(mut test: impl FnMut(&mut Solver)) {
    fn levels() -> Vec<Level> {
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
    thread_local!(static SOLVERS: RefCell<Vec<Solver>> = RefCell::new(levels().into_iter().map(Solver::new).collect()));
    SOLVERS.with_borrow_mut(|solvers| solvers.iter_mut().for_each(&mut test));
}

pub(super) fn assert_answer(case: &Case, expected: &str) {
    with_each_level(|solver| {
        assert_eq!(
            solver.solve(std::slice::from_ref(case))[0].to_string(),
            expected,
            "{:?} on\n{case}",
            solver.level
        );
    });
}

fn assert_agrees(case: &Case) {
    assert_answer(case, &naive::answer(case));
}

fn lake(columns: usize, mut cells: Vec<u8>, swans: [usize; 2]) -> Case<'static> {
    swans.into_iter().for_each(|at| cells[at] = SWAN);
    Case::from_cells(Puzzle::Swan, columns, cells)
}

/// Every width, and every set of blocked cells, of every grid of up to 12 cells.
fn small_grids() -> impl Iterator<Item = (usize, Vec<bool>)> {
    let shapes = (1..=12).flat_map(|area| {
        (1..=area).filter(move |columns| area % columns == 0).map(move |columns| (area, columns))
    });
    shapes.flat_map(|(area, columns)| {
        (0..1 << area).map(move |set| (columns, (0..area).map(|at| set >> at & 1 == 1).collect()))
    })
}

fn cells_of(blocked: &[bool], [free, block]: [u8; 2]) -> Vec<u8> {
    blocked.iter().map(|&blocked| if blocked { block } else { free }).collect()
}

#[test]
fn every_grid_of_up_to_12_cells() {
    for (columns, blocked) in small_grids() {
        assert_agrees(&Case::from_cells(Puzzle::Walls, columns, cells_of(&blocked, [OPEN, WALL])));
    }
}

#[test]
fn every_lake_of_up_to_12_cells() {
    for (columns, blocked) in small_grids() {
        let water: Vec<usize> = (0..blocked.len()).filter(|&at| !blocked[at]).collect();
        for (nth, &first) in water.iter().enumerate() {
            for &second in &water[..nth] {
                assert_agrees(&lake(columns, cells_of(&blocked, [WATER, ICE]), [first, second]));
            }
        }
    }
}

/// Noise with sides on and beside the boundaries of tiles and vectors.
fn noise(densities: &'static [f64]) -> impl Strategy<Value = (usize, Vec<bool>)> {
    let side = || select(&[1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129][..]);
    (side(), side(), select(densities)).prop_flat_map(|(rows, columns, density)| {
        (Just(columns), prop::collection::vec(prop::bool::weighted(density), rows * columns))
    })
}

fn lakes() -> impl Strategy<Value = Case<'static>> {
    let two_cells = noise(&[0.0, 0.3, 0.42, 0.6, 0.9, 0.99, 0.999, 1.0])
        .prop_filter("two swans", |(_, cells)| cells.len() > 1);
    (two_cells, any::<[Index; 2]>()).prop_map(|((columns, blocked), [first, step])| {
        let first = first.index(blocked.len());
        let second = (first + 1 + step.index(blocked.len() - 1)) % blocked.len();
        lake(columns, cells_of(&blocked, [WATER, ICE]), [first, second])
    })
}

fn grids() -> impl Strategy<Value = Case<'static>> {
    noise(&[0.0, 0.01, 0.4, 0.45, 0.5, 0.8, 1.0]).prop_map(|(columns, blocked)| {
        Case::from_cells(Puzzle::Walls, columns, cells_of(&blocked, [OPEN, WALL]))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn random_lakes(case in lakes()) {
        assert_agrees(&case);
    }

    #[test]
    fn random_grids(case in grids()) {
        assert_agrees(&case);
    }

    /// Only the true distances are 0 on water, and elsewhere one more than the least neighbour.
    #[test]
    fn melt_days_are_distances_to_water(case in lakes()) {
        let days = melt_days(&case).unwrap();
        for (row, cells) in case.each_row().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                let around = case.neighbours((row, column));
                let least = around.map(|(row, column)| days.row(row)[column]).min().unwrap();
                assert_eq!(days.row(row)[column], if cell == ICE { least + 1 } else { 0 });
            }
        }
    }

    #[test]
    fn regions_are_those_of_a_plain_flood_fill(case in grids()) {
        let columns = case.columns();
        let mut labels = vec![None; case.area()];
        let mut sizes = Vec::new();
        for start in 0..case.area() {
            let (mut pending, mut size) = (vec![(start / columns, start % columns)], 0);
            while let Some((row, column)) = pending.pop() {
                if case.row(row)[column] == OPEN && labels[row * columns + column].is_none() {
                    labels[row * columns + column] = Some(sizes.len() as u32);
                    size += 1;
                    pending.extend(case.neighbours((row, column)));
                }
            }
            sizes.extend((size > 0).then_some(size));
        }
        with_each_level(|solver| {
            let regions = solver.with_bits(&case, walls::regions);
            assert_eq!(solver.with_bits(&case, walls::region_count), sizes.len());
            assert_eq!(regions.sizes(), sizes);
            assert!((0..case.area()).all(|at| regions.label(at / columns, at % columns) == labels[at]));
        });
    }
}

/// The most regions, and the longest corridors, on either side of the limit for small grids.
#[test]
fn generated_cases_of_about_32_a_side() {
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let recipe = Recipe::new(puzzle, 1).with_sizes(30..=33, 30..=33).unwrap();
        (0..300).for_each(|index| assert_agrees(&recipe.case(index)));
    }
}

#[test]
fn the_longest_row_and_column() {
    for columns in [1, MAX_SIDE] {
        let pools = (0..MAX_SIDE).map(|at| if at * at % 701 == 1 { WATER } else { ICE });
        assert_agrees(&lake(columns, pools.collect(), [0, MAX_SIDE - 1]));
        assert_answer(&lake(columns, vec![ICE; MAX_SIDE], [0, MAX_SIDE - 1]), "8191\n");
        let walls = (0..MAX_SIDE).map(|at| if at * at % 37 < 4 { WALL } else { OPEN });
        assert_agrees(&Case::from_cells(Puzzle::Walls, columns, walls.collect()));
    }
}

/// Strips by their runs, and thin cases on their sides, read from text with each kind of line end.
#[test]
fn thin_cases_with_every_line_end() {
    for (puzzle, side) in [Puzzle::Swan, Puzzle::Walls]
        .into_iter()
        .flat_map(|puzzle| (1..=9).map(move |side| (puzzle, side)))
    {
        for (rows, columns) in [(side..=side, 2..=140), (2..=140, side..=side)] {
            let recipe = Recipe::new(puzzle, side as u64).with_sizes(rows, columns).unwrap();
            for case in (0..if side == 1 { 300 } else { 20 }).map(|index| recipe.case(index)) {
                let expected = naive::answer(&case);
                for line_end in ["\n", "\r\n", "\r\r\n"] {
                    let text = case.to_string().replace('\n', line_end);
                    assert_answer(
                        &crate::parse(text.as_bytes()).next().unwrap().unwrap(),
                        &expected,
                    );
                }
            }
        }
    }
}

/// Every length of ice, at every place against the words of the bits.
#[test]
fn one_run_of_ice_in_a_row() {
    for (start, len) in (1..=66).flat_map(|start| (0..=132).map(move |len| (start, len))) {
        let is_ice = |_, column| (start..start + len).contains(&column);
        let lake = Case::lake(1, 200, [(0, 0), (0, 199)], is_ice).unwrap();
        assert_eq!(solve(&lake), Answer::Day(len.div_ceil(2) as u32), "{lake}");
    }
}

/// Every length of open cells, at every place against the words, with walls or the row's ends around it.
#[test]
fn one_run_of_open_cells_in_a_row() {
    for (start, len) in (0..=66).flat_map(|start| (0..=132).map(move |len| (start, len))) {
        for columns in [(start + len).max(1), start + len + 1, 200] {
            let is_wall = |_, column| !(start..start + len).contains(&column);
            let grid = Case::walls(1, columns, is_wall).unwrap();
            assert_eq!(solve(&grid).to_string(), naive::answer(&grid), "{grid}");
        }
    }
}

#[test]
fn lakes_that_take_over_255_days() {
    for (rows, columns) in [(3, 600), (700, 9), (270, 270)] {
        for swans in [[0, rows * columns - 1], [columns - 1, (rows - 1) * columns]] {
            let case = lake(columns, vec![ICE; rows * columns], swans);
            assert!(matches!(solve(&case), Answer::Day(256..)));
            assert_agrees(&case);
        }
    }
}

/// Corridors, checkerboards and smooth shores reach paths in the solvers that noise seldom does.
#[test]
fn generated_cases_of_every_family() {
    for (puzzle, most) in [(Puzzle::Swan, 200), (Puzzle::Walls, 70)] {
        let recipe = Recipe::new(puzzle, 1).with_sizes(1..=most, 1..=most).unwrap();
        (0..250).for_each(|index| assert_agrees(&recipe.case(index)));
    }
}
