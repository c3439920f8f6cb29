//! Tests the tile solvers on patterns that random cells seldom form, and on cases too large for the naive solvers.
//!
//! The expected answers come from the [plain solvers](super::plain), which are simple but take only linear time. A
//! *blocked* cell is ice in a lake, or a wall in a grid of walls. A *tile* is 8×8 cells.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::plain::plain_answer;
use super::tiled::{mirrored, repeated};
use super::{assert_agrees_with_naive, assert_answer};
use crate::case::{Case, Cell, Size};
use crate::solve::{naive, solve};

fn assert_agrees_with_plain(case: &Case) {
    assert_answer(case, &plain_answer(case));
}

/// Returns a random number in `0..limit`.
fn random_below(random: &mut ChaCha8Rng, limit: usize) -> usize {
    random.next_u32() as usize % limit
}

/// Fills a grid with copies of a small random motif, and returns whether each cell is blocked, in reading order.
///
/// Each row of copies is shifted sideways from the row above, so that stripes can have any slope. One cell in a
/// thousand is then flipped.
fn repeated_motif(random: &mut ChaCha8Rng, (rows, columns): Size) -> Vec<bool> {
    const MAX_MOTIF_SIDE: usize = 9;
    let height = 1 + random_below(random, MAX_MOTIF_SIDE);
    let width = 1 + random_below(random, MAX_MOTIF_SIDE);
    let shift = 1 + random_below(random, MAX_MOTIF_SIDE);
    // Each cell of the motif is blocked with a probability of 2/8 to 7/8.
    let blocked_eighths = 2 + random_below(random, 6);
    let mut motif = [[false; MAX_MOTIF_SIDE]; MAX_MOTIF_SIDE];
    for cell in motif.as_flattened_mut() {
        *cell = random_below(random, 8) < blocked_eighths;
    }

    let mut is_blocked = Vec::new();
    for row in 0..rows {
        let total_shift = row / height * shift;
        for column in 0..columns {
            let is_blocked_in_motif = motif[row % height][(column + total_shift) % width];
            let is_flipped = random_below(random, 1000) == 0;
            is_blocked.push(is_blocked_in_motif != is_flipped);
        }
    }
    is_blocked
}

/// Returns a grid of walls and a lake that have the same blocked cells.
fn both_puzzles(
    (rows, columns): Size,
    swans: [Cell; 2],
    is_blocked: impl Fn(usize, usize) -> bool,
) -> [Case<'static>; 2] {
    [
        Case::walls(rows, columns, &is_blocked).unwrap(),
        Case::lake(rows, columns, swans, &is_blocked).unwrap(),
    ]
}

/// Returns a grid of walls and a lake with the same [`repeated_motif`]. Each side is at most about `max_side`.
fn random_motif_cases(random: &mut ChaCha8Rng, max_side: usize) -> [Case<'static>; 2] {
    let rows = 2 + random_below(random, max_side);
    let columns = 1 + random_below(random, max_side);
    let is_blocked = repeated_motif(random, (rows, columns));
    let first_swan = (0, random_below(random, columns));
    let second_swan = (1 + random_below(random, rows - 1), random_below(random, columns));
    both_puzzles((rows, columns), [first_swan, second_swan], |row, column| {
        is_blocked[row * columns + column]
    })
}

#[test]
fn the_plain_solvers_agree_with_the_naive_ones() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..100 {
        for case in random_motif_cases(&mut random, 24) {
            assert_eq!(plain_answer(&case), naive::answer(&case), "on\n{case}");
        }
    }
}

#[test]
fn repeated_motifs() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        for case in random_motif_cases(&mut random, 160) {
            assert_agrees_with_plain(&case);
        }
    }
}

#[derive(Clone, Copy)]
enum Direction {
    Horizontal,
    Vertical,
    Diagonal,
}

/// A square pattern with one corridor, which winds back and forth between parallel lines of blocked cells. Each of
/// these *dividers* has a gap at one end, and the ends alternate.
struct Corridor {
    /// The direction of the dividers.
    direction: Direction,
    /// The distance from one divider to the next.
    period: usize,
    /// The side of a square of blocked cells in the south-east corner. It keeps the swans apart on day 0.
    dam_side: usize,
}

impl Corridor {
    const SIDE: usize = 150;
    const LAST: usize = Self::SIDE - 1;

    fn is_blocked(&self, row: usize, column: usize) -> bool {
        // `line` numbers the lines of cells in the direction of the dividers.
        let line = match self.direction {
            Direction::Horizontal => row,
            Direction::Vertical => column,
            Direction::Diagonal => row + column,
        };
        // These say whether the cell is at one end of its line, and whether it is at the other end.
        let is_at_end = match self.direction {
            Direction::Horizontal => [column == Self::LAST, column == 0],
            Direction::Vertical => [row == Self::LAST, row == 0],
            Direction::Diagonal => {
                [row == 0 || column == Self::LAST, column == 0 || row == Self::LAST]
            }
        };
        let is_on_divider = line % self.period == self.period - 1;
        let divider_index = line / self.period;
        let is_gap = is_at_end[divider_index % 2];
        let is_in_dam = row.min(column) + self.dam_side > Self::LAST;
        (is_on_divider && !is_gap) || is_in_dam
    }
}

