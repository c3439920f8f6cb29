//! The explanation as text. The characters say everything, so it can be read without colour.

use std::fmt::Write;

use anstyle::{Color, RgbColor, Style};

use super::explanation::{Details, Explanation, Lake, Walls};
use super::palette::{self, Rgb};
use super::scale::Scale;
use crate::words::{counted, wrapped};

#[derive(Clone, Copy)]
pub struct Screen {
    pub rows: usize,
    pub columns: usize,
    pub colours: Colours,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    None,
    Indexed,
    True,
}

/// Some characters, and the colour behind them.
type Span = (String, Rgb);

struct Drawing {
    /// One span for each block of cells, in reading order.
    blocks: Vec<Span>,
    /// Samples of the drawing, each with its meaning.
    legend: Vec<(Vec<Span>, String)>,
}

/// The lines that are kept free for the title, the legend, the conclusion and the next prompt.
const LINES_AROUND_GRID: usize = 11;

pub fn draw_text(explanation: &Explanation, screen: Screen) -> String {
    let room = (screen.rows.saturating_sub(LINES_AROUND_GRID), screen.columns);
    let scale = Scale::new((explanation.case.rows(), explanation.case.columns()), room);
    let most_width = if scale.shows_every_cell() { screen.columns / scale.across } else { 1 };
    let drawing = match &explanation.details {
        Details::Lake(lake) => draw_lake(lake, scale, most_width),
        Details::Walls(walls) => draw_walls(explanation, walls, scale, most_width),
    };
    let mut title = explanation.title();
    if !scale.shows_every_cell() {
        let _ = write!(title, ", at {}x{} cells to a character", scale.block.0, scale.block.1);
    }
    let mut lines = wrapped(&title, screen.columns);
    lines.extend(drawing.blocks.chunks(scale.across).map(|row| coloured(row, screen.colours)));
    lines.push(String::new());
    lines.extend(legend_lines(&drawing, screen));
    lines.extend(wrapped(&explanation.conclusion(), screen.columns));
    lines.join("\n") + "\n"
}

/// Gives a cell up to `most_width` characters: its melt day, the route's mark, and a space. With
/// less room the day shrinks to one digit, then the space goes, and then a mark replaces the day.
fn draw_lake(lake: &Lake, scale: Scale, most_width: usize) -> Drawing {
    let all_digits = lake.last_day.to_string().len();
    let has_exact_days = all_digits == 1 || all_digits + 2 <= most_width;
    let day_width = if has_exact_days { all_digits } else { 1 };
    let width = most_width.clamp(1, day_width + 2);
    // One digit cannot give a day past 9, so the digits share out the days until the swans meet.
    let (last_numbered_day, days_per_number) = if has_exact_days {
        (lake.last_day, 1)
    } else {
        (lake.answer, lake.answer.div_ceil(9).max(1))
    };
    let day_span = |day: u16| {
        let text = match day {
            0 => ".".into(),
            _ if day > last_numbered_day => "#".into(),
            _ => day.div_ceil(days_per_number).to_string(),
        };
        (text, palette::shade(lake, day, lake.answer))
    };
    let [route, bottleneck, swan] =
        [("*", palette::ROUTE), ("!", palette::BOTTLENECK), ("L", palette::SWAN)]
            .map(|(mark, colour)| (String::from(mark), colour));

    let padded = |(day, colour): Span, mark: &str| {
        (format!("{:width$}", format!("{day:>day_width$}{mark}")), colour)
    };
    let mut blocks: Vec<Span> =
        scale.blocks().map(|block| padded(day_span(block.melt_day(&lake.days)), "")).collect();
    let bottleneck_cell = lake.bottleneck();
    for (cells, (mark, colour)) in
        [(&lake.route[..], &route), (bottleneck_cell.as_slice(), &bottleneck)]
    {
        for &cell in cells {
            let day = if width > 1 { day_span(lake.day(cell)).0 } else { mark.clone() };
            blocks[scale.index(cell)] = padded((day, *colour), if width > 1 { mark } else { "" });
        }
    }
    for cell in lake.swans() {
        blocks[scale.index(cell)] = padded(swan.clone(), "");
    }

    let mut legend = vec![(vec![swan], "swan".into()), (vec![route], "shortest route".into())];
    legend.extend(bottleneck_cell.map(|_| (vec![bottleneck], "kept them apart longest".into())));
    legend.push((vec![day_span(0)], "water".into()));
    if last_numbered_day > 0 {
        let (first, last) = (day_span(1), day_span(last_numbered_day));
        let dash = ("-".into(), first.1);
        let numbers = if first == last { vec![first] } else { vec![first, dash, last] };
        let meaning = match days_per_number {
            1 => "melt day".into(),
            days => format!("melt day, {days} days to a digit"),
        };
        legend.push((numbers, meaning));
    }
    if lake.last_day > last_numbered_day {
        legend.push((vec![day_span(lake.last_day)], format!("still ice on day {}", lake.answer)));
    }
    Drawing { blocks, legend }
}

