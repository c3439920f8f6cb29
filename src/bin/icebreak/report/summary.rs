//! The summary that ends a run of `solve` or `check`, such as `Solved 34 cases in 9 files ...: 9 written`. It is
//! also printed if the run is interrupted.

use std::collections::BTreeMap;
use std::time::Instant;

use indicatif::DecimalBytes;
use parking_lot::Mutex;

use crate::dataset::{Outcome, Status, Task};
use crate::error::FileError;
use crate::words::counted;

/// The status of a file that fails `--strict`.
pub(super) const NOT_STRICT: &str = "not-strict";

/// The command that is being reported on.
#[derive(Clone, Copy, PartialEq)]
pub enum TaskCommand {
    Solve,
    Check,
}

impl TaskCommand {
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

/// The counts for the summary. A task is counted as soon as it is done, even if its messages are still waiting for
/// those of earlier tasks. So the summary of an interrupted run includes every finished task.
pub struct Summary {
    command: TaskCommand,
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
    pub fn new(command: TaskCommand, started: Instant, tasks: &[Task]) -> Self {
        let planned_files = tasks.iter().map(|task| task.files.len()).sum();
        Self { command, started, planned_files, sums: Mutex::default() }
    }

    pub fn add(&self, task: &Task, outcome: &Outcome) {
        let mut sums = self.sums.lock();
        sums.inputs += 1;
        sums.cases += outcome.input_info.cases;
        sums.bytes += outcome.input_info.bytes;
        for index in 0..task.files.len() {
            let word = self.command.status_word(outcome.status_of(index));
            *sums.statuses.entry(word).or_default() += 1;
        }
    }

    /// Counts an ignored file on which `--strict` fails.
    pub fn add_unchecked_file(&self) {
        *self.sums.lock().statuses.entry(NOT_STRICT).or_default() += 1;
    }

    /// Returns the summary of what has been done so far.
    pub fn line(&self) -> String {
        let sums = self.sums.lock();
        let mut statuses: Vec<String> =
            sums.statuses.iter().map(|(word, files)| format!("{files} {word}")).collect();
        let finished_files: usize = sums.statuses.values().sum();
        if finished_files < self.planned_files {
            statuses.push(format!("{} not done", self.planned_files - finished_files));
        }
        let past_tense = match self.command {
            TaskCommand::Solve => "Solved",
            TaskCommand::Check => "Checked",
        };
        format!(
            "{past_tense} {} in {} ({}) in {:.2} s: {}",
            counted(sums.cases, "case"),
            counted(sums.inputs, "file"),
            DecimalBytes(sums.bytes),
            self.started.elapsed().as_secs_f64(),
            statuses.join(", "),
        )
    }
}
