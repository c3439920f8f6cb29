//! Measures the most memory that a run's processes have used at the same time. A shared page counts once.
//!
//! The resident size of each process is cheap to read, and gives two bounds. The true total is at least the size
//! of the largest process. It is at most the sum of all the sizes, in which a shared page counts several times.
//!
//! An *exact measurement* divides each page among the processes that share it. This is slow, and it slows the
//! program too. So it is done only if the upper bound is above the peak so far. A run with a single process never
//! needs an exact measurement, because the two bounds are then equal.

use std::time::Instant;

use procfs::process::Stat;

use super::descendants::{Descendants, open_process};

/// If an exact measurement takes 1 ms, the next one is due after this many milliseconds. So measuring takes only a
/// small share of the time.
const INTERVAL_FACTOR: u32 = 50;

#[derive(Default)]
pub(super) struct PeakMemory {
    pub bytes: u64,
    last_exact: Option<ExactMeasurement>,
}

struct ExactMeasurement {
    bytes: u64,
    /// The sum of the resident sizes at the time of this measurement.
    resident_sum: u64,
    next_due: Instant,
}

impl PeakMemory {
    /// Measures the memory that the processes use now, and updates the peak.
    pub fn sample(&mut self, descendants: &mut Descendants, limit: u64) {
        let largest = descendants.stats.iter().map(resident_bytes).max().unwrap_or(0);
        let resident_sum = descendants.stats.iter().map(resident_bytes).sum();
        self.bytes = self.bytes.max(largest);
        if resident_sum > self.bytes && self.is_exact_measurement_due(resident_sum, limit) {
            let exact = ExactMeasurement::take(descendants, resident_sum);
            self.bytes = self.bytes.max(exact.bytes);
            self.last_exact = Some(exact);
        }
    }

    /// An exact measurement is due when enough time has passed since the last one. It is due earlier if the
    /// processes have grown so much since then that they may be over the `limit`.
    fn is_exact_measurement_due(&self, resident_sum: u64, limit: u64) -> bool {
        let Some(last) = &self.last_exact else { return true };
        // The estimate is the last exact measurement, plus the growth of the resident sizes since then.
        let estimate = (last.bytes + resident_sum).saturating_sub(last.resident_sum);
        Instant::now() >= last.next_due || estimate > limit
    }
}

impl ExactMeasurement {
    fn take(descendants: &mut Descendants, resident_sum: u64) -> Self {
        let started = Instant::now();
        // If a process exits just after it has been read, its share of each page passes to the processes that are
        // read later, and the total comes out too high. So the total is taken twice, and the lower result is used.
        let first = total_proportional_bytes(&descendants.stats);
        descendants.refresh();
        let second = total_proportional_bytes(&descendants.stats);
        let next_due = started + INTERVAL_FACTOR * started.elapsed();
        Self { bytes: first.min(second), resident_sum, next_due }
    }
}

fn resident_bytes(process: &Stat) -> u64 {
    process.rss * procfs::page_size()
}

fn total_proportional_bytes(processes: &[Stat]) -> u64 {
    processes
        .iter()
        .filter(|process| !shows_memory_of_parent(process, processes))
        .filter_map(proportional_bytes)
        .sum()
}

/// A child of `vfork` or `system` shows its parent's memory as its own, until it starts its own executable.
/// Counting such a child would count that memory twice. It is recognised by having exactly the same sizes as its
/// parent.
fn shows_memory_of_parent(child: &Stat, processes: &[Stat]) -> bool {
    let Some(parent) = processes.iter().find(|process| process.pid == child.ppid) else {
        return false;
    };
    parent.vsize == child.vsize && parent.rss == child.rss
}

/// The resident memory of a process, with each page divided among the processes that share it. Linux calls this
/// the proportional set size, or PSS.
fn proportional_bytes(process: &Stat) -> Option<u64> {
    let summary = open_process(process)?.smaps_rollup().ok()?;
    let totals = summary.memory_map_rollup.iter().next()?;
    totals.extension.map.get("Pss").copied()
}
