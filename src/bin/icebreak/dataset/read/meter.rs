//! Adding one input's progress to the tally.

use std::fs::File;
use std::io::Seek;

use icebreak::Totals;

use crate::output::Tally;

/// Follows the reading of one input. When it is dropped, the whole input counts as done.
pub struct Meter<'a> {
    tally: &'a Tally,
    cost_per_byte: u64,
    /// The input's size, or `None` for a pipe.
    pub(super) size: Option<u64>,
    /// A second handle on a compressed input. The length of its text is unknown, so the progress is
    /// measured by the position in the file.
    pub(super) compressed_file: Option<File>,
    counted_bytes: u64,
    counted_cases: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(tally: &'a Tally, cost_per_byte: u64) -> Self {
        Self {
            tally,
            cost_per_byte,
            size: None,
            compressed_file: None,
            counted_bytes: 0,
            counted_cases: 0,
        }
    }

    /// Counts everything up to `totals` as done.
    pub fn advance_to(&mut self, totals: Totals) {
        let position = self.compressed_file.as_mut().and_then(|file| file.stream_position().ok());
        self.count_up_to(totals.cases, position.unwrap_or(totals.bytes));
    }

    fn count_up_to(&mut self, cases: u64, bytes: u64) {
        let bytes = bytes.min(self.size.unwrap_or(u64::MAX));
        let new_cases = cases - self.counted_cases;
        let new_bytes = bytes - self.counted_bytes;
        self.tally.add_part_of_input(new_cases, new_bytes, self.cost_per_byte);
        self.counted_cases = cases;
        self.counted_bytes = bytes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.count_up_to(self.counted_cases, self.size.unwrap_or(self.counted_bytes));
        self.tally.add_finished_input();
    }
}
