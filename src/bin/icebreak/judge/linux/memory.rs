//! The most memory that a run's processes have used at once, with shared pages counted once.

use std::time::Instant;

use super::descendants::Descendants;
use super::proc::Process;

/// An exact count slows the program, so a pause so many times as long follows it.
const PAUSE_FACTOR: u32 = 50;

#[derive(Default)]
pub(super) struct PeakMemory {
    pub bytes: u64,
    last: Option<Sample>,
}

struct Sample {
    bytes: u64,
    /// The plain sum of the resident sizes at that time.
    sum: u64,
    next_due: Instant,
}

impl PeakMemory {
    /// A single process needs no exact count. Of several, growth that may have passed the `limit`
    /// is counted at once.
    pub fn update(&mut self, descendants: &mut Descendants, limit: u64) {
        let sizes = descendants.members.iter().map(|member| member.resident_bytes);
        let (largest, sum) = (sizes.clone().max().unwrap_or(0), sizes.sum::<u64>());
        self.bytes = self.bytes.max(largest);
        let started = Instant::now();
        let is_due =
            |last: &Sample| started >= last.next_due || last.bytes + sum > limit + last.sum;
        if sum > self.bytes && self.last.as_ref().is_none_or(is_due) {
            // A process that ends during a count passes its share to those counted after it.
            let first = count(&descendants.members);
            descendants.refresh();
            let bytes = first.min(count(&descendants.members));
            self.last =
                Some(Sample { bytes, sum, next_due: started + PAUSE_FACTOR * started.elapsed() });
            self.bytes = self.bytes.max(bytes);
        }
    }
}

fn count(members: &[Process]) -> u64 {
    // Until it starts its program, the child of `vfork` or `system` shows its parent's memory.
    let size = |process: &Process| (process.virtual_bytes, process.resident_bytes);
    let is_borrowing = |child: &Process| {
        members.iter().any(|parent| parent.pid == child.parent && size(parent) == size(child))
    };
    members
        .iter()
        .filter(|member| !is_borrowing(member))
        .filter_map(Process::proportional_bytes)
        .sum()
}
