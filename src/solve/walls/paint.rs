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

/// The labels of a wall and of the cells of tiny regions, by their marks: serial numbers 0 to 3,
/// with a weight of 1 or 2.
const TINY_LABELS: [u8; FIRST_PIECE_MARK as usize] =
    [0, 0x01, 0x11, 0x21, 0x31, 0x02, 0x12, 0x22, 0x32];

/// Local regions are too many to have serial numbers of their own, so they are *lent* some that lie
/// above all others. Even bands lend from one set of this size, and odd bands from a second. Within
/// a band, the pieces take the numbers of the set in turn, over and over.
///
/// ```text
///   even band    │ 0 1 2 │ 3 4 │ … │ 62 63 0 │ 1 2 │
///   odd band     │ 64 65 │ 66 67 68 │ …
/// ```
///
/// Two local regions beside one wall never share a number. A wall is on at most one of its tile's
/// north and south edges, so they lie in one band, or in two that follow one another and use
/// different sets. Likewise, within one band they lie in one tile or in two side by side. Two tiles
/// have fewer pieces than the set has numbers, so it has not come round again between them.
const LENT_SERIALS: u32 = 64;
const _: () = assert!(2 * MOST_PIECES <= LENT_SERIALS as usize);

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
    /// For each layer, the labels of the band's pieces. They start at [`FIRST_PIECE_MARK`], so the
    /// 32 bytes from a tile's first piece on can be indexed by the tile's marks.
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

/// Lists one `layer` of the `labels`. Local regions get the serial numbers from `lent` on.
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
    let tiny = u8x32::from_fn(simd, |mark| *TINY_LABELS.get(mark).unwrap_or(&0));
    let tiny = if is_lowest { tiny } else { u8x32::splat(simd, 0) };
    let origin = starts[0];
    // Four whole tiles are painted at once, so the last four run past the end of each line, into
    // the next. They go first, and the others then paint over that. A line's end falls in a tile's spare cells
    // or in the border tile, or is never painted, so it stays a wall.
    let fours = marks.as_chunks::<4>().0.iter().zip(starts.as_chunks::<4>().0);
    for (nth, (marks, starts)) in fours.enumerate().rev() {
        let mut halves = [[u64x4::splat(simd, 0); 4]; 2];
        for tile in 0..4 {
            let pieces = u8x32::from_slice(simd, &table[(starts[tile] - origin) as usize..][..32]);
            let labels = is_piece.select(pieces, tiny);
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
