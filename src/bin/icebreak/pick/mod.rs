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

use icebreak::{Batch, Chunk, ParseError, Steps, Totals};

use self::candidates::Candidates;
pub use self::filter::{Filter, Parts};
pub use self::quota::Quota;
pub use self::stats::Stats;
use crate::dataset::{InputFile, Watch, open_metered};
use crate::error::{Fatal, FileError, RunError};
use crate::output::{Kept, Output, Tally};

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
}

/// What the steps have made of one chunk.
#[derive(Default)]
struct Picked {
    candidates: Candidates,
    /// The number of the case in this chunk after which the input has nothing that can be kept.
    last_number: Option<u64>,
    text: Vec<u8>,
    stats: Stats,
}

impl<'a> Picker<'a> {
    /// The errors in cases that are skipped go to `report`.
    pub fn pick_from(
        &mut self,
        file: &'a InputFile,
        tally: &Tally,
        mut report: impl FnMut(FileError) + Send,
    ) -> Result<Totals, Fatal> {
        let (input, watch, mut meter) = open_metered(file, tally)?;
        show_kept(&self.quota, tally);
        let Self { skips_bad_cases, filter, quota, printout, stats, output, last_input } = self;
        let (is_distinct, full_days, compression) =
            (quota.needs_fingerprints(), quota.full_days(), output.compression);
        let steps = Steps::new()
            .parallel(|chunk, picked: &mut Picked| {
                filter.apply(chunk, full_days.as_ref(), &mut picked.candidates);
                if is_distinct {
                    picked.candidates.find_fingerprints(chunk);
                }
            })
            .in_order(|chunk, picked| {
                meter.advance_to(chunk.totals());
                quota.apply(&mut picked.candidates);
                show_kept(quota, tally);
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
                stats.add(std::mem::take(&mut picked.stats));
                output.write(&picked.text).map_err(RunError::Step)?;
                picked.last_number.map_or(Ok(()), |_| Err(RunError::Enough(chunk.totals())))
            });
        let steps = if *skips_bad_cases { steps.skip_bad_cases() } else { steps };
        last_input.insert(watch).over_batch(|| Batch::new().run(input, steps))
    }
}

fn show_kept(quota: &Quota, tally: &Tally) {
    let short_days = quota.short_day_count();
    tally.set_kept(Kept { cases: quota.kept(), limit: quota.limit(), short_days });
}

impl Picked {
    /// Whether a fault comes before the reading stops. Later ones are not reported, since it is
    /// chance how many of them the chunk holds.
    fn reaches(&self, fault: &ParseError) -> bool {
        self.last_number.is_none_or(|last| fault.case().is_some_and(|case| case <= last))
    }

    fn describe(&mut self, chunk: &Chunk, printout: Printout, path: &Path) {
        let Self { candidates, text, stats, .. } = self;
        text.clear();
        match printout {
            Printout::Cases => candidates.each(chunk).for_each(|(_, case, _)| case.append_to(text)),
            Printout::Json => json::append_all(candidates, chunk, path, text),
            Printout::Stats => *stats = Stats::of(candidates, chunk),
        }
    }
}
