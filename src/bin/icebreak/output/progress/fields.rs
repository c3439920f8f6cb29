//! The text beside the progress bar, which consists of *fields* such as `5s left` and `1,234 cases`.
//!
//! The fields are listed with the most useful first, and a narrow terminal gets only those that fit. A field is
//! padded to the width that it will grow to, so that it does not move or disappear during the run.
//!
//! The *goal* is the kind and total amount of the work, and the *counts* say how much of it has been done.

use std::time::Duration;

use indicatif::{DecimalBytes, HumanCount, HumanDuration};

use super::goal::Goal;
use super::tally::{Counts, Kept};
use crate::words::counted;

const GAP: &str = "  ";
/// The width of `999.99 MB`.
const BYTES_WIDTH: usize = 9;

/// Returns the fields for the `goal` that fit in `max_width` columns.
pub(super) fn text(
    goal: Goal,
    counts: Counts,
    seconds_spent: f64,
    seconds_left: Option<f64>,
    max_width: usize,
) -> String {
    let time = time_field(seconds_spent, seconds_left);
    let fields = match goal {
        Goal::Inputs { files, bytes, .. } => {
            let mut fields = counts.kept.map(pick_fields).unwrap_or_default();
            fields.push(time);
            fields.extend(input_fields(counts, files, bytes, seconds_spent));
            fields
        }
        Goal::Files(activity) => {
            vec![activity.into(), counted(HumanCount(counts.visited_files), "file")]
        }
        Goal::Cases(total) => {
            vec![time, fraction(counts.cases, total, "cases"), padded_bytes(counts.bytes)]
        }
        Goal::Trials(total) => vec![time, fraction(counts.cases, total, "cases")],
        Goal::Shrinking => {
            vec!["shrinking the case".into(), format!("{} tried", HumanCount(counts.cases))]
        }
        Goal::NoBar => Vec::new(),
    };
    join_fields_that_fit(&fields, max_width)
}

fn join_fields_that_fit(fields: &[String], max_width: usize) -> String {
    let mut text = String::new();
    for field in fields {
        let gap = if text.is_empty() { "" } else { GAP };
        if text.len() + gap.len() + field.len() <= max_width {
            text.push_str(gap);
            text.push_str(field);
        }
    }
    text
}

/// Shows the time that is left if it is known, and otherwise the time that has passed.
fn time_field(seconds_spent: f64, seconds_left: Option<f64>) -> String {
    match seconds_left {
        Some(seconds) if seconds < 1.0 => "<1s left".into(),
        Some(seconds) => format!("{:>3} left", short_duration(seconds.round())),
        None => format!("{:>3} gone", short_duration(seconds_spent.floor())),
    }
}

/// Returns the fields that only `pick` has. `--per-day N` asks for N lakes for each meeting day, and a day is
/// *short* until it has that many.
fn pick_fields(kept: Kept) -> Vec<String> {
    let kept_cases = match kept.limit {
        Some(limit) => fraction(kept.cases, limit, "kept"),
        None => format!("{} kept", HumanCount(kept.cases)),
    };
    let mut fields = vec![kept_cases];
    if kept.short_days > 0 {
        fields.push(format!("{} short", counted(HumanCount(kept.short_days), "day")));
    }
    fields
}

/// Returns the fields that show how much of the inputs has been read, and how fast.
fn input_fields(
    counts: Counts,
    total_files: u64,
    total_bytes: Option<u64>,
    seconds_spent: f64,
) -> Vec<String> {
    let mut fields = Vec::new();
    if total_files > 1 {
        fields.push(fraction(counts.finished_inputs, total_files, "files"));
    }
    let bytes_read = padded_bytes(counts.bytes);
    match total_bytes {
        Some(total) => fields.push(format!("{bytes_read}/{}", DecimalBytes(total))),
        None => fields.push(bytes_read),
    }
    if counts.cases > 0 {
        fields.push(counted(HumanCount(counts.cases), "case"));
    }
    if counts.bytes > 0 && seconds_spent > 0.0 {
        let bytes_per_second = counts.bytes as f64 / seconds_spent;
        fields.push(format!("{}/s", padded_bytes(bytes_per_second as u64)));
    }
    fields
}

/// Returns a field such as `56/5,000 files`, in which the first number is padded to the width of the second.
fn fraction(done: u64, total: u64, noun: &str) -> String {
    let done = HumanCount(done).to_string();
    let total = HumanCount(total).to_string();
    format!("{done:>width$}/{total} {noun}", width = total.len())
}

fn padded_bytes(bytes: u64) -> String {
    format!("{:>BYTES_WIDTH$}", DecimalBytes(bytes).to_string())
}

/// Returns a time such as `5s` or `3m`.
fn short_duration(seconds: f64) -> String {
    // A huge forecast would overflow the `Duration`, so the seconds are capped.
    let duration = Duration::from_secs_f64(seconds.min(u32::MAX.into()));
    format!("{:#}", HumanDuration(duration))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_line_leaves_out_whole_fields() {
        let goal = Goal::Inputs { files: 5000, bytes: Some(850_000_000), cost: Some(1) };
        let counts =
            Counts { bytes: 1_500_000, cases: 1234, finished_inputs: 56, ..Counts::default() };
        let whole = " 3m left     56/5,000 files    1.50 MB/850.00 MB  1,234 cases  750.00 kB/s";
        let seconds_spent = 2.0;
        let seconds_left = Some(170.0);
        let text_within = |max_width| text(goal, counts, seconds_spent, seconds_left, max_width);
        assert_eq!(text_within(80), whole);
        // The first two fields take 27 columns, and the 4 that remain are too few for any other.
        assert_eq!(text_within(31), " 3m left     56/5,000 files");
        for max_width in 0..80 {
            assert!(text_within(max_width).len() <= max_width);
        }
    }

    #[test]
    fn one_huge_case_shows_no_speed_and_no_forecast() {
        let goal = Goal::Inputs { files: 1, bytes: Some(268_000_000), cost: Some(1) };
        assert_eq!(text(goal, Counts::default(), 2.5, None, 80), " 2s gone        0 B/268.00 MB");
    }
}
