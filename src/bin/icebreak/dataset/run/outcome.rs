//! The result of running one task, which is an input with its answer file and any program outputs.

use super::input_info::InputInfo;
use crate::dataset::compare::Differences;
use crate::error::FileError;

pub struct Outcome {
    pub input_info: InputInfo,
    /// The status of each of the task's files, or the error that kept the input from being solved.
    pub statuses: Result<Vec<Status>, FileError>,
}

/// The result for one answer file or program output.
pub enum Status {
    Written,
    /// The file was overwritten. The differences say how the old file was wrong, and are empty if it was a broken
    /// symlink.
    Replaced(Differences),
    /// An earlier `--update` recorded the file as right and nothing has changed since, so it was not read.
    Skipped,
    Right,
    /// The file is wrong. For an answer file under `solve`, this also says why it was not overwritten.
    Wrong(Differences, Option<WhyNotOverwritten>),
    Missing,
    /// The file is right but fails `--strict`. There is one message for each violation.
    NotStrict(Vec<String>),
    /// The file could not be read or written.
    Failed(FileError),
}

/// Why a wrong answer file was not overwritten.
#[derive(Clone, Copy)]
pub enum WhyNotOverwritten {
    /// The run has neither `--force` nor `--update`.
    NotForced,
    /// No earlier `--update` recorded this content as right for the same input, answer path and `--frame`.
    NotOnRecord,
    ReadOnly,
    Symlink,
    /// The file holds other text, such as a log, which not even `--force` overwrites.
    NotAnswers,
}

impl Outcome {
    /// The status of the task's file with this `index`, or the error of the input.
    pub fn status_of(&self, index: usize) -> Result<&Status, &FileError> {
        self.statuses.as_ref().map(|statuses| &statuses[index])
    }

    /// Runs `work`, which fills in the [`InputInfo`] and returns the statuses. Even if the work fails, the outcome
    /// has the information that was collected until then.
    pub(super) fn of(work: impl FnOnce(&mut InputInfo) -> Result<Vec<Status>, FileError>) -> Self {
        let mut input_info = InputInfo::default();
        let statuses = work(&mut input_info);
        Self { input_info, statuses }
    }
}
