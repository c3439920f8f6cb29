//! What has been learnt of one program.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::mistakes::Mistake;
use super::process::{Ending, Limits};
use super::program::Program;
use super::shrink::shrink;
use super::test_set::{Test, has_swans_joined, is_small};
use super::trial::{Trial, Verdict};
use super::unrepeated::UnrepeatedFailure;
use crate::error::Fatal;
use crate::output::Tally;

/// Shrinking is stopped after this long. It ends sooner unless the program is slow or the case large.
const SHRINKING_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Judgement {
    /// The number of tests that there are.
    pub total: u64,
    /// The number of those that were run.
    pub cases: u64,
    /// The number of those that passed.
    pub passed: u64,
    /// In a class, the verdict on each listed test that was run, by its name.
    pub verdicts: HashMap<String, Verdict>,
    /// The run with the longest judged time.
    pub slowest: RunTimes,
    pub peak_memory: u64,
    pub failure: Option<Failure>,
    /// What the compiler said, if the build failed.
    pub build_errors: Option<Vec<u8>>,
    pub mistake: Option<&'static Mistake>,
    pub unrepeated: Vec<UnrepeatedFailure>,
}

/// How long the run on one test took.
#[derive(Default)]
pub struct RunTimes {
    pub name: String,
    pub judged_time: Duration,
    pub clock_time: Duration,
}

pub struct Failure {
    /// The size of the case before it was shrunk.
    pub first_size: (usize, usize),
    pub trial: Trial,
    pub sanitizer_finding: Option<String>,
}

impl Failure {
    pub(super) fn new(trial: Trial) -> Self {
        let first_size = (trial.test.case.rows(), trial.test.case.columns());
        Self { first_size, trial, sanitizer_finding: None }
    }
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.trial.verdict(),
            None if self.build_errors.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    /// Whether the program's failure is that it is too slow, as opposed to hanging or being wrong.
    pub fn is_too_slow(&self) -> bool {
        let Some(Failure { trial, .. }) = &self.failure else { return false };
        trial.execution.ending == Ending::OutOfTime
            && !is_small(&trial.test.case)
            && !self.is_failure_unrepeated()
    }

    /// Whether the failing case passed when it was run again.
    pub fn is_failure_unrepeated(&self) -> bool {
        let Some(Failure { trial, .. }) = &self.failure else { return false };
        self.unrepeated.iter().any(|failure| failure.counts() && failure.name == trial.test.name)
    }

    /// Makes a wrong answer's or a crash's case as small as it can, but never one that the problem excludes.
    pub fn shrink(&mut self, program: &Program, tally: &Tally) -> Result<(), Fatal> {
        let verdict = self.verdict();
        let (Some(Failure { trial: smallest, .. }), Verdict::WrongAnswer | Verdict::RuntimeError) =
            (&mut self.failure, verdict)
        else {
            return Ok(());
        };
        // A smaller case that takes far longer has hung, and is not worth the wait.
        let time = program
            .limits
            .time
            .min(10 * smallest.execution.judged_time + Duration::from_millis(200));
        shrink(smallest.test.case.clone(), Instant::now() + SHRINKING_TIME, |case| {
            if has_swans_joined(&case) && !has_swans_joined(&smallest.test.case) {
                return Ok(false);
            }
            tally.add_cases(1, case.area() as u64);
            let Test { name, stresses, .. } = &smallest.test;
            let test = Test { name: name.clone(), stresses: *stresses, case };
            let trial = program.attempt_within(Limits { time, ..program.limits }, test)?;
            let fails = trial.verdict() == verdict;
            if fails {
                *smallest = trial;
            }
            Ok(fails)
        })
    }

    pub(super) fn count(&mut self, trial: &Trial) {
        let execution = &trial.execution;
        self.cases += 1;
        self.passed += u64::from(trial.has_passed());
        self.peak_memory = self.peak_memory.max(execution.memory);
        let (judged_time, clock_time) = (execution.judged_time, execution.clock_time);
        if judged_time >= self.slowest.judged_time {
            self.slowest = RunTimes { name: trial.test.name.clone(), judged_time, clock_time };
        }
    }

    /// The first failure sets the verdict, and a smaller one of its kind is the better example.
    pub(super) fn keep_if_smaller(&mut self, trial: Trial) {
        if let Some(failure) = &mut self.failure
            && trial.verdict() == failure.trial.verdict()
            && trial.test.case.area() < failure.trial.test.case.area()
        {
            *failure = Failure::new(trial);
        }
    }
}
