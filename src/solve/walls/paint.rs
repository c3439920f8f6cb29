//! The labels of a band's cells, painted in lines as long as those of the answer.
//!
//! A cell's neighbours then lie at fixed offsets, and a line's end is a wall that serves as the
//! border. A label is cut into bytes, each in a *layer* of its own: most grids need one or two.

use fearless_simd::{prelude::*, u8x32, u64x4};
use fearless_simd_macros::simd;

use super::groups::is_local;
use super::label::Labelling;
use super::pieces::{FIRST_PIECE_MARK, MOST_PIECES, Marks};
use crate::solve::tiles::{Arena, Layout};

/// The labels of a wall and of the specks, by their marks.
const SPECK_LABELS: [u8; FIRST_PIECE_MARK as usize] =
    [0, 0x01, 0x11, 0x21, 0x31, 0x02, 0x12, 0x22, 0x32];

/// A region within one tile needs to differ only from those of the tiles around it. Odd and even
/// bands each lend so many serial numbers in turn: more than two tiles have pieces.
const LENT_SERIALS: u32 = 64;

/// Room for a vector to reach past the end of its array.
const SLACK: usize = 64;

/// The bytes in the longest label that will be painted.
#[simd]
pub(super) fn layers_needed<S: Simd>(_: S, labelling: Labelling) -> u32 {
    let any_local =
        is_local(labelling.labels.iter().fold(u32::MAX, |least, &label| least.min(label)));
    let serials = labelling.serials + if any_local { 2 * LENT_SERIALS } else { 0 };
    (16 * serials - 1).ilog2() / 8 + 1
}

pub(super) struct Painter<'a, const LAYERS: usize> {
    layout: Layout,
    labelling: Labelling<'a>,
    /// The labels of the band's pieces, from [`FIRST_PIECE_MARK`] on.
    tables: [&'a mut [u8]; LAYERS],
    /// Ten lines: the last two of the band before, and the eight of this one.
    pub layers: [&'a mut [u8]; LAYERS],
}

/// The room that a [`Painter`] needs, at most.
pub(super) fn scratch_bytes(layout: Layout) -> usize {
    size_of::<u32>() * (table_len(layout) + layer_len(layout))
}

fn table_len(layout: Layout) -> usize {
    (layout.across + 3) * MOST_PIECES + SLACK
}

fn layer_len(layout: Layout) -> usize {
    10 * (layout.columns + 1) + SLACK
}

impl<'a, const LAYERS: usize> Painter<'a, LAYERS> {
    pub fn new(layout: Layout, labelling: Labelling<'a>, arena: &mut Arena<'a>) -> Self {
        let tables = [(); LAYERS].map(|()| arena.stale(table_len(layout)));
        let layers = [(); LAYERS].map(|()| arena.zeroed(layer_len(layout)));
        Self { layout, labelling, tables, layers }
    }

    /// Moves on to the next `band`. Below the last lies a line of walls.
    #[simd]
    pub fn paint<S: Simd>(&mut self, simd: S, band: usize, marks: &[Marks]) {
        let line = self.layout.columns + 1;
        if band > 0 {
            self.layers.iter_mut().for_each(|layer| layer.copy_within(8 * line..10 * line, 0));
        }
        if band == self.layout.bands {
            return self.layers.iter_mut().for_each(|layer| layer[2 * line..3 * line].fill(0));
        }
        let tiles = self.layout.band(band);
        let starts = &self.labelling.starts[tiles.start..];
        let labels = &self.labelling.labels[starts[0] as usize..starts[tiles.len()] as usize];
        let lent = self.labelling.serials + band as u32 % 2 * LENT_SERIALS;
        let marks = &marks[tiles.start..][..tiles.len().next_multiple_of(4)];
        for (nth, (table, layer)) in self.tables.iter_mut().zip(&mut self.layers).enumerate() {
            list_labels(simd, labels, lent, nth, table);
            paint_layer(simd, marks, starts, table, nth == 0, &mut layer[2 * line..], line);
        }
    }
}

/// Lists one `layer` of the `labels`. Those within one tile get the serial numbers from `lent` on.
#[simd]
fn list_labels<S: Simd>(_: S, labels: &[u32], lent: u32, layer: usize, table: &mut [u8]) {
    let table = &mut table[usize::from(FIRST_PIECE_MARK)..];
    for (nth, (entry, &label)) in table.iter_mut().zip(labels).enumerate() {
        let serial = if is_local(label) { lent + nth as u32 % LENT_SERIALS } else { 0 };
        *entry = ((label | serial << 4) >> (8 * layer)) as u8;
    }
}

/// Looks up the `marks` of a band's tiles in their parts of the `table`, and fills eight `lines`.
#[simd]
fn paint_layer<S: Simd>(
    simd: S,
    marks: &[Marks],
    starts: &[u32],
    table: &[u8],
    is_lowest: bool,
    lines: &mut [u8],
    line: usize,
) {
    let is_piece = u8x32::from_fn(simd, |mark| mark as u8).simd_ge(FIRST_PIECE_MARK);
    let specks = u8x32::from_fn(simd, |mark| *SPECK_LABELS.get(mark).unwrap_or(&0));
    let specks = if is_lowest { specks } else { u8x32::splat(simd, 0) };
    let origin = starts[0];
    // Four whole tiles are painted at once. The last go first, so that the others cover their excess.
    let fours = marks.as_chunks::<4>().0.iter().zip(starts.as_chunks::<4>().0);
    for (nth, (marks, starts)) in fours.enumerate().rev() {
        let mut halves = [[u64x4::splat(simd, 0); 4]; 2];
        for tile in 0..4 {
            let pieces = u8x32::from_slice(simd, &table[(starts[tile] - origin) as usize..][..32]);
            let labels = is_piece.select(pieces, specks);
            for (half, marks) in halves.iter_mut().zip(marks[tile].as_chunks::<32>().0) {
                half[tile] = labels.swizzle_dyn(u8x32::from_slice(simd, marks)).bitcast();
            }
        }
        let mut at = 32 * nth;
        for half in halves {
            for row in transpose(half) {
                row.bitcast::<u8x32<S>>().store_slice(&mut lines[at..at + 32]);
                at += line;
            }
        }
    }
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
    let (ac, bd) = (a.interleave(c), b.interleave(d));
    let (upper, lower) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
    [upper.0, upper.1, lower.0, lower.1]
}
