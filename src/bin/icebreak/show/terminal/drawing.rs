//! A grid and its legend as pieces of coloured text, and the escape codes that give a terminal those colours.

use std::fmt::Write;

use anstyle::{Color, RgbColor, Style};

use super::screen::ColourMode;
use crate::show::palette::{self, Rgb};

pub(super) struct Drawing {
    /// One span for each cell in reading order, or for each block of cells if the grid is scaled down.
    pub grid: Vec<Span>,
    pub legend: Vec<LegendEntry>,
}

/// A few characters on a background of one colour.
#[derive(Clone, PartialEq)]
pub(super) struct Span {
    pub text: String,
    pub background: Rgb,
}

impl Span {
    pub fn new(text: impl Into<String>, background: Rgb) -> Self {
        Self { text: text.into(), background }
    }

    /// Adds spaces on the right, until the span is `width` characters wide.
    pub fn padded(self, width: usize) -> Self {
        Self::new(format!("{:width$}", self.text), self.background)
    }
}

pub(super) struct LegendEntry {
    /// The characters that the entry explains, as the grid shows them. An entry without a sample is plain text.
    sample: Vec<Span>,
    meaning: String,
}

impl LegendEntry {
    pub fn new(sample: impl Into<Vec<Span>>, meaning: impl Into<String>) -> Self {
        Self { sample: sample.into(), meaning: meaning.into() }
    }

    pub fn render(&self, mode: ColourMode) -> String {
        if self.sample.is_empty() {
            return self.meaning.clone();
        }
        format!("{} = {}", render_spans(&self.sample, mode), self.meaning)
    }
}

/// Returns the text of the `spans`, with the escape codes for their colours.
pub(super) fn render_spans(spans: &[Span], mode: ColourMode) -> String {
    let mut rendered = String::new();
    // Consecutive spans of the same colour share their escape codes.
    for run in spans.chunk_by(|left, right| left.background == right.background) {
        let background = run[0].background;
        let foreground = palette::text_colour_on(background);
        let style = Style::new()
            .bg_color(terminal_colour(background, mode))
            .fg_color(terminal_colour(foreground, mode));
        let text: String = run.iter().map(|span| span.text.as_str()).collect();
        let _ = write!(rendered, "{}{text}{}", style.render(), style.render_reset());
    }
    rendered.trim_end().into()
}

fn terminal_colour([red, green, blue]: Rgb, mode: ColourMode) -> Option<Color> {
    let colour = RgbColor(red, green, blue);
    match mode {
        ColourMode::None => None,
        ColourMode::Indexed => Some(Color::from(anstyle_lossy::rgb_to_xterm(colour))),
        ColourMode::TrueColour => Some(Color::from(colour)),
    }
}
