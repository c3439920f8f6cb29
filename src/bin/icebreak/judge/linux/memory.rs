//! The most memory that a run's processes have used at once, with shared pages counted once.

use std::time::Instant;

use procfs::process::{Process, Stat};

use super::descendants::Descendants;

/// An exact count slows the program, so the pause after one is this many times as long as it took.
const PAUSE_FACTOR: u32 = 50;

#[derive(Default)]
pub(super) struct PeakMemory {
    pub bytes: u64,
    last: Option<ExactCount>,
}

struct ExactCount {
    bytes: u64,
    /// The sum of the resident sizes at that time, in which shared pages count several times.
    sum: u64,
    next_due: Instant,
}

impl PeakMemory {
    /// The true figure lies between the largest process's resident size and the sum of all. So an
    /// exact count is needed only if that sum is above the peak, and never for a single process.
    /// It waits for its pause, unless the sum has grown enough that `limit` may have been passed.
    pub fn update(&mut self, descendants: &mut Descendants, limit: u64) {
        let sizes = descendants.members.iter().map(|member| member.rss * procfs::page_size());
        let (largest, sum) = (sizes.clone().max().unwrap_or(0), sizes.sum::<u64>());
        self.bytes = self.bytes.max(largest);
        let started = Instant::now();
        let is_due =
            |last: &ExactCount| started >= last.next_due || last.bytes + sum > limit + last.sum;
        if sum > self.bytes && self.last.as_ref().is_none_or(is_due) {
            // If a process ends during a count, its share of a page is counted again for the others.
            // So the lower of two counts is taken.
            let first = count(descendants);
            descendants.refresh();
            let bytes = first.min(count(descendants));
            self.last = Some(ExactCount {
                bytes,
                sum,
                next_due: started + PAUSE_FACTOR * started.elapsed(),
            });
            self.bytes = self.bytes.max(bytes);
        }
    }
}

fn count(descendants: &Descendants) -> u64 {
    // Until it starts its program, the child of `vfork` or `system` shows its parent's memory.
    let is_borrowing = |child: &Stat| {
        let is_alike = |parent: &Stat| {
            (parent.pid, parent.vsize, parent.rss) == (child.ppid, child.vsize, child.rss)
        };
        descendants.members.iter().any(is_alike)
    };
    let own = descendants.processes().filter(|(member, _)| !is_borrowing(member));
    own.filter_map(|(_, process)| proportional_bytes(&process)).sum()
}

/// Its resident bytes, with each page divided among those that share it.
fn proportional_bytes(process: &Process) -> Option<u64> {
    process.smaps_rollup().ok()?.memory_map_rollup.iter().next()?.extension.map.get("Pss").copied()
}
