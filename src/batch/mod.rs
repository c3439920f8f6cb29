//! The cases of one input, worked on in parallel and delivered in order, in bounded memory.

mod answer;
mod budget;
mod pipeline;
mod steps;

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(test)]
pub(crate) use self::answer::write_answers;
pub use self::answer::{solve_batch, solve_file, solve_reader};
use self::budget::Budget;
use self::pipeline::{Halt, Made, Maker, Stage};
use self::steps::Job;
pub use self::steps::Steps;
use crate::case::Case;
use crate::generate::Recipe;
use crate::input::{BatchError, Input, LONGEST_CHUNK, Parser, Recovery, Totals};

/// Runs your code on the cases of an input, on the calling thread and the current rayon pool.
///
/// A run holds a few chunks for each thread, however long its input is. A batch may run many inputs
/// at once, from many threads. They then share its bound of two of the largest cases in flight, so
/// one that stalls can hold up the others; separate batches share nothing. Your code may use rayon.
///
/// ```
/// use icebreak::{Batch, BatchError, Input};
///
/// let mut steps = Vec::new();
/// Batch::new().map(
///     Input::bytes(b"1 3\nLXL\n2 2\nL.\n.L\n1 1\n0\n"),
///     |_number, case| icebreak::route(case).map(|route| route.len() - 1),
///     |result| Ok::<(), BatchError>(steps.push(result)),
/// )?;
/// assert_eq!(steps, [Some(2), Some(2), None]);
/// # Ok::<(), BatchError>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch {
    budget: Budget,
}

impl Batch {
    /// A batch with a bound on memory of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `work` in parallel with each case and its number from 1, and `deliver` with the
    /// results in order.
    ///
    /// # Errors
    /// The first from `deliver`, or else a fault of the input, after all the cases before it.
    pub fn map<T: Send, E: From<BatchError> + Send>(
        &self,
        input: Input,
        work: impl Fn(u64, &Case) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<Totals, E> {
        let steps = Steps::<Vec<T>, E>::new()
            .parallel(|chunk, results| {
                let numbered = chunk.numbers().zip(chunk.cases());
                results.extend(numbered.map(|(number, case)| work(number, &case)));
            })
            .in_order(|_, results| results.drain(..).try_for_each(&mut deliver));
        self.run(input, steps)
    }

    /// Like [`map`](Self::map), a chunk of cases at a time and with any [`Steps`].
    ///
    /// # Errors
    /// The first from a step, or else a fault of the input, after all the cases before it, unless
    /// the steps [skip bad cases](Steps::skip_bad_cases).
    pub fn run<'a, T: Default + Send, E: From<BatchError> + Send>(
        &self,
        input: Input<'a>,
        steps: Steps<T, E>,
    ) -> Result<Totals, E> {
        let (mut splitter, mut parser, spares) =
            (input.splitter, Parser::default(), Mutex::default());
        let (may_block, skips_bad_cases) = (splitter.is_stream(), steps.skips_bad_cases);
        let mut recovery = skips_bad_cases.then(Recovery::default);
        if skips_bad_cases {
            splitter.keep_chunks_small();
        }
        let make = |job: &mut Job<'a, T>| {
            splitter.cut_into(&mut job.chunk).then(|| Made {
                bytes: job.chunk.bytes_held().min(LONGEST_CHUNK),
                is_last: job.chunk.is_last(),
            })
        };
        let mut stages = vec![
            Stage::Parallel(Box::new(|job: &mut Job<T>| job.chunk.read_on_guess(skips_bad_cases))),
            Stage::InOrder(Mutex::new(Box::new(|job: &mut Job<T>| {
                let result = job.chunk.keep_or_reread(&mut parser, recovery.as_mut());
                result.map_err(|error| Halt::AfterJob(error.into()))
            }))),
        ];
        stages.extend(steps.into_stages(&spares));
        pipeline::run(&self.budget, Maker { make, may_block }, stages)?;
        Ok(parser.totals())
    }

    /// Like [`run`](Self::run), on the first `count` cases of a recipe, which are made in parallel.
    ///
    /// ```
    /// use icebreak::{Batch, Puzzle, Recipe, Steps};
    ///
    /// let (recipe, mut cells) = (Recipe::new(Puzzle::Swan, 7).with_sizes(3..=3, 4..=4)?, 0);
    /// let steps = Steps::<(), ()>::new()
    ///     .in_order(|chunk, ()| Ok(cells += chunk.cases().map(|case| case.area()).sum::<usize>()));
    /// Batch::new().generate(&recipe, 10_000, steps).unwrap();
    /// assert_eq!(cells, 120_000);
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    ///
    /// # Errors
    /// The first from a step.
    pub fn generate<T: Default + Send, E: Send>(
        &self,
        recipe: &Recipe,
        count: u64,
        steps: Steps<T, E>,
    ) -> Result<(), E> {
        const CHUNK_CELLS: usize = 256 << 10;
        const CHUNK_CASES: usize = 4096;
        let cases = (CHUNK_CELLS / recipe.most_cells()).clamp(1, CHUNK_CASES);
        let (mut next, spares) = (0, Mutex::default());
        let make = |job: &mut Job<T>| {
            job.indices = next..count.min(next.saturating_add(cases as u64));
            next = job.indices.end;
            Some(Made { bytes: cases * recipe.most_cells(), is_last: next == count })
        };
        let mut stages = vec![Stage::Parallel(Box::new(|job: &mut Job<T>| {
            let cases = job.indices.clone().map(|index| recipe.case(index));
            job.chunk.fill(job.indices.start + 1, cases);
        }))];
        stages.extend(steps.into_stages(&spares));
        pipeline::run(&self.budget, Maker { make, may_block: false }, stages)
    }
}

/// A panic stops the run and is raised to its caller, so a poisoned lock has nothing to add.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
