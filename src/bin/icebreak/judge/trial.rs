//! One case put to the program, and the verdict on it.

use std::{fmt, io};

use icebreak::Case;

use super::process::{Ending, Execution, Limits, Program};
use super::system;
use crate::dataset::{AnswerLines, Comparer, Difference, Frame};

/// A program may print twice the answer's length and this much more.
const SPARE_OUTPUT: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
        })
    }
}

pub struct Trial {
    pub case: Case<'static>,
    pub expected: String,
    pub execution: Execution,
    /// Where the output is first wrong.
    pub difference: Option<Difference>,
}

impl Trial {
    pub(super) fn new(program: &Program, limits: Limits, case: Case<'static>) -> io::Result<Self> {
        let expected = icebreak::solve(&case).to_string();
        let execution = system::run(
            &program.command,
            limits,
            case.to_string().as_bytes(),
            2 * expected.len() + SPARE_OUTPUT,
        )?;
        let mut trial = Self { case, expected, execution, difference: None };
        trial.difference = trial.difference_from(&trial.expected);
        Ok(trial)
    }

    pub(super) fn difference_from(&self, answer: &str) -> Option<Difference> {
        let mut comparer = Comparer::new(AnswerLines::new(&self.execution.stdout[..]), Frame::Bare);
        let compared = comparer
            .compare(1, self.case.puzzle(), answer.as_bytes())
            .and_then(|()| comparer.finish());
        compared.expect("reading from memory cannot fail").listed.pop()
    }

    pub fn verdict(&self) -> Verdict {
        match self.execution.ending {
            Ending::Exited(0) if self.difference.is_none() => Verdict::Accepted,
            Ending::Exited(0) | Ending::TooMuchOutput => Verdict::WrongAnswer,
            Ending::Exited(_) | Ending::Killed(_) | Ending::TooManyProcesses => {
                Verdict::RuntimeError
            }
            Ending::OutOfTime => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
        }
    }
}
