//! The command `icebreak pick`, which filters cases and prints the ones that are left.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;

use super::flags::{Exclude, Quiet, Threads, positive, refuse_json_name};
use super::planning::{find_inputs, reading_goal};
use crate::dataset::{InputFile, refuse_output_that_is_an_input};
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::exit::{Exit, print_error};
use crate::output::{Output, Tally, note, with_bar};
use crate::pick::{Filter, OutputFormat, Parts, Picker, Quota, Stats, print_final_notes};
use crate::report::{ErrorLog, note_skipped_titles, report_saved};
use crate::words::counted;

#[derive(Args)]
#[command(after_help = include_str!("help/pick.txt"))]
pub struct Pick {
    /// Input files, or directories to search; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    exclude: Exclude,

    /// Keep cases A to B of each file, counting from 1
    #[arg(long, value_name = "A-B", value_parser = parse_case_numbers, allow_hyphen_values = true)]
    case: Option<RangeInclusive<u64>>,

    /// Keep only lakes whose swans meet on days A to B
    #[arg(long, value_name = "A-B", value_parser = parse_days, allow_hyphen_values = true)]
    day: Option<RangeInclusive<u64>>,

    /// Split the cases into N parts by a hash, and keep parts A to B. Rotations and reflections of a case
    /// are always in the same part
    #[arg(long, value_name = "A-B/N", value_parser = parse_parts, allow_hyphen_values = true)]
    part: Option<Parts>,

    /// Drop duplicates, including rotations and reflections
    #[arg(long)]
    distinct: bool,

    /// Keep at most N lakes for each meeting day
    #[arg(long, value_name = "N", value_parser = positive)]
    per_day: Option<u64>,

    /// Stop after keeping N cases
    #[arg(long, value_name = "N", value_parser = positive)]
    count: Option<u64>,

    /// Report and skip invalid cases instead of stopping at the first one
    #[arg(long)]
    skip_bad: bool,

    /// Print a line of JSON for each case, with its grid and answer
    #[arg(long)]
    json: bool,

    /// Print a summary instead of the cases
    #[arg(long, conflicts_with = "json")]
    stats: bool,

    /// Write to FILE instead of standard output; FILE.gz and FILE.zst are compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Overwrite FILE if it differs
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

/// The errors that have been reported so far.
#[derive(Default)]
struct Errors {
    /// The number of parse errors that `--skip-bad` skipped. These do not prevent the output from being written.
    skipped: u64,
    /// All other errors, and the exit status that they lead to.
    log: ErrorLog,
}

impl Pick {
    pub fn run(self) -> Result<Exit, Fatal> {
        if !self.json {
            let advice = if self.stats { "choose another name" } else { "pass --json" };
            refuse_json_name(self.output.as_deref(), advice)?;
        }
        self.quiet.apply();
        self.threads.start()?;
        let mut errors = Errors::default();
        let inputs = find_inputs(self.exclude.request(&self.paths), &mut errors.log)?;
        let result = self.pick(&inputs, &mut errors);
        // A closed pipe is not a failure, but the errors before it still decide the exit status.
        if let Err(fatal) = result
            && !fatal.is_closed_pipe()
        {
            return Err(fatal);
        }
        let exit = errors.log.exit;
        if errors.skipped > 0 { Ok(exit.max(Exit::Rejected)) } else { Ok(exit) }
    }

    fn pick(&self, inputs: &[InputFile], errors: &mut Errors) -> Result<(), Fatal> {
        let mut picker = self.picker()?;
        // If there is only one input, `-o` may name that same file. This is safe because the output goes to a
        // temporary file, which replaces the input only after the reading is over.
        let may_overwrite_input = inputs.len() == 1 && picker.output.is_pending_file();
        if let Some(path) = &self.output
            && !may_overwrite_input
        {
            refuse_output_that_is_an_input(inputs, path)?;
        }
        with_bar(reading_goal(inputs.iter()), |tally| {
            read_all(inputs, &mut picker, errors, tally)
        })?;
        self.finish_output(picker, errors)
    }

    fn picker(&self) -> Result<Picker<'_>, Fatal> {
        let numbers = self.case.clone().unwrap_or(1..=u64::MAX);
        let format = if self.json {
            OutputFormat::Json
        } else if self.stats {
            OutputFormat::Stats
        } else {
            OutputFormat::Cases
        };
        Ok(Picker {
            skips_bad_cases: self.skip_bad,
            filter: Filter { numbers, days: self.day.clone(), parts: self.part.clone() },
            quota: Quota::new(self.distinct, self.per_day, self.count, self.day.as_ref()),
            format,
            stats: Stats::default(),
            last_input_watch: None,
            output: Output::open(self.output.as_deref())?,
        })
    }

