//! Drawing what surrounds the grid in a picture: the title above it, and the legend and the conclusion below it.

use super::canvas::{Canvas, Point};
use super::font::{character_width, text_width};
use super::page::Page;
use super::symbol::{LegendEntry, draw_symbol};
use crate::show::palette::BLACK;
use crate::words::wrapped;

// These lengths are multiples of the page's `em`, which is the font size of ordinary text.
const SIDE_MARGIN: f32 = 1.5;
const TITLE_FONT_SIZE: f32 = 1.25;
/// The distance from the top of the page to the middle of the title.
const TITLE_Y: f32 = 1.7;
const LEGEND_FONT_SIZE: f32 = 0.8;
const LEGEND_LINE_HEIGHT: f32 = 1.6;
const GAP_BETWEEN_ENTRIES: f32 = 1.2;
/// The distance from the start of a legend entry to the centre of its symbol.
const SYMBOL_OFFSET: f32 = 0.7;
const SYMBOL_RADIUS: f32 = 0.55;
/// The distance from the start of a legend entry to the start of its text.
const MEANING_OFFSET: f32 = 1.9;
const CONCLUSION_LINE_HEIGHT: f32 = 1.3;

/// The conclusion starts this many legend lines below the last line of the legend.
const LINES_BEFORE_CONCLUSION: f32 = 1.2;

pub(super) struct Annotations {
    pub title: String,
    pub legend: Vec<LegendEntry>,
    /// The sentences that describe the answer.
    pub conclusion: String,
    /// A line that is drawn instead of the conclusion, such as `Day 3` in a frame of a GIF. The conclusion still
    /// decides the height of the canvas, so that all the frames have the same size.
    pub caption: Option<String>,
}

impl Annotations {
    /// Returns a canvas that is tall enough for the annotations, with the area of the grid left blank.
    pub fn draw_on_new_canvas(self, page: &Page) -> Canvas {
        let entry_starts = lay_out_legend(page, &self.legend);
        let last_legend_y = entry_starts.last().expect("a legend is never empty").y;
        let legend_line_height = LEGEND_LINE_HEIGHT * page.em;
        let characters_per_line = (width_between_margins(page) / character_width(page.em)) as usize;
        let conclusion_lines = wrapped(&self.conclusion, characters_per_line);
        // The legend's lines are taller than the conclusion's. So allowing one legend line for each line of the
        // conclusion, plus one more, leaves a margin above and below the conclusion.
        let height = last_legend_y + legend_line_height * (conclusion_lines.len() + 1) as f32;
        let lines = match self.caption {
            Some(caption) => vec![caption],
            None => conclusion_lines,
        };

        let mut canvas = Canvas::new(page.width, height as usize);
        draw_title(&mut canvas, page, &self.title);
        draw_legend(&mut canvas, page, &self.legend, &entry_starts);
        let first_line_y = last_legend_y + LINES_BEFORE_CONCLUSION * legend_line_height;
        for (index, line) in lines.iter().enumerate() {
            let y = first_line_y + index as f32 * CONCLUSION_LINE_HEIGHT * page.em;
            canvas.text(Point { x: left_margin(page), y }, page.em, line, BLACK);
        }
        canvas
    }
}

/// Returns the point at which each entry of the `legend` starts. A line takes as many entries as fit.
fn lay_out_legend(page: &Page, legend: &[LegendEntry]) -> Vec<Point> {
    let line_height = LEGEND_LINE_HEIGHT * page.em;
    let mut x = left_margin(page);
    let mut y = page.grid_bottom() as f32 + line_height;
    let mut starts = Vec::new();
    for entry in legend {
        let meaning_width = text_width(LEGEND_FONT_SIZE * page.em, &entry.meaning);
        let width = MEANING_OFFSET * page.em + meaning_width;
        let is_too_wide = x + width > right_margin(page);
        let line_has_entries = x > left_margin(page);
        if is_too_wide && line_has_entries {
            x = left_margin(page);
            y += line_height;
        }
        starts.push(Point { x, y });
        x += width + GAP_BETWEEN_ENTRIES * page.em;
    }
    starts
}

/// A long title is drawn smaller, so that it fits on one line.
fn draw_title(canvas: &mut Canvas, page: &Page, title: &str) {
    let max_font_size = width_between_margins(page) / text_width(1.0, title);
    let font_size = (TITLE_FONT_SIZE * page.em).min(max_font_size);
    canvas.text(Point { x: left_margin(page), y: TITLE_Y * page.em }, font_size, title, BLACK);
}

fn draw_legend(canvas: &mut Canvas, page: &Page, legend: &[LegendEntry], starts: &[Point]) {
    for (entry, start) in legend.iter().zip(starts) {
        let meaning_start = start.moved_right(MEANING_OFFSET * page.em);
        canvas.text(meaning_start, LEGEND_FONT_SIZE * page.em, &entry.meaning, BLACK);
        let symbol_centre = start.moved_right(SYMBOL_OFFSET * page.em);
        draw_symbol(canvas, entry.symbol, symbol_centre, SYMBOL_RADIUS * page.em);
    }
}

/// Returns the `x` at which lines of text start.
fn left_margin(page: &Page) -> f32 {
    SIDE_MARGIN * page.em
}

/// Returns the `x` by which lines of text must end.
fn right_margin(page: &Page) -> f32 {
    page.width as f32 - SIDE_MARGIN * page.em
}

fn width_between_margins(page: &Page) -> f32 {
    right_margin(page) - left_margin(page)
}
