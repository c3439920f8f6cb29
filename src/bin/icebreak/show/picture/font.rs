//! Turning text into anti-aliased pixels. The monospaced font is built in as one bitmap for each character, and
//! the bitmaps are scaled to the font size that is needed.

use std::ops::RangeInclusive;

use noto_sans_mono_bitmap::{
    FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width,
};

const BITMAP_HEIGHT: RasterHeight = RasterHeight::Size32;
const BITMAP_WIDTH: f32 = get_raster_width(FontWeight::Regular, BITMAP_HEIGHT) as f32;
/// The font size at which a bitmap is drawn without scaling. This is less than the bitmap's height, which includes
/// space for accents.
const BITMAP_FONT_SIZE: f32 = 27.0;
/// The distance from the top of a bitmap to the middle of a digit.
const BITMAP_MIDDLE: f32 = 16.5;
/// The opacity that counts as the edge of a character. When enlarged text is sharpened by raising its contrast, a
/// pixel above this opacity becomes more opaque, and a pixel below it more transparent.
const EDGE_OPACITY: f32 = 0.45;

pub(super) fn character_width(font_size: f32) -> f32 {
    BITMAP_WIDTH * font_size / BITMAP_FONT_SIZE
}

pub(super) fn text_width(font_size: f32, text: &str) -> f32 {
    text.len() as f32 * character_width(font_size)
}

/// Calls `paint` with the `x`, `y` and opacity of each pixel that the ASCII `text` may touch. The text starts at
/// `start_x`, and its digits are centred vertically on `middle_y`.
pub(super) fn draw(
    start_x: f32,
    middle_y: f32,
    font_size: f32,
    text: &str,
    mut paint: impl FnMut(usize, usize, f32),
) {
    let scale = font_size / BITMAP_FONT_SIZE;
    let top = (middle_y - BITMAP_MIDDLE * scale).round();
    // Enlarging a bitmap blurs its edges, so the contrast is raised by the same factor.
    let contrast = scale.max(1.0);
    // Each pixel that is drawn takes the mean opacity of the square that it covers in the bitmap. That square is
    // made at least one bitmap pixel wide, so that enlarged text is smooth and not blocky.
    let square_side = scale.recip().max(1.0);

    for (index, character) in text.chars().enumerate() {
        let Some(bitmap) = get_raster(character, FontWeight::Regular, BITMAP_HEIGHT) else {
            continue;
        };
        let left = start_x + index as f32 * character_width(font_size);
        for y in touched_pixels(top, bitmap.height() as f32 * scale) {
            for x in touched_pixels(left, BITMAP_WIDTH * scale) {
                let bitmap_x = (x as f32 + 0.5 - left) / scale;
                let bitmap_y = (y as f32 + 0.5 - top) / scale;
                let opacity = mean_opacity(&bitmap, bitmap_x, bitmap_y, square_side);
                paint(x, y, (opacity - EDGE_OPACITY) * contrast + EDGE_OPACITY);
            }
        }
    }
}

/// Returns the pixels on one axis that an interval touches.
fn touched_pixels(start: f32, length: f32) -> RangeInclusive<usize> {
    start as usize..=(start + length) as usize
}

/// Returns the mean opacity, from 0 to 1, of a square in the `bitmap`.
fn mean_opacity(bitmap: &RasterizedChar, centre_x: f32, centre_y: f32, side: f32) -> f32 {
    let mut sum = 0.0;
    for (y, y_weight) in weighted_pixels(centre_y, side) {
        for (x, x_weight) in weighted_pixels(centre_x, side) {
            sum += x_weight * y_weight * f32::from(bitmap.pixel(x, y).unwrap_or(0));
        }
    }
    sum / f32::from(u8::MAX)
}

/// Returns each pixel on one axis that an interval overlaps, with the fraction of the interval that lies in it.
fn weighted_pixels(centre: f32, length: f32) -> impl Iterator<Item = (usize, f32)> {
    let start = centre - length / 2.0;
    let end = centre + length / 2.0;
    (start as usize..end.ceil() as usize).map(move |pixel| {
        let overlap = end.min(pixel as f32 + 1.0) - start.max(pixel as f32);
        (pixel, overlap / length)
    })
}