    /// Writes the statistics, prints the final notes, and saves the output file.
    fn finish_output(&self, picker: Picker, errors: &mut Errors) -> Result<(), Fatal> {
        let Picker { quota, stats, mut output, last_input_watch, .. } = picker;
        if self.stats {
            output.compress_and_write(stats.to_string().into())?;
        }

        // After an error, the output file is not saved, because it would look complete but lack some cases.
        let exit = errors.log.finish();
        if exit != Exit::Success {
            if let Some(path) = &self.output
                && output.is_pending_file()
            {
                let path = escape::path(path);
                note!("{path}: not written, because an input was not read to its end");
            }
            return Ok(());
        }
        print_final_notes(&quota, errors.skipped);

        // `-o` may name the input itself. If another program has changed that file since it was opened, saving the
        // output would destroy the change. So the input is checked just before the output is saved.
        let ensure_input_unchanged = || match last_input_watch {
            Some(watch) => watch.ensure_unchanged(),
            None => Ok(()),
        };
        let saved = output.finish(self.force, ensure_input_unchanged)?;
        if let Some(path) = &self.output {
            errors.log.exit = report_saved(path, saved);
        }
        Ok(())
    }
}

/// Picks from each input in turn, until enough cases are kept. `tally` holds the counts for the progress line.
fn read_all<'a>(
    inputs: &'a [InputFile],
    picker: &mut Picker<'a>,
    errors: &mut Errors,
    tally: &Tally,
) -> Result<(), Fatal> {
    // The message after Ctrl-C says how many cases had been kept.
    let shared_tally = tally.clone();
    picker.output.set_interruption_message(move || {
        format!(" with {} kept", counted(HumanCount(shared_tally.kept_cases()), "case"))
    });
    for input in inputs {
        let report_skipped = |error| {
            print_error(&error);
            errors.skipped += 1;
        };
        match picker.pick_from(input, tally, report_skipped) {
            Ok(totals) => note_skipped_titles(&input.path, totals),
            // An error in one input does not stop the others from being read, but a failed write does.
            Err(Fatal::File(error)) if !matches!(error, FileError::Write { .. }) => {
                errors.log.report(&error);
            }
            Err(fatal) => return Err(fatal),
        }
        if picker.quota.is_full() {
            break;
        }
    }
    Ok(())
}

fn parse_case_numbers(text: &str) -> Result<RangeInclusive<u64>, String> {
    parse_range(text, 1..=u64::MAX, "cases are counted from 1")
}

fn parse_days(text: &str) -> Result<RangeInclusive<u64>, String> {
    parse_range(text, 0..=u64::MAX, "days are counted from 0")
}

fn parse_parts(text: &str) -> Result<Parts, String> {
    let (kept, total) = text.split_once('/').ok_or("expected A-B/N, such as 1-9/10 or 10/10")?;
    let total = positive(total).map_err(|_| "N must be a whole number of 1 or more")?;
    let kept = parse_range(kept, 1..=total, &format!("the parts are 1 to {total}"))?;
    Ok(Parts { kept, total })
}

/// Parses a number or a range, which must lie within `allowed`. An omitted end defaults to that end of `allowed`.
fn parse_range(
    text: &str,
    allowed: RangeInclusive<u64>,
    out_of_range_message: &str,
) -> Result<RangeInclusive<u64>, String> {
    const SYNTAX_MESSAGE: &str = "expected a number or a range, such as 7, 2-9, 2- or -9";
    let parse_end = |text: &str| match text.parse() {
        Ok(number) if allowed.contains(&number) => Ok(number),
        Ok(_) => Err(out_of_range_message),
        Err(_) => Err(SYNTAX_MESSAGE),
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    if first.is_empty() && last.is_empty() {
        return Err(SYNTAX_MESSAGE.into());
    }
    let first = if first.is_empty() { *allowed.start() } else { parse_end(first)? };
    let last = if last.is_empty() { *allowed.end() } else { parse_end(last)? };
    if first > last {
        return Err("a range must have its smaller end first".into());
    }
    Ok(first..=last)
}
