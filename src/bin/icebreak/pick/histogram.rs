//! Counts how often each number occurs, and draws the counts as a bar chart for `pick --stats`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use indicatif::HumanCount;

/// Each number from the smallest to the largest gets its own bar, if that makes at most this many bars.
const MAX_SPARSE_BARS: u64 = 32;
/// This higher limit applies instead if at most half of those bars would be empty.
const MAX_DENSE_BARS: u64 = 100;
/// The length of the longest bar, in characters.
const MAX_BAR_LENGTH: u64 = 40;

#[derive(Default)]
pub struct Histogram {
    /// How often each number occurs.
    counts: BTreeMap<u64, u64>,
}

struct Bar {
    /// The number or range that the bar stands for, such as `7` or `8-15`.
    label: String,
    count: u64,
}

impl Histogram {
    pub fn add(&mut self, number: u64) {
        *self.counts.entry(number).or_default() += 1;
    }

    pub fn merge(&mut self, other: Self) {
        for (number, count) in other.counts {
            *self.counts.entry(number).or_default() += count;
        }
    }

    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    /// Returns the smallest and largest numbers as text, such as `4-24`.
    pub fn span(&self) -> String {
        match self.min_and_max() {
            Some((min, max)) => format_range(&(min..=max)),
            None => String::new(),
        }
    }

    /// Writes an empty line, the headings of the two columns, and the bars. An empty histogram writes nothing.
    pub fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        label_heading: &str,
        count_heading: &str,
    ) -> fmt::Result {
        let bars = self.bars();
        let Some(max_count) = bars.iter().map(|bar| bar.count).max() else { return Ok(()) };
        let longest_label = bars.iter().map(|bar| bar.label.len()).max().unwrap_or(0);
        let label_width = longest_label.max(label_heading.len());
        let count_width = HumanCount(max_count).to_string().len().max(count_heading.len());

        writeln!(f, "\n{label_heading:>label_width$}  {count_heading:>count_width$}")?;
        for Bar { label, count } in bars {
            let length = (count * MAX_BAR_LENGTH).div_ceil(max_count);
            let marks = "#".repeat(length as usize);
            let count = HumanCount(count).to_string();
            let line = format!("{label:>label_width$}  {count:>count_width$}  {marks}");
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }

    /// Returns a bar for each number. If that would be too many, it returns bars for ranges that double in width:
    /// 2-3, 4-7, 8-15 and so on.
    fn bars(&self) -> Vec<Bar> {
        let Some((min, max)) = self.min_and_max() else { return Vec::new() };
        let numbers_in_span = max - min + 1;
        let is_dense = 2 * self.counts.len() as u64 >= numbers_in_span;
        let max_bars = if is_dense { MAX_DENSE_BARS } else { MAX_SPARSE_BARS };
        let has_bar_per_number = numbers_in_span <= max_bars;

        let mut bars = Vec::new();
        let mut start = min;
        while start <= max {
            let end = if has_bar_per_number { start } else { (start + 1).next_power_of_two() - 1 };
            let range = start..=end.min(max);
            let label = format_range(&range);
            let count = self.counts.range(range).map(|(_, count)| count).sum();
            bars.push(Bar { label, count });
            start = end + 1;
        }
        bars
    }

    fn min_and_max(&self) -> Option<(u64, u64)> {
        let (&min, _) = self.counts.first_key_value()?;
        let (&max, _) = self.counts.last_key_value()?;
        Some((min, max))
    }
}

fn format_range(range: &RangeInclusive<u64>) -> String {
    let (start, end) = (range.start(), range.end());
    if start == end { start.to_string() } else { format!("{start}-{end}") }
}
