//! The work of `icebreak pick`: choosing cases, and writing the ones that are kept.
//!
//! Each chunk of an input goes through four steps:
//!
//! ```text
//!   filter ────► quota ───────► format ────────► write
//!   (parallel)   (in order)     (parallel)       (in order)
//! ```
//!
//! The [`Filter`] decides on each case independently. The [`Quota`] applies `--distinct`, `--per-day` and
//! `--count`. Those depend on the cases that were kept before, so the quota takes the chunks in order.

mod candidates;
mod filter;
mod fingerprint;
mod histogram;
mod json;
mod notes;
mod quota;
mod stats;

use std::path::Path;

use icebreak::{Batch, Chunk, ParseError, Steps, Totals};

use self::candidates::Candidates;
pub use self::filter::{Filter, Parts};
pub use self::notes::print_final_notes;
pub use self::quota::Quota;
pub use self::stats::Stats;
use crate::dataset::{InputFile, Watch, open_metered};
use crate::error::{Fatal, FileError, RunError};
use crate::output::{Kept, Output, Tally};

/// What is written about the kept cases.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputFormat {
    Cases,
    Json,
    Stats,
}

/// Picks cases from one input after another. All the inputs share the quota, the statistics and the output.
pub struct Picker<'a> {
    pub skips_bad_cases: bool,
    pub filter: Filter,
    pub quota: Quota,
    pub format: OutputFormat,
    pub stats: Stats,
    pub output: Output<'a>,
    /// Detects changes to the input that was read last. The output may have the same path as that input, and must
    /// not overwrite an input that has changed since it was read.
    pub last_input_watch: Option<Watch<'a>>,
}

/// The results that the steps pass on to one another for one chunk.
#[derive(Default)]
struct ChunkResults {
    /// The cases that have not been dropped.
    candidates: Candidates,
    /// If no later chunk is needed, this is the number of the last case to read. That case has either filled the
    /// quota, or is the last in the range of case numbers that `--case` selects.
    stop_after: Option<u64>,
    /// The bytes to write to the output.
    text: Vec<u8>,
    stats: Stats,
}

impl<'a> Picker<'a> {
    /// Reads one input, and writes the cases that are kept. `tally` holds the counts for the progress line. With
    /// `--skip-bad`, each parse error is passed to `report_skipped`.
    pub fn pick_from(
        &mut self,
        file: &'a InputFile,
        tally: &Tally,
        mut report_skipped: impl FnMut(FileError) + Send,
    ) -> Result<Totals, Fatal> {
        let (input, watch, mut meter) = open_metered(file, tally)?;
        let Self { skips_bad_cases, filter, quota, format, stats, output, last_input_watch } = self;
        update_progress(quota, tally);
        let needs_fingerprints = quota.needs_fingerprints();
        // These are the meeting days for which `--per-day` allows no more lakes.
        let full_days = quota.full_days();
        let compression = output.compression;

        let mut steps = Steps::new()
            .parallel(|chunk, results: &mut ChunkResults| {
                filter.apply(chunk, full_days.as_ref(), &mut results.candidates);
                // `--distinct` compares hashes of the cases in the next step. They are costly, so they are
                // computed in this step, which runs in parallel.
                if needs_fingerprints {
                    results.candidates.find_fingerprints(chunk);
                }
            })
            .in_order(|chunk, results| {
                meter.advance_to(chunk.totals());
                quota.apply(&mut results.candidates);
                update_progress(quota, tally);
                results.stop_after = where_to_stop(chunk, &results.candidates, filter, quota);
                Ok(())
            })
            .parallel(|chunk, results| {
                results.format_kept_cases(chunk, *format, &file.path);
                compression.compress_in_place(&mut results.text);
            })
            .in_order(|chunk, results| {
                for error in chunk.faults() {
                    if results.should_report(error) {
                        let path = file.path.clone();
                        report_skipped(FileError::Invalid { path, error: error.clone().into() });
                    }
                }
                stats.merge(std::mem::take(&mut results.stats));
                output.write(&results.text).map_err(RunError::Step)?;
                match results.stop_after {
                    // This error only ends the run early. `run_batch_checked` turns it into a success.
                    Some(_) => Err(RunError::Enough(chunk.totals())),
                    None => Ok(()),
                }
            });
        if *skips_bad_cases {
            steps = steps.skip_bad_cases();
        }
        let watch = last_input_watch.insert(watch);
        watch.run_batch_checked(|| Batch::new().run(input, steps))
    }
}

fn update_progress(quota: &Quota, tally: &Tally) {
    let short_days = quota.short_day_count();
    tally.set_kept(Kept { cases: quota.kept(), limit: quota.limit(), short_days });
}

/// Returns the number of the case after which reading can stop, or `None` if a later chunk may have cases to keep.
fn where_to_stop(chunk: &Chunk, kept: &Candidates, filter: &Filter, quota: &Quota) -> Option<u64> {
    if quota.is_full()
        && let Some(last_kept) = kept.last_number(chunk)
    {
        return Some(last_kept);
    }
    filter.last_number_if_reached(chunk)
}

impl ChunkResults {
    /// Whether a parse error lies before the point where reading stops. Later errors are not reported, because
    /// the number of them in this chunk depends on where the input happened to be cut.
    fn should_report(&self, error: &ParseError) -> bool {
        match self.stop_after {
            Some(last_number) => error.case().is_some_and(|number| number <= last_number),
            None => true,
        }
    }

    /// Sets `text` to the output for the kept cases, or `stats` to their statistics.
    fn format_kept_cases(&mut self, chunk: &Chunk, format: OutputFormat, path: &Path) {
        let Self { candidates, text, stats, .. } = self;
        text.clear();
        match format {
            OutputFormat::Cases => candidates.append_cases(chunk, text),
            OutputFormat::Json => json::append_all(candidates, chunk, path, text),
            OutputFormat::Stats => *stats = Stats::of(candidates, chunk),
        }
    }
}
