//! What became of one input.

use icebreak::Totals;

use super::strict::{Breach, FirstCase};
use crate::dataset::compare::Differences;
use crate::error::FileError;

pub enum Status {
    Written,
    /// With what was wrong in the old file. That is nothing for a link that led nowhere.
    Replaced(Differences),
    /// A record shows that the answer file is right, and neither file was read.
    Skipped,
    /// The answer file is right, or the answers were printed.
    Right,
    /// With the reason why it was not replaced, if the command writes answers.
    Wrong(Differences, Option<WhyKept>),
    Missing,
    NotStrict(Vec<Breach>),
}

/// Why a wrong answer file was not replaced.
#[derive(Clone, Copy)]
pub enum WhyKept {
    /// The run has neither `--force` nor `--update`.
    Unforced,
    /// No answer to this input has been recorded under this path.
    NotOnRecord,
    /// Its content is none of those that were recorded.
    Edited,
    ReadOnly,
    Symlink,
    /// It holds other text, such as a log, which not even `--force` overwrites.
    NotAnswers,
}

pub struct Outcome {
    /// The cases that were solved, also before a fault.
    pub cases: u64,
    /// The size of the input, if it is a file and was opened.
    pub bytes: u64,
    /// Zero unless the input was read to its end.
    pub totals: Totals,
    pub(super) first_case: Option<FirstCase>,
    pub status: Result<Status, FileError>,
}

impl Outcome {
    /// Whether the answer file now holds the right answers.
    pub fn is_right(&self) -> bool {
        !matches!(self.status, Err(_) | Ok(Status::Wrong(..) | Status::Missing))
    }

    /// Lets `work` fill in the figures, which are kept even if it fails.
    pub(super) fn of(work: impl FnOnce(&mut Self) -> Result<Status, FileError>) -> Self {
        let mut outcome = Self {
            cases: 0,
            bytes: 0,
            totals: Totals::default(),
            first_case: None,
            status: Ok(Status::Right),
        };
        outcome.status = work(&mut outcome);
        outcome
    }
}
