//! Solves *strips*: cases with a single row or a single column.
//!
//! In a strip, both puzzles depend only on the lengths of *runs*, which are stretches of equal cells.
//!
//! ```text
//!   L X X . X X X L      Each run of ice between the swans melts from both ends. So the answer is half
//!           └─3─┘        the length of the longest run, rounded up: here 2.
//!
//!   0 0 1 0 0 0 1 1      Removing a wall (1) joins its cell to the run of open cells on each side. Here the
//!       6       4 1      counts are 2 + 1 + 3, 3 + 1 + 0 and 0 + 1 + 0. The answer shows their last digits.
//! ```
//!
//! A case arrives as a [`BitGrid`], with one bit for each byte of its text. The bit is 1 for water, a swan or an
//! open cell. It is 0 for ice, a wall or a line end.

use std::hint::select_unpredictable;

use fearless_simd::{mask8x64, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::answers::Answers;
use super::arithmetic::last_digits_by_subtracting;
use crate::case::{BitGrid, SeriesBits, low_bits};

/// Solves `lakes`, which are strips of the same shape, and appends their answers.
#[simd]
pub(super) fn push_days<S: Simd>(_: S, lakes: SeriesBits, answers: &mut Answers) {
    // Consecutive cells are `step` bits apart. That is 1 in a row, but more in a column, where a line end follows
    // each cell.
    let step = if lakes.shape.rows == 1 { 1 } else { lakes.shape.stride as u32 };
    answers.push_days(
        lakes.len,
        #[inline(always)]
        |index| {
            let lake = lakes.get(index);
            let [first_swan, second_swan] = lake.swans.map(|position| position as usize);
            let zeros = if lakes.shape.span() <= 8 {
                longest_gap_in_byte(lake)
            } else {
                longest_gap(first_swan, second_swan, |position| lake.word(position))
            };
            // The water cells at the two ends of the run are `zeros + 1` bits apart, which is `(zeros + 1) / step`
            // cells. The cells between them are ice. In a row, the slow division can be skipped.
            let ice_cells = if step == 1 { zeros } else { (zeros + 1) / step - 1 };
            ice_cells.div_ceil(2)
        },
    );
}

/// Returns the length of the longest run of zeros between the swans, for a lake of at most eight bits.
#[inline(always)]
fn longest_gap_in_byte(lake: BitGrid) -> u32 {
    /// For each byte, the length of its longest run of ones.
    static LONGEST_RUNS: [u8; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            let with_each_run_one_shorter = bits & (bits >> 1);
            table[bits] = 1 + table[with_each_run_one_shorter];
            bits += 1;
        }
        table
    };
    let [first_swan, second_swan] = lake.swans;
    let between_swans = (1_u32 << second_swan) - (1 << first_swan);
    let zeros_between_swans = !lake.bits[0] & between_swans as u8;
    LONGEST_RUNS[usize::from(zeros_between_swans)].into()
}

/// Returns the length of the longest run of zeros between the bit positions `first` and `second`. `word_at`
/// returns the 64 bits that start at a position.
#[inline(always)]
pub(super) fn longest_gap(first: usize, second: usize, word_at: impl Fn(usize) -> u64) -> u32 {
    let mut longest = 0;
    // The length of the run of zeros that ends the previous words, and may continue in the next word.
    let mut unfinished_run = 0;
    for position in (first + 1..second + 1).step_by(64) {
        // The bits at and after `second` are set to 1, so that no run extends into them.
        let past_the_end = u64::MAX.unbounded_shl((second - position) as u32);
        let water = word_at(position) | past_the_end;
        longest = longest.max(unfinished_run + water.trailing_zeros());
        let may_hold_longer_run = longest < u64::BITS && water != u64::MAX;
        if may_hold_longer_run {
            longest = longest.max(longest_run_of_ones(!water));
        }
        unfinished_run =
            water.leading_zeros() + select_unpredictable(water == 0, unfinished_run, 0);
    }
    longest
}

/// Returns the length of the longest run of ones, which must be at most 63. This is a binary search on the length,
/// without branches.
#[inline(always)]
fn longest_run_of_ones(bits: u64) -> u32 {
    const POWERS: usize = u64::BITS.ilog2() as usize;

    // `starts[power]` marks each position at which `2^power` consecutive ones start.
    let mut starts = [bits; POWERS];
    for power in 1..POWERS {
        let half_length = 1 << (power - 1);
        starts[power] = starts[power - 1] & (starts[power - 1] >> half_length);
    }
    // `candidates` marks each position at which `length` consecutive ones start. Each step adds `2^power` to the
    // length, if at least one candidate has that many more ones after its first `length`.
    let mut length = 0;
    let mut candidates = u64::MAX;
    for power in (0..POWERS).rev() {
        let longer = candidates & (starts[power] >> length);
        candidates = select_unpredictable(longer == 0, candidates, longer);
        length += u32::from(longer != 0) << power;
    }
    length
}

/// Solves `grids` of walls, which are single rows of the same length, and appends their answers.
#[simd]
pub(super) fn push_digits<S: Simd>(simd: S, grids: SeriesBits, answers: &mut Answers) {
    let columns = grids.shape.columns;
    // `write_digits` stores 64 digits at a time, so it may write that many bytes past the row.
    let capacity = columns + 64;
    answers.push_digits(
        grids.len,
        grids.shape.digit_bytes(),
        capacity,
        #[inline(always)]
        |index, line| match columns {
            ..=8 => write_digits_of_short_row(grids.get(index), line),
            _ => write_digits(simd, grids.get(index), line),
        },
    );
}

