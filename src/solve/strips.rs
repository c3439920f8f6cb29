//! A single row or column, where both puzzles come down to the lengths of runs.
//!
//! ```text
//!   L X X . X X X L      Each run of ice between the swans melts from both ends. So they meet when
//!           └─3─┘        half of the longest has melted, rounded up: here on day 2.
//!
//!   0 0 1 0 0 0 1 1      A wall, 1 in the text, would join itself and the run of open cells on each
//!       6       4 1      side: 2 + 1 + 3, 3 + 1 + 0, and 0 + 1 + 0. Its answer is the last digit.
//! ```

use std::hint::select_unpredictable;

use fearless_simd::{mask8x64, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::answers::Answers;
use super::arithmetic::last_digits;
use crate::case::{BitGrid, RunBits, low_bits};

/// Answers a run of lakes that are single rows or single columns.
#[simd]
pub(super) fn push_days<S: Simd>(_: S, run: RunBits, answers: &mut Answers) {
    // In a column the line ends are zeros among the bits, like ice. Either way, two cells of water with
    // `zeros` zero bits between them are `(zeros + 1) / step` cells apart, and are joined after half
    // that many days, rounded down.
    let step = if run.shape.rows == 1 { 1 } else { run.shape.stride as u32 };
    answers.push_days(
        run.len,
        #[inline(always)]
        |nth| {
            let lake = run.get(nth);
            let [first, second] = lake.swans.map(|position| position as usize);
            let zeros = if run.shape.span() <= 8 {
                zeros_in_a_byte(lake)
            } else {
                longest_gap(first, second, |at| lake.word(at))
            };
            if step == 1 { zeros.div_ceil(2) } else { (zeros + 1) / step / 2 }
        },
    );
}

/// The longest run of zeros between the swans of a lake of at most eight bits.
#[inline(always)]
fn zeros_in_a_byte(lake: BitGrid) -> u32 {
    static LONGEST_RUNS: [u8; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            // This shortens every run by one.
            table[bits] = 1 + table[bits & bits >> 1];
            bits += 1;
        }
        table
    };
    let [first, second] = lake.swans;
    let between = (1_u32 << second) - (1 << first);
    LONGEST_RUNS[usize::from(!lake.bits[0] & between as u8)].into()
}

/// The longest run of zeros between the bits `first` and `second`. `word` gives the bits from a position on.
#[inline(always)]
pub(super) fn longest_gap(first: usize, second: usize, word: impl Fn(usize) -> u64) -> u32 {
    // `open_run` counts the zeros at the end of the words so far, which may go on in the next.
    let (mut longest, mut open_run) = (0, 0);
    for position in (first + 1..second + 1).step_by(64) {
        let from_second_on = u64::MAX.unbounded_shl((second - position) as u32);
        let water = word(position) | from_second_on;
        longest = longest.max(open_run + water.trailing_zeros());
        if longest < u64::BITS && water != u64::MAX {
            longest = longest.max(longest_run(!water));
        }
        open_run = water.leading_zeros() + select_unpredictable(water == 0, open_run, 0);
    }
    longest
}

/// The length of the longest run of ones, up to 63, by a binary search without branches.
#[inline(always)]
fn longest_run(bits: u64) -> u32 {
    // `starts[power]` has a bit wherever `2^power` ones begin.
    let mut starts = [bits; 6];
    for power in 1..6 {
        starts[power] = starts[power - 1] & starts[power - 1] >> (1 << (power - 1));
    }
    let (mut length, mut found) = (0, u64::MAX);
    for power in (0..6).rev() {
        let longer = found & starts[power] >> length;
        found = select_unpredictable(longer == 0, found, longer);
        length += u32::from(longer != 0) << power;
    }
    length
}

/// Answers a run of grids of walls that are single rows.
#[simd]
pub(super) fn push_digits<S: Simd>(simd: S, run: RunBits, answers: &mut Answers) {
    let (columns, bytes) = (run.shape.columns, run.shape.digit_bytes());
    answers.push_digits(
        run.len,
        [bytes, columns + 64],
        #[inline(always)]
        |nth, line| match columns {
            ..=8 => write_digits_of_a_byte(run.get(nth), line),
            _ => write_digits(simd, run.get(nth), line),
        },
    );
}

