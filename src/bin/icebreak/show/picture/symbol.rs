//! The symbols that a picture has in its legend and on its grid.

use std::ops::Range;

use super::canvas::{Canvas, Point};
use crate::show::palette::{self, BLACK, Gradient, Rgb, WHITE};

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    /// A box that is filled with a gradient.
    Swatch(Gradient),
    /// A short piece of the swans' route.
    Route,
    Swan,
    /// The diamond that marks the cell of ice that kept the swans apart longest.
    Bottleneck,
}

pub(super) struct LegendEntry {
    pub symbol: Symbol,
    pub meaning: String,
}

impl LegendEntry {
    pub fn new(symbol: Symbol, meaning: impl Into<String>) -> Self {
        Self { symbol, meaning: meaning.into() }
    }

    /// Returns an entry whose symbol is a box of one `colour`.
    pub fn of_colour(colour: Rgb, meaning: impl Into<String>) -> Self {
        Self::new(Symbol::Swatch([colour; 2]), meaning)
    }
}

pub(super) fn draw_symbol(canvas: &mut Canvas, symbol: Symbol, centre: Point, radius: f32) {
    match symbol {
        Symbol::Swatch(gradient) => draw_swatch(canvas, gradient, centre, radius),
        Symbol::Route => {
            let ends = [centre.moved_right(-radius), centre.moved_right(radius)];
            draw_route(canvas, &ends, radius / 4.0);
        }
        Symbol::Swan => draw_swan(canvas, centre, radius),
        Symbol::Bottleneck => draw_bottleneck(canvas, centre, radius),
    }
}

/// Draws a line with a black outline through the `points`. The `radius` is half of the line's thickness.
pub(super) fn draw_route(canvas: &mut Canvas, points: &[Point], radius: f32) {
    const MAX_OUTLINE_WIDTH: f32 = 1.5;
    let outer_radius = radius + (radius / 3.0).min(MAX_OUTLINE_WIDTH);
    for step in points.windows(2) {
        canvas.line(step[0], step[1], outer_radius, BLACK);
    }
    for step in points.windows(2) {
        canvas.line(step[0], step[1], radius, palette::ROUTE);
    }
}

/// Draws a box with a border of one pixel, and fills it with vertical stripes that follow the `gradient`.
fn draw_swatch(canvas: &mut Canvas, gradient: Gradient, centre: Point, half_height: f32) {
    const ASPECT_RATIO: f32 = 1.3;
    const STRIPES: usize = 5;
    let half_width = ASPECT_RATIO * half_height;
    let border_x_range = pixels_around(centre.x, half_width + 1.0);
    let border_y_range = pixels_around(centre.y, half_height + 1.0);
    canvas.fill(border_x_range, border_y_range, |_, _| palette::WALL);

    let x_range = pixels_around(centre.x, half_width);
    let y_range = pixels_around(centre.y, half_height);
    let width = x_range.len();
    canvas.fill(x_range, y_range, |x, _| {
        let stripe = x * STRIPES / width;
        palette::blend(gradient, stripe as u32, STRIPES as u32 - 1)
    });
}

fn pixels_around(middle: f32, distance: f32) -> Range<usize> {
    (middle - distance) as usize..(middle + distance) as usize
}

/// Draws the letter `L` on a disc with a black outline.
fn draw_swan(canvas: &mut Canvas, centre: Point, radius: f32) {
    canvas.disc(centre, radius, BLACK);
    canvas.disc(centre, radius - outline_width(radius), palette::SWAN);
    let font_size = 1.5 * radius;
    canvas.centred_text(centre, font_size, "L", BLACK);
}

/// Draws a diamond with a black outline, and a white outline inside that.
fn draw_bottleneck(canvas: &mut Canvas, centre: Point, radius: f32) {
    // A diamond looks smaller than a disc of the same radius, so it is enlarged.
    let outer_radius = 1.25 * radius;
    let black_width = outline_width(radius);
    let black_and_white_width = 2.4 * black_width;
    canvas.diamond(centre, outer_radius, BLACK);
    canvas.diamond(centre, outer_radius - black_width, WHITE);
    canvas.diamond(centre, outer_radius - black_and_white_width, palette::BOTTLENECK);
}

fn outline_width(radius: f32) -> f32 {
    const MIN_WIDTH: f32 = 1.5;
    (radius / 9.0).max(MIN_WIDTH)
}
