//! Where jobs come from: an input that is cut into chunks, or a recipe.

use std::ops::Range;

use crate::input::{Chunk, Input, LONGEST_CHUNK};

/// A chunk on its way through the stages.
#[derive(Default)]
pub(super) struct Job<'a, T> {
    pub chunk: Chunk<'a>,
    /// Which cases of a recipe the chunk is to hold.
    pub indices: Range<u64>,
    /// What the caller's steps pass on to one another.
    pub results: Option<T>,
}

/// What is known of a job when it has been made.
pub(super) struct Made {
    /// They count against the budget until the job is done.
    pub bytes: usize,
    /// Whether its last case may go on in the next job.
    pub may_end_within_a_case: bool,
    pub is_last: bool,
}

/// Makes the jobs of a run, in order, on the leader's thread.
pub(super) trait Source<'a> {
    fn may_block(&self) -> bool;

    /// The bytes to reserve before the next job is made.
    fn bytes_needed(&self) -> usize;

    /// Fills in a job that is new or done. `None` if it must be asked again.
    fn make<T>(&mut self, job: &mut Job<'a, T>) -> Option<Made>;
}

impl<'a> Source<'a> for Input<'a> {
    fn may_block(&self) -> bool {
        self.splitter.is_stream()
    }

    /// A stream's case is read into memory whole, so its share is taken before the reading starts.
    fn bytes_needed(&self) -> usize {
        self.splitter.next_size().map_or(0, |(rows, columns)| rows * (columns + 1))
    }

    fn make<T>(&mut self, job: &mut Job<'a, T>) -> Option<Made> {
        self.splitter.cut_into(&mut job.chunk).then(|| Made {
            bytes: job.chunk.bytes_held().min(LONGEST_CHUNK),
            may_end_within_a_case: !job.chunk.is_last() && self.splitter.next_size().is_none(),
            is_last: job.chunk.is_last(),
        })
    }
}

/// The indices of a recipe's cases, dealt out a chunk at a time.
pub(super) struct Indices {
    left: Range<u64>,
    cases_at_once: usize,
    most_cells: usize,
}

impl Indices {
    /// For `count` cases of up to `most_cells` each.
    pub fn new(count: u64, most_cells: usize) -> Self {
        const CHUNK_CELLS: usize = 256 << 10;
        const CHUNK_CASES: usize = 4096;
        let cases_at_once = (CHUNK_CELLS / most_cells).clamp(1, CHUNK_CASES);
        Self { left: 0..count, cases_at_once, most_cells }
    }
}

impl<'a> Source<'a> for Indices {
    fn may_block(&self) -> bool {
        false
    }

    fn bytes_needed(&self) -> usize {
        self.cases_at_once * self.most_cells
    }

    fn make<T>(&mut self, job: &mut Job<'a, T>) -> Option<Made> {
        let end = self.left.end.min(self.left.start.saturating_add(self.cases_at_once as u64));
        job.indices = std::mem::replace(&mut self.left.start, end)..end;
        let is_last = self.left.is_empty();
        Some(Made { bytes: self.bytes_needed(), may_end_within_a_case: false, is_last })
    }
}