/// The corridors are so long that the lake solver abandons its flood fill, and switches to its method for winding
/// lakes (`swan/runs.rs`).
#[test]
fn one_corridor_in_every_direction() {
    let size = (Corridor::SIDE, Corridor::SIDE);
    let last = Corridor::LAST;
    for period in [2, 3, 4, 5, 9] {
        for dam_side in [0, 1, 13] {
            for direction in [Direction::Horizontal, Direction::Vertical, Direction::Diagonal] {
                let corridor = Corridor { direction, period, dam_side };
                let original = both_puzzles(size, [(0, 0), (last, last)], |row, column| {
                    corridor.is_blocked(row, column)
                });
                let mirrored = both_puzzles(size, [(0, last), (last, 0)], |row, column| {
                    corridor.is_blocked(row, last - column)
                });
                for case in original.iter().chain(&mirrored) {
                    assert_agrees_with_plain(case);
                }
            }
        }
    }
}

/// The walls solver reserves a fixed capacity for each tile: for its connected pieces, and for the ways in which
/// they touch the pieces of other tiles. These tiles are the most demanding ones that are known.
#[test]
fn crowded_tiles_fit_in_the_reserved_capacity() {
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
        assert_agrees_with_plain(&mirrored(tile, 400));
        assert_agrees_with_plain(&repeated(tile, 400));
    }
}

/// The walls solver processes tiles in blocks of 16, and with these sizes a block ends at the grid's last tile.
/// The next tile in the array is the east border of the last row of tiles. It starts a new block that has no cells
/// of the grid, so the solver could forget to clear what an earlier case left there.
#[test]
fn grids_whose_last_tile_ends_a_block() {
    let earlier_case = Case::walls(200, 200, |row, column| (row + column) % 2 == 0).unwrap();
    for (rows, columns) in [(8, 128), (136, 128), (24, 80), (88, 16)] {
        assert_agrees_with_naive(&earlier_case);
        let case = Case::walls(rows, columns, |row, column| (row * 3 + column) % 4 > 1).unwrap();
        assert_agrees_with_naive(&case);
    }
}

/// This tests two special cases of the walls solver:
///
/// - A narrow grid is labelled several rows of tiles at a time.
/// - If the width is not a multiple of 8, the unused columns of each row's last tile serve as the border. So the
///   array has no empty tile between one row of tiles and the next.
#[test]
fn tall_grids_that_are_a_few_tiles_wide() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for columns in 9..=72 {
        for rows in [63, 64, 65, 128, 129] {
            let is_wall: Vec<bool> =
                (0..rows * columns).map(|_| random_below(&mut random, 5) < 2).collect();
            let case =
                Case::walls(rows, columns, |row, column| is_wall[row * columns + column]).unwrap();
            assert_agrees_with_plain(&case);
        }
    }
}

/// The walls solver gives a different label to each region that crosses the edge of a tile. Here many regions of
/// two cells cross an edge. Four bits of each label are taken by the region's size. So the first grid, with over
/// 2¹² such regions, needs labels of three bytes. The second, with over 2²⁰, needs four.
#[test]
fn grids_with_many_regions() {
    // This is a checkerboard of cells in horizontal pairs. It is shifted by one column, so that pairs lie across
    // the edges of tiles.
    let is_wall_between_pairs = |row: usize, column: usize| (column.div_ceil(2) + row) % 2 == 1;
    assert_agrees_with_plain(&Case::walls(400, 400, is_wall_between_pairs).unwrap());

    // The first rows of the second grid are random.
    const RANDOM_ROWS: usize = 150;
    let (rows, columns) = (4300, 4107);
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let is_random_wall: Vec<bool> =
        (0..RANDOM_ROWS * columns).map(|_| random_below(&mut random, 100) < 42).collect();
    let is_wall = |row, column| {
        if row < RANDOM_ROWS {
            is_random_wall[row * columns + column]
        } else {
            is_wall_between_pairs(row, column)
        }
    };
    let case = Case::walls(rows, columns, is_wall).unwrap();
    // `assert_eq!` would print both answers, which have 17 MB each.
    assert!(solve(&case).to_string() == plain_answer(&case));
}

#[test]
fn a_lake_with_both_sides_longer_than_4096() {
    let (rows, columns) = (4107, 4201);
    let mut random = ChaCha8Rng::seed_from_u64(4);
    // The lake is all ice except for a few cells, so the swans take many days to meet.
    const WATER_CELLS: usize = 12;
    let mut water = Vec::new();
    for _ in 0..WATER_CELLS {
        let row = random_below(&mut random, rows);
        let column = random_below(&mut random, columns);
        water.push((row, column));
    }
    let swans = [(1, columns - 1), (rows - 1, 2)];
    let lake =
        Case::lake(rows, columns, swans, |row, column| !water.contains(&(row, column))).unwrap();
    assert_eq!(solve(&lake).to_string(), plain_answer(&lake));
}
