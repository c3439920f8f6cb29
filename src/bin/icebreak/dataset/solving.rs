//! Running one input through the solvers.

use icebreak::{Answers, Batch, Chunk, Steps};

use super::answer_file::{AnswerFile, Lookup};
use super::{FileError, Frame, InputFile, Outcome, RunError, open_metered};
use crate::compression::Compression;
use crate::output::Tally;

/// What all the files of one command share.
#[derive(Clone, Copy)]
pub struct Solving<'a> {
    pub frame: Frame,
    pub batch: &'a Batch,
    pub tally: &'a Tally,
}

/// The answers to one chunk.
#[derive(Default)]
pub(super) struct Solved {
    pub answers: Answers,
    /// Empty if there is no frame.
    framed: Vec<u8>,
    compressed: Option<Vec<u8>>,
    pub lookup: Lookup,
}

impl Solved {
    /// As they stand in an answer file.
    pub fn text(&self) -> &[u8] {
        if self.framed.is_empty() { self.answers.text() } else { &self.framed }
    }

    fn solve(&mut self, chunk: &Chunk, frame: Frame) {
        self.answers.solve(chunk.cases());
        self.framed.clear();
        if frame != Frame::Bare {
            for ((number, case), answer) in
                chunk.numbers().zip(chunk.cases()).zip(self.answers.each())
            {
                frame.append(number, case.puzzle(), answer, &mut self.framed);
            }
        }
    }
}

impl Solving<'_> {
    /// Compares the answers with `theirs`, and hands them to `write` in order, with the
    /// `compression` applied.
    pub(super) fn solve(
        self,
        input: &InputFile,
        outcome: &mut Outcome,
        theirs: Option<&mut AnswerFile>,
        compression: Compression,
        mut write: impl FnMut(&[u8]) -> Result<(), FileError> + Send,
    ) -> Result<(), FileError> {
        let (cases, mut meter) = open_metered(input, self.tally)?;
        let mut steps = Steps::new()
            .parallel(|chunk, solved: &mut Solved| {
                solved.solve(chunk, self.frame);
                solved.compressed = compression.compress(solved.text());
            })
            .in_order(|chunk, solved| {
                meter.advance_to(chunk.totals());
                outcome.cases = chunk.totals().cases;
                write(solved.compressed.as_deref().unwrap_or(solved.text())).map_err(RunError::Step)
            });
        if let Some(theirs) = theirs {
            steps = theirs.compare(steps);
        }
        let result = self.batch.run(cases, steps);
        outcome.totals = result.map_err(|error| error.at(&input.path))?;
        Ok(())
    }
}
