//! All that is done to a job, by number: the batch's own two stages, and then the caller's steps.
//!
//! ```text
//!   0: prepare ─► 1: verify ─► 2: first step ─► … ─► last step ─► tidy up
//!    (parallel)    (in order)
//! ```

use parking_lot::Mutex;

use super::source::Job;
use super::steps::{Step, Steps};
use crate::input::Chunk;

const PREPARE: usize = 0;
const VERIFY: usize = 1;
const FIRST_STEP: usize = 2;

/// The buffers of a chunk with more bytes are freed, and not used again.
const MOST_BYTES_KEPT: usize = 8 << 20;

/// Gives a job's chunk its cases.
type Prepare<'s, T> = &'s (dyn Fn(&mut Job<T>) + Sync);
/// Makes sure of a chunk's cases, given all the chunks before it.
type Verify<'s, E> = &'s mut (dyn FnMut(&mut Chunk) -> Result<(), E> + Send);

/// An error that ends the run. The jobs before it still pass through all the stages.
pub(super) struct Halt<E> {
    pub error: E,
    /// Whether the job that met it passes through them too, as it must if it has cases before a parse error.
    pub spares_its_job: bool,
}

pub(super) struct Stages<'s, 'u, T, E> {
    prepare: Prepare<'s, T>,
    verify: Option<Mutex<Verify<'s, E>>>,
    steps: Vec<Step<'u, T, E>>,
    /// A job takes a `T` from here only when a step needs one. So there are few, and they stay in
    /// the cache.
    spare_results: Mutex<Vec<T>>,
}

impl<'s, 'u, T: Default, E> Stages<'s, 'u, T, E> {
    pub fn new(
        prepare: Prepare<'s, T>,
        verify: Option<Verify<'s, E>>,
        steps: Steps<'u, T, E>,
    ) -> Self {
        let verify = verify.map(Mutex::new);
        Self { prepare, verify, steps: steps.list, spare_results: Mutex::default() }
    }

    pub fn len(&self) -> usize {
        FIRST_STEP + self.steps.len()
    }

    pub fn is_in_order(&self, stage: usize) -> bool {
        match stage {
            PREPARE => false,
            VERIFY => self.verify.is_some(),
            _ => matches!(self.steps[stage - FIRST_STEP], Step::InOrder(_)),
        }
    }

    pub fn run(&self, stage: usize, job: &mut Job<T>) -> Result<(), Halt<E>> {
        let halt = |error| Halt { error, spares_its_job: stage == VERIFY };
        match (stage, &self.verify) {
            (PREPARE, _) => (self.prepare)(job),
            (VERIFY, Some(verify)) => verify.lock()(&mut job.chunk).map_err(halt)?,
            (VERIFY, None) => {}
            _ if job.chunk.cases().len() == 0 && job.chunk.faults().is_empty() => {}
            _ => {
                let take_spare = || self.spare_results.lock().pop().unwrap_or_default();
                let results = job.results.get_or_insert_with(take_spare);
                match &self.steps[stage - FIRST_STEP] {
                    Step::Parallel(step) => step(&job.chunk, results),
                    Step::InOrder(step) => step.lock()(&job.chunk, results).map_err(halt)?,
                }
            }
        }
        Ok(())
    }

    /// Makes a job that is done ready to be used again.
    pub fn tidy_up(&self, job: &mut Job<T>) {
        if job.chunk.bytes_held() > MOST_BYTES_KEPT {
            *job = Job::default();
        } else {
            job.chunk.clear();
            self.spare_results.lock().extend(job.results.take());
        }
    }
}
