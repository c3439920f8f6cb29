//! Tiles cut into their connected *pieces*, sixteen tiles at a time.
//!
//! A flood inside one tile is a chain of dependent steps of unforeseeable length. Here those of
//! sixteen tiles run side by side in the lanes of two vectors. Each cell gets a *mark*:
//!
//! ```text
//!   9 9 · 2 · 5 6 ·      0 (·) for a wall; 1 to 4 for a region of one cell, and 5 to 8 for one of
//!   · 9 9 · 3 · · ·      two; and from 9 on for the pieces, in the order of their first cells.
//! ```
//!
//! *Tiny regions*, of one cell or of two in one tile, are the most numerous. Shifts find them all at
//! once, and they become no pieces. No two neighbours of a wall are next to each other, so a tiny
//! region touches a wall only once. Its cells therefore need no common mark, but only marks that
//! differ from those of the wall's other neighbours. A cell's place picks one of four:
//!
//! ```text
//!   1 1 2 2 1 1      Of the cells north and south of any cell, one has 1 and the other 2, and of
//!   3 4 4 3 3 4      those west and east of it, one has 3 and the other 4; or the other way round.
//!   2 2 1 1 2 2      The pattern repeats every four cells, so it also holds across tiles.
//!   4 3 3 4 4 3      A cell of a pair adds 4.
//! ```

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u64x2, u64x8};
use fearless_simd_macros::simd;

use crate::case::Cell;
use crate::solve::arithmetic::{bytes_of_planes, set_bits};
use crate::solve::tiles::tile::{self, EAST_COLUMN};
use crate::solve::tiles::{BLOCK, Layout, Surroundings};

/// The mark of each cell of a tile, in the order of its bits.
pub(super) type Marks = [u8; 64];

pub(super) const FIRST_PAIR_MARK: u8 = 5;
pub(super) const FIRST_PIECE_MARK: u8 = 9;

pub(super) fn mark_of(layout: Layout, marks: &[Marks], cell: Cell) -> u8 {
    let (tile, bit) = layout.locate(cell);
    marks[tile][bit]
}

/// The 28 cells around a tile's edge form a ring, on which two pieces are never side by side.
pub(super) const MOST_EDGE_PIECES: usize = 14;

/// At most nine more pieces do not touch the edge.
///
/// The 6×6 cells within the edge form nine squares of 2×2. Two pieces in one square can only lie on
/// a diagonal, so a square holds either one piece, or one cell each of two:
///
/// ```text
///   a a     a ·      Count a square as 1 for a piece that has it alone,
///   · a     · b      and as ½ for each of two that share it.
/// ```
///
/// A piece off the edge has three cells or more, or it would be a tiny region. So it has a square to
/// itself, or shares three. Either way it counts at least 1, of a total of at most 9.
pub(super) const MOST_PIECES: usize = MOST_EDGE_PIECES + 9;

// A mark has five bits, and looks up its label in a vector of 32 bytes.
const _: () = assert!(FIRST_PIECE_MARK as usize + MOST_PIECES <= 32);

/// For each binary place of a mark, the cells in which it is set: if the cell is a region on its
/// own, and if it is one of a pair.
const TINY_MARK_PLANES: [[u64; 2]; 4] = {
    let (mut planes, mut bit) = ([[0; 2]; 4], 0);
    while bit < 64 {
        let (row, column) = (bit / 8, bit % 8);
        let (single, mut place): (u64, _) = (1 + row % 2 * 2 + (row + column) / 2 % 2, 0);
        while place < 4 {
            planes[place][0] |= (single >> place & 1) << bit;
            planes[place][1] |= ((single + 4) >> place & 1) << bit;
            place += 1;
        }
        bit += 1;
    }
    planes
};

/// One word for each tile of a block.
type TileWords<S> = [u64x8<S>; 2];

/// The pieces of a block of tiles.
pub(super) struct Block<S: Simd> {
    /// For each binary place of a mark, the cells in which it is set.
    planes: [TileWords<S>; 5],
    /// The cells in each piece, a byte for each: a tile's first eight pieces, its next eight and
    /// its last.
    sizes: [TileWords<S>; 3],
    /// The number of pieces in each tile.
    counts: TileWords<S>,
    /// The greatest of the `counts`.
    most: usize,
    pub has_tiny_regions: bool,
}

impl<S: Simd> Block<S> {
    /// Cuts the `open` tiles from `first` on.
    #[simd]
    pub fn cut(simd: S, layout: Layout, open: &[u64], first: usize) -> Self {
        let none = [u64x8::splat(simd, 0); 2];
        let (mut uncut, mut planes, mut sizes, mut counts) = (none, [none; 5], [none; 3], none);
        let surroundings = Surroundings::new(layout, open, first, 2);
        let mut tiny = none[0];
        for half in 0..2 {
            let (own, around) = surroundings.load(simd, half);
            let [singles, pairs] = tiny_regions(own, around);
            uncut[half] = own ^ singles ^ pairs;
            tiny |= singles | pairs;
            for (plane, [of_single, of_pair]) in planes.iter_mut().zip(TINY_MARK_PLANES) {
                plane[half] = singles & of_single | pairs & of_pair;
            }
        }
        let (mut most, has_tiny_regions) = (0, !tiny.simd_eq(0).all_true());
        while !(uncut[0] | uncut[1]).simd_eq(0).all_true() {
            let (pieces, mark) =
                (first_pieces(simd, uncut), most as u64 + u64::from(FIRST_PIECE_MARK));
            for half in 0..2 {
                uncut[half] ^= pieces[half];
                let size = pieces[half].count_ones();
                // A size of 1 to 64 adds 1, and a tile that has run out of pieces adds 0.
                counts[half] += (size + 63) >> 6;
                sizes[most / 8][half] |= size << (most % 8 * 8) as u32;
            }
            for place in set_bits(mark) {
                planes[place] = [planes[place][0] | pieces[0], planes[place][1] | pieces[1]];
            }
            most += 1;
        }
        assert!(most <= MOST_PIECES);
        Self { planes, sizes, counts, most, has_tiny_regions }
    }

