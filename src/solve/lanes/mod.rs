//! Solves many small cases side by side, one in each lane of a SIMD vector.
//!
//! The *tile solvers* work on one case at a time, and take longer to set up a small case than to solve it. Here,
//! one row of a case is a *word*: an integer with a bit for each cell. The same row of many cases is one vector,
//! so each operation works on them all.
//!
//! ```text
//!               lane 0     lane 1     lane 2
//!   vector 0  | 0110···· | 10······ | 111010·· | …      A word has 8, 16, 32 or 64 bits: the fewest
//!   vector 1  | 0011···· | 11······ | 001011·· | …      that hold a row. The unused bits (·) around
//!   vector 2  | ········ | 01······ | 100110·· | …      a case are treated as ice, or as walls.
//! ```
//!
//! Both puzzles are solved by flood fills. A flood spreads in *sweeps*, each of which passes over the rows once.
//!
//! A vector always has 512 bits, so on most CPUs it takes several registers. That costs little time, because
//! each row of a sweep has to wait for the row before, and the CPU can work on the other registers meanwhile.
//!
//! | File | Job |
//! |---|---|
//! | [`fit`] | Decides which cases fit in a lane, and sorts them by puzzle and size |
//! | [`queue`] | Gives the sorted cases to the lanes, and records their results |
//! | [`swan`], [`walls`] | Solve the two puzzles |
//! | [`row`] | Defines the operations on a vector of rows, and the sweep |
//! | [`allowance`] | Limits the work on each case, so that a slow case is handed over to a tile solver |
//! | [`sums`], [`digits`] | Add up the count for each wall, and turn the counts into text |
//!
//! The cases are solved in sorted order, so [`Lanes`] stores the results until the caller reads them in input
//! order.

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
pub(super) use self::digits::TEXT_PADDING;
use self::digits::{DigitStore, DigitsOffset};
use self::fit::SortKey;
pub(super) use self::queue::LaneResult;
use self::queue::Queue;
use self::row::Row;
use crate::case::{BitGrids, Puzzle, Series, Shape};

/// The solver for small cases. It holds the results of the last call to [`Self::solve`], and reuses its buffers.
pub(super) struct Lanes {
    /// Returns how much work may be done on a case of a given shape. Only the tests replace this function.
    steps_allowed: fn(Shape) -> u32,
    /// One key for each series whose cases fit in a lane.
    keys: Vec<SortKey>,
    /// One result for each case, in input order.
    results: Vec<LaneResult>,
    /// The index, in its [`BitGrids`], of the case that `results[0]` belongs to.
    first_case: usize,
    allowances: Allowances,
    digits: DigitStore,
}

impl Default for Lanes {
    fn default() -> Self {
        Self {
            steps_allowed: allowance::steps_allowed,
            keys: Vec::new(),
            results: Vec::new(),
            first_case: 0,
            allowances: Allowances::default(),
            digits: DigitStore::default(),
        }
    }
}

impl Lanes {
    /// Solves the cases of `series_list` that are faster to solve in lanes, and marks the others as unsolved.
    ///
    /// A [`Series`] is a sequence of cases of the same puzzle and size. `series_list` must be a slice of
    /// [`grids.series_list()`](BitGrids::series_list).
    pub fn solve(&mut self, level: Level, grids: &BitGrids, series_list: &[Series]) {
        let Self { steps_allowed, keys, results, first_case, allowances, digits } = self;
        keys.clear();
        let indexed_series = series_list.iter().zip(0..);
        keys.extend(
            indexed_series.filter_map(|(series, index)| SortKey::new(series.shape(), index)),
        );
        keys.sort_unstable_by_key(|key| key.rank());

        *first_case = series_list[0].first_case();
        let case_count = series_list.iter().map(|series| series.len()).sum();
        results.clear();
        results.resize(case_count, LaneResult::Unsolved);
        digits.clear();

        for group in keys.chunk_by(|a, b| a.can_share_vector_with(*b)) {
            // A group's keys are sorted by the number of rows.
            let tallest = group[group.len() - 1];
            let tallest_series = series_list[tallest.series_index()];
            // A vector that holds only one case is no faster than a tile solver.
            let has_several_cases = group.len() > 1 || tallest_series.len() > 1;
            if has_several_cases {
                let queue = Queue::new(grids, series_list, group, *steps_allowed, results);
                let puzzle = tallest_series.shape().puzzle;
                let solver = QueueSolver { puzzle, tallest, queue, allowances, digits };
                dispatch!(level, simd => solver.solve(simd));
            }
        }
    }

    /// Returns the results for the cases of `series`, which must be in the list last passed to [`Self::solve`].
    #[inline(always)]
    pub fn results(&self, series: Series) -> &[LaneResult] {
        &self.results[series.first_case() - self.first_case..][..series.len()]
    }

    /// Writes the answer to a solved grid of walls at the start of `text`. The `offset` comes from the grid's
    /// [`LaneResult`].
    #[inline(always)]
    pub fn write_digits<S: Simd>(
        &self,
        simd: S,
        offset: DigitsOffset,
        shape: Shape,
        text: &mut [u8],
    ) {
        self.digits.write(simd, offset, shape, text);
    }
}

/// Solves one queue of cases, with the vector type for their word width and the solver for their puzzle.
struct QueueSolver<'a> {
    puzzle: Puzzle,
    /// The key of the series whose cases have the most rows. The width of a word is the same for the whole queue.
    tallest: SortKey,
    queue: Queue<'a>,
    allowances: &'a mut Allowances,
    digits: &'a mut DigitStore,
}

impl QueueSolver<'_> {
    #[inline(always)]
    fn solve<S: Simd>(self, simd: S) {
        match self.tallest.word_bits() {
            8 => self.solve_with_vector::<S, u8x64<S>>(simd),
            16 => self.solve_with_vector::<S, u16x32<S>>(simd),
            32 => self.solve_with_vector::<S, u32x16<S>>(simd),
            _ => self.solve_with_vector::<S, u64x8<S>>(simd),
        }
    }

    #[inline(always)]
    fn solve_with_vector<S: Simd, R: Row<S>>(self, simd: S) {
        let Self { puzzle, tallest, queue, allowances, digits } = self;
        match puzzle {
            Puzzle::Swan => swan::solve::<S, R>(simd, tallest, queue, allowances),
            Puzzle::Walls => walls::solve::<S, R>(simd, tallest, queue, allowances, digits),
        }
    }
}
