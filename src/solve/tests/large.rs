//! The tile solvers on shapes that noise seldom makes, and on grids too large for the naive ones.

use std::collections::VecDeque;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::{assert_agrees, assert_answer};
use crate::case::{Case, Cell, OPEN, Size};
use crate::solve::{melt_days, naive, solve};

/// The answer from a plain BFS over cells, in linear time.
pub(in crate::solve) fn plain_answer(case: &Case) -> String {
    case.swans().map_or_else(|| plain_digits(case), |swans| format!("{}\n", plain_day(case, swans)))
}

fn plain_day(lake: &Case, [start, goal]: [Cell; 2]) -> u16 {
    let days = melt_days(lake).unwrap();
    let mut seen = vec![false; lake.area()];
    let mut pending = VecDeque::from([(start, 0)]);
    loop {
        let (cell, day) = pending.pop_front().unwrap();
        if cell == goal {
            return day;
        }
        for next @ (row, column) in lake.neighbours(cell) {
            if !std::mem::replace(&mut seen[row * lake.columns() + column], true) {
                match days.row(row)[column] {
                    later if later > day => pending.push_back((next, later)),
                    _ => pending.push_front((next, day)),
                }
            }
        }
    }
}

fn plain_digits(case: &Case) -> String {
    let columns = case.columns();
    let index = |(row, column): Cell| row * columns + column;
    let cells = || (0..case.rows()).flat_map(|row| (0..columns).map(move |column| (row, column)));
    // Walls have label 0, and size 0.
    let (mut labels, mut sizes, mut pending) = (vec![0_u32; case.area()], vec![0], Vec::new());
    for start in cells() {
        let mut size = 0;
        pending.push(start);
        while let Some(cell) = pending.pop() {
            if case.row(cell.0)[cell.1] == OPEN && labels[index(cell)] == 0 {
                labels[index(cell)] = sizes.len() as u32;
                size += 1;
                pending.extend(case.neighbours(cell));
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    let (mut text, mut around) = (String::new(), Vec::new());
    for cell in cells() {
        around.clear();
        around.extend(case.neighbours(cell).map(|next| labels[index(next)]));
        around.sort_unstable();
        around.dedup();
        let joined = 1 + around.iter().map(|&label| sizes[label as usize]).sum::<u32>();
        let digit = if labels[index(cell)] == 0 { joined % 10 } else { 0 };
        text.extend(char::from_digit(digit, 10));
        text.extend((cell.1 + 1 == columns).then_some('\n'));
    }
    text
}

fn below(random: &mut ChaCha8Rng, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

/// A random motif of up to 9×9 cells, repeated. Each row of copies is shifted, so that stripes run
/// at every slant, and one cell in a thousand is flipped.
fn wallpaper(random: &mut ChaCha8Rng, (rows, columns): Size) -> Vec<bool> {
    let [height, width, shift] = [(); 3].map(|()| 1 + below(random, 9));
    let blocked_in_8 = 2 + below(random, 6);
    let motif: Vec<bool> = (0..81).map(|_| below(random, 8) < blocked_in_8).collect();
    let cells = (0..rows * columns).map(|at| {
        let (row, column) = (at / columns, at % columns);
        motif[row % height * 9 + (column + row / height * shift) % width]
            != (below(random, 1000) == 0)
    });
    cells.collect()
}

/// A grid of walls, and a lake with the same blocked cells.
fn both_puzzles(
    size: Size,
    swans: [Cell; 2],
    blocked: impl Fn(usize, usize) -> bool,
) -> [Case<'static>; 2] {
    [
        Case::walls(size.0, size.1, &blocked).unwrap(),
        Case::lake(size.0, size.1, swans, &blocked).unwrap(),
    ]
}

fn random_wallpapers(random: &mut ChaCha8Rng, longest_side: usize) -> [Case<'static>; 2] {
    let size @ (rows, columns) = (2 + below(random, longest_side), 1 + below(random, longest_side));
    let blocked = wallpaper(random, size);
    let swans =
        [(0, below(random, columns)), (1 + below(random, rows - 1), below(random, columns))];
    both_puzzles(size, swans, |row, column| blocked[row * columns + column])
}

#[test]
fn the_plain_solvers_agree_with_the_naive_ones() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for case in (0..100).flat_map(|_| random_wallpapers(&mut random, 24)) {
        assert_eq!(plain_answer(&case), naive::answer(&case), "on\n{case}");
    }
}

#[test]
fn repeated_motifs() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for case in (0..300).flat_map(|_| random_wallpapers(&mut random, 160)) {
        assert_answer(&case, &plain_answer(&case));
    }
}

/// Long enough that a swan's flood gives way to the runs. A dam keeps the swans apart on day 0.
#[test]
fn one_corridor_in_every_direction() {
    const SIDE: usize = 150;
    let last = SIDE - 1;
    for (period, dam) in
        [2, 3, 4, 5, 9].into_iter().flat_map(|period| [0, 1, 13].map(|dam| (period, dam)))
    {
        let blocked = |way: usize, row: usize, column: usize| {
            let (line, at_ends) = match way {
                0 => (row, [column == last, column == 0]),
                1 => (column, [row == last, row == 0]),
                _ => (row + column, [row == 0 || column == last, column == 0 || row == last]),
            };
            let is_divider = line % period == period - 1 && !at_ends[line / period % 2];
            is_divider || row.min(column) + dam > last
        };
        for way in 0..3 {
            let plain = both_puzzles((SIDE, SIDE), [(0, 0), (last, last)], |row, column| {
                blocked(way, row, column)
            });
            let mirrored = both_puzzles((SIDE, SIDE), [(0, last), (last, 0)], |row, column| {
                blocked(way, row, last - column)
            });
            for case in plain.iter().chain(&mirrored) {
                assert_answer(case, &plain_answer(case));
            }
        }
    }
}

/// As many pieces, groups and contacts in each tile as could be found, for the room set aside.
#[test]
fn crowded_tiles() {
    let tiles = [
        [
            "01010101", "10101010", "01001001", "10110110", "01001001", "10110110", "01010101",
            "10101010",
        ],
        [
            "10101011", "01010100", "10110011", "01001100", "10110011", "01001100", "11010101",
            "10101011",
        ],
        [
            "00000000", "01010101", "00000000", "01010101", "00000000", "01010101", "00000000",
            "01010101",
        ],
    ];
    for tile in tiles {
        // Mirrored copies meet cell to cell, so that every piece on an edge goes on beyond it.
        let fold = |at: usize| if at % 16 < 8 { at % 8 } else { 7 - at % 8 };
        for place in [fold, |at| at % 8] {
            let is_wall = |row, column| tile[place(row)].as_bytes()[place(column)] != OPEN;
            let case = Case::walls(400, 400, is_wall).unwrap();
            assert_answer(&case, &plain_answer(&case));
        }
    }
}

/// The border tile after the last band holds the line ends, whatever the case before left there.
#[test]
fn tiles_that_end_with_a_block() {
    for (rows, columns) in [(8, 128), (136, 128), (24, 80), (88, 16)] {
        assert_agrees(&Case::walls(200, 200, |row, column| (row + column) % 2 == 0).unwrap());
        assert_agrees(
            &Case::walls(rows, columns, |row, column| (row * 3 + column) % 4 > 1).unwrap(),
        );
    }
}

/// Several bands are painted at once, and most of these widths have no border column.
#[test]
fn tall_grids_of_few_tiles() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for columns in 9..=72 {
        for rows in [63, 64, 65, 128, 129] {
            let is_wall: Vec<bool> =
                (0..rows * columns).map(|_| random.next_u32() % 5 < 2).collect();
            let case =
                Case::walls(rows, columns, |row, column| is_wall[row * columns + column]).unwrap();
            assert_answer(&case, &plain_answer(&case));
        }
    }
}

/// Dominoes across the edges of tiles make labels of three bytes, and then of four.
#[test]
fn grids_with_many_regions() {
    let dominoes = |row: usize, column: usize| (column.div_ceil(2) + row) % 2 == 1;
    let case = Case::walls(400, 400, dominoes).unwrap();
    assert_answer(&case, &plain_answer(&case));

    let (rows, columns) = (4300, 4107);
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let noise: Vec<bool> = (0..150 * columns).map(|_| below(&mut random, 100) < 42).collect();
    let is_wall =
        |row, column| *noise.get(row * columns + column).unwrap_or(&dominoes(row, column));
    let case = Case::walls(rows, columns, is_wall).unwrap();
    assert!(solve(&case).to_string() == plain_answer(&case));
}

#[test]
fn a_lake_with_both_sides_past_4096() {
    let (rows, columns) = (4107, 4201);
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let pools: Vec<Cell> =
        (0..12).map(|_| (below(&mut random, rows), below(&mut random, columns))).collect();
    let swans = [(1, columns - 1), (rows - 1, 2)];
    let lake =
        Case::lake(rows, columns, swans, |row, column| !pools.contains(&(row, column))).unwrap();
    assert_eq!(solve(&lake).to_string(), plain_answer(&lake));
}
