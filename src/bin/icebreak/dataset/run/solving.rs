//! Taking one input through the solvers.

use icebreak::{Batch, Steps};

use super::reading::{FirstCase, Reading};
use crate::compression::Compression;
use crate::dataset::compare::{AnswerFile, Frame, Solved};
use crate::dataset::read::{InputFile, open_metered};
use crate::error::{FileError, RunError};
use crate::output::Tally;

/// What all the inputs of one run share.
#[derive(Clone, Copy)]
pub struct Solving<'a> {
    pub frame: Frame,
    pub batch: &'a Batch,
    pub tally: &'a Tally,
}

impl Solving<'_> {
    /// Solves the `input`, and fills in the `reading`. The answers to each chunk are compressed in each of the
    /// `compressions`, handed to `write` in order, and compared with the `old_files`.
    pub(super) fn solve(
        self,
        input: &InputFile,
        reading: &mut Reading,
        mut old_files: Vec<&mut AnswerFile>,
        compressions: &[Compression],
        mut write: impl FnMut(&Solved) -> Result<(), FileError> + Send,
    ) -> Result<(), FileError> {
        let (cases, watch, mut meter) = open_metered(input, self.tally)?;
        reading.bytes = watch.stamp().map_or(0, |stamp| stamp.size);
        let mut steps = Steps::new()
            .parallel(|chunk, solved: &mut Solved| solved.solve(chunk, self.frame, compressions))
            .in_order(|chunk, solved| {
                meter.advance_to(chunk.totals());
                reading.cases = chunk.totals().cases;
                if reading.first_case.is_none() {
                    reading.first_case = chunk.case(1).map(FirstCase::of);
                }
                write(solved).map_err(RunError::Step)
            });
        // Comparing is a step of its own, so that one chunk can be compared while the next is written.
        if !old_files.is_empty() {
            steps = steps.in_order(|chunk, solved| {
                for file in &mut old_files {
                    file.compare(chunk, solved).map_err(RunError::Step)?;
                }
                Ok(())
            });
        }
        reading.totals = watch.over_batch(|| self.batch.run(cases, steps))?;
        Ok(())
    }
}
