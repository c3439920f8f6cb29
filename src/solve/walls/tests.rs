//! Tiles that come near the bounds for which room is set aside, and grids of one region.

use fearless_simd::{Level, dispatch};

use super::contacts::{self, MOST_CONTACTS};
use super::groups::MOST_GROUPS;
use super::label::Labelling;
use super::pieces::MOST_PIECES;
use crate::case::{Case, OPEN, Puzzle};
use crate::generate::{Family, Recipe};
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
            let contacts = layout.interior().step_by(BLOCK).map(|first| {
                let mut count = 0;
                dispatch!(level, simd => contacts::for_each(simd, layout, open, marks, starts, first, |_| count += 1));
                count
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

/// Only a case that is read from text has its rows as far apart as its answer has, or one that is turned and
/// has 7 rows over a multiple of 8.
#[test]
fn grids_of_about_one_region_are_right_as_text() {
    let families = [Family::Maze, Family::Spiral, Family::Stripes, Family::Open, Family::Solid];
    let sizes = [(3, 700), (70, 62), (40, 63), (33, 64), (9, 127), (66, 129), (167, 3), (255, 8)];
    for (rows, columns) in sizes {
        let recipe =
            Recipe::new(Puzzle::Walls, 1).with_sizes(rows..=rows, columns..=columns).unwrap();
        let by_family = families.map(|family| recipe.clone().with_family(family).unwrap());
        let sparse = recipe.with_family(Family::Noise).unwrap().with_density(0.08).unwrap();
        let recipes = by_family.iter().chain([&sparse]);
        for case in recipes.flat_map(|recipe| (0..6).map(|index| recipe.case(index))) {
            let text = case.to_string();
            assert_answer(
                &crate::parse(text.as_bytes()).next().unwrap().unwrap(),
                &plain_answer(&case),
            );
        }
    }
}
