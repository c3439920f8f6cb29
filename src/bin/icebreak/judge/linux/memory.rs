//! The most memory that a run's processes have used at once, with shared pages counted once.

use super::descendants::Descendants;
use super::proc::Process;

#[derive(Default)]
pub(super) struct PeakMemory {
    pub bytes: u64,
    /// The sum of the resident sizes at the last exact count, and what that count gave.
    counted_at: u64,
    last_count: u64,
}

impl PeakMemory {
    /// An exact count slows the program, so it is made only when the plain sum has grown by a
    /// tenth, or by enough to pass the `limit`.
    pub fn update(&mut self, descendants: &mut Descendants, limit: u64) {
        let sizes = descendants.members.iter().map(|member| member.resident_bytes);
        let (largest, sum) = (sizes.clone().max().unwrap_or(0), sizes.sum::<u64>());
        self.bytes = self.bytes.max(largest);
        self.counted_at = self.counted_at.min(sum);
        let growth = sum - self.counted_at;
        if sum > self.bytes && (growth > sum / 10 || self.last_count + growth > limit) {
            // A process that ends during a count passes its share to those counted after it.
            let first = count(&descendants.members);
            descendants.refresh();
            (self.counted_at, self.last_count) = (sum, first.min(count(&descendants.members)));
            self.bytes = self.bytes.max(self.last_count);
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
