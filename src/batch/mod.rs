//! All the cases of one input, solved in parallel and answered in order.
//!
//! Splitting is the one step that cannot be shared out, so it only guesses where each case ends,
//! and the workers check the guess as they solve. A chunk is delivered only after all before it,
//! so a wrong guess is always the first to be noticed. The rest of the input, from that chunk on,
//! is then read by the full grammar, which has the last word on every error.

mod budget;
mod chunk;
mod frame;
mod pipeline;

use std::io::{self, Write};

use thiserror::Error;

pub(crate) use self::chunk::Answers;
use self::chunk::Chunk;
pub(crate) use self::frame::Frame;
pub(crate) use self::pipeline::{Filled, in_order, lock};
use crate::input::{Lines, Mark, ParseError, ReadError, Reader};

/// Why [`solve_batch`] stopped.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The input has a fault. The answers to the cases before it were written.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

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
pub fn solve_batch(input: &[u8], mut output: impl Write + Send) -> Result<u64, BatchError> {
    let mut reader = Reader::new(Lines::of_bytes(input));
    let write = |answers: &Answers| output.write_all(answers.text());
    let result = solve_all(&mut reader, Frame::Bare, rayon::current_num_threads(), write);
    output.flush()?;
    match result {
        Ok(()) => Ok(reader.cases()),
        Err(Stop::Input(ReadError::Parse(error))) => Err(error.into()),
        Err(Stop::Input(ReadError::Io(error)) | Stop::Output(error)) => Err(error.into()),
    }
}

/// Which end of a batch failed.
pub(crate) enum Stop<E> {
    Input(ReadError),
    Output(E),
}

/// Hands the answers to `deliver`, in order: all of them, or all before the first bad case.
pub(crate) fn solve_all<E: Send>(
    reader: &mut Reader,
    frame: Frame,
    workers: usize,
    mut deliver: impl FnMut(&Answers) -> Result<(), E> + Send,
) -> Result<(), Stop<E>> {
    enum Halt<E> {
        WrongGuess(Box<Mark>),
        Stop(Stop<E>),
    }
    let mut guess = reader.can_rewind();
    loop {
        let result = in_order(
            workers,
            |chunk: &mut Chunk| chunk.fill(reader, guess),
            |chunk| chunk.solve(frame),
            |chunk| {
                let in_doubt = chunk.has_misfit || chunk.error.is_some();
                if let Some(start) = chunk.start.take_if(|_| in_doubt) {
                    return Err(Halt::WrongGuess(start.into()));
                }
                assert!(!chunk.has_misfit, "the full grammar yields only clean cases");
                deliver(&chunk.answers).map_err(|error| Halt::Stop(Stop::Output(error)))?;
                chunk.error.take().map_or(Ok(()), |error| Err(Halt::Stop(Stop::Input(error))))
            },
        );
        match result {
            Ok(()) => return Ok(()),
            Err(Halt::Stop(stop)) => return Err(stop),
            Err(Halt::WrongGuess(start)) => {
                reader.rewind(*start).map_err(|error| Stop::Input(error.into()))?
            }
        }
        guess = false;
    }
}
