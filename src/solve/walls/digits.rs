//! Computes the answer's digits from the [labels](super::label) of the regions.
//!
//! A label includes its region's *weight*, which has the same last digit as the region's size. So a wall's digit
//! is the last digit of 1 plus the weights of the different labels around it.
//!
//! The [`Painter`] supplies the label of every cell, for a few *bands* of eight rows at a time. It splits each
//! label into bytes, and stores each byte in a separate *layer*. A layer is laid out in lines, like the answer's
//! text.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::label::WEIGHT_MASK;
use super::labelling::Labelling;
use super::paint::{self, CARRIED_LINES, Painter};
use crate::solve::arithmetic::last_digits_by_subtracting;
use crate::solve::tiles::{Arena, Layout};

/// In this file, a *chunk* is this many bytes of text, which is the size of the widest SIMD vector. It has nothing
/// to do with the chunks of cases that an input is cut into.
const CHUNK_BYTES: usize = 64;

/// A digit depends on this many cells: its own cell, and the neighbours to the north, west, east and south.
const CELLS_PER_DIGIT: usize = 5;

/// Writes the answer's lines of digits to the start of `text`.
///
/// At first `text` holds the [marks](super::pieces): one byte for each cell, which says which connected piece of
/// its tile the cell is in. The painter uses them to look up the labels.
///
/// The digits never overwrite a mark that is still needed. A band's marks are read before its digits are written.
/// And the marks also cover the border around the grid, so they take at least as many bytes as the band's lines of
/// digits.
pub(super) fn write<'a, S: Simd>(
    simd: S,
    layout: Layout,
    labelling: Labelling<'a>,
    text: &mut [u8],
    mut arena: Arena<'a>,
) {
    match paint::layers_needed(simd, labelling) {
        1 => write_bands(simd, layout, Painter::<1>::new(layout, labelling, &mut arena), text),
        2 => write_bands(simd, layout, Painter::<2>::new(layout, labelling, &mut arena), text),
        3 => write_bands(simd, layout, Painter::<3>::new(layout, labelling, &mut arena), text),
        _ => write_bands(simd, layout, Painter::<4>::new(layout, labelling, &mut arena), text),
    }
}

/// Paints a few bands and writes their digits, until the whole grid is done.
#[simd]
fn write_bands<S: Simd, const LAYERS: usize>(
    simd: S,
    layout: Layout,
    mut painter: Painter<LAYERS>,
    text: &mut [u8],
) {
    let line_len = layout.columns + 1;
    let bands_at_once = paint::bands_at_once(layout);
    for first_band in (0..layout.bands).step_by(bands_at_once) {
        let end_band = layout.bands.min(first_band + bands_at_once);
        let (marks, _) = text.as_chunks();
        painter.paint(simd, first_band..end_band, marks);

        // The last painted row needs the labels of the row below it, so its digits are written with the next
        // bands.
        let first_row = (8 * first_band).saturating_sub(1);
        let end_row = if end_band < layout.bands { 8 * end_band - 1 } else { layout.rows };
        let rows = first_row..end_row;

        // A layer starts with `CARRIED_LINES` lines that repeat the last rows of the previous bands. Next comes
        // the top row of `first_band`, which is row `8 * first_band` of the grid. So any row `r` of the grid is at
        // line `r + CARRIED_LINES - 8 * first_band` of the layer.
        let first_line = first_row + CARRIED_LINES - 8 * first_band;
        let offset_of_line_above = (first_line - 1) * line_len;
        let layers = painter.layers.each_ref().map(|layer| &layer[offset_of_line_above..]);
        let (chunks, _) = text[first_row * line_len..].as_chunks_mut();
        let chunk_count = (rows.len() * line_len).div_ceil(CHUNK_BYTES);
        write_chunks(simd, layers, line_len, &mut chunks[..chunk_count]);
        for row in rows {
            text[row * line_len + layout.columns] = b'\n';
        }
    }
}

/// Fills `text` with digits. Each of the `layers` starts one line above the first cell of `text`.
#[simd]
fn write_chunks<S: Simd, const LAYERS: usize>(
    simd: S,
    layers: [&[u8]; LAYERS],
    line_len: usize,
    text: &mut [[u8; CHUNK_BYTES]],
) {
    let chunk_count = text.len();
    // These are the offsets in a layer of the first cell, and of its neighbours to the north, west, east and
    // south.
    let offsets = [line_len, 0, line_len - 1, line_len + 1, 2 * line_len];
    // `views[cell][layer]` is that layer, starting at `offsets[cell]`, where `cell` is one of those five. Every
    // view has the same length as `text`, so the main loop needs no bounds checks.
    let mut views: [[&[[u8; CHUNK_BYTES]]; LAYERS]; CELLS_PER_DIGIT] =
        [[&[]; LAYERS]; CELLS_PER_DIGIT];
    for (cell_views, offset) in views.iter_mut().zip(offsets) {
        for layer in 0..LAYERS {
            let (chunks, _) = layers[layer][offset..].as_chunks();
            cell_views[layer] = &chunks[..chunk_count];
        }
    }

    for chunk in 0..chunk_count {
        // `S::u8s` is this CPU's own vector of bytes, which may be shorter than a chunk.
        for vector in 0..CHUNK_BYTES / S::u8s::LEN {
            let bytes = vector * S::u8s::LEN..(vector + 1) * S::u8s::LEN;
            let mut labels = [[S::u8s::splat(simd, 0); LAYERS]; CELLS_PER_DIGIT];
            for cell in 0..CELLS_PER_DIGIT {
                for layer in 0..LAYERS {
                    labels[cell][layer] =
                        S::u8s::from_slice(simd, &views[cell][layer][chunk][bytes.clone()]);
                }
            }
            ascii_digits(simd, labels).store_slice(&mut text[chunk][bytes]);
        }
    }
}

/// Returns the digits of a vector of cells, given the labels of those cells and of their four neighbours. Layer 0
/// of a label holds the weight, and is zero only for a wall.
#[inline(always)]
fn ascii_digits<S: Simd, const LAYERS: usize>(
    simd: S,
    [own, neighbours @ ..]: [[S::u8s; LAYERS]; CELLS_PER_DIGIT],
) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    let mut sum = zero + 1;
    for (index, label) in neighbours.iter().enumerate() {
        let mut weight = label[0] & WEIGHT_MASK;
        // A neighbour adds nothing if an earlier neighbour has the same label.
        for earlier in &neighbours[..index] {
            let mut is_same = label[0].simd_eq(earlier[0]);
            for layer in 1..LAYERS {
                is_same &= label[layer].simd_eq(earlier[layer]);
            }
            weight = is_same.select(zero, weight);
        }
        sum += weight;
    }
    // The sum is 1 plus four weights of at most 10, so it is at most 41. Subtracting 20, 20 and 10 wherever
    // possible leaves its last digit.
    let wall_digits = last_digits_by_subtracting(sum, &[20, 20, 10]);
    let is_wall = own[0].simd_eq(0);
    is_wall.select(wall_digits, zero) + b'0'
}
