//! [`Steps`], the list of the caller's functions that a batch runs on each chunk of cases.

use std::fmt;

use parking_lot::Mutex;

use crate::input::Chunk;

type Parallel<'s, T> = Box<dyn Fn(&Chunk, &mut T) + Sync + 's>;
type InOrder<'s, T, E> = Box<dyn FnMut(&Chunk, &mut T) -> Result<(), E> + Send + 's>;

/// What a [`Batch`](crate::Batch) does with each [`Chunk`]: any number of steps, one after another.
///
/// Each chunk comes with a value of type `T`, which carries results from one step to the next. The value is
/// reused for later chunks, to save allocating its buffers again. It is not cleared in between, so the first
/// step may find the results of an earlier chunk in it.
///
/// ```
/// use icebreak::{Answers, Batch, BatchError, Input, Steps};
///
/// let mut longest = 0;
/// let steps = Steps::<Answers, BatchError>::new()
///     .parallel(|chunk, answers| answers.solve_chunk(chunk))
///     .in_order(|_, answers| {
///         longest = answers.each().map(<[u8]>::len).fold(longest, usize::max);
///         Ok(())
///     });
/// let totals = Batch::new().run(Input::bytes(b"1 3\nLXL\n1 3\n010\n"), steps)?;
/// assert_eq!((totals.cases, longest), (2, "030\n".len()));
/// # Ok::<(), BatchError>(())
/// ```
pub struct Steps<'s, T, E> {
    pub(super) list: Vec<Step<'s, T, E>>,
    pub(super) skips_bad_cases: bool,
}

pub(super) enum Step<'s, T, E> {
    Parallel(Parallel<'s, T>),
    /// The lock is never contended, because only one chunk at a time is in this step.
    InOrder(Mutex<InOrder<'s, T, E>>),
}

impl<'s, T, E> Steps<'s, T, E> {
    /// Creates an empty list of steps.
    pub fn new() -> Self {
        Self { list: Vec::new(), skips_bad_cases: false }
    }

    /// Makes the run continue at the next header after a parse error.
    ///
    /// Parse errors then do not fail the run, and the steps must get them from [`Chunk::faults`]. Cases are
    /// numbered by their position in the input, counting the invalid ones too, so get a valid case's number from
    /// [`Chunk::numbered_cases`]. The errors and the numbers do not depend on where the input is cut into chunks.
    ///
    /// A failed read, or a line that is too long, still ends the run.
    ///
    /// ```
    /// use icebreak::{Batch, BatchError, Input, Steps};
    ///
    /// let mut valid = Vec::new();
    /// let mut errors = Vec::new();
    /// let steps = Steps::<(), BatchError>::new().skip_bad_cases().in_order(|chunk, ()| {
    ///     valid.extend(chunk.numbered_cases().map(|(number, _)| number));
    ///     errors.extend(chunk.faults().iter().map(ToString::to_string));
    ///     Ok(())
    /// });
    /// Batch::new().run(Input::bytes(b"1 2\nLL\n1 2\n0?\n1 2\n01\n"), steps)?;
    /// assert_eq!(valid, [1, 3]);
    /// assert_eq!(errors, ["4:2: case 2: `?` is not `0` or `1`"]);
    /// # Ok::<(), BatchError>(())
    /// ```
    #[must_use]
    pub fn skip_bad_cases(mut self) -> Self {
        self.skips_bad_cases = true;
        self
    }

    /// Adds a step that runs on many chunks at once.
    #[must_use]
    pub fn parallel(mut self, step: impl Fn(&Chunk, &mut T) + Sync + 's) -> Self {
        self.list.push(Step::Parallel(Box::new(step)));
        self
    }

    /// Adds a step that takes one chunk at a time, in the order of the input, on any thread.
    ///
    /// If the step returns an error, the earlier chunks still go through all their steps, and then the run ends.
    #[must_use]
    pub fn in_order(
        mut self,
        step: impl FnMut(&Chunk, &mut T) -> Result<(), E> + Send + 's,
    ) -> Self {
        self.list.push(Step::InOrder(Mutex::new(Box::new(step))));
        self
    }
}

impl<T, E> Default for Steps<'_, T, E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, E> fmt::Debug for Steps<'_, T, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("len", &self.list.len()).finish()
    }
}
