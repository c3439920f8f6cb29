//! Text as shades of pixels, in the font that is built in.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use zeno::{Command, Mask, PathBuilder};

use super::canvas::Point;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::new(dejavu::sans::regular()).expect("the font is built in"));

/// Gives `cover` each pixel that the text touches, and the share of it that is inked. The text
/// starts at the left end of its `baseline`, and its lines are `height` apart.
pub(super) fn draw(baseline: Point, height: f32, text: &str, mut cover: impl FnMut(Point, f32)) {
    let mut pen = Pen { origin: baseline, path: Vec::new() };
    for (glyph, advance) in glyphs(height, text) {
        if let Some(outline) = FONT.outline_glyphs().get(glyph) {
            outline.draw(size(height), &mut pen).expect("the font is built in");
        }
        pen.origin[0] += advance;
    }
    let (shades, place) = Mask::new(&pen.path).render();
    for (row, y) in shades.chunks(place.width.max(1) as usize).zip(place.top..) {
        for (&shade, x) in row.iter().zip(place.left..) {
            cover([x as f32, y as f32], f32::from(shade) / 255.0);
        }
    }
}

pub(super) fn text_width(height: f32, text: &str) -> f32 {
    glyphs(height, text).map(|(_, advance)| advance).sum()
}

fn glyphs(height: f32, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let (map, metrics) = (FONT.charmap(), FONT.glyph_metrics(size(height), LocationRef::default()));
    text.chars().map(move |character| {
        let glyph = map.map(character).unwrap_or_default();
        (glyph, metrics.advance_width(glyph).unwrap_or_default())
    })
}

fn size(height: f32) -> Size {
    let metrics = FONT.metrics(Size::unscaled(), LocationRef::default());
    Size::new(height * f32::from(metrics.units_per_em) / (metrics.ascent - metrics.descent))
}

/// Collects outlines, whose y goes up, as a path whose y goes down.
struct Pen {
    origin: Point,
    path: Vec<Command>,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        [self.origin[0] + x, self.origin[1] - y]
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.line_to(to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(control, to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.curve_to(first, second, to);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
