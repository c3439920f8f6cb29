//! Everything that judging has found out about one program: its counts of tests, its failure and its use of time
//! and memory.

use std::collections::HashMap;
use std::time::Duration;

use super::execution::Ending;
use super::mistakes::KnownMistake;
use super::test_set::is_small;
use super::trial::{Trial, Verdict};
use super::unrepeated::UnrepeatedFailure;

#[derive(Default)]
pub struct Judgement {
    /// The number of tests, including those that were not run.
    pub test_count: u64,
    /// The number of tests that were run.
    pub run_count: u64,
    /// The number of tests that passed.
    pub passed_count: u64,
    /// The verdict on each test that was run, by the test's name. This is filled in only when several programs
    /// are judged together, and it leaves out the random cases.
    pub verdicts: HashMap<String, Verdict>,
    pub slowest_run: RunTimes,
    /// The highest memory use of any run, in bytes.
    pub peak_memory: u64,
    pub failure: Option<Failure>,
    /// What the compiler printed, if the build failed.
    pub build_errors: Option<Vec<u8>>,
    /// The known mistake that matches the program's outputs.
    pub mistake: Option<&'static KnownMistake>,
    /// The failures that did not happen again when their test was run a second time.
    pub unrepeated_failures: Vec<UnrepeatedFailure>,
}

/// How long the run on one test took.
#[derive(Default)]
pub struct RunTimes {
    pub test_name: String,
    /// The time that is compared with the time limit.
    pub judged_time: Duration,
    /// The wall-clock time.
    pub clock_time: Duration,
}

/// The failure that decides the program's verdict.
pub struct Failure {
    /// The run that failed. Shrinking replaces it with a run on a smaller case.
    pub trial: Trial,
    /// The rows and columns that the case had before it was shrunk.
    pub original_size: (usize, usize),
    /// The error that the compiler's sanitizers found on this case, with its line number.
    pub sanitizer_finding: Option<String>,
}

impl Failure {
    pub(super) fn new(trial: Trial) -> Self {
        let original_size = (trial.test.case.rows(), trial.test.case.columns());
        Self { trial, original_size, sanitizer_finding: None }
    }
}

impl Judgement {
    pub(super) fn of_failed_build(errors: &[u8], test_count: u64) -> Self {
        Self { test_count, build_errors: Some(errors.to_vec()), ..Self::default() }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.trial.verdict(),
            None if self.build_errors.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    pub(super) fn has_failed_on_small_case(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| is_small(&failure.trial.test.case))
    }

    /// Whether the program failed because it is too slow. Not every timeout means that. If the case is small, or
    /// if a second run of the test passed, the program has more likely hung.
    pub(super) fn is_too_slow(&self) -> bool {
        let Some(failure) = &self.failure else { return false };
        failure.trial.execution.ending == Ending::OutOfTime
            && !self.has_failed_on_small_case()
            && !self.is_failure_unrepeated()
    }

    /// Whether the test that decides the verdict passed when it was run again. That happens with a program that
    /// fails only some of the time.
    pub(super) fn is_failure_unrepeated(&self) -> bool {
        let Some(failure) = &self.failure else { return false };
        self.unrepeated_failures.iter().any(|unrepeated| {
            unrepeated.counts_against_program() && unrepeated.test_name == failure.trial.test.name
        })
    }

    /// Whether the program failed without ever reading its standard input. The result is `false` if a second run
    /// passed the same test, because a program that can pass the test must read its input.
    pub(super) fn never_reads_input(&self) -> bool {
        let Some(failure) = &self.failure else { return false };
        !failure.trial.execution.has_read_input && !self.is_failure_unrepeated()
    }

    /// Updates the counts, the peak memory and the slowest run with one more `trial`.
    pub(super) fn add_to_totals(&mut self, trial: &Trial) {
        let execution = &trial.execution;
        self.run_count += 1;
        if trial.has_passed() {
            self.passed_count += 1;
        }
        self.peak_memory = self.peak_memory.max(execution.memory);
        if execution.judged_time >= self.slowest_run.judged_time {
            self.slowest_run = RunTimes {
                test_name: trial.test.name.clone(),
                judged_time: execution.judged_time,
                clock_time: execution.clock_time,
            };
        }
    }

    /// Replaces the recorded failure with `trial`, if `trial` has the same verdict and a smaller case. A smaller
    /// case is easier to debug.
    pub(super) fn replace_failure_if_smaller(&mut self, trial: Trial) {
        if let Some(failure) = &mut self.failure
            && trial.verdict() == failure.trial.verdict()
            && trial.test.case.area() < failure.trial.test.case.area()
        {
            *failure = Failure::new(trial);
        }
    }
}
