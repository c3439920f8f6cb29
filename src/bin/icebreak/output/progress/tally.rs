//! The count of finished work that one progress line shows.

use std::sync::Arc;

use parking_lot::Mutex;

/// Opening an input and saving or reading its answer takes about as long as solving this many
/// bytes.
pub(super) const FILE_COST: u64 = 50_000;

/// Worker threads add to a tally, and the thread that draws the progress line reads it. A clone shares
/// the counts.
#[derive(Clone, Default)]
pub struct Tally(Arc<Mutex<Counts>>);

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub bytes: u64,
    pub cases: u64,
    /// The inputs that have been read to their end, or have failed.
    pub finished_inputs: u64,
    /// The files that a step without a known total, such as a search, has gone through.
    pub visited_files: u64,
    pub kept: Option<Kept>,
    /// An estimate of the work done on inputs, in units of one uncompressed byte.
    pub cost: u64,
}

/// How many cases `pick` has kept so far.
#[derive(Clone, Copy)]
pub struct Kept {
    pub cases: u64,
    /// `pick` stops reading when it has kept this many cases.
    pub limit: Option<u64>,
    /// The number of days for which `--per-day` still wants lakes.
    pub short_days: u64,
}

impl Tally {
    pub fn add_cases(&self, cases: u64, bytes: u64) {
        let mut counts = self.0.lock();
        counts.cases += cases;
        counts.bytes += bytes;
    }

    /// Counts a part of an input. Each of its `bytes` takes `cost_per_byte` times the work of an
    /// uncompressed one.
    pub fn add_part_of_input(&self, cases: u64, bytes: u64, cost_per_byte: u64) {
        let mut counts = self.0.lock();
        counts.cases += cases;
        counts.bytes += bytes;
        counts.cost += bytes * cost_per_byte;
    }

    pub fn add_finished_input(&self) {
        let mut counts = self.0.lock();
        counts.finished_inputs += 1;
        counts.cost += FILE_COST;
    }

    pub fn add_visited_file(&self) {
        self.0.lock().visited_files += 1;
    }

    pub fn set_cases(&self, cases: u64) {
        self.0.lock().cases = cases;
    }

    pub fn set_kept(&self, kept: Kept) {
        self.0.lock().kept = Some(kept);
    }

    pub fn kept_cases(&self) -> u64 {
        self.0.lock().kept.map_or(0, |kept| kept.cases)
    }

    pub(super) fn counts(&self) -> Counts {
        *self.0.lock()
    }
}
