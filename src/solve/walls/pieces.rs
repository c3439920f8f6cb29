//! Tiles cut into their connected *pieces*, sixteen tiles at a time.
//!
//! A flood inside one tile is a chain of dependent steps of unforeseeable length. Here those of
//! sixteen tiles run side by side in the lanes of two vectors. Each cell gets a *mark*:
//!
//! ```text
//!   9 9 · 2 · 7 7 ·      0 (·) for a wall; 1 to 4 for a region of one cell, and 5 to 8 for one of
//!   · 9 9 · 3 · · ·      two; and from 9 on for the pieces, in the order of their first cells.
//! ```
//!
//! Regions of one or two cells, the *specks*, are the most numerous, and shifts find them all at
//! once. A wall touches a speck only once, so a speck needs no identity: a cell's place picks one
//! of four marks, which differ among the neighbours of any wall.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u64x2, u64x8};
use fearless_simd_macros::simd;

use crate::solve::tiles::tile::{self, EAST_COLUMN};
use crate::solve::tiles::{BLOCK, Layout, Surroundings};

/// The mark of each cell of a tile, in the order of its bits.
pub(super) type Marks = [u8; 64];

pub(super) const FIRST_PIECE_MARK: u8 = 9;

/// At most 14 pieces hold some of the 28 cells around a tile's edge. The cells within form nine
/// squares of 2×2, and any other piece has one to itself or shares two with at most one other.
pub(super) const MOST_PIECES: usize = 23;

/// The binary digits of the marks of single cells, and of pairs.
const SPECK_DIGITS: [[u64; 2]; 4] = {
    let (mut digits, mut bit) = ([[0; 2]; 4], 0);
    while bit < 64 {
        let (row, column) = (bit / 8, bit % 8);
        let (single, mut place): (u64, _) = (1 + row % 2 * 2 + (row + column) / 2 % 2, 0);
        while place < 4 {
            digits[place][0] |= (single >> place & 1) << bit;
            digits[place][1] |= ((single + 4) >> place & 1) << bit;
            place += 1;
        }
        bit += 1;
    }
    digits
};

/// One word for each tile of a block.
type Words<S> = [u64x8<S>; 2];

/// The pieces of a block of tiles.
pub(super) struct Block<S: Simd> {
    /// Each holds one binary digit of every cell's mark.
    digits: [Words<S>; 5],
    /// A byte for each piece: a tile's first eight, its second eight and its third.
    sizes: [Words<S>; 3],
    counts: Words<S>,
    /// The greatest of the `counts`.
    most: usize,
}

impl<S: Simd> Block<S> {
    /// Cuts the `open` tiles from `first` on.
    #[simd]
    pub fn cut(simd: S, layout: Layout, open: &[u64], first: usize) -> Self {
        let none = [u64x8::splat(simd, 0); 2];
        let (mut uncut, mut digits, mut sizes, mut counts) = (none, [none; 5], [none; 3], none);
        let surroundings = Surroundings::new(layout, open, first, 2);
        for half in 0..2 {
            let (own, around) = surroundings.load(simd, half);
            let [singles, pairs] = specks(own, around);
            uncut[half] = own ^ singles ^ pairs;
            for (digit, [of_single, of_pair]) in digits.iter_mut().zip(SPECK_DIGITS) {
                digit[half] = singles & of_single | pairs & of_pair;
            }
        }
        let mut most = 0;
        while !(uncut[0] | uncut[1]).simd_eq(0).all_true() {
            let (pieces, mark) =
                (first_pieces(simd, uncut), most as u64 + u64::from(FIRST_PIECE_MARK));
            for half in 0..2 {
                uncut[half] ^= pieces[half];
                let size = pieces[half].count_ones();
                counts[half] += (size + 63) >> 6;
                sizes[most / 8][half] |= size << (most % 8 * 8) as u32;
                for (place, digit) in digits.iter_mut().enumerate() {
                    digit[half] |= pieces[half] & (mark >> place & 1).wrapping_neg();
                }
            }
            most += 1;
        }
        Self { digits, sizes, counts, most }
    }

    /// Otherwise it holds only walls and specks.
    #[inline(always)]
    pub fn has_pieces(&self) -> bool {
        self.most > 0
    }

    #[simd]
    pub fn write_marks(&self, simd: S, marks: &mut [Marks]) {
        let needs_five = self.most + usize::from(FIRST_PIECE_MARK) > 16;
        for (nth, marks) in marks[..BLOCK].iter_mut().enumerate() {
            let mut mark = u8x64::splat(simd, 0);
            for place in (0..5).rev() {
                if place < 4 || needs_five {
                    let is_set = mask8x64::from_bitmask(simd, word(&self.digits[place], nth));
                    // A true lane is -1.
                    mark = mark + mark - is_set.to_vector().bitcast::<u8x64<S>>();
                }
            }
            mark.store_slice(marks);
        }
    }

    /// Appends the sizes of the pieces to the first `count` of `sizes`. Each tile's place among
    /// them goes to `starts`, and the new count is returned.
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
fn word<S: Simd>(words: &Words<S>, nth: usize) -> u64 {
    words[nth / 8][nth % 8]
}

/// The regions of one cell, and those of two within a tile.
#[inline(always)]
fn specks<S: Simd>(own: u64x8<S>, around: [u64x8<S>; 4]) -> [u64x8<S>; 2] {
    let [a, b, c, d] = tile::sides(own, around);
    let (any, several) = (a | b | c | d, a & b | c & d | (a | b) & (c | d));
    let ends = own & !several;
    [own & !any, ends & tile::union(tile::steps(ends))]
}

/// From each tile, the piece that holds the first of its `open` cells.
#[inline(always)]
fn first_pieces<S: Simd>(simd: S, open: Words<S>) -> Words<S> {
    let mut pieces = [open[0] & !(open[0] - 1), open[1] & !(open[1] - 1)];
    loop {
        let mut growth = u64x8::splat(simd, 0);
        for (piece, open) in pieces.iter_mut().zip(open) {
            let almost = creep(creep(*piece, open), open);
            *piece = creep(almost, open);
            growth |= *piece ^ almost;
        }
        if growth.simd_eq(0).all_true() {
            return pieces;
        }
    }
}

/// Over `open`: a step south, a step west, all the way east, and a step north.
#[inline(always)]
fn creep<S: Simd>(mut cells: u64x8<S>, open: u64x8<S>) -> u64x8<S> {
    cells |= (cells << 8) & open;
    cells |= (cells >> 1) & (open & !EAST_COLUMN);
    // Added to its row, a cell carries through the open cells east of it, and clears them.
    let carried = cells.bitcast::<u8x64<S>>() + open.bitcast::<u8x64<S>>();
    cells |= open & !carried.bitcast::<u64x8<S>>();
    cells | (cells >> 8) & open
}
