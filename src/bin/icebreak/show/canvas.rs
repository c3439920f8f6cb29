//! Pixels, and the few smooth shapes that a picture needs.

use std::ops::Range;

use super::font;
use super::palette::{self, Rgb};

/// Pixels from the left and from the top.
pub(super) type Point = [f32; 2];

pub(super) struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![palette::PAPER; width * height] }
    }

    /// Gives each pixel of a rectangle the `colour` of its `x` and `y` within the rectangle.
    pub fn fill(
        &mut self,
        across: Range<usize>,
        down: Range<usize>,
        colour: impl Fn(usize, usize) -> Rgb,
    ) {
        for (y, row) in
            self.pixels.chunks_mut(self.width).skip(down.start).take(down.len()).enumerate()
        {
            for (x, pixel) in row.iter_mut().skip(across.start).take(across.len()).enumerate() {
                *pixel = colour(x, y);
            }
        }
    }

    /// A level or upright stroke with round ends. If both ends are one point, it is a disc.
    pub fn stroke(&mut self, from: Point, to: Point, radius: f32, colour: Rgb) {
        let (low, high) = (
            [0, 1].map(|axis| from[axis].min(to[axis])),
            [0, 1].map(|axis| from[axis].max(to[axis])),
        );
        self.shape(low, high, radius, colour, f32::hypot);
    }

    pub fn diamond(&mut self, centre: Point, radius: f32, colour: Rgb) {
        self.shape(centre, centre, radius, colour, |across, down| across + down);
    }

    /// Writes `text` to the right of `start`, and centred on it in height.
    pub fn text(&mut self, start: Point, size: f32, text: &str, colour: Rgb) {
        font::draw(start, size, text, |[x, y], share| self.cover(x, y, share, colour));
    }

    pub fn centred_text(&mut self, [x, y]: Point, size: f32, text: &str, colour: Rgb) {
        self.text([x - font::text_width(size, text) / 2.0, y], size, text, colour);
    }

    /// Colours all that lies within `radius` of the box from `low` to `high`. `distance` makes one
    /// length of the gaps across and down, and so gives the corners their shape.
    fn shape(
        &mut self,
        low: Point,
        high: Point,
        radius: f32,
        colour: Rgb,
        distance: impl Fn(f32, f32) -> f32,
    ) {
        let span = |axis: usize| {
            ((low[axis] - radius - 1.0) as usize..(high[axis] + radius + 1.0) as usize)
                .map(|at| at as f32)
        };
        let gap = |axis: usize, at: f32| (low[axis] - at - 0.5).max(at + 0.5 - high[axis]).max(0.0);
        for y in span(1) {
            for x in span(0) {
                self.cover(x, y, radius + 0.5 - distance(gap(0, x), gap(1, y)), colour);
            }
        }
    }

    /// Blends a `share` of `colour` into one pixel, which smooths edges.
    fn cover(&mut self, x: f32, y: f32, share: f32, colour: Rgb) {
        /// Few, so that the edges add few colours to a file.
        const LEVELS: u32 = 8;
        if (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = palette::blend(
                [*pixel, colour],
                (share.clamp(0.0, 1.0) * LEVELS as f32).round() as u32,
                LEVELS,
            );
        }
    }
}
