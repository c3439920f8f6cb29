//! Functions that solve a whole input, and write the text of its answer file.

use std::io::{Read, Write};
use std::path::Path;

use super::run::Batch;
use super::steps::Steps;
use crate::input::{BatchError, Input};
use crate::solve::Answers;

/// Solves every case of `input` on the current rayon pool, writes the answers in order, and
/// returns the number of cases.
///
/// This takes linear time, and each thread holds only a few chunks of cases in memory. The output does not
/// depend on the number of threads. Any thread may do the writing, so `output` must be `Send`. The answers are
/// written in large pieces, so `output` needs no buffer.
///
/// ```
/// let mut answers = Vec::new();
/// let cases = icebreak::solve_batch(b"1 3\nLXL\n1 3\n010\n", &mut answers)?;
/// assert_eq!((cases, &answers[..]), (2, &b"1\n030\n"[..]));
/// # Ok::<(), icebreak::BatchError>(())
/// ```
///
/// # Errors
/// Fails if `output` fails or the input is invalid. The answers before an invalid case are still written.
pub fn solve_batch(input: &[u8], mut output: impl Write + Send) -> Result<u64, BatchError> {
    write_answers(Input::bytes(input), &mut output)
}

/// Like [`solve_batch`], for a stream. See [`Input::reader`] for how the stream is read.
///
/// ```
/// use std::io::Read;
///
/// let mut answers = Vec::new();
/// icebreak::solve_reader(b"1 5\nLX".chain(&b"XXL\n"[..]), &mut answers)?;
/// assert_eq!(answers, b"2\n");
/// # Ok::<(), icebreak::BatchError>(())
/// ```
///
/// # Errors
/// Fails as [`solve_batch`] does, and also if the reader fails.
pub fn solve_reader(input: impl Read, mut output: impl Write + Send) -> Result<u64, BatchError> {
    write_answers(Input::reader(input), &mut output)
}

/// Like [`solve_batch`], for a file. A large file is memory-mapped: see [`Input::open`].
///
/// ```
/// let mut answers = Vec::new();
/// icebreak::solve_file("datasets/swan/small-lake.in", &mut answers)?;
/// assert_eq!(answers, b"2\n");
/// # Ok::<(), icebreak::BatchError>(())
/// ```
///
/// # Errors
/// Fails as [`solve_batch`] does, and also if the file cannot be read.
pub fn solve_file(
    path: impl AsRef<Path>,
    mut output: impl Write + Send,
) -> Result<u64, BatchError> {
    let input = Input::open(path).map_err(BatchError::Read)?;
    write_answers(input, &mut output)
}

pub(crate) fn write_answers(
    input: Input,
    output: &mut (dyn Write + Send),
) -> Result<u64, BatchError> {
    let steps = Steps::<Answers, BatchError>::new()
        .parallel(|chunk, answers| answers.solve_chunk(chunk))
        .in_order(|_, answers| {
            output.write_all(answers.text())?;
            // Without this, a buffered writer would hold answers back while the input stream pauses.
            output.flush()?;
            Ok(())
        });
    let run_result = Batch::new().run(input, steps);
    // The output is flushed even if the run failed, but the run's error takes priority.
    let flush_result = output.flush();
    let totals = run_result?;
    flush_result?;
    Ok(totals.cases)
}
