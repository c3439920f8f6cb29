//! [`Batch`], and its methods that start a *run*: one pass over the cases of an input or a recipe.
//! A *recipe* holds the seed and the settings from which random cases are generated.

use super::budget::Budget;
use super::pipeline;
use super::source::{Job, RecipeIndices};
use super::stages::Stages;
use super::steps::Steps;
use crate::case::Case;
use crate::generate::Recipe;
use crate::input::{BatchError, Chunk, Input, Parser, Recovery, Totals};

/// Runs your code on the cases of an input, on the calling thread and the current rayon pool.
///
/// A run holds only a few chunks of cases for each thread, however long its input is. Your code may use rayon.
///
/// Several threads may run inputs on one batch at the same time. Those runs share the batch's memory limit, which
/// is enough for two cases of the largest size, so a run that stalls can hold up the others. Separate batches
/// share nothing.
///
/// ```
/// use icebreak::{Batch, BatchError, Input};
///
/// let mut route_lengths = Vec::new();
/// Batch::new().map(
///     Input::bytes(b"1 3\nLXL\n2 2\nL.\n.L\n1 1\n0\n"),
///     |_number, case| icebreak::route(case).map(|route| route.len() - 1),
///     |length| {
///         route_lengths.push(length);
///         Ok::<(), BatchError>(())
///     },
/// )?;
/// assert_eq!(route_lengths, [Some(2), Some(2), None]);
/// # Ok::<(), BatchError>(())
/// ```
///
/// # Deadlock
/// When the memory limit is reached, a run blocks its thread until another run releases memory. That can deadlock
/// if runs are started on the pool's threads, and your code uses rayon too: your code in one run may wait for a
/// thread that a second run has blocked, while the second run waits for the first run's memory. So if your code
/// uses rayon and the cases are large, give each input its own batch.
///
/// A nested run on the same batch is safe if your code starts it directly, on the thread that called your code.
#[derive(Debug, Default)]
pub struct Batch {
    pub(super) budget: Budget,
}

// A batch can still be used after a panic, because a run that panics releases all its reserved memory.
impl std::panic::RefUnwindSafe for Batch {}

impl Batch {
    /// Creates a batch with its own memory limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `work` on the cases in parallel, and `deliver` on the results in order. `work` is also given the
    /// number of the case, counted from 1.
    ///
    /// This suits work such as [`route`](crate::route). For answers, use [`run`](Self::run) with
    /// [`Answers::solve_chunk`](crate::Answers::solve_chunk). On small cases, that is several times as fast as
    /// calling [`solve`](fn@crate::solve) on each.
    ///
    /// # Errors
    /// Returns the first error from `deliver` or from reading the input. The cases before a parse error are
    /// still delivered.
    pub fn map<T: Send, E: From<BatchError> + Send>(
        &self,
        input: Input,
        work: impl Fn(u64, &Case) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<Totals, E> {
        let steps = Steps::<Vec<T>, E>::new()
            .parallel(|chunk, results| {
                let numbered_cases = chunk.numbers().zip(chunk.cases());
                results.extend(numbered_cases.map(|(number, case)| work(number, &case)));
            })
            .in_order(|_, results| {
                for result in results.drain(..) {
                    deliver(result)?;
                }
                Ok(())
            });
        self.run(input, steps)
    }

    /// Cuts `input` into chunks of cases, and takes each chunk through the `steps`.
    ///
    /// # Errors
    /// Returns the first error from a step or from reading the input. The cases before a parse error still go
    /// through the steps. To continue after parse errors, use [`Steps::skip_bad_cases`].
    pub fn run<'a, T: Default + Send, E: From<BatchError> + Send>(
        &self,
        mut input: Input<'a>,
        steps: Steps<T, E>,
    ) -> Result<Totals, E> {
        let skips_bad_cases = steps.skips_bad_cases;
        let mut parser = Parser::default();
        let mut recovery = None;
        if skips_bad_cases {
            recovery = Some(Recovery::default());
            input.splitter.keep_chunks_small();
        }
        // Chunks are parsed in parallel, each on a guess of what came before it. The guesses are checked in order.
        let prepare = |job: &mut Job<T>| job.chunk.parse_on_guess(skips_bad_cases);
        let mut verify = |chunk: &mut Chunk| {
            chunk.keep_or_reparse(&mut parser, recovery.as_mut()).map_err(E::from)
        };
        let stages = Stages::new(&prepare, Some(&mut verify), steps);
        pipeline::run(&self.budget, input, stages)?;
        Ok(parser.totals())
    }

    /// Generates the first `count` cases of a recipe in parallel, and takes each chunk through the `steps`.
    ///
    /// ```
    /// use icebreak::{Batch, Puzzle, Recipe, Steps};
    ///
    /// let recipe = Recipe::new(Puzzle::Swan, 7).with_sizes(3..=3, 4..=4)?;
    /// let mut cells = 0;
    /// let steps = Steps::<(), ()>::new().in_order(|chunk, ()| {
    ///     cells += chunk.cases().map(|case| case.area()).sum::<usize>();
    ///     Ok(())
    /// });
    /// Batch::new().generate(&recipe, 10_000, steps).unwrap();
    /// assert_eq!(cells, 120_000);
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    ///
    /// # Errors
    /// Returns the first error from a step.
    pub fn generate<T: Default + Send, E: Send>(
        &self,
        recipe: &Recipe,
        count: u64,
        steps: Steps<T, E>,
    ) -> Result<(), E> {
        let prepare = |job: &mut Job<T>| {
            let cases = job.indices.clone().map(|index| recipe.case(index));
            let first_number = job.indices.start + 1;
            job.chunk.fill(first_number, cases);
        };
        let indices = RecipeIndices::new(count, recipe.max_cells());
        pipeline::run(&self.budget, indices, Stages::new(&prepare, None, steps))
    }
}
