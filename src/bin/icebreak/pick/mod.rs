//! Choosing cases, and writing those that are kept.
//!
//! ```text
//!   sift ──────► admit ──────► describe ──────► write
//!   (parallel)   (in order)    (parallel)       (in order)
//! ```
//!
//! What a case's own cells decide is sifted, and what depends on the cases before it is admitted.

mod candidates;
mod filter;
mod fingerprint;
mod histogram;
mod quota;
mod record;
mod stats;

use std::path::Path;

use icebreak::{Batch, Chunk, Steps, Totals};

use self::candidates::Candidates;
pub use self::filter::{Filter, Parts};
pub use self::quota::Quota;
use self::stats::Measures;
pub use self::stats::Stats;
use crate::dataset::{InputFile, open_metered};
use crate::error::{Fatal, FileError, RunError};
use crate::output::{Output, Tally};

/// How the kept cases are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Cases,
    Json,
    Stats,
}

/// Takes the inputs one after another.
pub struct Picker<'a> {
    pub filter: Filter,
    pub quota: Quota,
    pub listing: Listing,
    pub stats: Stats,
    pub output: Output<'a>,
}

/// What goes along with a chunk.
#[derive(Default)]
struct Picked {
    candidates: Candidates,
    /// Whether no later case of this input can be kept.
    is_last: bool,
    text: Vec<u8>,
    measures: Vec<Measures>,
}

/// Why an input was not read to its end.
enum EarlyEnd {
    Enough(Totals),
    CannotWrite(Fatal),
}

impl Picker<'_> {
    /// The inner error is a fault of this input, and the outer one ends the command.
    pub fn pick_from(
        &mut self,
        file: &InputFile,
        tally: &Tally,
    ) -> Result<Result<Totals, FileError>, Fatal> {
        let (input, mut meter) = match open_metered(file, tally) {
            Ok(opened) => opened,
            Err(error) => return Ok(Err(error)),
        };
        let Self { filter, quota, listing, stats, output } = self;
        let (needs, compression) = (quota.needs(), output.compression);
        let steps = Steps::new()
            .parallel(|chunk, picked: &mut Picked| {
                filter.sift(chunk, &mut picked.candidates);
                picked.candidates.provide(chunk, needs);
            })
            .in_order(|chunk, picked| {
                meter.advance_to(chunk.totals());
                picked.candidates.retain(|candidate| quota.admits(candidate));
                picked.is_last = quota.is_full() || filter.keeps_none_after(chunk);
                Ok(())
            })
            .parallel(|chunk, picked| {
                picked.describe(chunk, *listing, &file.path);
                compression.compress_in_place(&mut picked.text);
            })
            .in_order(|chunk, picked| {
                picked.measures.drain(..).for_each(|measures| stats.add(&measures));
                let written = output.write(&picked.text);
                written.map_err(|fatal| RunError::Step(EarlyEnd::CannotWrite(fatal)))?;
                if picked.is_last {
                    return Err(RunError::Step(EarlyEnd::Enough(chunk.totals())));
                }
                Ok(())
            });
        match Batch::new().run(input, steps) {
            Ok(totals) | Err(RunError::Step(EarlyEnd::Enough(totals))) => Ok(Ok(totals)),
            Err(RunError::Input(error)) => Ok(Err(FileError::of_input(&file.path, error))),
            Err(RunError::Step(EarlyEnd::CannotWrite(fatal))) => Err(fatal),
        }
    }
}

impl Picked {
    fn describe(&mut self, chunk: &Chunk, listing: Listing, path: &Path) {
        let Self { candidates, text, measures, .. } = self;
        text.clear();
        measures.clear();
        match listing {
            Listing::Cases => candidates.each(chunk).for_each(|(_, case)| case.append_to(text)),
            Listing::Json => record::append_all(candidates, chunk, path, text),
            Listing::Stats => measures.extend(Measures::of_all(candidates, chunk)),
        }
    }
}
