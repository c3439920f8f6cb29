//! Pictures as PNG and GIF files.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::canvas::Canvas;
use super::explanation::{Details, Explanation};
use super::palette::Rgb;
use super::picture::{Scene, draw};

/// The GIF of a thaw with more days than this skips some.
const MOST_THAW_FRAMES: u32 = 30;
/// How long the whole thaw plays. A GIF counts time in hundredths of a second.
const THAW_TIME: u32 = 450;
/// The longest that one day of a short thaw is shown.
const MOST_DAY_TIME: u32 = 80;
/// How long the last frame, which has the route, is shown.
const LAST_FRAME_TIME: u16 = 400;

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Gif,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    pub fn encode(self, explanation: &Explanation) -> io::Result<Vec<u8>> {
        match self {
            Self::Png => png(&draw(explanation, Scene::Still)).map_err(io::Error::other),
            Self::Gif => gif(explanation).map_err(io::Error::other),
        }
    }
}

fn png(canvas: &Canvas) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

fn gif(explanation: &Explanation) -> Result<Vec<u8>, gif::EncodingError> {
    let last = frame(&draw(explanation, Scene::LastFrame), LAST_FRAME_TIME);
    let mut encoder = gif::Encoder::new(Vec::new(), last.width, last.height, &[])?;
    if let Details::Lake(lake) = &explanation.details {
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let answer = u32::from(lake.answer);
        let frames = (answer + 1).min(MOST_THAW_FRAMES);
        for nth in 0..frames {
            let day = nth * answer / (frames - 1).max(1);
            encoder.write_frame(&frame(
                &draw(explanation, Scene::Day(day as u16)),
                (THAW_TIME / frames).min(MOST_DAY_TIME) as u16,
            ))?;
        }
    }
    encoder.write_frame(&last)?;
    encoder.into_inner()
}

/// A frame of a GIF, which can have only 256 colours. The commonest are kept exactly, so flat areas
/// do not flicker from frame to frame as they would under a general quantiser. The rest, which lie
/// on smoothed edges, become the nearest of those.
fn frame(canvas: &Canvas, delay: u16) -> gif::Frame<'static> {
    let runs = || canvas.pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));

    let palette = &colours[..colours.len().min(256)];
    let distance = |a: Rgb, b: Rgb| {
        a.iter().zip(b).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
    };
    let nearest = |colour| {
        (0..=u8::MAX)
            .zip(palette)
            .min_by_key(|&(_, &kept)| distance(colour, kept))
            .map_or(0, |(index, _)| index)
    };
    let indices: HashMap<Rgb, u8> =
        colours.iter().map(|&colour| (colour, nearest(colour))).collect();
    let pixels: Vec<u8> =
        runs().flat_map(|run| std::iter::repeat_n(indices[&run[0]], run.len())).collect();
    gif::Frame {
        delay,
        ..gif::Frame::from_palette_pixels(
            canvas.width as u16,
            canvas.height as u16,
            pixels,
            palette.as_flattened(),
            None,
        )
    }
}
