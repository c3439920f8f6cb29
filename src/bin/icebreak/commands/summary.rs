//! The line that ends a run of `solve` or `check`, also one that is interrupted.

use std::collections::BTreeMap;
use std::time::Instant;

use indicatif::DecimalBytes;
use parking_lot::Mutex;

use crate::dataset::{Outcome, Pair, Status};
use crate::words::counted;

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Solve,
    Check,
}

impl Verb {
    /// The word for an outcome, in the summary and in JSON.
    pub fn status_word(self, outcome: &Outcome) -> &'static str {
        match (&outcome.status, self) {
            (Ok(Status::Written), _) => "written",
            (Ok(Status::Replaced(_)), _) => "replaced",
            (Ok(Status::Skipped), _) => "skipped",
            (Ok(Status::Right), Self::Solve) => "unchanged",
            (Ok(Status::Right), Self::Check) => "ok",
            (Ok(Status::Wrong(..)), _) => "wrong",
            (Ok(Status::Missing), _) => "missing",
            (Ok(Status::NotStrict(_)), _) => "not-strict",
            (Err(error), _) if error.is_bad_data() => "invalid",
            (Err(_), _) => "failed",
        }
    }
}

/// Counts each file as soon as it is done, even if its report must wait for those before it.
pub struct Summary {
    verb: Verb,
    started: Instant,
    sums: Mutex<RunTotals>,
}

#[derive(Default)]
struct RunTotals {
    inputs: usize,
    cases: u64,
    bytes: u64,
    /// The number of answer files that have each status.
    statuses: BTreeMap<&'static str, usize>,
}

impl Summary {
    pub fn start(verb: Verb) -> Self {
        Self { verb, started: Instant::now(), sums: Mutex::default() }
    }

    /// Counts a pair. An input counts once, and each of its answer files has a status.
    pub fn add(&self, pair: &Pair, outcome: &Outcome) {
        let mut sums = self.sums.lock();
        *sums.statuses.entry(self.verb.status_word(outcome)).or_default() += 1;
        if !pair.is_further_answer {
            sums.inputs += 1;
            sums.cases += outcome.cases;
            sums.bytes += outcome.bytes;
        }
    }

    /// What has been done so far, in a run over `all_files`.
    pub fn line(&self, all_files: usize) -> String {
        let sums = self.sums.lock();
        let files: usize = sums.statuses.values().sum();
        let mut statuses: Vec<String> =
            sums.statuses.iter().map(|(word, files)| format!("{files} {word}")).collect();
        if files < all_files {
            statuses.push(format!("{} not done", all_files - files));
        }
        format!(
            "{} {} in {} ({}) in {:.2} s: {}",
            if self.verb == Verb::Solve { "Solved" } else { "Checked" },
            counted(sums.cases, "case"),
            counted(sums.inputs, "file"),
            DecimalBytes(sums.bytes),
            self.started.elapsed().as_secs_f64(),
            statuses.join(", "),
        )
    }
}
