//! The words beside the bar, of which a narrow terminal gets the most telling.

use std::time::Duration;

use indicatif::{DecimalBytes, HumanCount, HumanDuration};

use super::goal::Goal;
use super::tally::{Counts, Kept};
use crate::words::counted;

const GAP: &str = "  ";
/// As wide as `999.99 MB`.
const BYTES_WIDTH: usize = 9;

/// The fields that fit in `room` columns. `spent` and `left` are seconds.
///
/// Each field is padded to the width that it will come to, so that it does not move or come and go.
pub(super) fn text(
    goal: Goal,
    counts: Counts,
    spent: f64,
    left: Option<f64>,
    room: usize,
) -> String {
    let time = match left {
        Some(left) if left < 1.0 => "<1s left".into(),
        Some(left) => format!("{:>3} left", duration(left.round())),
        None => format!("{:>3} gone", duration(spent.floor())),
    };
    let bytes = format!("{:>BYTES_WIDTH$}", DecimalBytes(counts.bytes).to_string());
    let cases = HumanCount(counts.cases);
    // The most telling come first.
    let fields = match goal {
        Goal::Inputs { files: all_files, bytes: all_bytes, .. } => vec![
            counts.kept.map(|Kept { cases, limit, .. }| {
                limit.map_or(format!("{} kept", HumanCount(cases)), |limit| {
                    share(cases, limit, "kept")
                })
            }),
            counts
                .kept
                .filter(|kept| kept.short_days > 0)
                .map(|kept| counted(HumanCount(kept.short_days), "day") + " short"),
            Some(time),
            (all_files > 1).then(|| share(counts.finished_inputs, all_files, "files")),
            Some(all_bytes.map_or(bytes.clone(), |all| format!("{bytes}/{}", DecimalBytes(all)))),
            (counts.cases > 0).then(|| counted(&cases, "case")),
            (counts.bytes > 0 && spent > 0.0).then(|| speed(counts.bytes as f64 / spent)),
        ],
        Goal::Files(doing) => {
            vec![Some(doing.into()), Some(counted(HumanCount(counts.visited_files), "file"))]
        }
        Goal::Cases(all) => vec![Some(time), Some(share(counts.cases, all, "cases")), Some(bytes)],
        Goal::Trials(all) => vec![Some(time), Some(share(counts.cases, all, "cases"))],
        Goal::Shrinking => vec![Some("shrinking the case".into()), Some(format!("{cases} tried"))],
        Goal::NoBar => Vec::new(),
    };
    let mut text = String::new();
    for field in fields.into_iter().flatten() {
        let gap = if text.is_empty() { "" } else { GAP };
        if text.len() + gap.len() + field.len() <= room {
            text.extend([gap, &field]);
        }
    }
    text
}

fn share(done: u64, all: u64, noun: &str) -> String {
    let [done, all] = [done, all].map(|count| HumanCount(count).to_string());
    format!("{done:>width$}/{all} {noun}", width = all.len())
}

fn speed(bytes_per_second: f64) -> String {
    format!("{:>BYTES_WIDTH$}/s", DecimalBytes(bytes_per_second as u64).to_string())
}

fn duration(seconds: f64) -> String {
    format!("{:#}", HumanDuration(Duration::from_secs_f64(seconds.min(u32::MAX.into()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_line_drops_fields_and_cuts_none() {
        let goal = Goal::Inputs { files: 5000, bytes: Some(850_000_000), cost: Some(1) };
        let counts =
            Counts { bytes: 1_500_000, cases: 1234, finished_inputs: 56, ..Counts::default() };
        let whole = " 3m left     56/5,000 files    1.50 MB/850.00 MB  1,234 cases  750.00 kB/s";
        let within = |room| text(goal, counts, 2.0, Some(170.0), room);
        assert_eq!(within(80), whole);
        assert_eq!(within(31), " 3m left     56/5,000 files");
        assert!((0..80).all(|room| within(room).len() <= room));
    }

    #[test]
    fn one_huge_case_shows_no_speed_and_no_forecast() {
        let goal = Goal::Inputs { files: 1, bytes: Some(268_000_000), cost: Some(1) };
        assert_eq!(text(goal, Counts::default(), 2.5, None, 80), " 2s gone        0 B/268.00 MB");
    }
}
