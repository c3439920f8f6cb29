//! A failure that did not happen again when its case ran alone, and whether it counts against the program.

use std::time::Duration;

use super::program::Program;
use super::trial::{Trial, Verdict};

/// The judge assumes that a busy machine slows a run down by at most this factor.
const MAX_SLOWDOWN: u32 = 4;

pub struct UnrepeatedFailure {
    pub test_name: String,
    /// The verdict on the run that failed.
    pub verdict: Verdict,
    pub cause: Cause,
}

/// The likely reason why the first run failed although the second run passed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The program ran out of time, and its second run was slow enough for a busy machine to explain that.
    BusyMachine,
    /// Other runs had the same working directory at the same time, so they may have overwritten this run's files.
    SharedDirectory,
    /// The program ran out of time, but its second run took only this long. A busy machine cannot explain so large
    /// a difference, so the first run must have hung.
    Hang(Duration),
    /// Nothing but the program can have caused the failure.
    Program,
}

impl UnrepeatedFailure {
    /// `failed` and `passed` are the first and the second run of the same test. `was_alone` says whether no
    /// other test was running during the first run.
    pub fn new(program: &Program, failed: &Trial, passed: &Trial, was_alone: bool) -> Self {
        let verdict = failed.verdict();
        let cause = if verdict == Verdict::TimeLimit {
            cause_of_timeout(program.limits.time, passed.execution.judged_time)
        } else if was_alone || program.has_directory_for_each_run() {
            Cause::Program
        } else {
            Cause::SharedDirectory
        };
        Self { test_name: failed.test.name.clone(), verdict, cause }
    }

    pub fn counts_against_program(&self) -> bool {
        matches!(self.cause, Cause::Hang(_) | Cause::Program)
    }
}

fn cause_of_timeout(limit: Duration, second_run_time: Duration) -> Cause {
    if second_run_time * MAX_SLOWDOWN >= limit {
        Cause::BusyMachine
    } else {
        Cause::Hang(second_run_time)
    }
}

#[test]
fn a_timeout_is_forgiven_only_if_the_second_run_is_slow_too() {
    let limit = Duration::from_secs(1);
    let cause = |second_run_ms| cause_of_timeout(limit, Duration::from_millis(second_run_ms));
    assert_eq!(cause(900), Cause::BusyMachine);
    // 250 ms is the limit divided by `MAX_SLOWDOWN`.
    assert_eq!(cause(250), Cause::BusyMachine);
    assert_eq!(cause(249), Cause::Hang(Duration::from_millis(249)));
}
