//! A *trial* is the result of one run of a program on one test. This file decides the verdict on a trial.

use std::fmt;

use icebreak::Puzzle;

use super::execution::{Ending, Execution};
use super::invisible::note_on_invisible_characters;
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
    /// The words that the verdict's abbreviation stands for.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::RuntimeError => "runtime error",
            Self::CompileError => "compile error",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let abbreviation = match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
        };
        f.write_str(abbreviation)
    }
}

pub struct Trial {
    pub test: Test,
    /// The right answer to the test.
    pub expected: String,
    pub execution: Execution,
    /// The first visible difference between the program's output and the right answer.
    pub difference: Option<Difference>,
    /// If the output has wrong characters that cannot be seen, such as a byte-order mark, this sentence describes
    /// them. They make the output wrong even if there is no visible difference.
    pub invisible_characters_note: Option<&'static str>,
}

impl Trial {
    pub(super) fn new(test: Test, expected: String, execution: Execution) -> Self {
        let difference = first_difference(test.case.puzzle(), &execution.stdout, &expected);
        let invisible_characters_note = note_on_invisible_characters(&execution.stdout);
        Self { test, expected, execution, difference, invisible_characters_note }
    }

    pub fn verdict(&self) -> Verdict {
        let is_output_right = self.difference.is_none() && self.invisible_characters_note.is_none();
        match self.execution.ending {
            Ending::Exited(0) if is_output_right => Verdict::Accepted,
            Ending::Exited(0) | Ending::TooMuchOutput => Verdict::WrongAnswer,
            Ending::Exited(_) | Ending::Killed(_) | Ending::TooManyProcesses => {
                Verdict::RuntimeError
            }
            Ending::OutOfTime | Ending::SleptTooLong => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
        }
    }

    pub(super) fn has_passed(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    /// Whether the program printed this `answer`, which need not be the right one, and then exited normally.
    pub(super) fn has_answered(&self, answer: &str) -> bool {
        self.execution.ending == Ending::Exited(0)
            && first_difference(self.test.case.puzzle(), &self.execution.stdout, answer).is_none()
    }
}

/// Compares a program's `output` with an `answer` in the same way as `icebreak check` compares an answer file.
fn first_difference(puzzle: Puzzle, output: &[u8], answer: &str) -> Option<Difference> {
    const CANNOT_FAIL: &str = "reading from memory cannot fail";
    let case_number = 1;
    let mut comparer = Comparer::new(AnswerLines::new(output), Frame::Bare);
    comparer.compare(case_number, puzzle, answer.as_bytes()).expect(CANNOT_FAIL);
    let mut differences = comparer.finish().expect(CANNOT_FAIL);
    differences.listed.pop()
}
