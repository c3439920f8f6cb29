//! An image in memory, on which rectangles, text and a few anti-aliased shapes can be drawn.

use std::ops::Range;

use super::font;
use crate::show::palette::{self, Rgb};

/// A position in pixels, measured from the top left corner of the canvas.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn moved_right(self, distance: f32) -> Self {
        Self { x: self.x + distance, y: self.y }
    }
}

pub(in crate::show) struct Canvas {
    pub width: usize,
    pub height: usize,
    /// The pixels in reading order.
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![palette::WHITE; width * height] }
    }

    /// Fills a rectangle. `colour_at` is given each pixel's `x` and `y`, measured from the rectangle's corner.
    pub(super) fn fill(
        &mut self,
        x_range: Range<usize>,
        y_range: Range<usize>,
        colour_at: impl Fn(usize, usize) -> Rgb,
    ) {
        let rows = self.pixels.chunks_mut(self.width).skip(y_range.start).take(y_range.len());
        for (y, row) in rows.enumerate() {
            let pixels = row.iter_mut().skip(x_range.start).take(x_range.len());
            for (x, pixel) in pixels.enumerate() {
                *pixel = colour_at(x, y);
            }
        }
    }

    /// Draws a horizontal or vertical line with round ends. The `radius` is half of the line's thickness.
    pub(super) fn line(&mut self, from: Point, to: Point, radius: f32, colour: Rgb) {
        let top_left = Point { x: from.x.min(to.x), y: from.y.min(to.y) };
        let bottom_right = Point { x: from.x.max(to.x), y: from.y.max(to.y) };
        self.fill_around(top_left, bottom_right, radius, colour, f32::hypot);
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f32, colour: Rgb) {
        self.fill_around(centre, centre, radius, colour, f32::hypot);
    }

    pub(super) fn diamond(&mut self, centre: Point, radius: f32, colour: Rgb) {
        let manhattan_distance = |x_distance, y_distance| x_distance + y_distance;
        self.fill_around(centre, centre, radius, colour, manhattan_distance);
    }

    /// Writes a line of `text`. `start` is the middle of the text's left edge.
    pub(super) fn text(&mut self, start: Point, font_size: f32, text: &str, colour: Rgb) {
        font::draw(start.x, start.y, font_size, text, |x, y, opacity| {
            self.blend_pixel(x, y, opacity, colour);
        });
    }

    pub(super) fn centred_text(&mut self, centre: Point, font_size: f32, text: &str, colour: Rgb) {
        let x = centre.x - font::text_width(font_size, text) / 2.0;
        self.text(Point { x, y: centre.y }, font_size, text, colour);
    }

    /// Colours every pixel that is within `radius` of a rectangle, which may be just a line or a point.
    ///
    /// `distance` combines a horizontal and a vertical distance into one. The Euclidean distance gives round
    /// corners, and the Manhattan distance gives diagonal ones.
    fn fill_around(
        &mut self,
        top_left: Point,
        bottom_right: Point,
        radius: f32,
        colour: Rgb,
        distance: impl Fn(f32, f32) -> f32,
    ) {
        for y in pixels_near(top_left.y, bottom_right.y, radius) {
            for x in pixels_near(top_left.x, bottom_right.x, radius) {
                let x_distance = distance_to_interval(x, top_left.x, bottom_right.x);
                let y_distance = distance_to_interval(y, top_left.y, bottom_right.y);
                // The opacity falls from 1 to 0 across the edge of the shape. A pixel whose centre is exactly on
                // the edge is half covered, so it gets 0.5.
                let opacity = radius + 0.5 - distance(x_distance, y_distance);
                self.blend_pixel(x, y, opacity, colour);
            }
        }
    }

    /// Blends `colour` into a pixel, unless the pixel is off the canvas. The `opacity` is clamped to 0..=1.
    fn blend_pixel(&mut self, x: usize, y: usize, opacity: f32, colour: Rgb) {
        /// The opacity is rounded to a few steps, so that anti-aliased edges add few colours to the file.
        const STEPS: u32 = 8;
        if x < self.width && y < self.height {
            let step = (opacity.clamp(0.0, 1.0) * STEPS as f32).round() as u32;
            let pixel = &mut self.pixels[y * self.width + x];
            *pixel = palette::blend([*pixel, colour], step, STEPS);
        }
    }
}

/// Returns the pixels on one axis that may be within `radius` of the interval from `start` to `end`.
fn pixels_near(start: f32, end: f32, radius: f32) -> Range<usize> {
    (start - radius - 1.0) as usize..(end + radius + 1.0) as usize
}

/// Returns the distance on one axis from the centre of a `pixel` to the interval from `start` to `end`.
fn distance_to_interval(pixel: usize, start: f32, end: f32) -> f32 {
    let before_start = start - pixel as f32 - 0.5;
    let after_end = pixel as f32 + 0.5 - end;
    before_start.max(after_end).max(0.0)
}
