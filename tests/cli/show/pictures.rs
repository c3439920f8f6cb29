//! The PNG and GIF files that `show -o` writes.

use std::fs::File;
use std::io::BufReader;

use crate::helpers::{Directory, LAKE, WALLS};

#[test]
fn pictures_have_a_sensible_size() {
    let directory = Directory::empty();
    for arguments in
        ["swan --size 2x2", "walls --size 1x1", "walls --size 1x3000", "swan --size 1500x1500"]
    {
        let case = directory.run(&format!("gen {arguments}")).stdout;
        directory.pipe(case, "show -o a.png --force").succeeds();
        let file = BufReader::new(File::open(directory.path("a.png")).unwrap());
        let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
        assert!((700..2500).contains(&width) && (200..2500).contains(&height), "{width}x{height}");
    }
    directory.pipe(LAKE, "show -o a.jpg").exits_with(2, "must end in .png or .gif");
}

/// The red, green and blue of a pixel.
type Colour = [u8; 3];

fn count_pixels(pixels: &[u8], colour: Colour) -> usize {
    let (pixels, _) = pixels.as_chunks::<3>();
    pixels.iter().filter(|&&pixel| pixel == colour).count()
}

#[test]
fn a_picture_shows_the_case_and_its_caption() {
    const WATER: Colour = [12, 52, 110];
    const ROUTE: Colour = [255, 170, 20];
    const SWAN: Colour = [255, 240, 130];
    const BOTTLENECK: Colour = [200, 30, 80];
    const WALL: Colour = [48, 52, 62];
    const REGION: Colour = [244, 186, 84];
    const TEXT: Colour = [24, 28, 36];
    /// The title is within this many rows of pixels from the top.
    const TITLE_HEIGHT: usize = 50;

    let directory = Directory::empty();
    for (input, colours) in
        [(LAKE, &[WATER, ROUTE, SWAN, BOTTLENECK][..]), (WALLS, &[WALL, REGION])]
    {
        directory.pipe(input, "show -o a.png --force").succeeds();
        let file = BufReader::new(File::open(directory.path("a.png")).unwrap());
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let bytes_per_row = reader.next_frame(&mut pixels).unwrap().line_size;
        for &colour in colours {
            assert!(count_pixels(&pixels, colour) > 100, "{colour:?} in {input}");
        }
        let title = &pixels[..TITLE_HEIGHT * bytes_per_row];
        assert!(count_pixels(title, TEXT) > 100, "no title over {input}");
    }
}

#[test]
fn a_gif_shows_the_melting_in_a_bounded_number_of_frames() {
    let directory = Directory::empty();
    let wide_ice = format!("1 600\nL{}L\n", "X".repeat(598));
    for (input, frames) in [(LAKE, 4), (&wide_ice, 31), (WALLS, 1)] {
        directory.pipe(input, "show -o a.gif --force").succeeds();
        let decoder = gif::Decoder::new(File::open(directory.path("a.gif")).unwrap()).unwrap();
        assert_eq!(decoder.into_iter().map(Result::unwrap).count(), frames);
    }
}

#[test]
fn only_force_overwrites_another_picture() {
    let directory = Directory::new(&[("a.png", "mine")]);
    directory.pipe(LAKE, "show -o a.png").exits_with(1, "not overwritten (--force");
    assert_eq!(directory.read("a.png"), "mine");
    directory.pipe(LAKE, "show -o a.png --force").succeeds();
    directory.pipe(LAKE, "show -o a.png").succeeds();
}
