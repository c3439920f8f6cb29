//! Finds *contacts*: the pairs of pieces that touch across the edge between two tiles.
//!
//! A tile is 8×8 cells, and a [piece](super::pieces) is a connected set of open cells within one tile. A region of
//! one or two cells that lies wholly inside a tile is not made into a piece, but such a region has no contacts
//! anyway.
//!
//! A *doorway* is a stretch of an edge that is open on both sides. All of a doorway joins the same two pieces, so
//! only its first cell is reported. Each tile reports the doorways in its north and west edges.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::pieces::{FIRST_PIECE_MARK, Marks};
use crate::case::Cell;
use crate::solve::arithmetic::set_bits;
use crate::solve::tiles::tile::{LAST_COLUMN_SHIFT, LAST_ROW_SHIFT, WEST_COLUMN};
use crate::solve::tiles::{Layout, VECTOR_TILES, load_vector};

/// The most contacts that one tile reports. Each of its two edges has eight cells, and so at most four doorways.
pub(super) const MAX_CONTACTS: usize = 8;

/// The last row or column of a tile.
const LAST: usize = 7;

/// The cells of a tile whose row and column are equal.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

/// The first cells of the doorways of eight consecutive tiles. Each word has one byte for each tile.
struct Doorways {
    /// Bit `8 * tile + column` is set if a doorway in the tile's north edge starts at that column.
    north: u64,
    /// Bit `8 * tile + row` is set if a doorway in the tile's west edge starts at that row.
    west: u64,
}

/// Calls `on_contact` for each contact of the *block* of sixteen tiles that starts at `block_start`. The arguments
/// are the index of the north or west piece, and the index of the other piece.
///
/// `piece_starts` has the index of each tile's first piece, and `marks` says which piece of its tile a cell is in.
#[inline(always)]
pub(super) fn find_in_block<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    marks: &[Marks],
    piece_starts: &[u32],
    block_start: usize,
    mut on_contact: impl FnMut(usize, usize),
) {
    for first_tile in [block_start, block_start + VECTOR_TILES] {
        let doorways = find_doorways(simd, layout, open, first_tile);
        let [north_tile, west_tile, ..] = layout.neighbours(first_tile);
        let own = EightTiles::new(marks, piece_starts, first_tile);
        let north = EightTiles::new(marks, piece_starts, north_tile);
        let west = EightTiles::new(marks, piece_starts, west_tile);
        for bit in set_bits(doorways.north) {
            let (tile, column) = (bit / 8, bit % 8);
            on_contact(north.piece_at(tile, (LAST, column)), own.piece_at(tile, (0, column)));
        }
        for bit in set_bits(doorways.west) {
            let (tile, row) = (bit / 8, bit % 8);
            on_contact(west.piece_at(tile, (row, LAST)), own.piece_at(tile, (row, 0)));
        }
    }
}

/// Eight consecutive tiles.
struct EightTiles<'a> {
    piece_starts: &'a [u32],
    marks: &'a [u8],
}

impl<'a> EightTiles<'a> {
    #[inline(always)]
    fn new(marks: &'a [Marks], piece_starts: &'a [u32], first_tile: usize) -> Self {
        let tiles = first_tile..first_tile + VECTOR_TILES;
        Self { piece_starts: &piece_starts[tiles.clone()], marks: marks[tiles].as_flattened() }
    }

    /// Returns the index of the piece that holds a cell of one of the eight tiles.
    #[inline(always)]
    fn piece_at(&self, tile: usize, (row, column): Cell) -> usize {
        let first_piece = self.piece_starts[tile] as usize;
        let mark = self.marks[64 * tile + 8 * row + column];
        first_piece + usize::from(mark) - usize::from(FIRST_PIECE_MARK)
    }
}

/// Finds the doorways of the eight tiles that start at `first_tile`.
#[inline(always)]
fn find_doorways<S: Simd>(simd: S, layout: Layout, open: &[u64], first_tile: usize) -> Doorways {
    let north_tile = first_tile - layout.stride;
    let own = load_vector(simd, open, first_tile);
    let west = load_vector(simd, open, first_tile - 1);
    let north = load_vector(simd, open, north_tile);
    let north_west = load_vector(simd, open, north_tile - 1);

    // The north edge is worked out in each tile's first row. The other rows are zero.
    let open_columns = own & north >> LAST_ROW_SHIFT;
    let doorway_starts = open_columns & !(open_columns << 1);
    // `nonzero_bytes` gives one bit for each row of a tile, so each column must move to a row of its own. The
    // first row is copied to all eight rows, and row `i` keeps only column `i`.
    let north_starts = repeat_first_row(simd, doorway_starts) & DIAGONAL;

    // The west edge is worked out in each tile's first column. A doorway that continues from the tiles above needs
    // no new contact, because `c` and `d` are joined anyway:
    //
    //   a │ b      `a` and `b` are joined by the doorway above.
    //   ──┼──      Contacts in north edges join `c` to `a`, and `d` to `b`.
    //   c │ d
    let open_rows = own & west >> LAST_COLUMN_SHIFT;
    let open_rows_in_north = north & north_west >> LAST_COLUMN_SHIFT;
    let is_row_above_open = open_rows << 8 | open_rows_in_north >> LAST_ROW_SHIFT;
    let west_starts = open_rows & !is_row_above_open & WEST_COLUMN;

    Doorways { north: nonzero_bytes(north_starts), west: nonzero_bytes(west_starts) }
}

/// Copies the first row of each tile to all eight of its rows.
#[inline(always)]
fn repeat_first_row<S: Simd>(simd: S, tiles: u64x8<S>) -> u64x8<S> {
    // The shuffle works within each 16 bytes. Those hold two tiles, whose first rows are the bytes 0 and 8.
    let source_bytes = u8x64::from_fn(simd, |byte| if byte % 16 < 8 { 0 } else { 8 });
    tiles.swizzle_dyn_within_blocks(source_bytes)
}

/// Returns a bit for each byte of `tiles`, which is set if the byte is not zero.
#[inline(always)]
fn nonzero_bytes<S: Simd>(tiles: u64x8<S>) -> u64 {
    !tiles.bitcast::<u8x64<S>>().simd_eq(0).to_bitmask()
}
