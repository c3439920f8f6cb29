//! The cases that wait for a lane, and what becomes of them.

use std::ops::Range;

use super::digits::DigitsAt;
use super::fit::SortKey;
use crate::case::{BitGrid, BitGrids, Run, Shape};

/// What the lanes made of a case.
#[derive(Clone, Copy)]
pub(in crate::solve) enum LaneResult {
    /// It is not for the lanes, or they have handed it over.
    Unsolved,
    Day(u32),
    /// For [`Lanes::write_digits`](super::Lanes::write_digits).
    Digits(DigitsAt),
}

/// A case that is handed over has been paid for twice. Where that happens often, most of the
/// following cases go straight to the tile solvers: each hand-over adds this much to a debt, and
/// each case that is passed over takes 1 off.
const DEBT_OF_A_HAND_OVER: usize = 16;

/// A case that the lanes solve takes this much off. So the debt grows only if over a third fail.
const CREDIT_OF_A_RESULT: usize = DEBT_OF_A_HAND_OVER / 2;

/// No case is passed over for a debt of up to this, which a few slow cases together can cause.
const DEBT_TOLERATED: usize = 8 * DEBT_OF_A_HAND_OVER;

/// Cases of one run that are on their way to lanes.
pub(super) struct Taken<'a> {
    grids: &'a BitGrids,
    run: Run,
    /// Which cases of the run they are.
    cases: Range<usize>,
    /// The index of the run's first case among the results.
    first_result: usize,
    /// The allowance of each.
    pub steps: u32,
}

impl<'a> Taken<'a> {
    /// Each case's index among the results, and its bits.
    #[inline(always)]
    pub fn each(&self) -> impl Iterator<Item = (usize, BitGrid<'a>)> {
        self.cases.clone().map(
            #[inline(always)]
            |nth| (self.first_result + nth, self.grids.get(self.run, nth)),
        )
    }
}

/// Cases that can share vectors, from the fewest rows to the most.
pub(super) struct Queue<'a> {
    grids: &'a BitGrids,
    runs: &'a [Run],
    /// The runs that are still to be begun.
    keys: &'a [SortKey],
    /// The run that is being handed out, and how many of its cases are gone.
    run: Run,
    gone: usize,
    allowance: fn(Shape) -> u32,
    debt: usize,
    /// One for each case of the `runs`.
    results: &'a mut [LaneResult],
}

impl<'a> Queue<'a> {
    pub fn new(
        grids: &'a BitGrids,
        runs: &'a [Run],
        keys: &'a [SortKey],
        allowance: fn(Shape) -> u32,
        results: &'a mut [LaneResult],
    ) -> Self {
        Self { grids, runs, keys, run: runs[0], gone: runs[0].len(), allowance, debt: 0, results }
    }

    /// At least one case and at most `most`, which is not 0. They have one shape, so the work that
    /// depends on it is done once for them all.
    #[inline(always)]
    pub fn take(&mut self, most: usize) -> Option<Taken<'a>> {
        loop {
            let passed_over =
                self.debt.saturating_sub(DEBT_TOLERATED).min(self.run.len() - self.gone);
            (self.gone, self.debt) = (self.gone + passed_over, self.debt - passed_over);
            if self.gone < self.run.len() {
                break;
            }
            (self.run, self.gone) = (self.runs[self.keys.split_off_first()?.index()], 0);
        }
        let Self { grids, run, gone, .. } = *self;
        self.gone = run.len().min(gone + most);
        let (first_result, steps) =
            (run.first() - self.runs[0].first(), (self.allowance)(run.shape()));
        Some(Taken { grids, run, cases: gone..self.gone, first_result, steps })
    }

    #[inline(always)]
    pub fn record(&mut self, index: usize, result: LaneResult) {
        self.results[index] = result;
    }

    /// Notes that cases have left their lanes: those in the mask `solved` with a result, and those
    /// in `handed_over` without.
    #[inline(always)]
    pub fn settle(&mut self, solved: u64, handed_over: u64) {
        self.debt += DEBT_OF_A_HAND_OVER * handed_over.count_ones() as usize;
        self.debt = self.debt.saturating_sub(CREDIT_OF_A_RESULT * solved.count_ones() as usize);
    }
}
