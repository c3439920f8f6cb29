//! *Paints* the cells: writes out each cell's region [label](super::label), so that [`digits`](super::digits) can
//! compare the labels around each wall.
//!
//! The input is in tiles of 8×8 cells, and a row of tiles is a *band*. Each tile has been cut into connected
//! [pieces](super::pieces), and each piece has a label. A cell's *mark* says which piece of its tile it is in.
//! Walls and *tiny* regions, of one or two cells, have marks below [`FIRST_PIECE_MARK`] and no piece. Any other
//! region is *local* if it is a single piece, and *spanning* if it lies in several tiles.
//!
//! The lowest four bits of a label are the *weight*, which gives the last digit of the region's size. The higher
//! bits are a *serial number*, which distinguishes the region from others.
//!
//! The output is in lines that are as long as the answer's lines. So a cell's neighbours are at fixed offsets, and
//! each line end is a wall that serves as a border. A label is split into bytes, and each byte goes to a separate
//! array, called a *layer*. Most grids need only one or two layers. Only a few bands are painted at a time, and
//! their digits are written before the next bands are painted.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32, u64x4};
use fearless_simd_macros::simd;

use super::label::{WEIGHT_BITS, is_local};
use super::labelling::Labelling;
use super::pieces::{FIRST_PIECE_MARK, MARK_LIMIT, MAX_PIECES, Marks};
use crate::solve::tiles::{Arena, Layout};

/// The label for each mark that is not a piece: a wall, four marks for single cells, and four for pairs. The first
/// hex digit is the label's serial number, and the second is the region's size.
///
/// A tiny region's mark is chosen by its position, so that two tiny regions beside the same wall never have the
/// same mark.
const TINY_LABELS: [u8; FIRST_PIECE_MARK as usize] =
    [0, 0x01, 0x11, 0x21, 0x31, 0x02, 0x12, 0x22, 0x32];

/// How many serial numbers the local regions of one band share.
///
/// There are too many local regions to give each a unique serial number. So they share two sets of numbers, which
/// come after the serial numbers of the spanning regions. Even bands use the first set, and odd bands use the
/// second. Within a band, the pieces cycle through the set:
///
/// ```text
///   even band    │ 0 1 2 │ 3 4 │ … │ 62 63 0 │ 1 2 │
///   odd band     │ 64 65 │ 66 67 68 │ …
/// ```
///
/// Two local regions beside the same wall never get the same number. A wall's neighbours lie in at most two
/// consecutive bands, and those bands use different sets. Within one band, the neighbours lie in at most two
/// adjacent tiles. Two tiles have fewer pieces than a set has numbers, so no number repeats within them.
const LOCAL_SERIALS: u32 = 64;
const _: () = assert!(2 * MAX_PIECES <= LOCAL_SERIALS as usize);

/// A label is a `u32`, so it needs at most this many layers.
const MAX_LAYERS: usize = size_of::<u32>();

/// Each layer starts with this many lines from the end of the previous bands. The digits of the last painted line
/// have to wait until the line below it is painted. So that line is carried over, together with the line above it,
/// which its digits also need.
pub(super) const CARRIED_LINES: usize = 2;

/// The number of tiles that one *stroke* paints. A row of a stroke is 32 cells, which fills a SIMD vector.
const STROKE_TILES: usize = 4;
const STROKE_COLUMNS: usize = 8 * STROKE_TILES;

/// This many tiles take a kilobyte of a layer, at one byte for each cell.
const KILOBYTE_TILES: usize = 16;

/// The extra bytes at the end of each array, so that a vector can be loaded or stored past the last element.
const PADDING_BYTES: usize = 64;

/// Returns the number of bytes in the largest label that will be painted.
#[simd]
pub(super) fn layers_needed<S: Simd>(_: S, labelling: Labelling) -> u32 {
    // A local region has the serial number 0 until it is painted. So if the grid has any local region, the
    // smallest label is a local one. Unlike `any`, a fold has no early exit, so the compiler can vectorise it.
    let min_label = labelling.labels.iter().fold(u32::MAX, |min, &label| min.min(label));
    let local_serials = if is_local(min_label) { 2 * LOCAL_SERIALS } else { 0 };
    let serial_limit = labelling.spanning.serial_limit + local_serials;
    let max_label = (serial_limit << WEIGHT_BITS) - 1;
    max_label.ilog2() / 8 + 1
}

/// The most bytes that a [`Painter`] takes from its arena.
pub(super) fn bytes_needed(layout: Layout) -> usize {
    MAX_LAYERS * (table_len(layout) + layer_len(layout))
}

/// The number of bands to paint at a time. The labels are loaded again as soon as they are painted, and the CPU
/// stalls on a load that overlaps several very recent stores. So a narrow grid paints about a kilobyte at a time,
/// which gives the first stores time to complete.
#[inline(always)]
pub(super) fn bands_at_once(layout: Layout) -> usize {
    // This is roughly `KILOBYTE_TILES / tiles_per_band`, without the cost of a division.
    (KILOBYTE_TILES >> layout.tiles_per_band.ilog2()).max(1)
}

