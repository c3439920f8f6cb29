//! The two sources of jobs: an input that is cut into chunks, and a [`Recipe`](crate::Recipe) for random cases.
//!
//! A *job* is one chunk of cases on its way through the [pipeline](super::pipeline).

use std::ops::Range;

use crate::input::{Chunk, Input, MAX_CHUNK_BYTES};

#[derive(Default)]
pub(super) struct Job<'a, T> {
    pub chunk: Chunk<'a>,
    /// The indices of the cases to generate, if the source is a recipe.
    pub indices: Range<u64>,
    /// The results that the caller's steps pass on to one another.
    pub results: Option<T>,
}

/// What a source reports about the job that it has just made.
pub(super) struct JobInfo {
    /// The bytes that count against the memory budget until the job is done.
    pub bytes: usize,
    /// Whether the job's last case may continue in the next job.
    pub may_end_within_a_case: bool,
    pub is_last: bool,
}

/// Makes jobs in order. Only the thread that started the run calls these methods.
pub(super) trait Source<'a> {
    /// Whether making a job may have to wait for a stream.
    fn may_block(&self) -> bool;

    /// The bytes to reserve before the next job is made.
    fn bytes_needed(&self) -> usize;

    /// Fills `job` with the next piece of work. Returns `None` if a read was interrupted, and the caller must
    /// then try again.
    fn make_job<T>(&mut self, job: &mut Job<'a, T>) -> Option<JobInfo>;
}

impl<'a> Source<'a> for Input<'a> {
    fn may_block(&self) -> bool {
        self.splitter.is_stream()
    }

    /// The size of the next case's text, if its header has been read. A case from a stream is held in memory
    /// whole, so its bytes must be reserved before its rows are read. Each row has one extra byte, for its LF.
    fn bytes_needed(&self) -> usize {
        match self.splitter.next_size() {
            Some((rows, columns)) => rows * (columns + 1),
            None => 0,
        }
    }

    fn make_job<T>(&mut self, job: &mut Job<'a, T>) -> Option<JobInfo> {
        let was_interrupted = !self.splitter.cut_into(&mut job.chunk);
        if was_interrupted {
            return None;
        }
        let is_last = job.chunk.is_last();
        // The splitter normally cuts just after the next case's header. Any other cut may be inside a case.
        let ends_with_header = self.splitter.next_size().is_some();
        Some(JobInfo {
            bytes: job.chunk.bytes_held().min(MAX_CHUNK_BYTES),
            may_end_within_a_case: !is_last && !ends_with_header,
            is_last,
        })
    }
}

/// The source for a recipe. It gives each job the indices of the cases to generate.
pub(super) struct RecipeIndices {
    remaining: Range<u64>,
    cases_per_job: usize,
    max_cells_per_case: usize,
}

impl RecipeIndices {
    pub fn new(case_count: u64, max_cells_per_case: usize) -> Self {
        const CELLS_PER_JOB: usize = 256 << 10;
        const MAX_CASES_PER_JOB: usize = 4096;
        let cases_per_job = (CELLS_PER_JOB / max_cells_per_case).clamp(1, MAX_CASES_PER_JOB);
        Self { remaining: 0..case_count, cases_per_job, max_cells_per_case }
    }
}

impl<'a> Source<'a> for RecipeIndices {
    fn may_block(&self) -> bool {
        false
    }

    fn bytes_needed(&self) -> usize {
        self.cases_per_job * self.max_cells_per_case
    }

    fn make_job<T>(&mut self, job: &mut Job<'a, T>) -> Option<JobInfo> {
        let start = self.remaining.start;
        let end = start.saturating_add(self.cases_per_job as u64).min(self.remaining.end);
        job.indices = start..end;
        self.remaining.start = end;
        Some(JobInfo {
            bytes: self.bytes_needed(),
            may_end_within_a_case: false,
            is_last: self.remaining.is_empty(),
        })
    }
}
