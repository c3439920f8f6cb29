//! The line that ends a run of `solve` or `check`, even one that is interrupted.

use std::collections::BTreeMap;
use std::time::Instant;

use indicatif::DecimalBytes;
use parking_lot::Mutex;

use crate::dataset::{Outcome, Status, Task};
use crate::error::FileError;
use crate::words::counted;

pub(super) const NOT_STRICT: &str = "not-strict";

/// The command that is being reported on.
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Solve,
    Check,
}

impl Verb {
    /// The word for a file's status, in the summary and in JSON.
    pub(super) fn status_word(self, status: Result<&Status, &FileError>) -> &'static str {
        match status {
            Ok(Status::Written) => "written",
            Ok(Status::Replaced(_)) => "replaced",
            Ok(Status::Skipped) => "skipped",
            Ok(Status::Right) => match self {
                Self::Solve => "unchanged",
                Self::Check => "ok",
            },
            Ok(Status::Wrong(..)) => "wrong",
            Ok(Status::Missing) => "missing",
            Ok(Status::NotStrict(_)) => NOT_STRICT,
            Ok(Status::Failed(error)) | Err(error) if error.is_bad_data() => "invalid",
            Ok(Status::Failed(_)) | Err(_) => "failed",
        }
    }
}

/// Counts each task as soon as it is done, even if its report must wait for those before it.
pub struct Summary {
    verb: Verb,
    started: Instant,
    /// The number of answer files and program outputs that the plan has.
    planned_files: usize,
    sums: Mutex<Sums>,
}

#[derive(Default)]
struct Sums {
    inputs: usize,
    cases: u64,
    bytes: u64,
    /// The number of files that have each status.
    statuses: BTreeMap<&'static str, usize>,
}

impl Summary {
    /// `started` is when the command began, which was before the `tasks` were planned.
    pub fn new(verb: Verb, started: Instant, tasks: &[Task]) -> Self {
        let planned_files = tasks.iter().map(|task| task.files.len()).sum();
        Self { verb, started, planned_files, sums: Mutex::default() }
    }

    pub fn add(&self, task: &Task, outcome: &Outcome) {
        let mut sums = self.sums.lock();
        sums.inputs += 1;
        sums.cases += outcome.reading.cases;
        sums.bytes += outcome.reading.bytes;
        for index in 0..task.files.len() {
            *sums.statuses.entry(self.verb.status_word(outcome.status_of(index))).or_default() += 1;
        }
    }

    /// Counts an ignored file on which `--strict` fails.
    pub fn add_unchecked_file(&self) {
        *self.sums.lock().statuses.entry(NOT_STRICT).or_default() += 1;
    }

    /// What has been done so far.
    pub fn line(&self) -> String {
        let sums = self.sums.lock();
        let mut statuses: Vec<String> =
            sums.statuses.iter().map(|(word, files)| format!("{files} {word}")).collect();
        let finished_files: usize = sums.statuses.values().sum();
        if finished_files < self.planned_files {
            statuses.push(format!("{} not done", self.planned_files - finished_files));
        }
        let verb = match self.verb {
            Verb::Solve => "Solved",
            Verb::Check => "Checked",
        };
        format!(
            "{verb} {} in {} ({}) in {:.2} s: {}",
            counted(sums.cases, "case"),
            counted(sums.inputs, "file"),
            DecimalBytes(sums.bytes),
            self.started.elapsed().as_secs_f64(),
            statuses.join(", "),
        )
    }
}
