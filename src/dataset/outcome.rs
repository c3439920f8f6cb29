//! Running one input through the solvers, and what became of it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::compare::Differences;
use super::strict::Breach;
use super::{FileError, Source};
use crate::batch::{Answers, Frame, Stop, solve_all};
use crate::input::{Input, Reader, Titles};

/// The work done so far, by all threads.
#[derive(Default)]
pub(crate) struct Tally {
    pub bytes: AtomicU64,
    pub cases: AtomicU64,
}

impl Tally {
    pub fn add(&self, bytes: u64, cases: u64) {
        self.bytes.fetch_add(bytes, Relaxed);
        self.cases.fetch_add(cases, Relaxed);
    }
}

pub(crate) enum Status {
    Written,
    Replaced,
    /// The answer file is right, or the answers were printed.
    Right,
    Wrong(Differences),
    Missing,
    NotStrict(Vec<Breach>),
}

pub(crate) struct Outcome {
    /// How many were solved.
    pub cases: u64,
    pub titles: Titles,
    pub status: Result<Status, FileError>,
}

impl Outcome {
    /// Lets `work` fill in the figures, and keeps them if it fails.
    pub(super) fn of(work: impl FnOnce(&mut Self) -> Result<Status, FileError>) -> Self {
        let mut outcome = Self { cases: 0, titles: Titles::default(), status: Ok(Status::Right) };
        outcome.status = work(&mut outcome);
        outcome
    }
}

/// What all the files of a run share.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub frame: Frame,
    pub workers: usize,
    pub tally: &'a Tally,
}

impl Run<'_> {
    pub(super) fn solve(
        self,
        source: &Source,
        outcome: &mut Outcome,
        mut deliver: impl FnMut(&Answers) -> Result<(), FileError> + Send,
    ) -> Result<(), FileError> {
        let mut input =
            Input::open(&source.path).map_err(|error| FileError::read(&source.path, error))?;
        let mut reader = Reader::new(input.lines());
        let mut counted = 0;
        let result = solve_all(&mut reader, self.frame, self.workers, |answers| {
            let consumed = answers.consumed.min(source.size.unwrap_or(u64::MAX));
            self.tally.add(consumed - counted, answers.count());
            counted = consumed;
            outcome.cases += answers.count();
            if answers.count() == 0 { Ok(()) } else { deliver(answers) }
        });
        self.tally.add(source.size.map_or(0, |size| size - counted), 0);
        result.map_err(|stop| match stop {
            Stop::Input(error) => FileError::read(&source.path, error),
            Stop::Output(error) => error,
        })?;
        outcome.titles = reader.titles();
        Ok(())
    }
}
