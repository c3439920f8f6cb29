//! The numbered stages that each job goes through. A *job* is one chunk of cases.
//!
//! The first two stages belong to the batch, and the rest are the caller's [`Steps`].
//!
//! ```text
//!   0: prepare ─► 1: verify ─► 2: first step ─► … ─► last step
//!    (parallel)    (in order)
//! ```
//!
//! For an input, *prepare* parses the chunk on a guess of what came before it. *Verify* checks the guess, and
//! parses the chunk again if it was wrong. For generated cases, *prepare* makes them and *verify* does nothing.

use parking_lot::Mutex;

use super::source::Job;
use super::steps::{Step, Steps};
use crate::input::Chunk;

const PREPARE: usize = 0;
const VERIFY: usize = 1;
const FIRST_STEP: usize = 2;

/// If a chunk holds more bytes than this, its buffers are freed instead of being reused.
const MAX_REUSED_BYTES: usize = 8 << 20;

type Prepare<'a, T> = &'a (dyn Fn(&mut Job<T>) + Sync);
type Verify<'a, E> = &'a mut (dyn FnMut(&mut Chunk) -> Result<(), E> + Send);

/// An error that ends the run. The jobs before the one that failed still go through all the stages.
pub(super) struct StageError<E> {
    pub error: E,
    /// Whether the error came from reading or parsing the input, and not from one of the caller's steps. If so,
    /// the job still goes through its remaining stages, so that its cases before the error are delivered.
    pub is_input_error: bool,
}

/// `T` is the type of the results that the caller's steps pass on to one another, and `E` is their error.
pub(super) struct Stages<'stages, 'steps, T, E> {
    prepare: Prepare<'stages, T>,
    verify: Option<Mutex<Verify<'stages, E>>>,
    steps: Vec<Step<'steps, T, E>>,
    /// The results of finished jobs, which are kept so that their buffers can be reused. A job takes a spare
    /// only when it reaches its first step, so few are in use at once, and they stay in the CPU's cache.
    spare_results: Mutex<Vec<T>>,
}

impl<'stages, 'steps, T: Default, E> Stages<'stages, 'steps, T, E> {
    pub fn new(
        prepare: Prepare<'stages, T>,
        verify: Option<Verify<'stages, E>>,
        steps: Steps<'steps, T, E>,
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

    pub fn run(&self, stage: usize, job: &mut Job<T>) -> Result<(), StageError<E>> {
        let result = match stage {
            PREPARE => {
                (self.prepare)(job);
                Ok(())
            }
            VERIFY => match &self.verify {
                Some(verify) => verify.lock()(&mut job.chunk),
                None => Ok(()),
            },
            _ => self.run_step(&self.steps[stage - FIRST_STEP], job),
        };
        result.map_err(|error| StageError { error, is_input_error: stage == VERIFY })
    }

    /// Runs one of the caller's steps, if the chunk has any cases or *faults* (parse errors that were skipped).
    fn run_step(&self, step: &Step<T, E>, job: &mut Job<T>) -> Result<(), E> {
        if job.chunk.cases().len() == 0 && job.chunk.faults().is_empty() {
            return Ok(());
        }
        let results = job.results.get_or_insert_with(|| self.take_spare_results());
        match step {
            Step::Parallel(step) => step(&job.chunk, results),
            Step::InOrder(step) => step.lock()(&job.chunk, results)?,
        }
        Ok(())
    }

    fn take_spare_results(&self) -> T {
        self.spare_results.lock().pop().unwrap_or_default()
    }

    /// Empties a finished job, so that it can be reused.
    pub fn reset(&self, job: &mut Job<T>) {
        if job.chunk.bytes_held() > MAX_REUSED_BYTES {
            *job = Job::default();
            return;
        }
        job.chunk.clear();
        if let Some(results) = job.results.take() {
            self.spare_results.lock().push(results);
        }
    }
}
