//! The notes that `pick` prints at the end, if it skipped errors or found fewer cases than the user asked for.

use indicatif::HumanCount;

use super::quota::{Quota, ShortDays};
use crate::output::note;
use crate::words::counted;

/// `skipped_errors` is the number of parse errors that `--skip-bad` skipped.
pub fn print_final_notes(quota: &Quota, skipped_errors: u64) {
    let kept = quota.kept();
    let cases = counted(HumanCount(kept), "case");
    if skipped_errors > 0 {
        let errors = counted(HumanCount(skipped_errors), "error");
        note!("continued after {errors}, and kept {cases}");
    }
    match quota.limit() {
        Some(limit) if kept < limit => {
            note!("found {cases} of the {} asked for", HumanCount(limit));
        }
        None if kept == 0 && skipped_errors == 0 => note!("no case passes the filters"),
        _ => {}
    }
    if let Some(per_day) = quota.per_day()
        && !quota.is_full()
        && quota.short_day_count() > 0
    {
        let days: Vec<String> = quota.short_days().iter().map(describe).collect();
        let wanted = counted(HumanCount(per_day), "lake");
        note!("some days are short of {wanted}: {}", days.join(", "));
    }
}

/// Describes days that have fewer lakes than `--per-day` asks for.
fn describe(short: &ShortDays) -> String {
    let ShortDays { first, last, lakes } = *short;
    if first == last {
        format!("day {first} has {}", HumanCount(lakes))
    } else {
        format!("days {first}-{last} have none")
    }
}
