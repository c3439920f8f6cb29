//! Encoding the picture of a case as a PNG file, or its animation as a GIF file.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::iter::repeat_n;
use std::path::Path;

use super::explanation::{Details, Explanation};
use super::palette::Rgb;
use super::picture::{Canvas, Scene, draw};

/// The animation of a melting lake has a frame for each day, up to this many frames. If there are more days, some
/// are skipped.
const MAX_DAY_FRAMES: u32 = 30;
/// How long the frames of all the days are shown in total. GIF measures time in hundredths of a second.
const MELTING_CENTISECONDS: u32 = 450;
/// The longest time for which the frame of one day is shown.
const MAX_DAY_CENTISECONDS: u32 = 80;
/// How long the last frame, which has the swans' route, is shown.
const LAST_FRAME_CENTISECONDS: u16 = 400;
/// A frame of a GIF cannot have more colours than this.
const MAX_GIF_COLOURS: usize = 256;

#[derive(Clone, Copy)]
pub enum Format {
    Png,
    Gif,
}

impl Format {
    /// Returns the format that the extension of `path` names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// Draws the `explanation`, and returns the bytes of a file in this format.
    pub fn encode(self, explanation: &Explanation) -> io::Result<Vec<u8>> {
        match self {
            Self::Png => encode_png(explanation).map_err(io::Error::other),
            Self::Gif => encode_gif(explanation).map_err(io::Error::other),
        }
    }
}

fn encode_png(explanation: &Explanation) -> Result<Vec<u8>, png::EncodingError> {
    let canvas = draw(explanation, Scene::Still);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// The GIF of a lake shows the days up to the swans' meeting, and then the last frame. The GIF of a grid of walls
/// has only the last frame.
fn encode_gif(explanation: &Explanation) -> Result<Vec<u8>, gif::EncodingError> {
    let last_frame = gif_frame(&draw(explanation, Scene::LastFrame), LAST_FRAME_CENTISECONDS);
    let mut encoder = gif::Encoder::new(Vec::new(), last_frame.width, last_frame.height, &[])?;
    if let Details::Lake(lake) = &explanation.details {
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let meeting_day = u32::from(lake.meeting_day);
        let frame_count = (meeting_day + 1).min(MAX_DAY_FRAMES);
        let centiseconds = (MELTING_CENTISECONDS / frame_count).min(MAX_DAY_CENTISECONDS);
        for index in 0..frame_count {
            // The frames are spread evenly from day 0 to the meeting day.
            let day = index * meeting_day / (frame_count - 1).max(1);
            let canvas = draw(explanation, Scene::Day(day as u16));
            encoder.write_frame(&gif_frame(&canvas, centiseconds as u16))?;
        }
    }
    encoder.write_frame(&last_frame)?;
    encoder.into_inner()
}

/// Converts a canvas to a frame that is shown for the given time.
///
/// A frame has a limited palette. A general algorithm for reducing colours would alter them differently in each
/// frame, which would make areas of one colour flicker. So the most common colours are kept exactly. The others
/// occur only on anti-aliased edges, and each is replaced by the nearest colour that was kept.
fn gif_frame(canvas: &Canvas, centiseconds: u16) -> gif::Frame<'static> {
    let colours = colours_by_frequency(canvas);
    let palette = &colours[..colours.len().min(MAX_GIF_COLOURS)];
    let palette_indices: HashMap<Rgb, u8> =
        colours.iter().map(|&colour| (colour, index_of_nearest(palette, colour))).collect();

    let mut pixels = Vec::with_capacity(canvas.pixels.len());
    for run in runs_of_one_colour(canvas) {
        pixels.extend(repeat_n(palette_indices[&run[0]], run.len()));
    }
    let (width, height) = (canvas.width as u16, canvas.height as u16);
    let mut frame =
        gif::Frame::from_palette_pixels(width, height, pixels, palette.as_flattened(), None);
    frame.delay = centiseconds;
    frame
}

/// Returns the different colours on the canvas, with the most common first.
fn colours_by_frequency(canvas: &Canvas) -> Vec<Rgb> {
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    for run in runs_of_one_colour(canvas) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
    colours
}

/// Groups consecutive equal pixels, so that a colour is hashed once for each run and not for each pixel.
fn runs_of_one_colour(canvas: &Canvas) -> impl Iterator<Item = &[Rgb]> {
    canvas.pixels.chunk_by(|left, right| left == right)
}

fn index_of_nearest(palette: &[Rgb], colour: Rgb) -> u8 {
    let nearest = (0..palette.len()).min_by_key(|&index| squared_distance(palette[index], colour));
    nearest.expect("the palette is not empty") as u8
}

fn squared_distance(first: Rgb, second: Rgb) -> u32 {
    (0..3).map(|channel| u32::from(first[channel].abs_diff(second[channel])).pow(2)).sum()
}
