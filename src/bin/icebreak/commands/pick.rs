//! `icebreak pick`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;

use super::flags::{Exclude, Quiet, Threads, positive, refuse_json_name};
use super::planning::{find_inputs, reading_goal};
use crate::dataset::{InputFile, refuse_output_among};
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::exit::{Exit, print_error};
use crate::output::{Output, Tally, note, with_bar};
use crate::pick::{Filter, Parts, Picker, Printout, Quota, Stats};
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
    #[arg(long, value_name = "A-B", value_parser = case_numbers, allow_hyphen_values = true)]
    case: Option<RangeInclusive<u64>>,

    /// Keep only lakes whose swans meet on days A to B
    #[arg(long, value_name = "A-B", value_parser = days, allow_hyphen_values = true)]
    day: Option<RangeInclusive<u64>>,

    /// Split the cases into N parts by a hash, and keep parts A to B. Rotations and reflections of a case
    /// are always in the same part
    #[arg(long, value_name = "A-B/N", value_parser = parts, allow_hyphen_values = true)]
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

impl Pick {
    pub fn run(self) -> Result<Exit, Fatal> {
        if !self.json {
            let advice = if self.stats { "choose another name" } else { "pass --json" };
            refuse_json_name(self.output.as_deref(), advice)?;
        }
        self.quiet.apply();
        self.threads.start()?;
        let mut errors = ErrorLog::default();
        let inputs = find_inputs(self.exclude.request(&self.paths), &mut errors)?;
        let mut skipped = 0;
        match self.pick(&inputs, &mut errors, &mut skipped) {
            // A closed pipe is no failure, but it does not undo the errors before it.
            Err(fatal) if !fatal.is_closed_pipe() => Err(fatal),
            _ if skipped > 0 => Ok(errors.exit.max(Exit::Rejected)),
            _ => Ok(errors.exit),
        }
    }

    /// Errors in cases that are skipped are counted in `skipped`, and all others in `errors`.
    fn pick(
        &self,
        inputs: &[InputFile],
        errors: &mut ErrorLog,
        skipped: &mut u64,
    ) -> Result<(), Fatal> {
        let mut picker = self.picker()?;
        // A lone input may be cleaned in place, since a draft replaces it only at the end.
        if let Some(path) = &self.output
            && !(inputs.len() == 1 && picker.output.is_pending_file())
        {
            refuse_output_among(inputs, path)?;
        }
        with_bar(reading_goal(inputs.iter()), |tally| {
            read_all(inputs, &mut picker, errors, skipped, tally)
        })?;

        let Picker { quota, stats, mut output, last_input, .. } = picker;
        if self.stats {
            output.compress_and_write(stats.to_string().into())?;
        }
        // A file that lacks the rest of a bad input would pass for a whole one.
        if errors.finish() != Exit::Success {
            if let Some(path) = self.output.as_ref().filter(|_| output.is_pending_file()) {
                note!(
                    "{}: not written, because an input was not read to its end",
                    escape::path(path)
                );
            }
            return Ok(());
        }
        self.tell_of_kept(&quota, *skipped);
        // The file may be about to replace that input, and with it what has been added since.
        let saved = output
            .finish(self.force, || last_input.map_or(Ok(()), |watch| watch.ensure_unchanged()))?;
        errors.exit =
            self.output.as_deref().map_or(Exit::Success, |path| report_saved(path, saved));
        Ok(())
    }

    fn picker(&self) -> Result<Picker<'_>, Fatal> {
        let numbers = self.case.clone().unwrap_or(1..=u64::MAX);
        Ok(Picker {
            skips_bad_cases: self.skip_bad,
            filter: Filter { numbers, days: self.day.clone(), parts: self.part.clone() },
            quota: Quota::new(self.distinct, self.per_day, self.count, self.day.as_ref()),
            printout: match (self.json, self.stats) {
                (true, _) => Printout::Json,
                (_, true) => Printout::Stats,
                _ => Printout::Cases,
            },
            stats: Stats::default(),
            last_input: None,
            output: Output::open(self.output.as_deref())?,
        })
    }

    fn tell_of_kept(&self, quota: &Quota, skipped_faults: u64) {
        let kept = quota.kept();
        let cases = counted(HumanCount(kept), "case");
        if skipped_faults > 0 {
            let errors = counted(HumanCount(skipped_faults), "error");
            note!("continued after {errors}, and kept {cases}");
        }
        match quota.limit() {
            Some(most) if kept < most => {
                note!("found {cases} of the {} asked for", HumanCount(most));
            }
            None if kept == 0 && skipped_faults == 0 => note!("no case passes the filters"),
            _ => {}
        }
        if let Some(per_day) =
            self.per_day.filter(|_| !quota.is_full() && quota.short_day_count() > 0)
        {
            let day = |(days, kept): (RangeInclusive<u64>, u64)| match days.into_inner() {
                (day, last) if day == last => format!("day {day} has {}", HumanCount(kept)),
                (first, last) => format!("days {first}-{last} have none"),
            };
            let days: Vec<String> = quota.short_days().into_iter().map(day).collect();
            let wanted = counted(HumanCount(per_day), "lake");
            note!("some days are short of {wanted}: {}", days.join(", "));
        }
    }
}

fn read_all<'a>(
    inputs: &'a [InputFile],
    picker: &mut Picker<'a>,
    errors: &mut ErrorLog,
    skipped: &mut u64,
    tally: &Tally,
) -> Result<(), Fatal> {
    let shared_tally = tally.clone();
    picker.output.report_interruption(move || {
        format!(" with {} kept", counted(HumanCount(shared_tally.kept_cases()), "case"))
    });
    for input in inputs {
        let report = |fault| {
            print_error(&fault);
            *skipped += 1;
        };
        match picker.pick_from(input, tally, report) {
            Ok(totals) => note_skipped_titles(&input.path, totals),
            Err(Fatal::File(error)) if !matches!(error, FileError::Write { .. }) => {
                errors.report(&error);
            }
            Err(fatal) => return Err(fatal),
        }
        if picker.quota.is_full() {
            break;
        }
    }
    Ok(())
}

fn case_numbers(text: &str) -> Result<RangeInclusive<u64>, String> {
    range(text, 1..=u64::MAX, "cases are counted from 1")
}

fn days(text: &str) -> Result<RangeInclusive<u64>, String> {
    range(text, 0..=u64::MAX, "days are counted from 0")
}

fn parts(text: &str) -> Result<Parts, String> {
    let (kept, total) = text.split_once('/').ok_or("expected A-B/N, such as 1-9/10 or 10/10")?;
    let total = positive(total).map_err(|_| "N must be a whole number of 1 or more")?;
    Ok(Parts { kept: range(kept, 1..=total, &format!("the parts are 1 to {total}"))?, total })
}

/// Parses a range within `all`, which supplies an end that is left open. `outside` is the message
/// for a number that is not in `all`.
fn range(
    text: &str,
    all: RangeInclusive<u64>,
    outside: &str,
) -> Result<RangeInclusive<u64>, String> {
    const FORMS: &str = "expected a number or a range, such as 7, 2-9, 2- or -9";
    let end = |text: &str, open: &u64| match text.parse() {
        _ if text.is_empty() => Ok(*open),
        Ok(number) if all.contains(&number) => Ok(number),
        Ok(_) => Err(outside),
        Err(_) => Err(FORMS),
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    if first.is_empty() && last.is_empty() {
        return Err(FORMS.into());
    }
    let range = end(first, all.start())?..=end(last, all.end())?;
    if range.is_empty() { Err("a range must have its smaller end first".into()) } else { Ok(range) }
}