/// [`write_digits`] for a row of at most eight cells.
#[inline(always)]
fn write_digits_of_a_byte(row: BitGrid, line: &mut [u8]) {
    static DIGITS: [[u8; 8]; 256] = {
        let (mut table, mut nth) = ([[b'0'; 8]; 256], 0);
        while nth < 256 * 8 {
            let (open, cell) = ((nth / 8) as u8, nth % 8);
            if open >> cell & 1 == 0 {
                let joined = open | 1 << cell;
                let runs = (joined >> cell).trailing_ones() + (joined << (7 - cell)).leading_ones();
                // Both runs hold the wall itself.
                table[nth / 8][cell] += runs as u8 - 1;
            }
            nth += 1;
        }
        table
    };
    let open = row.bits[0] & low_bits(row.shape.columns) as u8;
    line[..8].copy_from_slice(&DIGITS[usize::from(open)]);
    line[row.shape.columns] = b'\n';
}

/// Writes the digits of a single row over the start of `line`, which needs 64 bytes more.
///
/// It takes 64 cells at a time, as if they were the whole row. Where a run goes over the end of those,
/// each of its two walls has then missed a part of it, which is added.
#[inline(always)]
pub(super) fn write_digits<S: Simd>(simd: S, row: BitGrid, line: &mut [u8]) {
    let columns = row.shape.columns;
    // The cell after the last wall so far, or 0.
    let mut run_start = 0_usize;
    for first in (0..=columns).step_by(64) {
        // The cells after the row count as walls, so that the last run has an end.
        let beyond = u64::MAX.unbounded_shl((columns - first) as u32);
        let walls = !row.word(first) | beyond;
        let digits =
            if walls == beyond { u8x64::splat(simd, 0) } else { digits_of_a_word(simd, walls) };
        (digits + b'0').store_slice(&mut line[first..first + 64]);
        if walls != 0 {
            let run_end = first + walls.trailing_zeros() as usize;
            add(&mut line[run_end], first - run_start);
            if run_start > 0 {
                add(&mut line[run_start - 1], run_end - run_start.next_multiple_of(64));
            }
            run_start = first + 1 + walls.ilog2() as usize;
        }
    }
    line[columns] = b'\n';
}

/// The digits of a row of 64 cells. A broken wall joins all the cells that the nearest wall on each side
/// does not shut off. With 8 cells in place of 64:
///
/// ```text
///   cells                  0 1 0 0 1 0 1 0
///   shut off to the west   0 0 2 2 2 5 5 7
///   shut off to the east   7 4 4 4 2 2 0 0
///   8 less both              4     4   3
/// ```
#[inline(always)]
fn digits_of_a_word<S: Simd>(simd: S, walls: u64) -> u8x64<S> {
    let (is_wall, zero) = (mask8x64::from_bitmask(simd, walls), u8x64::splat(simd, 0));
    // Each wall's count is passed along in strides that double. Of those that reach a cell, the nearest
    // wall's is the greatest.
    let from_west = is_wall.select(u8x64::from_fn(simd, |cell| cell as u8 + 1), zero);
    let from_east = is_wall.select(u8x64::from_fn(simd, |cell| 64 - cell as u8), zero);
    let mut shut_off =
        [from_west.shift_elements_right::<1>(0), from_east.shift_elements_left::<1>(0)];
    macro_rules! pass_on {
        ($($stride:literal),*) => {$(
            let [west, east] = shut_off;
            shut_off = [
                west.max(west.shift_elements_right::<$stride>(0)),
                east.max(east.shift_elements_left::<$stride>(0)),
            ];
        )*};
    }
    pass_on!(1, 2, 4, 8, 16, 32);
    is_wall.select(last_digits(zero + 64 - shut_off[0] - shut_off[1], &[40, 20, 10]), zero)
}

/// Adds `cells` to a digit that is written as a character, modulo 10.
#[inline(always)]
fn add(character: &mut u8, cells: usize) {
    *character = b'0' + ((u32::from(*character - b'0') + cells as u32) % 10) as u8;
}