/// Gives a cell one character, and a space after it if `most_width` allows.
fn draw_walls(
    explanation: &Explanation,
    walls: &Walls,
    scale: Scale,
    most_width: usize,
) -> Drawing {
    const MOST_REGIONS_LISTED: usize = 6;
    let (colours, width) = (palette::region_colours(explanation, walls), most_width.min(2));
    let region = |label: u32| (palette::region_letter(label).to_string(), colours[label as usize]);
    let wall = |cell| if scale.shows_every_cell() { walls.digit(cell) } else { '#' };
    let blocks = scale.blocks().map(|block| {
        let (text, colour) = match block.region(&walls.regions) {
            Some(label) => region(label),
            None => (wall((block.rows.start, block.columns.start)).into(), palette::WALL),
        };
        (format!("{text:width$}"), colour)
    });

    let (sample, meaning) = if scale.shows_every_cell() {
        ("0-9", "wall: the cells it would join, modulo 10")
    } else {
        ("#", "mostly walls")
    };
    let mut legend = vec![(vec![(sample.into(), palette::WALL)], meaning.into())];
    let sizes = walls.regions.sizes();
    let listed = (0..).zip(sizes).take(MOST_REGIONS_LISTED);
    legend.extend(listed.map(|(label, size)| (vec![region(label)], format!("region of {size}"))));
    if sizes.len() > MOST_REGIONS_LISTED {
        let more = counted(sizes.len() - MOST_REGIONS_LISTED, "more region");
        let repeats = if sizes.len() > 26 { "; letters repeat" } else { "" };
        legend.push((Vec::new(), format!("and {more}{repeats}")));
    }
    Drawing { blocks: blocks.collect(), legend }
}

/// Puts as many entries on each line as fit.
fn legend_lines(drawing: &Drawing, screen: Screen) -> Vec<String> {
    const GAP: &str = "   ";
    let (mut lines, mut used) = (Vec::<String>::new(), 0);
    for (sample, meaning) in &drawing.legend {
        let equals = if sample.is_empty() { "" } else { " = " };
        let entry = |colours| format!("{}{equals}{meaning}", coloured(sample, colours));
        // Escape codes take no room, so the width is that of the plain text.
        let width = entry(Colours::None).len();
        match lines.last_mut().filter(|_| used + width <= screen.columns) {
            Some(line) => line.extend([GAP, &entry(screen.colours)]),
            None => {
                lines.push(entry(screen.colours));
                used = 0;
            }
        }
        used += width + GAP.len();
    }
    lines
}

/// The text of the `spans`, with the escape codes for their colours.
fn coloured(spans: &[Span], colours: Colours) -> String {
    let code = |[red, green, blue]: Rgb| {
        let colour = RgbColor(red, green, blue);
        match colours {
            Colours::None => None,
            Colours::Indexed => Some(Color::from(anstyle_lossy::rgb_to_xterm(colour))),
            Colours::True => Some(Color::from(colour)),
        }
    };
    let mut text = String::new();
    for run in spans.chunk_by(|a, b| a.1 == b.1) {
        let background = run[0].1;
        let style =
            Style::new().bg_color(code(background)).fg_color(code(palette::ink_on(background)));
        let characters: String = run.iter().map(|(characters, _)| characters.as_str()).collect();
        let _ = write!(text, "{style}{characters}{style:#}");
    }
    text.trim_end().into()
}
