//! What became of one input.

use icebreak::Totals;

use crate::dataset::compare::{Breach, Differences};
use crate::error::FileError;

pub enum Status {
    Written,
    Replaced,
    /// The answer file is newer than the input, and neither was read.
    Skipped,
    /// The answer file is right, or the answers were printed.
    Right,
    Wrong(Differences),
    Missing,
    NotStrict(Vec<Breach>),
}

pub struct Outcome {
    /// The cases that were solved, also before a fault.
    pub cases: u64,
    /// Zero unless the input was read to its end.
    pub totals: Totals,
    pub status: Result<Status, FileError>,
}

impl Outcome {
    /// Lets `work` fill in `cases` and `totals`, which are kept even if it fails.
    pub(super) fn of(work: impl FnOnce(&mut Self) -> Result<Status, FileError>) -> Self {
        let mut outcome = Self { cases: 0, totals: Totals::default(), status: Ok(Status::Right) };
        outcome.status = work(&mut outcome);
        outcome
    }
}
