//! The public ways to start a run.

use super::budget::Budget;
use super::pipeline;
use super::source::{Indices, Job};
use super::stages::Stages;
use super::steps::Steps;
use crate::case::Case;
use crate::generate::Recipe;
use crate::input::{BatchError, Chunk, Input, Parser, Recovery, Totals};

/// Runs your code on the cases of an input, on the calling thread and the current rayon pool.
///
/// A run holds a few chunks for each thread, however long its input is. A batch may run many inputs
/// at once, from many threads. They then share its bound of two of the largest cases in flight, so
/// one that stalls can hold up the others; separate batches share nothing. Your code may use rayon.
///
/// A run that waits for memory blocks its thread. So if a batch's cases are large enough to fill the
/// bound, a step must not wait for another thread that may be waiting in a run of the same batch:
/// each would wait for the other. That can happen if the step uses rayon while the pool runs more
/// inputs on the batch; give those a batch each. A step may run the batch again on its own thread.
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
    pub(super) budget: Budget,
}

// A run that panics gives back all that it has reserved.
impl std::panic::RefUnwindSafe for Batch {}

impl Batch {
    /// A batch with a bound on memory of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `work` in parallel with each case and its number from 1, and `deliver` with the
    /// results in order.
    ///
    /// This suits work such as [`route`](crate::route). For answers, use [`run`](Self::run) with
    /// [`Answers::solve_chunk`](crate::Answers::solve_chunk): [`solve`](fn@crate::solve) takes one case
    /// at a time, and is several times slower on small ones.
    ///
    /// # Errors
    /// The first from `deliver`, or else a parse error, after all the cases before it.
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
    /// The first from a step, or else a parse error, after all the cases before it, unless
    /// the steps [skip bad cases](Steps::skip_bad_cases).
    pub fn run<'a, T: Default + Send, E: From<BatchError> + Send>(
        &self,
        input: Input<'a>,
        steps: Steps<T, E>,
    ) -> Result<Totals, E> {
        let (mut input, skips_bad_cases) = (input, steps.skips_bad_cases);
        let (mut parser, mut recovery) =
            (Parser::default(), skips_bad_cases.then(Recovery::default));
        if skips_bad_cases {
            input.splitter.keep_chunks_small();
        }
        let prepare = |job: &mut Job<T>| job.chunk.read_on_guess(skips_bad_cases);
        let mut verify =
            |chunk: &mut Chunk| Ok(chunk.keep_or_reread(&mut parser, recovery.as_mut())?);
        pipeline::run(&self.budget, input, Stages::new(&prepare, Some(&mut verify), steps))?;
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
        let prepare = |job: &mut Job<T>| {
            let cases = job.indices.clone().map(|index| recipe.case(index));
            job.chunk.fill(job.indices.start + 1, cases);
        };
        let indices = Indices::new(count, recipe.most_cells());
        pipeline::run(&self.budget, indices, Stages::new(&prepare, None, steps))
    }
}
