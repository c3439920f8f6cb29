//! A failure that did not happen again when its case ran alone, and whether it counts against the program.

use std::time::Duration;

use super::program::Program;
use super::trial::{Trial, Verdict};

/// A busy machine is taken to make a run at most this many times as slow.
const WORST_SLOWDOWN: u32 = 4;

pub struct UnrepeatedFailure {
    /// The name of the test.
    pub name: String,
    pub verdict: Verdict,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The program ran out of time, and its second run came close to the limit too.
    BusyMachine,
    /// Other runs used the same directory at the same time.
    SharedDirectory,
    /// The program ran out of time, but its second run took only this long.
    Hang(Duration),
    /// Nothing but the program can have caused the failure.
    Program,
}

impl UnrepeatedFailure {
    /// `was_alone` says whether the `failed` run had no other run beside it.
    pub fn new(program: &Program, failed: &Trial, passed: &Trial, was_alone: bool) -> Self {
        let verdict = failed.verdict();
        let cause = match verdict {
            Verdict::TimeLimit => {
                cause_of_timeout(program.limits.time, passed.execution.judged_time)
            }
            // Each run of a submitted file has a directory of its own.
            _ if was_alone || program.is_submitted => Cause::Program,
            _ => Cause::SharedDirectory,
        };
        Self { name: failed.test.name.clone(), verdict, cause }
    }

    pub fn counts(&self) -> bool {
        matches!(self.cause, Cause::Hang(_) | Cause::Program)
    }
}

fn cause_of_timeout(limit: Duration, second_time: Duration) -> Cause {
    if second_time * WORST_SLOWDOWN >= limit {
        Cause::BusyMachine
    } else {
        Cause::Hang(second_time)
    }
}

#[test]
fn a_timeout_is_forgiven_only_if_the_second_run_is_slow_too() {
    let cause =
        |second_time| cause_of_timeout(Duration::from_secs(1), Duration::from_millis(second_time));
    assert_eq!(cause(900), Cause::BusyMachine);
    assert_eq!(cause(250), Cause::BusyMachine);
    assert_eq!(cause(249), Cause::Hang(Duration::from_millis(249)));
}
