//! Pixels, and the few smooth shapes that a picture needs.

use std::ops::Range;

use super::font;
use super::palette::{self, Rgb};

/// Across and down, in pixels.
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

    /// Colours a rectangle by a function of the place within it.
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

    /// Text of the given height, from the left end of its middle line.
    pub fn text(&mut self, [x, y]: Point, size: f32, text: &str, colour: Rgb) {
        let baseline = [x, (y + 0.31 * size).round()];
        font::draw(baseline, size, text, |[x, y], cover| self.cover(x, y, cover, colour));
    }

    pub fn centred_text(&mut self, [x, y]: Point, size: f32, text: &str, colour: Rgb) {
        self.text([x - font::text_width(size, text) / 2.0, y], size, text, colour);
    }

    /// Everything within `radius` of a box, as `distance` measures it.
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

    fn cover(&mut self, x: f32, y: f32, cover: f32, colour: Rgb) {
        const LEVELS: u32 = 8;
        if (0.0..self.width as f32).contains(&x) && (0.0..self.height as f32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = palette::blend(
                [*pixel, colour],
                (cover.clamp(0.0, 1.0) * LEVELS as f32).round() as u32,
                LEVELS,
            );
        }
    }
}
