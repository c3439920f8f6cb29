//! Runs a program on each test. A test that fails is run again alone, because other runs may have disturbed it.
//!
//! Small tests run in parallel in *waves*, with one test for each thread. The runner waits for a whole wave to
//! end before it looks at any of the results. So the set of tests that run does not depend on timing, and nothing
//! else is running when a failed test is run again.
//!
//! The result of one run on one test is called a *trial*.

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
    /// The tests that have not been run yet. All the small tests come before the large ones.
    tests: Peekable<Tests<'a>>,
    /// The trials of the latest wave that have not been returned yet.
    pending_trials: VecDeque<Trial>,
    /// Whether the latest wave had only one test.
    wave_had_one_test: bool,
    /// Whether the runner has returned a failed trial.
    has_returned_failure: bool,
    /// The failures that did not happen again on the second run.
    pub unrepeated_failures: Vec<UnrepeatedFailure>,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, tests: Tests<'a>) -> Self {
        Self {
            program,
            tests: tests.peekable(),
            pending_trials: VecDeque::new(),
            wave_had_one_test: true,
            has_returned_failure: false,
            unrepeated_failures: Vec::new(),
        }
    }

    /// Replaces the tests that have not been run yet.
    pub fn replace_tests(&mut self, tests: Tests<'a>) {
        self.tests = tests.peekable();
    }

    /// Returns the trial of the next test, or `None` if no test is left.
    pub fn next_trial(&mut self) -> Result<Option<Trial>, Fatal> {
        self.next_trial_where(|_| true)
    }

    /// Like [`Self::next_trial`], but first discards tests until it finds one whose case `is_wanted` accepts.
    pub fn next_trial_where(
        &mut self,
        is_wanted: impl Fn(&Case) -> bool,
    ) -> Result<Option<Trial>, Fatal> {
        self.pending_trials.retain(|trial| is_wanted(&trial.test.case));
        if self.pending_trials.is_empty() {
            let wave = self.choose_wave(is_wanted)?;
            self.run_wave(wave)?;
        }
        let Some(trial) = self.pending_trials.pop_front() else { return Ok(None) };
        let trial = self.retry_if_failed(trial)?;
        if !trial.has_passed() {
            self.has_returned_failure = true;
        }
        Ok(Some(trial))
    }

    /// Takes the tests for the next wave: either several small tests, or one large test.
    fn choose_wave(&mut self, is_wanted: impl Fn(&Case) -> bool) -> Result<Vec<Test>, Fatal> {
        let max_tests = self.max_tests_in_wave();
        let mut wave = Vec::new();
        while wave.len() < max_tests {
            // A large test never joins a wave that has other tests. If it starts a wave, it stays alone there,
            // because the tests after it are large too.
            let is_next_small = matches!(self.tests.peek(), Some(Ok(test)) if is_small(&test.case));
            if !wave.is_empty() && !is_next_small {
                break;
            }
            let Some(test) = self.tests.next() else { break };
            let test = test?;
            if is_wanted(&test.case) {
                wave.push(test);
            }
        }
        Ok(wave)
    }

    /// After any failure, the tests run one at a time, so that they cannot disturb each other.
    fn max_tests_in_wave(&self) -> usize {
        if self.has_returned_failure || !self.unrepeated_failures.is_empty() {
            1
        } else {
            rayon::current_num_threads()
        }
    }

    fn run_wave(&mut self, wave: Vec<Test>) -> Result<(), Fatal> {
        self.wave_had_one_test = wave.len() == 1;
        let trials = parallel::map(wave, |test| self.program.run_test(test));
        self.pending_trials = trials.into_iter().collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Runs the test of a failed trial a second time, and returns whichever of the two trials counts.
    fn retry_if_failed(&mut self, first: Trial) -> Result<Trial, Fatal> {
        // The first failure decides the verdict, so it is always checked by a second run. A later failure is
        // trusted without a second run if its test was alone in its wave, where no other run could disturb it.
        let is_failure_trusted = self.has_returned_failure && self.wave_had_one_test;
        if first.has_passed() || is_failure_trusted {
            return Ok(first);
        }
        let second = self.program.run_test(first.test.clone())?;
        if !second.has_passed() {
            return Ok(second);
        }
        let failure = UnrepeatedFailure::new(self.program, &first, &second, self.wave_had_one_test);
        let trial = if failure.counts_against_program() { first } else { second };
        self.unrepeated_failures.push(failure);
        Ok(trial)
    }
}