/// Does the same as [`write_digits`] for a row of at most eight cells, by looking the answer up in a table.
#[inline(always)]
fn write_digits_of_short_row(row: BitGrid, line: &mut [u8]) {
    /// The answer to every row of eight cells. The index has a bit set for each open cell.
    static DIGITS: [[u8; 8]; 256] = {
        let mut table = [[b'0'; 8]; 256];
        let mut open_cells = 0;
        while open_cells < 256 {
            let mut column = 0;
            while column < 8 {
                table[open_cells][column] += count_in_short_row(open_cells as u8, column);
                column += 1;
            }
            open_cells += 1;
        }
        table
    };
    let open_cells = row.bits[0] & low_bits(row.shape.columns) as u8;
    // The mask above has turned the cells after a shorter row into walls, which add nothing to any count.
    line[..8].copy_from_slice(&DIGITS[usize::from(open_cells)]);
    line[row.shape.columns] = b'\n';
}

/// Returns how many cells can be reached from the wall at `column` in a row of eight, or 0 if that cell is open.
const fn count_in_short_row(open_cells: u8, column: usize) -> u8 {
    if (open_cells >> column) & 1 == 1 {
        return 0;
    }
    let without_wall = open_cells | (1 << column);
    let eastward = (without_wall >> column).trailing_ones();
    let westward = (without_wall << (7 - column)).leading_ones();
    // Both counts include the wall's own cell.
    (eastward + westward - 1) as u8
}

/// Writes the answer to a single row of walls at the start of `line`, which must be 64 bytes longer than the row.
///
/// Each word of 64 cells is first solved as if it were the whole row. If a run of open cells crosses from one word
/// to another, the wall at each end of the run has then counted only the part in its own word. The rest of the run
/// is added to both digits afterwards.
#[inline(always)]
pub(super) fn write_digits<S: Simd>(simd: S, row: BitGrid, line: &mut [u8]) {
    let columns = row.shape.columns;
    // The column after the last wall so far, or 0 if there has been no wall.
    let mut run_start = 0_usize;
    for word_start in (0..=columns).step_by(64) {
        // The cells after the row count as walls, so that the last run has an end.
        let past_the_end = u64::MAX.unbounded_shl((columns - word_start) as u32);
        let walls = !row.word(word_start) | past_the_end;
        let digits =
            if walls == past_the_end { u8x64::splat(simd, 0) } else { digits_of_word(simd, walls) };
        (digits + b'0').store_slice(&mut line[word_start..word_start + 64]);
        if walls != 0 {
            // The first wall of this word ends the run, and has not counted the run's cells in earlier words.
            let run_end = word_start + walls.trailing_zeros() as usize;
            add_to_digit(&mut line[run_end], word_start - run_start);
            if run_start > 0 {
                // The wall before the run has not counted the run's cells in later words.
                let end_of_its_word = run_start.next_multiple_of(64);
                add_to_digit(&mut line[run_start - 1], run_end - end_of_its_word);
            }
            let last_wall = word_start + walls.ilog2() as usize;
            run_start = last_wall + 1;
        }
    }
    line[columns] = b'\n';
}

/// Returns the digits for a row of 64 cells, as numbers. `walls` has a bit set for each wall.
///
/// From a removed wall, you can reach every cell except those that are *cut off*: the nearest other wall on each
/// side, and all the cells beyond it. This example has 8 cells instead of 64:
///
/// ```text
///   cells (1 is a wall)         0 1 0 0 1 0 1 0
///   cells cut off to the west   0 0 2 2 2 5 5 7
///   cells cut off to the east   7 4 4 4 2 2 0 0
///   8 minus both, for a wall      4     4   3
/// ```
#[inline(always)]
fn digits_of_word<S: Simd>(simd: S, walls: u64) -> u8x64<S> {
    let is_wall = mask8x64::from_bitmask(simd, walls);
    let zero = u8x64::splat(simd, 0);
    // Each wall starts with the number of cells that it cuts off in each direction, including its own.
    let west_counts = is_wall.select(u8x64::from_fn(simd, |column| column as u8 + 1), zero);
    let east_counts = is_wall.select(u8x64::from_fn(simd, |column| 64 - column as u8), zero);
    // The nearest wall cuts off the most cells, so each cell needs the maximum count of all the walls on one side
    // of it. Shifts by doubling distances compute that running maximum. A shift's distance must be a constant, so
    // a macro takes the place of a loop.
    let mut cut_off_west = west_counts.shift_elements_right::<1>(0);
    let mut cut_off_east = east_counts.shift_elements_left::<1>(0);
    macro_rules! spread_maximum {
        ($($distance:literal),*) => {$(
            cut_off_west = cut_off_west.max(cut_off_west.shift_elements_right::<$distance>(0));
            cut_off_east = cut_off_east.max(cut_off_east.shift_elements_left::<$distance>(0));
        )*};
    }
    spread_maximum!(1, 2, 4, 8, 16, 32);
    let reachable = u8x64::splat(simd, 64) - cut_off_west - cut_off_east;
    is_wall.select(last_digits_by_subtracting(reachable, &[40, 20, 10]), zero)
}

/// Adds `count` to an ASCII digit, modulo 10.
#[inline(always)]
fn add_to_digit(digit: &mut u8, count: usize) {
    let sum = u32::from(*digit - b'0') + count as u32;
    *digit = b'0' + (sum % 10) as u8;
}
