//! Tiles that come near the bounds for which room is set aside.

use fearless_simd::{Level, dispatch};

use super::contacts::{self, MOST_CONTACTS};
use super::groups::MOST_GROUPS;
use super::label::Labelling;
use super::pieces::MOST_PIECES;
use crate::case::{Case, OPEN};
use crate::solve::tests::large::plain_answer;
use crate::solve::tests::{assert_answer, with_each_level};
use crate::solve::tiles::{Arena, BLOCK, Layout, Scratch, pack};

/// Every other cell of its edge is a piece, and four more lie within. A search found none with more.
const CROWDED: [&str; 8] = [
    "10101010", "01010101", "10101010", "01001001", "10110110", "01001001", "10101010", "01010101",
];

/// Mirrored copies of a tile. They meet cell to cell, so every piece on an edge goes on beyond it.
fn mirrored(tile: [&str; 8], side: usize) -> Case<'static> {
    let fold = |at: usize| if at % 16 < 8 { at % 8 } else { 7 - at % 8 };
    Case::walls(side, side, |row, column| tile[fold(row)].as_bytes()[fold(column)] != OPEN).unwrap()
}

/// The most pieces in a tile of `case`, its most contacts in a block, and its searched regions.
fn measure(case: &Case) -> [usize; 3] {
    let mut found = [0; 3];
    with_each_level(|solver| {
        found = solver.with_bits(case, |level: Level, grid, scratch: &mut Scratch| {
            let layout = Layout::of(grid.shape);
            let mut arena = Arena::new(scratch, layout.len() * (8 + 64 + Labelling::BYTES_PER_TILE));
            let (open, marks) = (arena.zeroed(layout.len()), arena.stale(layout.len()));
            dispatch!(level, simd => pack(simd, grid, open));
            let Labelling { starts, searched_regions, .. } =
                dispatch!(level, simd => Labelling::new(simd, layout, open, marks, &mut arena));
            let pieces = layout.interior().map(|tile| (starts[tile + 1] - starts[tile]) as usize);
            let room = &mut [[0; 2]; MOST_CONTACTS * BLOCK];
            let contacts = layout.interior().step_by(BLOCK).map(|first| {
                dispatch!(level, simd => contacts::find(simd, layout, open, marks, starts, first, room).len())
            });
            [pieces.max().unwrap(), contacts.max().unwrap(), searched_regions]
        });
    });
    found
}

#[test]
fn crowded_tiles_fit() {
    let case = mirrored(CROWDED, 400);
    let [pieces, contacts, regions] = measure(&case);
    // In every other tile, one corridor comes down from the band above and needs no contact.
    assert_eq!((pieces, contacts), (MOST_PIECES - 5, MOST_CONTACTS * BLOCK - BLOCK / 2));
    // Each of these regions began as a group.
    assert!(regions > (MOST_GROUPS - 1) * 50 * 50);
    assert_answer(&case, &plain_answer(&case));
}
