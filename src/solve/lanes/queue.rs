//! The queue of small cases that are waiting for a lane of a vector. It also records each case's result.
//!
//! The cases come in [series](Series), which are sequences of cases of the same puzzle and size. Each case gets an
//! [allowance](super::allowance) of work. If a case uses that up before it is solved, it is *handed over*: it
//! stays unsolved here, and is later solved by a *tile solver*, which takes one case at a time.

use std::ops::Range;

use super::digits::DigitsOffset;
use super::fit::SortKey;
use crate::case::{BitGrid, BitGrids, Series, SeriesBits, Shape};

/// The result of trying to solve a case in a lane.
#[derive(Clone, Copy)]
pub(in crate::solve) enum LaneResult {
    /// The case was never put in a lane, or it was handed over.
    Unsolved,
    /// The case is a lake, and its swans meet on this day.
    Day(u32),
    /// The case is a grid of walls. Pass the offset to [`Lanes::write_digits`](super::Lanes::write_digits) to get
    /// its answer.
    Digits(DigitsOffset),
}

/// Cases that can share a vector, in order from the fewest rows to the most.
pub(super) struct Queue<'a> {
    grids: &'a BitGrids,
    /// All the series in input order, including those that do not belong to this queue.
    series_list: &'a [Series],
    /// A key for each of this queue's series that has not been started yet. It holds an index into `series_list`.
    waiting_keys: &'a [SortKey],
    /// The series that cases are being taken from.
    current_series: Series,
    /// The index in `current_series` of the next case to take.
    next_case: usize,
    /// Returns the allowance for a case of a given shape.
    steps_allowed: fn(Shape) -> u32,
    back_off: BackOff,
    /// One result for each case in `series_list`.
    results: &'a mut [LaneResult],
}

impl<'a> Queue<'a> {
    /// Creates a queue of the series that the sorted `keys` refer to.
    pub fn new(
        grids: &'a BitGrids,
        series_list: &'a [Series],
        keys: &'a [SortKey],
        steps_allowed: fn(Shape) -> u32,
        results: &'a mut [LaneResult],
    ) -> Self {
        Self {
            grids,
            series_list,
            waiting_keys: keys,
            // The queue starts at the end of an arbitrary series, so that `take` moves on to the first key.
            current_series: series_list[0],
            next_case: series_list[0].len(),
            steps_allowed,
            back_off: BackOff::default(),
            results,
        }
    }

    /// Takes between 1 and `max_count` cases, or returns `None` if there are no more. `max_count` must not be 0.
    ///
    /// The cases all come from one series, so anything that depends only on their shape is computed once.
    #[inline(always)]
    pub fn take(&mut self, max_count: usize) -> Option<TakenCases<'a>> {
        loop {
            let skipped = self.back_off.skip(self.current_series.len() - self.next_case);
            self.next_case += skipped;
            if self.next_case < self.current_series.len() {
                break;
            }
            let key = self.waiting_keys.split_off_first()?;
            self.current_series = self.series_list[key.series_index()];
            self.next_case = 0;
        }
        let series = self.current_series;
        let start = self.next_case;
        let end = series.len().min(start + max_count);
        self.next_case = end;
        // `results` starts with the first case of `series_list`, which need not be the first case in `grids`.
        let first_result = series.first_case() - self.series_list[0].first_case();
        let steps_allowed = (self.steps_allowed)(series.shape());
        Some(TakenCases {
            series_bits: self.grids.bits_of(series),
            indices: start..end,
            first_result,
            steps_allowed,
        })
    }

    /// Stores a case's result. The `result_index` comes from [`TakenCases::each`].
    #[inline(always)]
    pub fn record(&mut self, result_index: usize, result: LaneResult) {
        self.results[result_index] = result;
    }

    /// Counts the cases that have just left their lanes, for the [`BackOff`]. Each mask has one bit for each lane.
    #[inline(always)]
    pub fn count_outcomes(&mut self, solved_lanes: u64, handed_over_lanes: u64) {
        let solved = solved_lanes.count_ones() as usize;
        let handed_over = handed_over_lanes.count_ones() as usize;
        self.back_off.update(solved, handed_over);
    }
}

/// Consecutive cases of one series that have been taken from the queue, to be put in lanes.
pub(super) struct TakenCases<'a> {
    /// The cells of every case in the series, including the cases that were not taken.
    series_bits: SeriesBits<'a>,
    /// The indices of the taken cases in the series.
    indices: Range<usize>,
    /// The index in the queue's results of the first case of the series.
    first_result: usize,
    /// The allowance of each case.
    pub steps_allowed: u32,
}

impl<'a> TakenCases<'a> {
    /// Returns each case's index in the queue's results, and its bits.
    #[inline(always)]
    pub fn each(&self) -> impl Iterator<Item = (usize, BitGrid<'a>)> {
        self.indices.clone().map(
            #[inline(always)]
            |index| (self.first_result + index, self.series_bits.get(index)),
        )
    }
}

/// Makes the queue skip cases when many are being handed over.
///
/// The work that the lanes do on a case is wasted if the case is then handed over. So when that happens often, the
/// queue leaves most of the following cases to the tile solvers, and only occasionally tries one in a lane.
#[derive(Default)]
struct BackOff {
    /// This rises when a case is handed over, and falls when a case is solved. For each point above
    /// [`Self::TOLERATED_PENALTY`], one case is skipped and the point is removed.
    penalty: usize,
}

impl BackOff {
    const PENALTY_PER_HAND_OVER: usize = 16;
    /// Two solved cases cancel one hand-over. So the penalty grows only while more than a third of the tried cases
    /// are handed over.
    const CREDIT_PER_SOLVED_CASE: usize = Self::PENALTY_PER_HAND_OVER / 2;
    /// No case is skipped up to this penalty, because a few consecutive slow cases may be mere chance.
    const TOLERATED_PENALTY: usize = 8 * Self::PENALTY_PER_HAND_OVER;

    /// Returns how many of the `waiting` cases to skip now, and lowers the penalty by that number.
    #[inline(always)]
    fn skip(&mut self, waiting: usize) -> usize {
        let skipped = self.penalty.saturating_sub(Self::TOLERATED_PENALTY).min(waiting);
        self.penalty -= skipped;
        skipped
    }

    /// Updates the penalty with the numbers of cases that have just been `solved` and `handed_over`.
    #[inline(always)]
    fn update(&mut self, solved: usize, handed_over: usize) {
        self.penalty += Self::PENALTY_PER_HAND_OVER * handed_over;
        self.penalty = self.penalty.saturating_sub(Self::CREDIT_PER_SOLVED_CASE * solved);
    }
}
