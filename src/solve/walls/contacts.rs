//! The *contacts* of a block of tiles: the pairs of pieces that touch across a tile's edge.
//!
//! A tiny region never has an open neighbour in another tile, so both cells of a contact lie in pieces.

use fearless_simd::{prelude::*, u8x64, u64x8};

use super::pieces::{FIRST_PIECE_MARK, Marks};
use crate::solve::arithmetic::set_bits;
use crate::solve::tiles::tile::WEST_COLUMN;
use crate::solve::tiles::{Layout, eight};

/// A *doorway* is a stretch of an edge that is open on both sides, and needs one contact. An edge
/// of eight cells has room for four, and a tile lists those on its north edge and on its west.
pub(super) const MOST_CONTACTS: usize = 8;

/// Calls `note` with the indices of the two pieces of each contact on the north and west edges of the block
/// from `first` on.
#[inline(always)]
pub(super) fn for_each<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    marks: &[Marks],
    starts: &[u32],
    first: usize,
    mut note: impl FnMut([usize; 2]),
) {
    // The piece that holds a cell of the eight tiles from `first` on, which are taken as 512 cells.
    let pieces_from = |first: usize| {
        let (starts, marks) = (&starts[first..first + 8], marks[first..first + 8].as_flattened());
        |cell: usize| {
            starts[cell / 64] as usize + usize::from(marks[cell]) - usize::from(FIRST_PIECE_MARK)
        }
    };
    for first in [first, first + 8] {
        let [columns, rows] = doorways(simd, layout, open, first);
        let [north, west, ..] = layout.around(first);
        let (own, north, west) = (pieces_from(first), pieces_from(north), pieces_from(west));
        for bit in set_bits(columns) {
            let cell = bit / 8 * 64 + bit % 8;
            note([north(cell | 56), own(cell)]);
        }
        for bit in set_bits(rows) {
            note([west(8 * bit + 7), own(8 * bit)]);
        }
    }
}

/// Where doorways cross the north and the west edges of the eight tiles from `first` on: a byte
/// for each tile, with a bit for the first column or row of each doorway.
#[inline(always)]
fn doorways<S: Simd>(simd: S, layout: Layout, open: &[u64], first: usize) -> [u64; 2] {
    let above = first - layout.stride;
    let (own, west) = (eight(simd, open, first), eight(simd, open, first - 1));
    let (north, north_west) = (eight(simd, open, above), eight(simd, open, above - 1));

    // The columns that are open in the tile's first row and in the row above, and of those the ones
    // that begin a doorway. Only the lowest byte is used.
    let columns = own & north >> 56;
    let columns = columns & !(columns << 1);
    // The first row is copied to all eight, and each keeps one column of it.
    let copies = columns.swizzle_dyn_within_blocks(u8x64::from_fn(simd, |byte| byte as u8 & 8));

    // The same for rows, in the lowest bit of each byte. A doorway that goes on from the band above needs
    // no contact here, since three others join `c` to `d`:
    //
    //   a │ b      `a` and `b` are joined in the band above,
    //   ──┼──      and `c` to `a` and `d` to `b` across the north edges of their tiles.
    //   c │ d
    let (rows, rows_above) = (own & west >> 7, north & north_west >> 7);
    let rows = rows & !(rows << 8 | rows_above >> 56);
    [nonzero_bytes(copies & 0x8040_2010_0804_0201), nonzero_bytes(rows & WEST_COLUMN)]
}

#[inline(always)]
fn nonzero_bytes<S: Simd>(tiles: u64x8<S>) -> u64 {
    !tiles.bitcast::<u8x64<S>>().simd_eq(0).to_bitmask()
}
