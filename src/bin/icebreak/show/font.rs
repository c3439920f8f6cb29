//! Text as shades of pixels. The font is built in as bitmaps of one size, which are scaled.

use noto_sans_mono_bitmap::{
    FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width,
};

const BITMAP: RasterHeight = RasterHeight::Size32;
const BITMAP_WIDTH: f32 = get_raster_width(FontWeight::Regular, BITMAP) as f32;
/// The size of text that draws a bitmap unscaled. It is less than the bitmap's height, which has
/// room for accents.
const BITMAP_SIZE: f32 = 27.0;
/// How far below the top of a bitmap the middle of a digit is.
const BITMAP_MIDDLE: f32 = 16.5;

/// The width of each character in text of this `size`.
pub(super) fn character_width(size: f32) -> f32 {
    BITMAP_WIDTH * size / BITMAP_SIZE
}

pub(super) fn text_width(size: f32, text: &str) -> f32 {
    text.len() as f32 * character_width(size)
}

/// Gives `cover` each pixel that the ASCII `text` may touch, and the share of it that is inked. The
/// text starts at `left`, and its digits are centred on the height `middle`.
pub(super) fn draw(
    [left, middle]: [f32; 2],
    size: f32,
    text: &str,
    mut cover: impl FnMut([f32; 2], f32),
) {
    let scale = size / BITMAP_SIZE;
    let top = (middle - BITMAP_MIDDLE * scale).round();
    // Enlarging blurs the edges, so the contrast is raised by as much.
    let contrast = scale.max(1.0);
    let pixels = |start: f32, len: f32| {
        (start as usize..=(start + len * scale) as usize).map(|at| at as f32)
    };
    for (nth, character) in text.chars().enumerate() {
        let Some(bitmap) = get_raster(character, FontWeight::Regular, BITMAP) else { continue };
        let left = left + nth as f32 * character_width(size);
        for y in pixels(top, bitmap.height() as f32) {
            for x in pixels(left, BITMAP_WIDTH) {
                let centre = [x + 0.5 - left, y + 0.5 - top].map(|at| at / scale);
                let ink = mean_ink(&bitmap, centre, scale.recip().max(1.0));
                cover([x, y], (ink - 0.45) * contrast + 0.45);
            }
        }
    }
}

/// The share that is inked of the square with this `centre` and `side`, in the bitmap's pixels.
fn mean_ink(bitmap: &RasterizedChar, centre: [f32; 2], side: f32) -> f32 {
    // Along one axis: the pixels that the square overlaps, and by what share of its side.
    let overlaps = |centre: f32| {
        let (start, end) = (centre - side / 2.0, centre + side / 2.0);
        (start as usize..end.ceil() as usize)
            .map(move |at| (at, (end.min(at as f32 + 1.0) - start.max(at as f32)) / side))
    };
    let mut sum = 0.0;
    for (y, height) in overlaps(centre[1]) {
        for (x, width) in overlaps(centre[0]) {
            sum += width * height * f32::from(bitmap.pixel(x, y).unwrap_or(0));
        }
    }
    sum / f32::from(u8::MAX)
}
