//! The pass over the runs and the bounds, each on its own: in a solver, a flood often answers first.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use fearless_simd::dispatch;

use super::bounds::possible_days;
use super::runs::{are_joined, bytes_needed};
use crate::case::{Case, Puzzle, Shape};
use crate::generate::Recipe;
use crate::solve::naive;
use crate::solve::tests::{assert_answer, with_each_level};
use crate::solve::tiles::Arena;

/// With no line ends, and with LF, CRLF and CR CR LF.
fn assert_pass_and_bounds_agree(lake: &Case) {
    let day: u32 = naive::answer(lake).trim().parse().unwrap();
    for line_end in 0..4 {
        let text = lake.each_row().collect::<Vec<_>>().join(&b"\r\r\n"[3 - line_end..]);
        let lake = Case::new(Shape { stride: lake.columns() + line_end, ..lake.shape }, text);
        with_each_level(|solver| {
            solver.with_bits(&lake, |level, bits, scratch| {
                let arena = Arena::new(scratch, bytes_needed(bits.shape));
                let is_joined = dispatch!(level, simd => are_joined(simd, bits, arena));
                assert_eq!(is_joined, day == 0, "{level:?} on\n{lake}");
                assert!(possible_days(bits).contains(&day), "{lake}");
            });
        });
    }
}

/// Odd widths start their rows at every place in a word. Near 40% of ice, it is chance whether
/// swans are joined. A row may be like the one above, which makes slabs of many rows, and the swans
/// often stand on the edges of words.
#[test]
fn noise_of_every_width() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for columns in (1..=135).chain([191, 192, 193]).flat_map(|columns| [columns; 4]) {
        let mut below = |end: usize| random.next_u32() as usize % end;
        let (rows, ice) = (2 + below(66), [10, 35, 40, 97][below(4)]);
        let mut is_ice: Vec<bool> = (0..rows * columns).map(|_| below(100) < ice).collect();
        for row in (1..rows).filter(|_| below(5) == 0) {
            is_ice.copy_within((row - 1) * columns..row * columns, row * columns);
        }
        let swans = [(); 2].map(|()| {
            (below(rows), [0, 63, 64, 127, 128, below(columns)][below(6)].min(columns - 1))
        });
        if let Ok(lake) =
            Case::lake(rows, columns, swans, |row, column| is_ice[row * columns + column])
        {
            assert_pass_and_bounds_agree(&lake);
        }
    }
}

/// One run, with its first and last cell anywhere near the edge of a word, is all that joins the swans.
#[test]
fn a_run_across_the_edges_of_words() {
    let near_an_edge = || (0..200).filter(|column| (column + 2) % 64 < 4);
    for (first, last) in
        near_an_edge().flat_map(|first| near_an_edge().map(move |last| (first, last)))
    {
        for swans in
            [[(0, last), (2, first)], [(0, first + 1), (2, last)], [(1, first), (0, last + 1)]]
        {
            let is_ice = |row, column| row != 1 || !(first..=last).contains(&column);
            assert_pass_and_bounds_agree(&Case::lake(3, 200, swans, is_ice).unwrap());
        }
    }
}

/// Lakes this small lie in one word, so runs find those above them in their own word.
#[test]
fn every_lake_of_five_rows_and_three_columns() {
    for ice in 0..1 << 15 {
        let is_ice = |row, column| ice >> (3 * row + column) & 1 == 1;
        let lake = Case::lake(5, 3, [(0, ice % 3), (4, ice / 3 % 3)], is_ice).unwrap();
        assert_pass_and_bounds_agree(&lake);
    }
}

/// A checkerboard has the most slabs and the most runs: one for each column of every two rows.
#[test]
fn the_most_runs() {
    for (rows, columns) in [(201, 64), (40, 8), (31, 700)] {
        let swans = [(0, 0), (rows - 1, columns - 1)];
        let lake = Case::lake(rows, columns, swans, |row, column| (row + column) % 2 == 1);
        assert_pass_and_bounds_agree(&lake.unwrap());
    }
}

#[test]
fn winding_lakes_of_many_blocks() {
    let recipe = Recipe::new(Puzzle::Swan, 2).with_sizes(60..=130, 9..=140).unwrap();
    (0..80).for_each(|index| assert_pass_and_bounds_agree(&recipe.case(index)));
}

#[test]
fn thin_lakes_with_wide_barriers() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for (side, one_in) in (2..=17).flat_map(|side| [20, 100, 400].map(|one_in| (side, one_in))) {
        let is_water: Vec<bool> =
            (0..side * 200).map(|_| random.next_u32() % one_in == 0).collect();
        let ends = [0, 170].map(|start| {
            (random.next_u32() as usize % side, start + random.next_u32() as usize % 30)
        });
        let flat = Case::lake(side, 200, ends, |row, column| !is_water[row * 200 + column]);
        let tall = Case::lake(200, side, ends.map(|(a, b)| (b, a)), |row, column| {
            !is_water[column * 200 + row]
        });
        for lake in [flat.unwrap(), tall.unwrap()] {
            assert_pass_and_bounds_agree(&lake);
            assert_answer(&lake, &naive::answer(&lake));
        }
    }
}
