//! Adding the progress of one input to the [`Tally`], which holds the counts that the progress line shows.

use std::fs::File;
use std::io::Seek;

use icebreak::Totals;

use crate::output::Tally;

/// Counts how much of one input has been processed. When the meter is dropped, the whole input counts as done.
pub struct Meter<'a> {
    tally: &'a Tally,
    /// The work that one byte of this input takes, relative to one byte of an uncompressed file.
    cost_per_byte: u64,
    /// The size of the file, or `None` for a pipe.
    pub(super) input_size: Option<u64>,
    /// A second handle on a compressed input, which shares its read position with the decompressor's handle. The
    /// length of the decompressed text is unknown, so the progress is measured by that position.
    pub(super) compressed_file: Option<File>,
    /// The bytes that have been added to the tally so far.
    counted_bytes: u64,
    /// The cases that have been added to the tally so far.
    counted_cases: u64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(tally: &'a Tally, cost_per_byte: u64) -> Self {
        Self {
            tally,
            cost_per_byte,
            input_size: None,
            compressed_file: None,
            counted_bytes: 0,
            counted_cases: 0,
        }
    }

    /// Updates the tally, given the `totals` of all the cases of this input that have been processed so far.
    pub fn advance_to(&mut self, totals: Totals) {
        let bytes = match &mut self.compressed_file {
            Some(file) => file.stream_position().unwrap_or(totals.bytes),
            None => totals.bytes,
        };
        self.count_up_to(totals.cases, bytes);
    }

    fn count_up_to(&mut self, cases: u64, bytes: u64) {
        let bytes = bytes.min(self.input_size.unwrap_or(u64::MAX));
        let new_cases = cases - self.counted_cases;
        let new_bytes = bytes - self.counted_bytes;
        self.tally.add_part_of_input(new_cases, new_bytes, self.cost_per_byte);
        self.counted_cases = cases;
        self.counted_bytes = bytes;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        let all_bytes = self.input_size.unwrap_or(self.counted_bytes);
        self.count_up_to(self.counted_cases, all_bytes);
        self.tally.add_finished_input();
    }
}
