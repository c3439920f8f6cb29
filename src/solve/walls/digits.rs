//! From labels to digits: each wall adds up the weights of the different labels around it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::label::Labelling;
use super::paint::{self, Painter};
use crate::solve::arithmetic::last_digits;
use crate::solve::tiles::{Arena, Layout};

/// Writes the lines of digits over the start of `text`, which holds the marks of the tiles. A
/// band's marks take more room than its lines, so none is overwritten before it is read.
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

#[simd]
fn write_bands<S: Simd, const LAYERS: usize>(
    simd: S,
    layout: Layout,
    mut painter: Painter<LAYERS>,
    text: &mut [u8],
) {
    let line = layout.columns + 1;
    let at_once = paint::bands_at_once(layout);
    for first in (0..layout.bands).step_by(at_once) {
        let end = layout.bands.min(first + at_once);
        painter.paint(simd, first..end, text.as_chunks().0);
        // A band's last row needs the labels of the row below it, so it is written with the next band.
        let rows = (8 * first).saturating_sub(1)..if end < layout.bands {
            8 * end - 1
        } else {
            layout.rows
        };
        let above = (rows.start + 1 - 8 * first) * line;
        let layers = painter.layers.each_ref().map(|layer| &layer[above..]);
        let chunks = text[rows.start * line..].as_chunks_mut().0;
        add_up(simd, layers, line, &mut chunks[..(rows.len() * line).div_ceil(64)]);
        for row in rows {
            text[row * line + layout.columns] = b'\n';
        }
    }
}

/// Fills `text` with the digits of the cells from the second line of the `layers` on.
#[simd]
fn add_up<S: Simd, const LAYERS: usize>(
    simd: S,
    layers: [&[u8]; LAYERS],
    line: usize,
    text: &mut [[u8; 64]],
) {
    let count = text.len();
    // The cell itself, and then its neighbours. Cut to one length, they need no test of bounds.
    let mut chunks: [[&[[u8; 64]]; LAYERS]; 5] = [[&[]; LAYERS]; 5];
    for (chunks, offset) in chunks.iter_mut().zip([line, 0, line - 1, line + 1, 2 * line]) {
        for layer in 0..LAYERS {
            chunks[layer] = &layers[layer][offset..].as_chunks().0[..count];
        }
    }
    for nth in 0..count {
        for part in 0..64 / S::u8s::LEN {
            let part = part * S::u8s::LEN..(part + 1) * S::u8s::LEN;
            let mut labels = [[S::u8s::splat(simd, 0); LAYERS]; 5];
            for way in 0..5 {
                for layer in 0..LAYERS {
                    labels[way][layer] =
                        S::u8s::from_slice(simd, &chunks[way][layer][nth][part.clone()]);
                }
            }
            digits(simd, labels).store_slice(&mut text[nth][part]);
        }
    }
}

/// The characters of some cells, from their own labels and those of their four neighbours. A label
/// that an earlier neighbour has too is not added again. Only a wall has the label 0.
#[inline(always)]
fn digits<S: Simd, const LAYERS: usize>(
    simd: S,
    [own, around @ ..]: [[S::u8s; LAYERS]; 5],
) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    let mut sum = zero + 1;
    for (nth, label) in around.iter().enumerate() {
        let mut weight = label[0] & 15;
        for earlier in &around[..nth] {
            let mut is_same = label[0].simd_eq(earlier[0]);
            for layer in 1..LAYERS {
                is_same &= label[layer].simd_eq(earlier[layer]);
            }
            weight = is_same.select(zero, weight);
        }
        sum += weight;
    }
    // The sum is at most 41.
    own[0].simd_eq(0).select(last_digits(sum, &[20, 20, 10]), zero) + b'0'
}
