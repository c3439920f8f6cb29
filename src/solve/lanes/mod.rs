//! Small cases, solved side by side: one in each lane of a vector.
//!
//! A tile solver takes longer to set up a small case than to solve it. Here a row of a case is one
//! word of bits, and the same row of many cases is one vector, so each step serves them all.
//!
//! ```text
//!               lane 0     lane 1     lane 2
//!   vector 0  | 0110···· | 10······ | 111010·· | …      The word is the narrowest of 8, 16, 32
//!   vector 1  | 0011···· | 11······ | 001011·· | …      and 64 bits that holds a row. The bits
//!   vector 2  | ········ | 01······ | 100110·· | …      around a case are ice, or walls.
//! ```
//!
//! A vector has 512 bits on every CPU. Each row of a sweep waits for the row before, so a CPU whose
//! registers are narrower has time to spare for the other parts of the vector.
//!
//! The cases that [`fit`] are sorted, so that those which share a vector are of one puzzle and much
//! the same size, and wait in a [`queue`]. Both [`swan`] and [`walls`] flood in the sweeps of
//! [`row`], for as long as a case's [`allowance`] lasts. The results are kept until they are asked
//! for in the order of the input.

mod allowance;
mod digits;
mod fit;
mod queue;
mod row;
mod sums;
mod swan;
#[cfg(test)]
mod tests;
mod walls;

use fearless_simd::{Level, Simd, dispatch, u8x64, u16x32, u32x16, u64x8};

use self::allowance::Allowances;
pub(super) use self::digits::TEXT_SLACK;
use self::digits::{Digits, DigitsAt};
use self::fit::SortKey;
pub(super) use self::queue::LaneResult;
use self::queue::Queue;
use self::row::Row;
use crate::case::{BitGrids, Puzzle, Run, Shape};

/// The results for some cases, and room that is kept for the next ones.
pub(super) struct Lanes {
    /// The steps that a case may take. Only tests change it.
    allowance: fn(Shape) -> u32,
    keys: Vec<SortKey>,
    /// One for each case, from the one with the index `first_case` on.
    results: Vec<LaneResult>,
    first_case: usize,
    allowances: Allowances,
    digits: Digits,
}

impl Default for Lanes {
    fn default() -> Self {
        let (keys, results, first_case, allowances, digits) = Default::default();
        Self { allowance: allowance::steps_allowed, keys, results, first_case, allowances, digits }
    }
}

impl Lanes {
    /// Solves those cases of the `runs` that gain by it. The runs follow one another in `grids`.
    pub fn solve(&mut self, level: Level, grids: &BitGrids, runs: &[Run]) {
        let Self { allowance, keys, results, first_case, allowances, digits } = self;
        keys.clear();
        keys.extend(runs.iter().zip(0..).filter_map(|(run, nth)| SortKey::new(run.shape(), nth)));
        keys.sort_unstable_by_key(|key| key.rank());
        *first_case = runs[0].first();
        results.clear();
        results.resize(runs.iter().map(|run| run.len()).sum(), LaneResult::Unsolved);
        digits.clear();
        for keys in keys.chunk_by(|a, b| a.shares_vectors_with(*b)) {
            let tallest = keys[keys.len() - 1];
            let run = runs[tallest.index()];
            // One case alone gains nothing from a vector.
            if keys.len() > 1 || run.len() > 1 {
                let queue = Queue::new(grids, runs, keys, *allowance, results);
                let work = Work { puzzle: run.shape().puzzle, tallest, queue, allowances, digits };
                dispatch!(level, simd => work.solve(simd));
            }
        }
    }

    /// The results for one of the runs that were last solved.
    #[inline(always)]
    pub fn results(&self, run: Run) -> &[LaneResult] {
        &self.results[run.first() - self.first_case..][..run.len()]
    }

    /// Writes the lines of digits of a grid of this `shape` over the start of `text`.
    #[inline(always)]
    pub fn write_digits<S: Simd>(&self, simd: S, place: DigitsAt, shape: Shape, text: &mut [u8]) {
        self.digits.write(simd, place, shape, text);
    }
}

/// One queue, and all that its solver needs.
struct Work<'a> {
    puzzle: Puzzle,
    tallest: SortKey,
    queue: Queue<'a>,
    allowances: &'a mut Allowances,
    digits: &'a mut Digits,
}

impl Work<'_> {
    #[inline(always)]
    fn solve<S: Simd>(self, simd: S) {
        match self.tallest.width() {
            8 => self.solve_in::<S, u8x64<S>>(simd),
            16 => self.solve_in::<S, u16x32<S>>(simd),
            32 => self.solve_in::<S, u32x16<S>>(simd),
            _ => self.solve_in::<S, u64x8<S>>(simd),
        }
    }

    #[inline(always)]
    fn solve_in<S: Simd, R: Row<S>>(self, simd: S) {
        let Self { puzzle, tallest, queue, allowances, digits } = self;
        match puzzle {
            Puzzle::Swan => swan::solve::<S, R>(simd, tallest, queue, allowances),
            Puzzle::Walls => walls::solve::<S, R>(simd, tallest, queue, allowances, digits),
        }
    }
}
