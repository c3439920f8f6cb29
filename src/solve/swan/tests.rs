//! Tests of the pass over the [runs](super::runs) and of the [bounds](super::bounds). They are called directly,
//! because the whole solver often finds the answer without the pass.
//!
//! The *pass* decides whether the swans are joined on day 0. It merges the lake's rows into fewer *slabs*, and
//! then follows the *runs*, which are the unbroken stretches of water in a slab. The *bounds* limit the day on
//! which the swans meet. They use *barriers*, which are ranges of columns that are all ice.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use fearless_simd::dispatch;

use super::bounds::possible_days;
use super::runs::{are_joined, bytes_needed};
use crate::case::{Case, Cell, Puzzle, Shape};
use crate::generate::Recipe;
use crate::solve::naive;
use crate::solve::tests::{assert_answer, with_each_level};
use crate::solve::tiles::Arena;

/// Checks the pass and the bounds against the naive solver, with each kind of line end between the rows.
fn assert_pass_and_bounds_agree(lake: &Case) {
    let day: u32 = naive::answer(lake).trim().parse().unwrap();
    let rows: Vec<&[u8]> = lake.each_row().collect();
    for line_end in ["", "\n", "\r\n", "\r\r\n"] {
        let shape = Shape { stride: lake.columns() + line_end.len(), ..lake.shape };
        let lake = Case::new(shape, rows.join(line_end.as_bytes()));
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

/// Returns a random number in `0..end`.
fn below(random: &mut ChaCha8Rng, end: usize) -> usize {
    random.next_u32() as usize % end
}

/// Returns a random cell, which is usually in the first or last column of a 64-bit word.
fn random_swan(random: &mut ChaCha8Rng, rows: usize, columns: usize) -> Cell {
    let row = below(random, rows);
    let choices = [0, 63, 64, 127, 128, below(random, columns)];
    let column = choices[below(random, choices.len())];
    (row, column.min(columns - 1))
}

/// Returns a lake of random ice, or `None` if both swans fell on the same cell.
fn random_lake(random: &mut ChaCha8Rng, columns: usize) -> Option<Case<'static>> {
    let rows = 2 + below(random, 66);
    // With about 40% ice, the swans are joined in some lakes and apart in others.
    let ice_percent = [10, 35, 40, 97][below(random, 4)];
    let mut is_ice: Vec<bool> =
        (0..rows * columns).map(|_| below(random, 100) < ice_percent).collect();
    // Some rows repeat the row above, which makes slabs of many rows.
    for row in 1..rows {
        if below(random, 5) == 0 {
            is_ice.copy_within((row - 1) * columns..row * columns, row * columns);
        }
    }
    let swans = [random_swan(random, rows, columns), random_swan(random, rows, columns)];
    Case::lake(rows, columns, swans, |row, column| is_ice[row * columns + column]).ok()
}

/// Tests every width from 1 to 135, which is just over two 64-bit words, and the widths 191 to 193, which are about
/// three words. With so many widths, rows start at every offset within a word.
#[test]
fn noise_of_every_width() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for columns in (1..=135).chain([191, 192, 193]) {
        for _ in 0..4 {
            if let Some(lake) = random_lake(random, columns) {
                assert_pass_and_bounds_agree(&lake);
            }
        }
    }
}

/// Only one run of water can join the swans. Its first and last cells are near the edges of words.
#[test]
fn a_run_across_the_edges_of_words() {
    // These are the two columns on each side of every multiple of 64.
    let near_edges: Vec<usize> = (0..200).filter(|column| (column + 2) % 64 < 4).collect();
    for &first in &near_edges {
        for &last in &near_edges {
            let is_ice = |row, column| row != 1 || !(first..=last).contains(&column);
            let swan_pairs =
                [[(0, last), (2, first)], [(0, first + 1), (2, last)], [(1, first), (0, last + 1)]];
            for swans in swan_pairs {
                assert_pass_and_bounds_agree(&Case::lake(3, 200, swans, is_ice).unwrap());
            }
        }
    }
}

/// Each of these lakes fits in one word, so a run is in the same word as the runs above it.
#[test]
fn every_lake_of_five_rows_and_three_columns() {
    const CELLS: usize = 5 * 3;
    for ice_bits in 0..1 << CELLS {
        let is_ice = |row, column| ice_bits >> (3 * row + column) & 1 == 1;
        // The swans are in the first and last rows. `ice_bits` also serves to vary their columns.
        let swans = [(0, ice_bits % 3), (4, ice_bits / 3 % 3)];
        assert_pass_and_bounds_agree(&Case::lake(5, 3, swans, is_ice).unwrap());
    }
}

/// A checkerboard has the most slabs and runs that a lake can have, so this tests that `bytes_needed` is enough.
#[test]
fn the_most_runs() {
    for (rows, columns) in [(201, 64), (40, 8), (31, 700)] {
        let swans = [(0, 0), (rows - 1, columns - 1)];
        let lake = Case::lake(rows, columns, swans, |row, column| (row + column) % 2 == 1);
        assert_pass_and_bounds_agree(&lake.unwrap());
    }
}

/// The pass works on a block of words at a time, and must carry its state from one block to the next.
#[test]
fn winding_lakes_of_many_blocks() {
    let recipe = Recipe::new(Puzzle::Swan, 2).with_sizes(60..=130, 9..=140).unwrap();
    for index in 0..80 {
        assert_pass_and_bounds_agree(&recipe.case(index));
    }
}

#[test]
fn thin_lakes_with_wide_barriers() {
    const LENGTH: usize = 200;
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    // The bounds look for barriers in lakes of up to 16 rows, so a thickness of 17 tests the bounds without them.
    for thickness in 2..=17 {
        for cells_per_water_cell in [20, 100, 400] {
            let is_ice: Vec<bool> =
                (0..thickness * LENGTH).map(|_| below(random, cells_per_water_cell) != 0).collect();
            // The swans are within 30 cells of opposite ends.
            let west_swan = (below(random, thickness), below(random, 30));
            let east_swan = (below(random, thickness), LENGTH - 30 + below(random, 30));
            let swans = [west_swan, east_swan];
            let transposed_swans = swans.map(|(row, column)| (column, row));

            let flat =
                Case::lake(thickness, LENGTH, swans, |row, column| is_ice[row * LENGTH + column]);
            let tall = Case::lake(LENGTH, thickness, transposed_swans, |row, column| {
                is_ice[column * LENGTH + row]
            });
            for lake in [flat.unwrap(), tall.unwrap()] {
                assert_pass_and_bounds_agree(&lake);
                assert_answer(&lake, &naive::answer(&lake));
            }
        }
    }
}
