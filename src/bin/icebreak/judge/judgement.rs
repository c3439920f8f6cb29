//! What has been learnt of one program.

use std::time::{Duration, Instant};

use super::JudgeError;
use super::exam::{Exam, Question};
use super::mistakes::Mistake;
use super::process::Limits;
use super::proctor::Fluke;
use super::program::Program;
use super::shrink::shrink;
use super::trial::{Trial, Verdict};
use crate::output::Tally;

/// Only a slow program on a large case gets this far. Otherwise shrinking ends by itself.
const SHRINKING_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Judgement {
    /// How many cases the exam has, how many were run, and how many of those passed.
    pub total: u64,
    pub cases: u64,
    pub passed: u64,
    pub slowest: Slowest,
    pub peak_memory: u64,
    pub failure: Option<Failure>,
    /// What the compiler said, if the build failed.
    pub build_errors: Option<Vec<u8>>,
    pub mistake: Option<Mistake>,
    /// Known if the mistake is to fail where the swans are joined from the start.
    pub lakes_apart: Option<LakesApart>,
    pub flukes: Vec<Fluke>,
    /// The first case with a right answer that had blank lines in it.
    pub blank_lines_on: Option<String>,
}

#[derive(Default)]
pub struct Slowest {
    pub name: String,
    pub time: Duration,
    pub cpu_time: Duration,
}

pub struct Failure {
    /// The size of the case before it was shrunk.
    pub first_size: (usize, usize),
    pub trial: Trial,
}

/// How the lakes went whose swans start apart.
pub enum LakesApart {
    Pass,
    Fail(Box<Trial>),
}

impl Failure {
    pub(super) fn new(trial: Trial) -> Self {
        Self { first_size: (trial.question.case.rows(), trial.question.case.columns()), trial }
    }
}

impl Judgement {
    pub(super) fn new(exam: &Exam) -> Self {
        Self { total: exam.total, ..Self::default() }
    }

    pub fn of_failed_build(exam: &Exam, errors: &[u8]) -> Self {
        Self { build_errors: Some(errors.into()), ..Self::new(exam) }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.trial.verdict(),
            None if self.build_errors.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    /// Makes a wrong answer's or a crash's case as small as it can.
    pub fn shrink(&mut self, program: &Program, tally: &Tally) -> Result<(), JudgeError> {
        let verdict = self.verdict();
        let (Some(Failure { trial: smallest, .. }), Verdict::WrongAnswer | Verdict::RuntimeError) =
            (&mut self.failure, verdict)
        else {
            return Ok(());
        };
        // A smaller case that takes far longer has hung, and is not worth the wait.
        let time =
            program.limits.time.min(10 * smallest.execution.time + Duration::from_millis(200));
        shrink(smallest.question.case.clone(), Instant::now() + SHRINKING_TIME, |case| {
            tally.add(case.area() as u64, 1);
            let Question { name, stresses, .. } = &smallest.question;
            let question = Question { name: name.clone(), stresses: *stresses, case };
            let trial = program.attempt_within(Limits { time, ..program.limits }, question)?;
            let fails = trial.verdict() == verdict;
            if fails {
                *smallest = trial;
            }
            Ok(fails)
        })
    }

    pub(super) fn count(&mut self, trial: &Trial) {
        let (name, execution) = (|| trial.question.name.clone(), &trial.execution);
        self.cases += 1;
        self.passed += u64::from(trial.has_passed());
        self.peak_memory = self.peak_memory.max(execution.memory);
        if execution.time >= self.slowest.time {
            self.slowest =
                Slowest { name: name(), time: execution.time, cpu_time: execution.cpu_time };
        }
        if self.blank_lines_on.is_none() && trial.has_passed() && trial.has_blank_lines() {
            self.blank_lines_on = Some(name());
        }
    }

    /// The first failure sets the verdict, and a smaller one of its kind is the better example.
    pub(super) fn keep_if_smaller(&mut self, trial: Trial) {
        if let Some(failure) = &mut self.failure
            && trial.verdict() == failure.trial.verdict()
            && trial.question.case.area() < failure.trial.question.case.area()
        {
            *failure = Failure::new(trial);
        }
    }
}