    /// A block without pieces holds only walls and tiny regions.
    #[inline(always)]
    pub fn has_pieces(&self) -> bool {
        self.most > 0
    }

    #[simd]
    pub fn write_marks(&self, simd: S, marks: &mut [Marks]) {
        let [a, b, c, d, sixteens] = &self.planes;
        for (half, marks) in marks[..BLOCK].chunks_exact_mut(8).enumerate() {
            let planes =
                [a[half].bitcast(), b[half].bitcast(), c[half].bitcast(), d[half].bitcast()];
            for (marks, bytes) in marks.iter_mut().zip(bytes_of_planes(planes)) {
                bytes.store_slice(marks);
            }
        }
        if self.most + usize::from(FIRST_PIECE_MARK) > 16 {
            for (nth, marks) in marks[..BLOCK].iter_mut().enumerate() {
                let is_set = mask8x64::from_bitmask(simd, word(sixteens, nth));
                let low = u8x64::from_slice(simd, marks);
                is_set.select(low + 16, low).store_slice(marks);
            }
        }
    }

    /// Appends the sizes of the pieces to `sizes`, which holds `count` so far. Sets `starts` to the
    /// index of each tile's first piece, and returns the new count.
    #[simd]
    pub fn append_sizes(
        &self,
        simd: S,
        sizes: &mut [u32],
        mut count: usize,
        starts: &mut [u32],
    ) -> usize {
        for (nth, start) in starts[..BLOCK].iter_mut().enumerate() {
            let slots = sizes[count..][..24].as_chunks_mut::<8>().0;
            for (slots, words) in slots.iter_mut().zip(&self.sizes).take(self.most.div_ceil(8)) {
                let bytes: u8x16<S> = u64x2::splat(simd, word(words, nth)).bitcast();
                let (low, high) = bytes.widen().0.widen();
                low.combine(high).store_slice(slots);
            }
            *start = count as u32;
            count += word(&self.counts, nth) as usize;
        }
        count
    }
}

#[inline(always)]
fn word<S: Simd>(words: &TileWords<S>, nth: usize) -> u64 {
    words[nth / 8][nth % 8]
}

/// The regions of one cell, and those of two within a tile.
#[inline(always)]
fn tiny_regions<S: Simd>(own: u64x8<S>, around: [u64x8<S>; 4]) -> [u64x8<S>; 2] {
    let [a, b, c, d] = tile::sides(own, around);
    let (any, several) = (a | b | c | d, a & b | c & d | (a | b) & (c | d));
    // Two cells side by side are a region if neither has another open neighbour.
    let ends = own & !several;
    [own & !any, ends & tile::union(tile::steps(ends))]
}

/// From each tile, the piece that holds the first of its `open` cells.
#[inline(always)]
fn first_pieces<S: Simd>(simd: S, open: TileWords<S>) -> TileWords<S> {
    let mut pieces = [first_guess(open[0]), first_guess(open[1])];
    loop {
        let mut growth = u64x8::splat(simd, 0);
        for (piece, open) in pieces.iter_mut().zip(open) {
            let almost = grow(*piece, open);
            *piece = grow(almost, open);
            growth |= *piece ^ almost;
        }
        if growth.simd_eq(0).all_true() {
            return pieces;
        }
    }
}

/// What the first of the `open` cells reaches by going all the way east, then south and then west. That is
/// the whole of a straight passage or a bend, for which [`grow`] would need a call for each step.
#[inline(always)]
fn first_guess<S: Simd>(open: u64x8<S>) -> u64x8<S> {
    let mut cells = fill_east(open & !(open - 1), open);
    // Each stride is twice the one before, and lands only where the cells that it passes are open too.
    let (mut southward, mut westward) = (open, open & !EAST_COLUMN);
    for stride in [8, 16, 32] {
        cells |= cells << stride & southward;
        southward &= southward << stride;
    }
    for stride in [1, 2, 4] {
        cells |= cells >> stride & westward;
        westward &= westward >> stride;
    }
    cells
}

/// Grows `cells` over the `open` ones: a step south, a step west, all the way east, a step north.
#[inline(always)]
fn grow<S: Simd>(mut cells: u64x8<S>, open: u64x8<S>) -> u64x8<S> {
    cells |= (cells << 8) & open;
    cells |= (cells >> 1) & (open & !EAST_COLUMN);
    cells = fill_east(cells, open);
    cells | (cells >> 8) & open
}

#[inline(always)]
fn fill_east<S: Simd>(cells: u64x8<S>, open: u64x8<S>) -> u64x8<S> {
    // Added to its row, a cell carries through the open cells east of it, and clears them.
    let carried = cells.bitcast::<u8x64<S>>() + open.bitcast::<u8x64<S>>();
    cells | open & !carried.bitcast::<u64x8<S>>()
}
