//! Choosing cases, and writing those that are kept.
//!
//! ```text
//!   filter ────► quota ───────► describe ──────► write
//!   (parallel)   (in order)     (parallel)       (in order)
//! ```
//!
//! Each chunk of an input takes these four steps. The [`Filter`] looks at one case alone. The
//! [`Quota`] depends on the cases that were kept before, so it takes them in order.

mod candidates;
mod filter;
mod fingerprint;
mod histogram;
mod json;
mod quota;
mod stats;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use icebreak::{Batch, Chunk, ParseError, Steps, Totals};

use self::candidates::Candidates;
pub use self::filter::{Filter, Parts};
pub use self::quota::Quota;
use self::stats::Measures;
pub use self::stats::Stats;
use crate::dataset::{InputFile, Watch, open_metered};
use crate::error::{Fatal, FileError, RunError};
use crate::output::{Output, Tally};

/// How the kept cases are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Printout {
    Cases,
    Json,
    Stats,
}

/// Picks from one input after another. The quota, the stats and the output run on over all of them.
pub struct Picker<'a> {
    pub skips_bad_cases: bool,
    pub filter: Filter,
    pub quota: Quota,
    pub printout: Printout,
    pub stats: Stats,
    pub output: Output<'a>,
    pub last_input: Option<Watch<'a>>,
    /// The cases kept so far, for the thread that reports a signal.
    pub kept: Arc<AtomicU64>,
}

/// What the steps have made of one chunk.
#[derive(Default)]
struct Picked {
    candidates: Candidates,
    /// The number of the case in this chunk after which the input has nothing that can be kept.
    last_number: Option<u64>,
    text: Vec<u8>,
    measures: Vec<Measures>,
}

/// Why an input was not read to its end.
enum EarlyEnd {
    Enough(Totals),
    CannotWrite(Fatal),
}

impl<'a> Picker<'a> {
    /// The inner error ends this input, and the outer one ends the command. The faults that are
    /// skipped go to `report`.
    pub fn pick_from(
        &mut self,
        file: &'a InputFile,
        tally: &Tally,
        mut report: impl FnMut(FileError) + Send,
    ) -> Result<Result<Totals, FileError>, Fatal> {
        let (input, watch, mut meter) = match open_metered(file, tally) {
            Ok(opened) => opened,
            Err(error) => return Ok(Err(error)),
        };
        let Self { skips_bad_cases, filter, quota, printout, stats, output, last_input, kept } =
            self;
        let (needs, full_days, compression) =
            (quota.needs(), quota.full_days(), output.compression);
        let steps = Steps::new()
            .parallel(|chunk, picked: &mut Picked| {
                filter.apply(chunk, full_days.as_ref(), &mut picked.candidates);
                picked.candidates.work_out(chunk, needs);
            })
            .in_order(|chunk, picked| {
                meter.advance_to(chunk.totals());
                quota.apply(&mut picked.candidates);
                tally.set_kept(quota.kept(), quota.short_day_count());
                kept.store(quota.kept(), Relaxed);
                let filled_quota = quota.is_full().then(|| picked.candidates.each(chunk).last());
                let last_kept = filled_quota.flatten().map(|(number, ..)| number);
                picked.last_number = last_kept.or(filter.last_number_in(chunk));
                Ok(())
            })
            .parallel(|chunk, picked| {
                picked.describe(chunk, *printout, &file.path);
                compression.compress_in_place(&mut picked.text);
            })
            .in_order(|chunk, picked| {
                for fault in chunk.faults().iter().filter(|fault| picked.reaches(fault)) {
                    report(FileError::Invalid {
                        path: file.path.clone(),
                        error: fault.clone().into(),
                    });
                }
                picked.measures.drain(..).for_each(|measures| stats.add(&measures));
                let written = output.write(&picked.text);
                written.map_err(|fatal| RunError::Step(EarlyEnd::CannotWrite(fatal)))?;
                if picked.last_number.is_some() {
                    return Err(RunError::Step(EarlyEnd::Enough(chunk.totals())));
                }
                Ok(())
            });
        let steps = if *skips_bad_cases { steps.skip_bad_cases() } else { steps };
        let watch = last_input.insert(watch);
        match watch.over(|| Batch::new().run(input, steps)) {
            Ok(Ok(totals)) => Ok(Ok(totals)),
            Ok(Err(RunError::Step(EarlyEnd::Enough(totals)))) => {
                Ok(watch.verify(totals.bytes).map(|()| totals))
            }
            Ok(Err(RunError::Input(error))) => Ok(Err(watch.blame(error))),
            Ok(Err(RunError::Step(EarlyEnd::CannotWrite(fatal)))) => Err(fatal),
            Err(changed) => Ok(Err(changed)),
        }
    }
}

impl Picked {
    /// Whether a fault comes before the reading stops. Later ones are not reported, since it is
    /// chance how many of them the chunk holds.
    fn reaches(&self, fault: &ParseError) -> bool {
        self.last_number.is_none_or(|last| fault.case().is_some_and(|case| case <= last))
    }

    fn describe(&mut self, chunk: &Chunk, printout: Printout, path: &Path) {
        let Self { candidates, text, measures, .. } = self;
        text.clear();
        measures.clear();
        match printout {
            Printout::Cases => candidates.each(chunk).for_each(|(_, case, _)| case.append_to(text)),
            Printout::Json => json::append_all(candidates, chunk, path, text),
            Printout::Stats => measures.extend(Measures::of_all(candidates, chunk)),
        }
    }
}