fn table_len(layout: Layout) -> usize {
    // The last stroke may reach past the last band.
    let tiles = bands_at_once(layout) * layout.tiles_per_band + (STROKE_TILES - 1);
    tiles * MAX_PIECES + PADDING_BYTES
}

fn layer_len(layout: Layout) -> usize {
    bytes_for_rows(layout, 8 * bands_at_once(layout)) + PADDING_BYTES
}

/// The bytes of a layer that hold the carried lines, `rows` painted lines, and one line of walls.
#[inline(always)]
fn bytes_for_rows(layout: Layout, rows: usize) -> usize {
    (CARRIED_LINES + rows + 1) * (layout.columns + 1)
}

pub(super) struct Painter<'a, const LAYERS: usize> {
    layout: Layout,
    labelling: Labelling<'a>,
    /// For each layer, the buffer for its [`LabelTable`].
    tables: [&'a mut [u8]; LAYERS],
    /// Each layer has the [`CARRIED_LINES`], and then eight lines for each of the current bands. The grid's last
    /// row is followed by a line of walls.
    pub layers: [&'a mut [u8]; LAYERS],
}

impl<'a, const LAYERS: usize> Painter<'a, LAYERS> {
    pub fn new(layout: Layout, labelling: Labelling<'a>, arena: &mut Arena<'a>) -> Self {
        let tables = std::array::from_fn(|_| arena.uncleared(table_len(layout)));
        let mut layers: [&mut [u8]; LAYERS] =
            std::array::from_fn(|_| arena.uncleared(layer_len(layout)));
        // The layers start as walls. If the grid has only a few rows, the lines that it never uses are not
        // cleared.
        let bytes_used = layer_len(layout).min(bytes_for_rows(layout, layout.rows));
        for layer in &mut layers {
            layer[..bytes_used].fill(0);
        }
        Self { layout, labelling, tables, layers }
    }

    /// Paints `bands` into the layers. Calls must go down the grid in order, and each but the last must paint
    /// exactly [`bands_at_once`] bands.
    #[simd]
    pub fn paint<S: Simd>(&mut self, simd: S, bands: Range<usize>, marks: &[Marks]) {
        let Self { layout, labelling, .. } = *self;
        let line_len = layout.columns + 1;
        let first_piece = labelling.piece_starts[layout.band(bands.start).start];
        for (layer_index, (buffer, layer)) in
            self.tables.iter_mut().zip(&mut self.layers).enumerate()
        {
            if bands.start > 0 {
                // The last lines of the previous bands are carried over to the start of the layer.
                let end = (CARRIED_LINES + 8 * bands_at_once(layout)) * line_len;
                layer.copy_within(end - CARRIED_LINES * line_len..end, 0);
            }
            let table = LabelTable::new(
                simd,
                layout,
                labelling,
                bands.clone(),
                first_piece,
                layer_index,
                buffer,
            );
            paint_layer(simd, layout, bands.clone(), marks, labelling.piece_starts, table, layer);
            if bands.end == layout.bands {
                let line_below_grid = CARRIED_LINES + layout.rows - 8 * bands.start;
                layer[line_below_grid * line_len..][..line_len].fill(0);
            }
        }
    }
}

/// One byte of the label of each piece in the current bands.
#[derive(Clone, Copy)]
struct LabelTable<'a> {
    /// One byte for each piece, after `FIRST_PIECE_MARK` unused bytes. In each tile, the marks of the pieces count
    /// up from `FIRST_PIECE_MARK`. So a piece's byte is `bytes[p + mark]`, where `p` is the number of pieces in the
    /// table's earlier tiles.
    bytes: &'a [u8],
    /// The number of pieces in the grid before the table's first piece.
    first_piece: u32,
    /// Whether these are the lowest bytes of the labels.
    is_lowest_layer: bool,
}

impl<'a> LabelTable<'a> {
    /// Builds the table for one layer in `buffer`. `first_piece` is the first piece of `bands`.
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        layout: Layout,
        Labelling { piece_starts, labels, spanning, .. }: Labelling,
        bands: Range<usize>,
        first_piece: u32,
        layer_index: usize,
        buffer: &'a mut [u8],
    ) -> Self {
        for band in bands {
            let tiles = layout.band(band);
            let pieces = piece_starts[tiles.start] as usize..piece_starts[tiles.end] as usize;
            let first_local_serial = spanning.serial_limit + band as u32 % 2 * LOCAL_SERIALS;
            let band_table = &mut buffer[pieces.start - first_piece as usize..];
            write_label_bytes(simd, &labels[pieces], first_local_serial, layer_index, band_table);
        }
        Self { bytes: buffer, first_piece, is_lowest_layer: layer_index == 0 }
    }
}

