//! The labels of the cells of a few bands, painted in lines as long as those of the answer.
//!
//! A cell's neighbours then lie at fixed offsets, and a line's end is a wall that serves as the
//! border. A label is cut into bytes, each in a *layer* of its own: most grids need one or two.

use std::ops::Range;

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
    /// For each layer, the labels of the bands' pieces. They start at [`FIRST_PIECE_MARK`], so the
    /// 32 bytes from a tile's first piece on can be indexed by the tile's marks.
    tables: [&'a mut [u8]; LAYERS],
    /// The last two lines of the band before, eight for each band, and a line of walls below the grid's last.
    pub layers: [&'a mut [u8]; LAYERS],
}

/// The room that a [`Painter`] needs, at most.
pub(super) fn scratch_bytes(layout: Layout) -> usize {
    size_of::<u32>() * (table_len(layout) + layer_len(layout))
}

/// A load must wait if it overlaps several stores that were just made. So short lines are not read until
/// about a kilobyte is painted.
#[inline(always)]
pub(super) fn bands_at_once(layout: Layout) -> usize {
    (16 >> layout.across.ilog2()).max(1)
}

fn table_len(layout: Layout) -> usize {
    (bands_at_once(layout) * layout.across + 3) * MOST_PIECES + SLACK
}

fn layer_len(layout: Layout) -> usize {
    (8 * bands_at_once(layout) + 3) * (layout.columns + 1) + SLACK
}

impl<'a, const LAYERS: usize> Painter<'a, LAYERS> {
    pub fn new(layout: Layout, labelling: Labelling<'a>, arena: &mut Arena<'a>) -> Self {
        let tables = [(); LAYERS].map(|()| arena.stale(table_len(layout)));
        let mut layers = [(); LAYERS].map(|()| arena.stale(layer_len(layout)));
        // A grid of a few rows reads only a few of the lines.
        let read = layer_len(layout).min((layout.rows + 3) * (layout.columns + 1));
        layers.iter_mut().for_each(|layer| layer[..read].fill(0));
        Self { layout, labelling, tables, layers }
    }

    /// Moves on to the next `bands`, which are [`bands_at_once`] unless they are the last.
    #[simd]
    pub fn paint<S: Simd>(&mut self, simd: S, bands: Range<usize>, marks: &[Marks]) {
        let (layout, Labelling { starts, labels, serials, .. }) = (self.layout, self.labelling);
        let (line, origin) = (layout.columns + 1, starts[layout.band(bands.start).start]);
        for (nth, (table, layer)) in self.tables.iter_mut().zip(&mut self.layers).enumerate() {
            if bands.start > 0 {
                let end = (8 * bands_at_once(layout) + 2) * line;
                layer.copy_within(end - 2 * line..end, 0);
            }
            for band in bands.clone() {
                let tiles = layout.band(band);
                let pieces = starts[tiles.start] as usize..starts[tiles.end] as usize;
                let lent = serials + band as u32 % 2 * LENT_SERIALS;
                let table = &mut table[pieces.start - origin as usize..];
                list_labels(simd, &labels[pieces], lent, nth, table);
            }
            let table = LabelTable { labels: table, origin, is_lowest: nth == 0 };
            for (band, first_line) in bands.clone().zip((2..).step_by(8)) {
                let first = layout.band(band).start;
                let tiles = first..first + layout.across.next_multiple_of(4);
                let lines = &mut layer[first_line * line..];
                let (marks, starts) = (&marks[tiles.clone()], &starts[tiles]);
                match layout.rows - 8 * band {
                    ..=4 => paint_band::<S, 1>(simd, marks, starts, table, lines, line),
                    _ => paint_band::<S, 2>(simd, marks, starts, table, lines, line),
                }
            }
            if bands.end == layout.bands {
                layer[(layout.rows - 8 * bands.start + 2) * line..][..line].fill(0);
            }
        }
    }
}

/// One layer of the labels of some pieces.
#[derive(Clone, Copy)]
struct LabelTable<'a> {
    labels: &'a [u8],
    /// The index of the first piece.
    origin: u32,
    is_lowest: bool,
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

/// Looks up the `marks` of a band's tiles in their parts of the `table`, and fills four `lines` for each
/// of the band's `HALVES`.
#[simd]
fn paint_band<S: Simd, const HALVES: usize>(
    simd: S,
    marks: &[Marks],
    starts: &[u32],
    table: LabelTable,
    lines: &mut [u8],
    line: usize,
) {
    let is_piece = u8x32::from_fn(simd, |mark| mark as u8).simd_ge(FIRST_PIECE_MARK);
    let tiny = u8x32::from_fn(simd, |mark| *TINY_LABELS.get(mark).unwrap_or(&0));
    let tiny = if table.is_lowest { tiny } else { u8x32::splat(simd, 0) };
    // Four whole tiles are painted at once, so the last four run past the end of each line, into
    // the next. They go first, and the others then paint over that. A line's end falls in a tile's spare cells
    // or in the border tile, or is never painted, so it stays a wall.
    let fours = marks.as_chunks::<4>().0.iter().zip(starts.as_chunks::<4>().0);
    for (nth, (marks, starts)) in fours.enumerate().rev() {
        let mut halves = [[u64x4::splat(simd, 0); 4]; HALVES];
        for tile in 0..4 {
            let pieces = u8x32::from_slice(
                simd,
                &table.labels[(starts[tile] - table.origin) as usize..][..32],
            );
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
