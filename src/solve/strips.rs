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

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::answers::Answers;
use crate::case::{BitGrid, RunBits};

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

/// For each pattern of walls among eight cells, their digits, counting only the runs that lie
/// between two of those walls.
static INNER_DIGITS: [[u8; 8]; 256] = {
    let (mut table, mut walls) = ([[b'0'; 8]; 256], 1_usize);
    while walls < 256 {
        let mut earlier = walls.trailing_zeros() as usize;
        table[walls][earlier] = b'1';
        let mut cell = earlier + 1;
        while cell < 8 {
            if walls >> cell & 1 == 1 {
                let run = (cell - earlier - 1) as u8;
                table[walls][earlier] += run;
                table[walls][cell] = b'1' + run;
                earlier = cell;
            }
            cell += 1;
        }
        walls += 1;
    }
    table
};

/// Answers a run of grids of walls that are single rows.
#[simd]
pub(super) fn push_digits<S: Simd>(_: S, run: RunBits, answers: &mut Answers) {
    answers.push_digits(
        run.len,
        [run.shape.digit_bytes(), run.shape.columns + 8],
        #[inline(always)]
        |nth, line| write_digits(run.get(nth), line),
    );
}

/// Writes the digits of a single row over the start of `line`, which needs eight bytes more.
///
/// It takes eight cells at a time from the table. That leaves out the run from the last wall before
/// them to their first, which is added to both of those walls.
#[inline(always)]
pub(super) fn write_digits(row: BitGrid, line: &mut [u8]) {
    let columns = row.shape.columns;
    let (whole, rest) = row.bits.split_at(columns / 8);
    let mut run_start = 0;
    for (nth, &open) in whole.iter().enumerate() {
        write_eight(line, 8 * nth, !open, &mut run_start);
    }
    // The cells after the row count as walls, so that the last run has an end.
    write_eight(line, 8 * whole.len(), !rest[0] | u8::MAX << (columns % 8), &mut run_start);
    line[columns] = b'\n';
}

/// Writes the cells from `first` on. `run_start` is the cell after the last wall so far, or 0.
#[inline(always)]
fn write_eight(line: &mut [u8], first: usize, walls: u8, run_start: &mut usize) {
    line[first..first + 8].copy_from_slice(&INNER_DIGITS[usize::from(walls)]);
    if walls != 0 {
        let run_end = first + walls.trailing_zeros() as usize;
        let last_digit = ((run_end - *run_start) as u32 % 10) as u8;
        add(&mut line[run_end], last_digit);
        if *run_start > 0 {
            add(&mut line[*run_start - 1], last_digit);
        }
        *run_start = first + 1 + walls.ilog2() as usize;
    }
}

/// Adds to a digit that is written as a character, modulo 10.
#[inline(always)]
fn add(character: &mut u8, digit: u8) {
    let sum = *character + digit;
    *character = select_unpredictable(sum > b'9', sum - 10, sum);
}
