//! Running one input through the solvers.

use icebreak::{Batch, Steps};

use super::outcome::Outcome;
use super::strict::FirstCase;
use crate::compression::Compression;
use crate::dataset::compare::{AnswerFile, Frame, Solved};
use crate::dataset::read::{InputFile, Stamp, open_metered};
use crate::error::{FileError, RunError};

/// What all the files of one command share.
#[derive(Clone, Copy)]
pub struct Solving<'a> {
    pub frame: Frame,
    pub batch: &'a Batch,
}

impl Solving<'_> {
    /// Compares the answers with `theirs`, and hands them to `write` in order, with the
    /// `compression` applied. Returns the stamp that the input had throughout, if it is a file.
    pub(super) fn solve(
        self,
        input: &InputFile,
        outcome: &mut Outcome,
        theirs: Option<&mut AnswerFile>,
        compression: Compression,
        mut write: impl FnMut(&[u8]) -> Result<(), FileError> + Send,
    ) -> Result<Option<Stamp>, FileError> {
        let (cases, watch, mut meter) = open_metered(input)?;
        outcome.bytes = watch.stamp().map_or(0, |stamp| stamp.size);
        let mut steps = Steps::new()
            .parallel(|chunk, solved: &mut Solved| {
                solved.solve(chunk, self.frame);
                solved.compressed = compression.compress(solved.text());
            })
            .in_order(|chunk, solved| {
                meter.advance_to(chunk.totals());
                outcome.cases = chunk.totals().cases;
                outcome.first_case = outcome.first_case.or(chunk.case(1).map(FirstCase::of));
                write(solved.compressed.as_deref().unwrap_or(solved.text())).map_err(RunError::Step)
            });
        if let Some(theirs) = theirs {
            steps = steps
                .in_order(|chunk, solved| theirs.compare(chunk, solved).map_err(RunError::Step));
        }
        outcome.totals = watch.over_batch(|| self.batch.run(cases, steps))?;
        Ok(watch.stamp())
    }
}
