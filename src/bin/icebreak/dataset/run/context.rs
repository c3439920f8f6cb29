//! Solving one input, and passing the answers on to be written and compared.

use icebreak::{Batch, Steps};

use super::input_info::{FirstCase, InputInfo};
use crate::compression::Compression;
use crate::dataset::compare::{AnswerFile, Frame, Solved};
use crate::dataset::read::{InputFile, open_metered};
use crate::error::{FileError, RunError};
use crate::output::Tally;

/// What all the inputs of one run share.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    /// How the answers in one file are separated.
    pub frame: Frame,
    /// The scheduler that processes the chunks of all inputs within one memory budget.
    pub batch: &'a Batch,
    /// The counts that the progress line shows.
    pub tally: &'a Tally,
}

impl RunContext<'_> {
    /// Solves the `input`, and fills in the `input_info`.
    ///
    /// The input is solved one chunk of cases at a time. A chunk's answers are first compressed in every format
    /// that `compressions` lists. They are then passed to `write`, in the order of the chunks. Finally, they are
    /// compared with the `old_files`, which are the files that already exist.
    pub(super) fn solve(
        self,
        input: &InputFile,
        input_info: &mut InputInfo,
        mut old_files: Vec<&mut AnswerFile>,
        compressions: &[Compression],
        mut write: impl FnMut(&Solved) -> Result<(), FileError> + Send,
    ) -> Result<(), FileError> {
        let (cases, watch, mut meter) = open_metered(input, self.tally)?;
        input_info.bytes = watch.file_size().unwrap_or(0);
        let mut steps = Steps::new()
            .parallel(|chunk, solved: &mut Solved| solved.solve(chunk, self.frame, compressions))
            .in_order(|chunk, solved| {
                meter.advance_to(chunk.totals());
                input_info.cases = chunk.totals().cases;
                if input_info.first_case.is_none() {
                    input_info.first_case = chunk.case(1).map(FirstCase::of);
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
        input_info.totals = watch.run_batch_checked(|| self.batch.run(cases, steps))?;
        Ok(())
    }
}
