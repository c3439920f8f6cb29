//! The counts of finished work that the progress line shows.

use std::sync::Arc;

use parking_lot::Mutex;

/// The fixed cost of each input. Opening it, and saving or reading its answer file, takes about as long as solving
/// this many bytes.
pub(super) const FILE_COST: u64 = 50_000;

/// Worker threads add to a tally, and the thread that draws the progress line reads it. A clone shares
/// the counts.
#[derive(Clone, Default)]
pub struct Tally(Arc<Mutex<Counts>>);

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub bytes: u64,
    pub cases: u64,
    /// The number of inputs that have been read to their end, or have failed.
    pub finished_inputs: u64,
    /// The number of files seen so far by a step that has no known total, such as the search for inputs.
    pub visited_files: u64,
    /// This is `None` for every command but `pick`.
    pub kept: Option<Kept>,
    /// The estimated work that has been done on inputs, in units of the work that one uncompressed byte takes.
    pub cost: u64,
}

/// How many cases `pick` has kept so far.
#[derive(Clone, Copy)]
pub struct Kept {
    pub cases: u64,
    /// `pick` stops reading when it has kept this many cases.
    pub limit: Option<u64>,
    /// With `--per-day N`, `pick` wants N lakes for each answer day. This is the number of days that still have
    /// fewer than N lakes.
    pub short_days: u64,
}

impl Tally {
    pub fn add_cases(&self, cases: u64, bytes: u64) {
        let mut counts = self.0.lock();
        counts.cases += cases;
        counts.bytes += bytes;
    }

    /// Counts a finished part of an input. `cost_per_byte` is 1 for an uncompressed input, and more for a
    /// compressed one.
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
