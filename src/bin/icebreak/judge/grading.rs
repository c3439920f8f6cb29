//! Decides which tests a program is run on, and when to stop.
//!
//! A program that is judged alone is being debugged, so judging stops soon after its first failure. Several
//! programs that are judged together, such as students' solutions, are being graded. So each of them is run on
//! every test of the built-in suite or of `--tests`, even after a failure.

use std::time::Duration;

use icebreak::{Case, Puzzle};

use super::execution::Ending;
use super::judgement::{Failure, Judgement};
use super::limits::Limits;
use super::mistakes::MistakeMatcher;
use super::program::Program;
use super::runner::Runner;
use super::test_set::{TestSet, Tests, is_small};
use super::trial::Trial;
use crate::error::Fatal;
use crate::output::Tally;

/// This many small cases are enough to tell the known mistakes apart.
const CASES_TO_IDENTIFY_MISTAKE: u64 = 30;
/// A program that is being graded gets no more tests once its timeouts have taken this long in total.
const MAX_TIME_LOST: Duration = Duration::from_secs(15);

/// Runs the program until it fails a test. If that test is small, a few more small tests follow, to find out
/// whether the program makes a known mistake.
pub(super) fn run_to_first_failure(
    program: &Program,
    set: &TestSet,
    tally: &Tally,
) -> Result<Judgement, Fatal> {
    let tests = Box::new(set.small_tests().chain(set.random_tests()).chain(set.large_tests()));
    let mut grader = Grader::new(program, set.puzzle, tests, set.total(), tally);
    grader.run_until_failure()?;
    if grader.judgement.has_failed_on_small_case() {
        grader.run_more_small_tests()?;
        grader.judgement.mistake = grader.matcher.identified_mistake();
    }
    Ok(grader.finish())
}

/// Runs the program on all the non-random tests, and keeps its first failure. If it passes them all, the random
/// cases follow.
pub(super) fn run_all_tests(
    program: &Program,
    set: &TestSet,
    tally: &Tally,
) -> Result<Judgement, Fatal> {
    let tests = Box::new(set.small_tests().chain(set.large_tests()));
    let mut grader = Grader::new(program, set.puzzle, tests, set.non_random_count, tally);
    grader.run_past_failures(program.limits)?;
    if grader.judgement.has_failed_on_small_case() {
        grader.judgement.mistake = grader.matcher.identified_mistake();
    }
    // The random cases can change the verdict, but they are not part of the grade. So the numbers of tests run and
    // passed are saved here, and restored after the random cases have run.
    let Judgement { run_count, passed_count, .. } = grader.judgement;
    if grader.judgement.failure.is_none() {
        grader.runner.replace_tests(set.random_tests());
        grader.run_until_failure()?;
    }
    Ok(Judgement { run_count, passed_count, ..grader.finish() })
}

/// Takes trials, which are the results of single runs, from a runner, and records each one in the judgement.
struct Grader<'a> {
    runner: Runner<'a>,
    judgement: Judgement,
    matcher: MistakeMatcher,
    /// The counts for the progress line.
    tally: &'a Tally,
}

impl<'a> Grader<'a> {
    fn new(
        program: &'a Program,
        puzzle: Puzzle,
        tests: Tests<'a>,
        test_count: u64,
        tally: &'a Tally,
    ) -> Self {
        Self {
            runner: Runner::new(program, tests),
            judgement: Judgement { test_count, ..Judgement::default() },
            matcher: MistakeMatcher::new(puzzle),
            tally,
        }
    }

    /// Runs tests until one fails or none is left.
    fn run_until_failure(&mut self) -> Result<(), Fatal> {
        while let Some(trial) = self.runner.next_trial()? {
            self.record(&trial);
            if !trial.has_passed() {
                self.judgement.failure = Some(Failure::new(trial));
                break;
            }
        }
        Ok(())
    }

    /// Runs all the tests, and records the verdict on each. It stops early only if too many tests time out.
    fn run_past_failures(&mut self, limits: Limits) -> Result<(), Fatal> {
        let mut time_lost = TimeLost::default();
        while time_lost.allows_another_test() {
            let Some(trial) = self.runner.next_trial()? else { break };
            self.record(&trial);
            self.judgement.verdicts.insert(trial.test.name.clone(), trial.verdict());
            time_lost.add(&trial.execution.ending, limits);
            if !trial.has_passed() && self.judgement.failure.is_none() {
                self.judgement.failure = Some(Failure::new(trial));
            }
        }
        Ok(())
    }

    /// Runs more small tests, for as long as some known mistake matches the program's outputs. It skips the
    /// tests on which a program with such a mistake would hang.
    fn run_more_small_tests(&mut self) -> Result<(), Fatal> {
        while self.matcher.has_candidates() && self.judgement.run_count < CASES_TO_IDENTIFY_MISTAKE
        {
            let is_useful =
                |case: &Case| is_small(case) && !self.matcher.any_candidate_hangs_on(case);
            let Some(trial) = self.runner.next_trial_where(is_useful)? else { break };
            self.record(&trial);
            self.judgement.replace_failure_if_smaller(trial);
        }
        Ok(())
    }

    fn record(&mut self, trial: &Trial) {
        self.tally.add_cases(1, trial.test.case.area() as u64);
        self.judgement.add_to_totals(trial);
        if is_small(&trial.test.case) {
            self.matcher.observe(trial);
        }
    }

    fn finish(self) -> Judgement {
        // The runner repeats each failed test, and has noted the failures that did not happen again.
        Judgement { unrepeated_failures: self.runner.unrepeated_failures, ..self.judgement }
    }
}

/// The time that one program's timeouts have taken.
#[derive(Default)]
struct TimeLost(Duration);

impl TimeLost {
    /// For a timeout, this adds the limit and not the measured time, so that judging stops at the same test on
    /// every machine.
    fn add(&mut self, ending: &Ending, limits: Limits) {
        self.0 += match ending {
            Ending::OutOfTime => limits.time,
            Ending::SleptTooLong => limits.max_sleep(),
            _ => Duration::ZERO,
        };
    }

    fn allows_another_test(&self) -> bool {
        self.0 < MAX_TIME_LOST
    }
}

#[test]
fn a_program_gets_no_more_tests_once_it_has_lost_fifteen_seconds() {
    const TEST_COUNT: u32 = 100;
    /// Returns how many of the tests are run if every run has this `ending`.
    fn tests_run(ending: Ending, time_limit_ms: u64) -> u32 {
        let limits = Limits { time: Duration::from_millis(time_limit_ms), memory: 0 };
        let mut time_lost = TimeLost::default();
        let mut count = 0;
        while count < TEST_COUNT && time_lost.allows_another_test() {
            time_lost.add(&ending, limits);
            count += 1;
        }
        count
    }
    assert_eq!(tests_run(Ending::OutOfTime, 1000), 15);
    // With a time limit of one second, a program may sleep for five seconds on each test.
    assert_eq!(tests_run(Ending::SleptTooLong, 1000), 3);
    assert_eq!(tests_run(Ending::OutOfTime, 1), TEST_COUNT);
    assert_eq!(tests_run(Ending::Exited(1), 1000), TEST_COUNT);
}
