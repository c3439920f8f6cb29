//! The working as text. Every cell has a character, so colour only helps.

use std::fmt::Write;

use anstyle::{Color, RgbColor, Style};

use super::palette::{self, Rgb};
use super::working::{Details, Lake, Walls, Working};
use super::{Cell, Size};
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

/// A character and its background.
type Glyph = (char, Rgb);
/// Some glyphs, and what they mean.
type Key = (Vec<Glyph>, String);

/// For the title, the legend, the conclusion and the next prompt.
const LINES_OF_WORDS: usize = 11;

pub fn draw_text(working: &Working, screen: Screen) -> String {
    let scale = Scale::new((working.case.rows(), working.case.columns()), screen);
    let (glyphs, legend) = match &working.details {
        Details::Lake(lake) => lake_glyphs(lake, scale),
        Details::Walls(walls) => walls_glyphs(working, walls, scale),
    };
    let mut title = working.title();
    if scale.block != (1, 1) {
        let _ = write!(title, ", at {}x{} cells to a character", scale.block.0, scale.block.1);
    }
    let mut lines = wrapped(&title, screen.columns);
    let is_roomy = scale.block == (1, 1) && 2 * scale.across <= screen.columns;
    lines.extend(glyphs.chunks(scale.across).map(|row| paint(row, is_roomy, screen.colours)));
    lines.push(String::new());
    lines.extend(legend_lines(&legend, screen));
    lines.extend(wrapped(&working.conclusion(), screen.columns));
    lines.join("\n") + "\n"
}

/// How the grid's cells fall on the screen's.
#[derive(Clone, Copy)]
struct Scale {
    size: Size,
    /// The rows and columns that one character stands for.
    block: Size,
    across: usize,
}

impl Scale {
    fn new((rows, columns): Size, screen: Screen) -> Self {
        const FEWEST: usize = 8;
        let tall = rows.div_ceil(screen.rows.saturating_sub(LINES_OF_WORDS).max(FEWEST));
        let wide = columns.div_ceil(screen.columns.max(1));
        let mut block = (tall, wide);
        if block != (1, 1) {
            // A character is twice as tall as wide. Keep the shape, unless a side would vanish.
            block = (
                tall.max((2 * wide).min(rows / FEWEST)),
                wide.max((tall / 2).min(columns / FEWEST)),
            );
        }
        Self { size: (rows, columns), block, across: columns.div_ceil(block.1) }
    }

    /// The cell in the middle of each character, in reading order.
    fn samples(self) -> impl Iterator<Item = Cell> {
        let middles = |side: usize, step: usize| {
            (0..side).step_by(step).map(move |first| (first + step / 2).min(side - 1))
        };
        middles(self.size.0, self.block.0).flat_map(move |row| {
            middles(self.size.1, self.block.1).map(move |column| (row, column))
        })
    }

    fn index(self, (row, column): Cell) -> usize {
        row / self.block.0 * self.across + column / self.block.1
    }
}

fn lake_glyphs(lake: &Lake, scale: Scale) -> (Vec<Glyph>, Vec<Key>) {
    // Up to day 9 a digit is the day. Beyond, the digits share out the days until the meeting.
    let days_a_digit = lake.answer.div_ceil(9).max(1);
    let glyph = |day: u16| {
        let character = match day {
            0 => '.',
            _ if day <= lake.answer || lake.last_day <= 9 => {
                char::from(b'0' + day.div_ceil(days_a_digit) as u8)
            }
            _ => '#',
        };
        (character, palette::shade(lake, day, lake.answer))
    };
    let (route, bottleneck, swan) =
        (('*', palette::ROUTE), ('!', palette::BOTTLENECK), ('L', palette::SWAN));
    let mut glyphs: Vec<Glyph> =
        scale.samples().map(|(row, column)| glyph(lake.days.row(row)[column])).collect();
    let kept_apart_by = lake.bottleneck();
    let marks =
        [(&lake.route[..], route), (kept_apart_by.as_slice(), bottleneck), (&lake.swans(), swan)];
    for (cells, mark) in marks {
        cells.iter().for_each(|&cell| glyphs[scale.index(cell)] = mark);
    }

    let mut legend = vec![(vec![swan], "swan".into()), (vec![route], "shortest route".into())];
    legend.extend(kept_apart_by.map(|_| (vec![bottleneck], "kept them apart longest".into())));
    legend.push((vec![glyph(0)], "water".into()));
    let last_digit = if lake.last_day <= 9 { lake.last_day } else { lake.answer };
    if last_digit > 0 {
        let (first, last) = (glyph(1), glyph(last_digit));
        let digits = if first == last { vec![first] } else { vec![first, ('-', first.1), last] };
        let meaning = if days_a_digit == 1 {
            "melt day".into()
        } else {
            format!("melt day, {days_a_digit} days to a digit")
        };
        legend.push((digits, meaning));
    }
    if lake.last_day > last_digit {
        legend.push((vec![glyph(lake.last_day)], format!("still ice on day {}", lake.answer)));
    }
    (glyphs, legend)
}

