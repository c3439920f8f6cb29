//! What became of one task.

use super::reading::Reading;
use crate::dataset::compare::Differences;
use crate::error::FileError;

pub struct Outcome {
    pub reading: Reading,
    /// The status of each of the task's files, or the error that kept the input from being solved.
    pub statuses: Result<Vec<Status>, FileError>,
}

/// What became of one answer file or program output.
pub enum Status {
    Written,
    /// It was overwritten. The differences are those of the old file, and are empty for a broken symlink.
    Replaced(Differences),
    /// The record of `--update` shows that it is right, so it was not read.
    Skipped,
    Right,
    /// It is wrong. If `solve` left an answer file as it is, this gives the reason.
    Wrong(Differences, Option<WhyKept>),
    Missing,
    /// It is right but fails `--strict`. There is one message for each violation.
    NotStrict(Vec<String>),
    /// It could not be read or written.
    Failed(FileError),
}

/// Why a wrong answer file was not overwritten.
#[derive(Clone, Copy)]
pub enum WhyKept {
    /// The run has neither `--force` nor `--update`.
    NotForced,
    /// The record of `--update` does not have this content for this input, this path and this frame.
    NotOnRecord,
    ReadOnly,
    Symlink,
    /// It holds other text, such as a log, which not even `--force` overwrites.
    NotAnswers,
}

impl Outcome {
    /// The status of the task's file with this `index`, or the error of the input.
    pub fn status_of(&self, index: usize) -> Result<&Status, &FileError> {
        self.statuses.as_ref().map(|statuses| &statuses[index])
    }

    /// Runs `work`, which fills in the reading. That is kept even if the work fails.
    pub(super) fn of(work: impl FnOnce(&mut Reading) -> Result<Vec<Status>, FileError>) -> Self {
        let mut reading = Reading::default();
        let statuses = work(&mut reading);
        Self { reading, statuses }
    }
}
