//! One run of a program on one test, and the verdict on it.

use std::fmt;

use super::invisible::invisible_fault;
use super::process::{Ending, Execution};
use super::test_set::Test;
use crate::dataset::{AnswerLines, Comparer, Difference, Frame};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    /// Its abbreviation and its meaning.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().0)
    }
}

pub struct Trial {
    pub test: Test,
    pub expected: String,
    pub execution: Execution,
    /// Where the output is first wrong, as far as can be seen.
    pub difference: Option<Difference>,
    pub invisible_fault: Option<&'static str>,
}

impl Trial {
    pub(super) fn new(test: Test, expected: String, execution: Execution) -> Self {
        let invisible_fault = invisible_fault(&execution.stdout);
        let mut trial = Self { test, expected, execution, difference: None, invisible_fault };
        trial.difference = trial.difference_from(&trial.expected);
        trial
    }

    pub(super) fn has_passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    pub(super) fn difference_from(&self, answer: &str) -> Option<Difference> {
        let mut comparer = Comparer::new(AnswerLines::new(&self.execution.stdout[..]), Frame::Bare);
        let compared = comparer
            .compare(1, self.test.case.puzzle(), answer.as_bytes())
            .and_then(|()| comparer.finish());
        compared.expect("reading from memory cannot fail").listed.pop()
    }

    pub fn verdict(&self) -> Verdict {
        match self.execution.ending {
            Ending::Exited(0) if self.difference.is_none() && self.invisible_fault.is_none() => {
                Verdict::Accepted
            }
            Ending::Exited(0) | Ending::TooMuchOutput => Verdict::WrongAnswer,
            Ending::Exited(_) | Ending::Killed(_) | Ending::TooManyProcesses => {
                Verdict::RuntimeError
            }
            Ending::OutOfTime | Ending::Stalled => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
        }
    }
}
