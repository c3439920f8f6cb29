//! Which tests a program is run on, and when to stop.
//!
//! A program that is judged alone is being debugged, so it stops soon after its first failure. One
//! of a class is being graded, so it goes through every listed test.

use std::time::Duration;

use icebreak::Puzzle;

use super::judgement::{Failure, Judgement};
use super::mistakes::MatchingForms;
use super::process::{Ending, Limits};
use super::program::Program;
use super::runner::Runner;
use super::test_set::{TestSet, Tests, is_small};
use super::trial::Trial;
use crate::error::Fatal;
use crate::output::Tally;

/// This many small cases are enough to tell the known mistakes apart.
const CASES_FOR_NAMING: u64 = 30;
/// In a class, a program gets no more tests once its timeouts have taken this long.
const MOST_TIME_LOST: Duration = Duration::from_secs(15);

/// Goes as far as the first failure, and then only as far as it takes to name the mistake.
pub fn find_failure(program: &Program, set: &TestSet, tally: &Tally) -> Result<Judgement, Fatal> {
    let tests = Box::new(set.small().chain(set.random()).chain(set.large()));
    let mut grader = Grader::new(program, set.puzzle, tests, set.total(), tally);
    if let Some(trial) = grader.next_failure()? {
        let is_small = is_small(&trial.test.case);
        grader.judgement.failure = Some(Failure::new(trial));
        if is_small {
            grader.name_the_mistake()?;
        }
    }
    Ok(Judgement { unrepeated: grader.runner.unrepeated, ..grader.judgement })
}

/// Goes through all the listed tests, and keeps the first failure. If there is none, the random
/// cases follow. They can change the verdict, but not the counts.
pub fn run_all(program: &Program, set: &TestSet, tally: &Tally) -> Result<Judgement, Fatal> {
    let tests = Box::new(set.small().chain(set.large()));
    let mut grader = Grader::new(program, set.puzzle, tests, set.listed_count, tally);
    grader.run_past_failures(program)?;
    let Judgement { cases, passed, .. } = grader.judgement;
    if grader.judgement.failure.is_none() {
        grader.runner.tests = set.random().peekable();
        grader.judgement.failure = grader.next_failure()?.map(Failure::new);
    }
    Ok(Judgement { cases, passed, unrepeated: grader.runner.unrepeated, ..grader.judgement })
}

/// The time that one program's timeouts have taken.
#[derive(Default)]
struct TimeLost(Duration);

impl TimeLost {
    /// A timeout counts as its limit and not as measured, so every machine stops at the same test.
    fn add(&mut self, ending: &Ending, limits: Limits) {
        self.0 += match ending {
            Ending::OutOfTime => limits.time,
            Ending::Stalled => limits.longest_sleep(),
            _ => Duration::ZERO,
        };
    }

    fn allows_another_test(&self) -> bool {
        self.0 < MOST_TIME_LOST
    }
}

/// Takes trials from a runner, and enters each in the judgement.
struct Grader<'a> {
    runner: Runner<'a>,
    judgement: Judgement,
    matching: MatchingForms,
    tally: &'a Tally,
}

impl<'a> Grader<'a> {
    fn new(
        program: &'a Program,
        puzzle: Puzzle,
        tests: Tests<'a>,
        total: u64,
        tally: &'a Tally,
    ) -> Self {
        let (runner, matching) = (Runner::new(program, tests), MatchingForms::new(puzzle));
        let judgement = Judgement { total, ..Judgement::default() };
        Self { runner, judgement, matching, tally }
    }

    fn next_failure(&mut self) -> Result<Option<Trial>, Fatal> {
        while let Some(trial) = self.runner.next(|_| true)? {
            self.record(&trial);
            if !trial.has_passed() {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Runs the remaining tests, unless too many time out, and notes the verdict on each.
    fn run_past_failures(&mut self, program: &Program) -> Result<(), Fatal> {
        let mut time_lost = TimeLost::default();
        while time_lost.allows_another_test()
            && let Some(trial) = self.runner.next(|_| true)?
        {
            self.record(&trial);
            self.judgement.verdicts.insert(trial.test.name.clone(), trial.verdict());
            time_lost.add(&trial.execution.ending, program.limits);
            if !trial.has_passed() {
                self.judgement.failure.get_or_insert_with(|| Failure::new(trial));
            }
        }
        if self.judgement.failure.as_ref().is_some_and(|first| is_small(&first.trial.test.case)) {
            self.judgement.mistake = self.matching.only_mistake();
        }
        Ok(())
    }

    /// Runs more small cases, for as long as some known mistake matches the program's outputs.
    fn name_the_mistake(&mut self) -> Result<(), Fatal> {
        while !self.matching.is_empty()
            && self.judgement.cases < CASES_FOR_NAMING
            && let Some(trial) =
                self.runner.next(|case| is_small(case) && !self.matching.one_hangs_on(case))?
        {
            self.record(&trial);
            self.judgement.keep_if_smaller(trial);
        }
        self.judgement.mistake = self.matching.only_mistake();
        Ok(())
    }

    fn record(&mut self, trial: &Trial) {
        self.tally.add_cases(1, trial.test.case.area() as u64);
        self.judgement.count(trial);
        if is_small(&trial.test.case) {
            self.matching.observe(trial);
        }
    }
}

#[test]
fn a_program_gets_no_more_tests_once_it_has_lost_fifteen_seconds() {
    let tests_run_of_100 = |ending: Ending, milliseconds| {
        let limits = Limits { time: Duration::from_millis(milliseconds), memory: 0 };
        let (mut time_lost, mut run) = (TimeLost::default(), 0);
        while run < 100 && time_lost.allows_another_test() {
            time_lost.add(&ending, limits);
            run += 1;
        }
        run
    };
    assert_eq!(tests_run_of_100(Ending::OutOfTime, 1000), 15);
    assert_eq!(tests_run_of_100(Ending::Stalled, 1000), 3);
    assert_eq!(tests_run_of_100(Ending::OutOfTime, 1), 100);
    assert_eq!(tests_run_of_100(Ending::Exited(1), 1000), 100);
}
