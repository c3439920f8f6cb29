//! Runs a program on each test. A test that fails is run again alone, in case the other runs caused the failure.
//!
//! Small cases run side by side in rounds, one case for each thread. A round is over before any of
//! its results is looked at. So which cases run does not depend on timing, and when a failed case
//! is tried again, nothing else is running.

use std::collections::VecDeque;
use std::iter::Peekable;

use icebreak::Case;

use super::program::Program;
use super::test_set::{Test, Tests, is_small};
use super::trial::Trial;
use super::unrepeated::UnrepeatedFailure;
use crate::error::Fatal;
use crate::parallel;

pub(super) struct Runner<'a> {
    program: &'a Program,
    /// The tests that have not been run.
    pub tests: Peekable<Tests<'a>>,
    /// The trials of the last round that have not been handed out.
    round: VecDeque<Trial>,
    /// Whether the last round had a single case.
    was_alone: bool,
    /// After a failure the cases run alone, so that each needs only one try.
    has_failed: bool,
    pub unrepeated: Vec<UnrepeatedFailure>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, tests: Tests<'a>) -> Self {
        let (tests, round) = (tests.peekable(), VecDeque::new());
        Self { program, tests, round, was_alone: true, has_failed: false, unrepeated: Vec::new() }
    }

    /// The trial of the next case that `is_wanted`. The cases before it are skipped for good.
    pub fn next(&mut self, is_wanted: impl Fn(&Case) -> bool) -> Result<Option<Trial>, Fatal> {
        self.round.retain(|trial| is_wanted(&trial.test.case));
        if self.round.is_empty() {
            let round = self.next_round(is_wanted)?;
            self.was_alone = round.len() == 1;
            let trials = parallel::map(round, 1, |test| self.program.attempt(test));
            self.round = trials.into_iter().collect::<Result<_, _>>()?;
        }
        let trial = self.round.pop_front().map(|trial| self.retry_if_failed(trial)).transpose()?;
        self.has_failed |= trial.as_ref().is_some_and(|trial| !trial.has_passed());
        Ok(trial)
    }

    fn next_round(&mut self, is_wanted: impl Fn(&Case) -> bool) -> Result<Vec<Test>, Fatal> {
        let most = if self.has_failed || !self.unrepeated.is_empty() {
            1
        } else {
            rayon::current_num_threads()
        };
        let mut round = Vec::new();
        // A large case can only start a round. Only large cases follow it, so it runs alone.
        while round.len() < most
            && let Some(test) = self.tests.next_if(|next| {
                round.is_empty() || next.as_ref().is_ok_and(|next| is_small(&next.case))
            })
        {
            let test = test?;
            round.extend(is_wanted(&test.case).then_some(test));
        }
        Ok(round)
    }

    /// Returns the trial that counts: the given one, or a second try of its case.
    fn retry_if_failed(&mut self, trial: Trial) -> Result<Trial, Fatal> {
        if trial.has_passed() || (self.was_alone && self.has_failed) {
            return Ok(trial);
        }
        let again = self.program.attempt(trial.test.clone())?;
        if !again.has_passed() {
            return Ok(again);
        }
        let failure = UnrepeatedFailure::new(self.program, &trial, &again, self.was_alone);
        let counted = if failure.counts() { trial } else { again };
        self.unrepeated.push(failure);
        Ok(counted)
    }
}
