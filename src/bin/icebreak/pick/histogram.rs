//! How often each number occurs, drawn in a few lines of text.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::successors;
use std::ops::RangeInclusive;

use indicatif::HumanCount;

/// Each number has a line if they span no more than the first of these, or no more than the second and half of
/// them occur. Otherwise a line stands for a range, and each range is twice as wide as the one before.
const MOST_SINGLE_LINES: [u64; 2] = [32, 100];
const LONGEST_BAR: u64 = 40;

#[derive(Default)]
pub struct Histogram(pub(super) BTreeMap<u64, u64>);

impl Histogram {
    /// Adds numbers, each with how often it occurs.
    pub fn extend(&mut self, counts: impl IntoIterator<Item = (u64, u64)>) {
        counts.into_iter().for_each(|(number, count)| *self.0.entry(number).or_default() += count);
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// Its least and greatest numbers, such as `4-24`.
    pub fn span(&self) -> String {
        self.ends().map(|(least, greatest)| label(&(least..=greatest))).unwrap_or_default()
    }

    /// Draws an empty line, the headings `numbers` and `counts`, and the bars; or nothing if empty.
    pub fn draw(&self, f: &mut fmt::Formatter<'_>, numbers: &str, counts: &str) -> fmt::Result {
        let count_in = |range| self.0.range(range).map(|(_, count)| count).sum::<u64>();
        let lines: Vec<_> = self.ranges().map(|range| (label(&range), count_in(range))).collect();
        let Some(highest) = lines.iter().map(|&(_, count)| count).max() else { return Ok(()) };
        let label_width =
            lines.iter().map(|(label, _)| label.len()).fold(numbers.len(), usize::max);
        let count_width = HumanCount(highest).to_string().len().max(counts.len());
        writeln!(f, "\n{numbers:>label_width$}  {counts:>count_width$}")?;
        for (label, count) in lines {
            let bar = "#".repeat((count * LONGEST_BAR).div_ceil(highest) as usize);
            let line = format!(
                "{label:>label_width$}  {:>count_width$}  {bar}",
                HumanCount(count).to_string()
            );
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn ends(&self) -> Option<(u64, u64)> {
        Some((*self.0.first_key_value()?.0, *self.0.last_key_value()?.0))
    }

    /// The range of numbers that each line stands for.
    fn ranges(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        self.ends().into_iter().flat_map(|(least, greatest)| {
            let [sparse, dense] = MOST_SINGLE_LINES;
            let is_narrow = greatest - least < (2 * self.0.len() as u64).clamp(sparse, dense);
            let starting_at = move |start: u64| {
                let end = if is_narrow { start } else { (start + 1).next_power_of_two() - 1 };
                (start <= greatest).then(|| start..=end.min(greatest))
            };
            successors(starting_at(least), move |last| starting_at(last.end() + 1))
        })
    }
}

fn label(range: &RangeInclusive<u64>) -> String {
    let (start, end) = (range.start(), range.end());
    if start == end { start.to_string() } else { format!("{start}-{end}") }
}
