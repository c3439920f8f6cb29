//! From an input to its answer file.

use std::io::{Read, Write};
use std::path::Path;

use super::run::Batch;
use super::steps::Steps;
use crate::input::{BatchError, Input};
use crate::solve::Answers;

/// Solves every case of `input` on the current rayon pool, writes the answers in order, and
/// returns their number.
///
/// It takes linear time, and memory for only a few cases for each thread. The bytes written do not
/// depend on the number of threads. Any of them may do the writing, in large pieces, so `output`
/// must be `Send` and needs no buffer.
///
/// ```
/// let mut answers = Vec::new();
/// let cases = icebreak::solve_batch(b"1 3\nLXL\n1 3\n010\n", &mut answers)?;
/// assert_eq!((cases, &answers[..]), (2, &b"1\n030\n"[..]));
/// # Ok::<(), icebreak::BatchError>(())
/// ```
///
/// # Errors
/// If the writer fails, or the input is invalid. The answers before the invalid case are written.
pub fn solve_batch(input: &[u8], mut output: impl Write + Send) -> Result<u64, BatchError> {
    write_answers(Input::bytes(input), &mut output)
}

/// Like [`solve_batch`], for a stream. [`Input::reader`] says how it is read.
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
/// Also if the reader fails.
pub fn solve_reader(input: impl Read, mut output: impl Write + Send) -> Result<u64, BatchError> {
    write_answers(Input::reader(input), &mut output)
}

/// Like [`solve_batch`], for a file. A large one is memory-mapped, as [`Input::open`] says.
///
/// ```
/// let mut answers = Vec::new();
/// icebreak::solve_file("datasets/swan/small-lake.in", &mut answers)?;
/// assert_eq!(answers, b"2\n");
/// # Ok::<(), icebreak::BatchError>(())
/// ```
///
/// # Errors
/// Also if the file cannot be read.
pub fn solve_file(
    path: impl AsRef<Path>,
    mut output: impl Write + Send,
) -> Result<u64, BatchError> {
    write_answers(Input::open(path).map_err(BatchError::Read)?, &mut output)
}

pub(crate) fn write_answers(
    input: Input,
    output: &mut (dyn Write + Send),
) -> Result<u64, BatchError> {
    let steps = Steps::<Answers, BatchError>::new()
        .parallel(|chunk, answers| answers.solve_chunk(chunk))
        // A buffered writer must not hold answers back while a stream pauses.
        .in_order(|_, answers| {
            Ok(output.write_all(answers.text()).and_then(|()| output.flush())?)
        });
    let result = Batch::new().run(input, steps);
    let flushed = output.flush();
    let cases = result?.cases;
    Ok(flushed.map(|()| cases)?)
}