fn walls_glyphs(working: &Working, walls: &Walls, scale: Scale) -> (Vec<Glyph>, Vec<Key>) {
    const MOST_LISTED: usize = 6;
    let colours = palette::region_colours(working, walls);
    let region = |label: u32| (palette::region_letter(label), colours[label as usize]);
    let has_digits = scale.block == (1, 1);
    let wall = |cell| (if has_digits { walls.digit(cell) } else { '#' }, palette::WALL);
    let glyphs = scale
        .samples()
        .map(|cell| walls.regions.label(cell.0, cell.1).map_or_else(|| wall(cell), region));

    let mut legend = vec![if has_digits {
        (
            "0-9".chars().map(|character| (character, palette::WALL)).collect(),
            "wall: the cells it would join, modulo 10".into(),
        )
    } else {
        (vec![('#', palette::WALL)], "wall (no room for its digit)".into())
    }];
    let sizes = walls.regions.sizes();
    legend.extend(
        (0..)
            .zip(sizes)
            .take(MOST_LISTED)
            .map(|(label, size)| (vec![region(label)], format!("region of {size}"))),
    );
    if sizes.len() > MOST_LISTED {
        let repeats = if sizes.len() > 26 { "; letters repeat" } else { "" };
        legend.push((
            Vec::new(),
            format!("and {}{repeats}", counted(sizes.len() - MOST_LISTED, "more region")),
        ));
    }
    (glyphs.collect(), legend)
}

fn legend_lines(legend: &[Key], screen: Screen) -> Vec<String> {
    let (mut lines, mut used) = (vec![String::new()], 0);
    for (glyphs, meaning) in legend {
        let equals = if glyphs.is_empty() { "" } else { " = " };
        let entry = format!("{}{equals}{meaning}", paint(glyphs, false, screen.colours));
        let width = glyphs.len() + equals.len() + meaning.len();
        match lines.last_mut().filter(|_| used + width <= screen.columns || used == 0) {
            Some(line) => *line += &format!("{}{}", if used > 0 { "   " } else { "" }, entry),
            None => {
                lines.push(entry);
                used = 0;
            }
        }
        used += width + 3;
    }
    lines
}

fn paint(glyphs: &[Glyph], is_roomy: bool, colours: Colours) -> String {
    let colour = |[red, green, blue]: Rgb| match colours {
        Colours::None => None,
        Colours::Indexed => {
            Some(Color::from(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue))))
        }
        Colours::True => Some(Color::from(RgbColor(red, green, blue))),
    };
    let mut text = String::new();
    for run in glyphs.chunk_by(|a, b| a.1 == b.1) {
        let style =
            Style::new().bg_color(colour(run[0].1)).fg_color(colour(palette::ink_on(run[0].1)));
        let characters: String = run
            .iter()
            .flat_map(|&(character, _)| [Some(character), is_roomy.then_some(' ')])
            .flatten()
            .collect();
        let _ = write!(text, "{style}{characters}{style:#}");
    }
    text.trim_end().into()
}
