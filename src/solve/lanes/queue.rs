//! The queue of small cases that are waiting for a lane of a vector. It also records each case's result.
//!
//! The cases come in [runs](Run), which are sequences of cases of the same puzzle and size. Each case gets an
//! [allowance](super::allowance) of work. If a case uses that up before it is solved, it is *handed over*: it
//! stays unsolved here, and a tile solver solves it later.

use std::ops::Range;

use super::digits::DigitsOffset;
use super::fit::SortKey;
use crate::case::{BitGrid, BitGrids, Run, RunBits, Shape};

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
    /// All the runs in input order, including those that do not belong to this queue.
    runs: &'a [Run],
    /// The keys of this queue's runs that have not been started yet. Each key has an index into `runs`.
    waiting_keys: &'a [SortKey],
    /// The run that cases are being taken from.
    current_run: Run,
    /// The index in `current_run` of the next case to take.
    next_case: usize,
    /// Returns the allowance for a case of a given shape.
    steps_allowed: fn(Shape) -> u32,
    back_off: BackOff,
    /// One result for each case in `runs`.
    results: &'a mut [LaneResult],
}

impl<'a> Queue<'a> {
    /// Creates a queue of the runs that the sorted `keys` refer to.
    pub fn new(
        grids: &'a BitGrids,
        runs: &'a [Run],
        keys: &'a [SortKey],
        steps_allowed: fn(Shape) -> u32,
        results: &'a mut [LaneResult],
    ) -> Self {
        Self {
            grids,
            runs,
            waiting_keys: keys,
            // The queue starts at the end of an arbitrary run, so that `take` begins by moving to the first key.
            current_run: runs[0],
            next_case: runs[0].len(),
            steps_allowed,
            back_off: BackOff::default(),
            results,
        }
    }

    /// Takes between 1 and `max_count` cases, or returns `None` if there are no more. `max_count` must not be 0.
    ///
    /// The cases all come from one run, so anything that depends only on their shape is computed once.
    #[inline(always)]
    pub fn take(&mut self, max_count: usize) -> Option<TakenCases<'a>> {
        loop {
            let skipped = self.back_off.skip(self.current_run.len() - self.next_case);
            self.next_case += skipped;
            if self.next_case < self.current_run.len() {
                break;
            }
            let key = self.waiting_keys.split_off_first()?;
            self.current_run = self.runs[key.run_index()];
            self.next_case = 0;
        }
        let run = self.current_run;
        let start = self.next_case;
        let end = run.len().min(start + max_count);
        self.next_case = end;
        let first_result = run.first_case() - self.runs[0].first_case();
        let steps_allowed = (self.steps_allowed)(run.shape());
        Some(TakenCases {
            run: self.grids.bits_of(run),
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

/// Consecutive cases of one run that have been taken from the queue, to be put in lanes.
pub(super) struct TakenCases<'a> {
    run: RunBits<'a>,
    /// The indices of the taken cases in `run`.
    indices: Range<usize>,
    /// The index of the run's first case in the queue's results.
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
            |index| (self.first_result + index, self.run.get(index)),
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
    /// With this ratio, the penalty grows only while more than a third of the tried cases are handed over.
    const CREDIT_PER_SOLVED_CASE: usize = Self::PENALTY_PER_HAND_OVER / 2;
    /// A few slow cases in a row can cause this much penalty, and they are no reason to skip others.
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