/// Writes byte `layer_index` of each of one band's `labels` to `table`. Local regions get their serial numbers
/// here.
#[simd]
fn write_label_bytes<S: Simd>(
    _: S,
    labels: &[u32],
    first_local_serial: u32,
    layer_index: usize,
    table: &mut [u8],
) {
    let table = &mut table[usize::from(FIRST_PIECE_MARK)..];
    for (index, (entry, &label)) in table.iter_mut().zip(labels).enumerate() {
        let local_serial =
            if is_local(label) { first_local_serial + index as u32 % LOCAL_SERIALS } else { 0 };
        let full_label = label | local_serial << WEIGHT_BITS;
        *entry = (full_label >> (8 * layer_index)) as u8;
    }
}

/// Paints `bands` into one layer, after its carried lines.
#[inline(always)]
fn paint_layer<S: Simd>(
    simd: S,
    layout: Layout,
    bands: Range<usize>,
    marks: &[Marks],
    piece_starts: &[u32],
    table: LabelTable,
    layer: &mut [u8],
) {
    let line_len = layout.columns + 1;
    for (band, first_line) in bands.zip((CARRIED_LINES..).step_by(8)) {
        let first_tile = layout.band(band).start;
        let tiles = first_tile..first_tile + layout.tiles_per_band.next_multiple_of(STROKE_TILES);
        let lines = &mut layer[first_line * line_len..];
        let marks = &marks[tiles.clone()];
        let piece_starts = &piece_starts[tiles];
        let rows_left = layout.rows - 8 * band;
        if rows_left <= 4 {
            paint_band::<S, 1>(simd, marks, piece_starts, table, lines, line_len);
        } else {
            paint_band::<S, 2>(simd, marks, piece_starts, table, lines, line_len);
        }
    }
}

/// Looks up the `marks` of one band's tiles in `table`, and writes the results to `lines`. `HALVES` is 2 to paint
/// all eight rows of the band, or 1 to paint only the upper four.
#[simd]
fn paint_band<S: Simd, const HALVES: usize>(
    simd: S,
    marks: &[Marks],
    piece_starts: &[u32],
    table: LabelTable,
    lines: &mut [u8],
    line_len: usize,
) {
    // These vectors have a lane for each possible mark. The labels of tiny regions fit in the lowest layer.
    let is_piece = u8x32::from_fn(simd, |mark| mark as u8).simd_ge(FIRST_PIECE_MARK);
    let tiny_labels = u8x32::from_fn(simd, |mark| *TINY_LABELS.get(mark).unwrap_or(&0));
    let tiny_bytes = if table.is_lowest_layer { tiny_labels } else { u8x32::splat(simd, 0) };

    // The eastmost stroke may run past the end of each line, into the start of the next. So the strokes go from
    // east to west, and the westmost stroke then overwrites the bytes that spilled over. A line end stays a wall:
    // if it is painted at all, it is painted from a cell beyond the grid's east edge, which is a wall.
    let (stroke_marks, _) = marks.as_chunks::<STROKE_TILES>();
    let (stroke_starts, _) = piece_starts.as_chunks::<STROKE_TILES>();
    for (stroke, (marks, piece_starts)) in stroke_marks.iter().zip(stroke_starts).enumerate().rev()
    {
        // `halves[half][tile]` gets the labels of four rows of one tile.
        let mut halves = [[u64x4::splat(simd, 0); STROKE_TILES]; HALVES];
        for tile in 0..STROKE_TILES {
            let table_offset = (piece_starts[tile] - table.first_piece) as usize;
            let piece_bytes = u8x32::from_slice(simd, &table.bytes[table_offset..][..MARK_LIMIT]);
            let byte_by_mark = is_piece.select(piece_bytes, tiny_bytes);
            let (marks_by_half, _) = marks[tile].as_chunks::<32>();
            for (half, half_marks) in halves.iter_mut().zip(marks_by_half) {
                half[tile] =
                    byte_by_mark.swizzle_dyn(u8x32::from_slice(simd, half_marks)).bitcast();
            }
        }
        let mut offset = STROKE_COLUMNS * stroke;
        for half in halves {
            for row in transpose(half) {
                row.bitcast::<u8x32<S>>().store_slice(&mut lines[offset..offset + STROKE_COLUMNS]);
                offset += line_len;
            }
        }
    }
}

/// Turns four vectors that each hold four rows of one tile into four vectors that each hold one row of all four
/// tiles.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
    let (ac_upper, ac_lower) = a.interleave(c);
    let (bd_upper, bd_lower) = b.interleave(d);
    let (row_0, row_1) = ac_upper.interleave(bd_upper);
    let (row_2, row_3) = ac_lower.interleave(bd_lower);
    [row_0, row_1, row_2, row_3]
}
