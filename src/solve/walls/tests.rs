//! Tests of grids that nearly fill the solver's arrays, and of grids that have only one region.
//!
//! The solver cuts each *tile* of 8×8 cells into *pieces*, which are connected sets of open cells. A *contact* is
//! a place where pieces of two tiles touch. Touching pieces are merged into *groups*, and one or more groups form
//! a *spanning* region, which lies in several tiles.

use fearless_simd::{Level, dispatch};

use super::contacts::{self, MAX_CONTACTS};
use super::groups::MAX_GROUPS;
use super::labelling::Labelling;
use super::pieces::{MAX_PIECES, Marks};
use crate::case::{BitGrid, Puzzle};
use crate::generate::{Family, Recipe};
use crate::solve::tests::plain::plain_answer;
use crate::solve::tests::tiled::mirrored;
use crate::solve::tests::{assert_answer, with_each_level};
use crate::solve::tiles::{Arena, BLOCK_TILES, Layout, Scratch, pack};

/// A tile of 8×8 cells with 18 [pieces](super::pieces): 14 on its edge and 4 inside.
/// A search found no tile with more.
const CROWDED: [&str; 8] = [
    "10101010", "01010101", "10101010", "01001001", "10110110", "01001001", "10101010", "01010101",
];

/// How much of the solver's arrays a grid uses.
#[derive(Default)]
struct Usage {
    /// The most pieces in one tile.
    max_pieces: usize,
    /// The most contacts in one block of `BLOCK_TILES` tiles.
    max_contacts: usize,
    /// The number of regions that lie in several tiles.
    spanning_regions: usize,
}

fn measure_usage(level: Level, grid: BitGrid, scratch: &mut Scratch) -> Usage {
    let layout = Layout::of(grid.shape);
    let bytes_per_tile = size_of::<u64>() + size_of::<Marks>() + Labelling::BYTES_PER_TILE;
    let mut arena = Arena::new(scratch, layout.len() * bytes_per_tile);
    let open = arena.zeroed(layout.len());
    let marks = arena.uncleared(layout.len());
    dispatch!(level, simd => pack(simd, grid, open));
    let Labelling { piece_starts, spanning, .. } =
        dispatch!(level, simd => Labelling::new(simd, layout, open, marks, &mut arena));

    let mut usage = Usage { spanning_regions: spanning.count, ..Usage::default() };
    for tile in layout.interior() {
        let pieces = (piece_starts[tile + 1] - piece_starts[tile]) as usize;
        usage.max_pieces = usage.max_pieces.max(pieces);
    }
    for block in layout.interior().step_by(BLOCK_TILES) {
        let mut count = 0;
        dispatch!(level, simd => {
            contacts::find_in_block(simd, layout, open, marks, piece_starts, block, |_, _| count += 1)
        });
        usage.max_contacts = usage.max_contacts.max(count);
    }
    usage
}

#[test]
fn crowded_tiles_fit() {
    const TILES_PER_SIDE: usize = 50;
    let case = mirrored(CROWDED, 8 * TILES_PER_SIDE);
    let mut usage = Usage::default();
    with_each_level(|solver| usage = solver.with_bits(&case, measure_usage));
    // `MAX_PIECES` allows for nine pieces that do not touch the tile's edge, and `CROWDED` has four of them.
    assert_eq!(usage.max_pieces, MAX_PIECES - 5);
    // The solver skips a contact if the cells directly above it already join the same two regions. In this grid,
    // every tile has `MAX_CONTACTS` contacts, and the solver skips one of them in half of the tiles.
    assert_eq!(usage.max_contacts, MAX_CONTACTS * BLOCK_TILES - BLOCK_TILES / 2);
    // The array of groups has room for `MAX_GROUPS` for each tile, and each spanning region needs at least one
    // group. So this shows that the array is nearly full.
    assert!(usage.spanning_regions > (MAX_GROUPS - 1) * TILES_PER_SIDE * TILES_PER_SIDE);
    assert_answer(&case, &plain_answer(&case));
}

/// Tests the solver in [`one_region`](super::one_region) on grids that usually have a single region.
///
/// That solver is used only if exactly one unused bit follows each row. The parser makes one bit from each byte, so
/// the LF after a row becomes that unused bit. A generated case has no LFs, so each case is printed and parsed
/// again.
///
/// A tall, thin case is transposed before it is solved, and its new rows are padded to whole bytes. So the tall
/// cases here have a height of one less than a multiple of 8, which leaves one bit of padding.
#[test]
fn the_solver_for_one_region_agrees_with_the_plain_solver() {
    let families = [Family::Maze, Family::Spiral, Family::Stripes, Family::Open, Family::Solid];
    let sizes = [(3, 700), (70, 62), (40, 63), (33, 64), (9, 127), (66, 129), (167, 3), (255, 8)];
    for (rows, columns) in sizes {
        let base =
            Recipe::new(Puzzle::Walls, 1).with_sizes(rows..=rows, columns..=columns).unwrap();
        let by_family = families.map(|family| base.clone().with_family(family).unwrap());
        let sparse = base.with_family(Family::Noise).unwrap().with_density(0.08).unwrap();
        for recipe in by_family.iter().chain([&sparse]) {
            for index in 0..6 {
                let case = recipe.case(index);
                let text = case.to_string();
                let parsed = crate::parse(text.as_bytes()).next().unwrap().unwrap();
                assert_answer(&parsed, &plain_answer(&case));
            }
        }
    }
}
