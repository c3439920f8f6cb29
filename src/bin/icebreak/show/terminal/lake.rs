//! The grid and the legend of a lake, as text.
//!
//! If the terminal is wide enough, each cell shows its melt day, then a mark such as `*` if it is on the swans'
//! route, and then a space. A narrower cell shows less. Here is a cell on the route that melts on day 12:
//!
//! ```text
//!   "12* "   The full form.
//!   "6* "    The day is shortened to one digit. In this example, each digit stands for two days.
//!   "6*"     The space is dropped.
//!   "*"      The mark replaces the day.
//! ```
//!
//! The grid is built from *spans*, which are pieces of text with a background colour. If the lake is scaled down,
//! each span shows a *block*, which is a rectangle of cells.

use super::drawing::{Drawing, LegendEntry, Span};
use super::scale::Scale;
use crate::show::grid::Cell;
use crate::show::lake::Lake;
use crate::show::palette::{self, Rgb};

/// The width of the mark and the space that follow a day.
const MARK_AND_SPACE_WIDTH: usize = 2;
const MAX_DIGIT: u16 = 9;

/// A character that points out a special cell.
#[derive(Clone, Copy)]
struct Mark {
    character: char,
    background: Rgb,
}

const SWAN: Mark = Mark { character: 'L', background: palette::SWAN };
const ROUTE: Mark = Mark { character: '*', background: palette::ROUTE };
/// The cell of ice that kept the swans apart longest.
const BOTTLENECK: Mark = Mark { character: '!', background: palette::BOTTLENECK };

impl Mark {
    fn span(self) -> Span {
        Span::new(self.character, self.background)
    }
}

/// How the cells of one lake are written. Widths are in characters.
struct CellFormat<'a> {
    lake: &'a Lake<'a>,
    cell_width: usize,
    day_width: usize,
    /// Ice that melts after this day is shown as `#`.
    last_numbered_day: u16,
    /// How many consecutive days are shown as the same number. It is 1 unless days are shortened to one digit.
    days_per_number: u16,
}

pub(super) fn draw(lake: &Lake, scale: Scale, max_cell_width: usize) -> Drawing {
    let format = CellFormat::new(lake, max_cell_width);
    let mut grid = Vec::new();
    for block in scale.blocks() {
        let day = block.mean_melt_day(&lake.melt_days);
        grid.push(format.aligned(format.day_span(day)));
    }
    for &cell in &lake.route {
        grid[scale.block_index(cell)] = format.marked_cell(cell, ROUTE);
    }
    if let Some(cell) = lake.bottleneck() {
        grid[scale.block_index(cell)] = format.marked_cell(cell, BOTTLENECK);
    }
    for cell in lake.swans() {
        grid[scale.block_index(cell)] = format.aligned(SWAN.span());
    }
    Drawing { grid, legend: legend(lake, &format) }
}

impl<'a> CellFormat<'a> {
    fn new(lake: &'a Lake<'a>, max_cell_width: usize) -> Self {
        let full_day_width = lake.last_melt_day.to_string().len();
        // A day of one digit cannot be shortened, so it counts as fitting however narrow the cells are.
        let days_fit =
            full_day_width == 1 || full_day_width + MARK_AND_SPACE_WIDTH <= max_cell_width;
        let day_width = if days_fit { full_day_width } else { 1 };
        let cell_width = max_cell_width.clamp(1, day_width + MARK_AND_SPACE_WIDTH);
        // If the days do not fit, only those up to the swans' meeting are numbered. Each digit then stands for a
        // ninth of those days, rounded up, so that the meeting day gets at most the digit 9.
        let last_numbered_day = if days_fit { lake.last_melt_day } else { lake.meeting_day };
        let days_per_number =
            if days_fit { 1 } else { lake.meeting_day.div_ceil(MAX_DIGIT).max(1) };
        Self { lake, cell_width, day_width, last_numbered_day, days_per_number }
    }

    /// Returns the text and the colour for a melt `day`, without padding.
    fn day_span(&self, day: u16) -> Span {
        let colour = palette::lake_colour(self.lake, day, self.lake.meeting_day);
        if day == 0 {
            Span::new(".", colour)
        } else if day > self.last_numbered_day {
            Span::new("#", colour)
        } else {
            Span::new(day.div_ceil(self.days_per_number).to_string(), colour)
        }
    }

    /// Right-aligns a `span` where the day belongs, and pads it to the width of a cell.
    fn aligned(&self, span: Span) -> Span {
        let text = format!("{:>width$}", span.text, width = self.day_width);
        Span::new(text, span.background).padded(self.cell_width)
    }

    /// Returns the melt day of a `cell` followed by the `mark`, or only the mark if both do not fit.
    fn marked_cell(&self, cell: Cell, mark: Mark) -> Span {
        if self.cell_width == 1 {
            return self.aligned(mark.span());
        }
        let day = self.day_span(self.lake.melt_day(cell)).text;
        let text = format!("{day:>width$}{}", mark.character, width = self.day_width);
        Span::new(text, mark.background).padded(self.cell_width)
    }
}

fn legend(lake: &Lake, format: &CellFormat) -> Vec<LegendEntry> {
    let mut legend = vec![
        LegendEntry::new([SWAN.span()], "swan"),
        LegendEntry::new([ROUTE.span()], "shortest route"),
    ];
    if lake.bottleneck().is_some() {
        legend.push(LegendEntry::new([BOTTLENECK.span()], "kept them apart longest"));
    }
    legend.push(LegendEntry::new([format.day_span(0)], "water"));
    if format.last_numbered_day > 0 {
        legend.push(entry_for_numbered_days(format));
    }
    if lake.last_melt_day > format.last_numbered_day {
        let meaning = format!("still ice on day {}", lake.meeting_day);
        legend.push(LegendEntry::new([format.day_span(lake.last_melt_day)], meaning));
    }
    legend
}

/// Returns an entry such as `1-7 = melt day`.
fn entry_for_numbered_days(format: &CellFormat) -> LegendEntry {
    let first = format.day_span(1);
    let last = format.day_span(format.last_numbered_day);
    let dash = Span::new("-", first.background);
    let sample = if first == last { vec![first] } else { vec![first, dash, last] };
    match format.days_per_number {
        1 => LegendEntry::new(sample, "melt day"),
        days => LegendEntry::new(sample, format!("melt day, {days} days to a digit")),
    }
}
