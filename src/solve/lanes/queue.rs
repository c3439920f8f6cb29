//! The cases that wait for a lane, and what becomes of them.

use std::ops::Range;

use super::digits::DigitsAt;
use super::fit::SortKey;
use crate::case::{BitGrid, BitGrids, Run, RunBits, Shape};

/// What the lanes made of a case.
#[derive(Clone, Copy)]
pub(in crate::solve) enum LaneResult {
    /// It is not for the lanes, or they have handed it over.
    Unsolved,
    Day(u32),
    /// For [`Lanes::write_digits`](super::Lanes::write_digits).
    Digits(DigitsAt),
}

/// A case that is handed over has been paid for twice. So where that happens often, the queue *backs off*:
/// it sends the next cases straight to the tile solvers, and tries one only now and then.
#[derive(Default)]
struct BackOff {
    /// How many cases to pass over, and [`Self::TOLERATED`] more.
    level: usize,
}

impl BackOff {
    const RISE_FOR_A_HAND_OVER: usize = 16;
    /// So the level grows only while over a third of the cases that are tried fail.
    const FALL_FOR_A_RESULT: usize = Self::RISE_FOR_A_HAND_OVER / 2;
    /// A few slow cases together can cause this much, and are no reason to back off.
    const TOLERATED: usize = 8 * Self::RISE_FOR_A_HAND_OVER;

    /// How many of the `waiting` cases to pass over now.
    #[inline(always)]
    fn pass_over(&mut self, waiting: usize) -> usize {
        let cases = self.level.saturating_sub(Self::TOLERATED).min(waiting);
        self.level -= cases;
        cases
    }

    #[inline(always)]
    fn note(&mut self, solved: usize, handed_over: usize) {
        self.level += Self::RISE_FOR_A_HAND_OVER * handed_over;
        self.level = self.level.saturating_sub(Self::FALL_FOR_A_RESULT * solved);
    }
}

/// Cases of one run that are on their way to lanes.
pub(super) struct Taken<'a> {
    bits: RunBits<'a>,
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
            |nth| (self.first_result + nth, self.bits.get(nth)),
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
    back_off: BackOff,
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
        Self {
            grids,
            runs,
            keys,
            run: runs[0],
            gone: runs[0].len(),
            allowance,
            back_off: BackOff::default(),
            results,
        }
    }

    /// At least one case and at most `most`, which is not 0. They have one shape, so the work that
    /// depends on it is done once for them all.
    #[inline(always)]
    pub fn take(&mut self, most: usize) -> Option<Taken<'a>> {
        loop {
            self.gone += self.back_off.pass_over(self.run.len() - self.gone);
            if self.gone < self.run.len() {
                break;
            }
            (self.run, self.gone) = (self.runs[self.keys.split_off_first()?.index()], 0);
        }
        let Self { grids, run, gone, .. } = *self;
        self.gone = run.len().min(gone + most);
        let (first_result, steps) =
            (run.first() - self.runs[0].first(), (self.allowance)(run.shape()));
        Some(Taken { bits: grids.of(run), cases: gone..self.gone, first_result, steps })
    }

    #[inline(always)]
    pub fn record(&mut self, index: usize, result: LaneResult) {
        self.results[index] = result;
    }

    /// Notes that cases have left their lanes: those in the mask `solved` with a result, and those
    /// in `handed_over` without.
    #[inline(always)]
    pub fn settle(&mut self, solved: u64, handed_over: u64) {
        self.back_off.note(solved.count_ones() as usize, handed_over.count_ones() as usize);
    }
}
