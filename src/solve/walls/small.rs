//! A grid of up to 32 by 32 cells, whose BFS runs in registers.
//!
//! On so few tiles, the time would go to starting and ending loops. Here the whole grid is one set
//! of bits in four vectors, and a step advances a region's whole frontier at once.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u8x64, u32x8};

use super::digits;
use crate::buffer::Buffer;
use crate::case::{OPEN, Shape, View, load_text};
use crate::solve::tiles::{Arena, Scratch, tile};

const SIDE: usize = 32;

pub(super) fn takes(shape: Shape) -> bool {
    shape.rows <= SIDE && shape.columns <= SIDE
}

/// A digit, and the cells whose sums it is added to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Term {
    cells: [[u32; 8]; 4],
    digit: u32,
}

/// Appends the rows of digits to `text`.
#[inline(always)]
pub(super) fn write_digits<S: Simd>(
    simd: S,
    view: View,
    scratch: &mut Scratch,
    text: &mut Buffer<u8>,
) {
    let mut rows = [[0; 8]; 4];
    for row in 0..view.shape.rows {
        let text = load_text(simd, &view.text[row * view.shape.stride..]).split().0;
        let inside = u32::MAX >> (SIDE - view.shape.columns);
        rows[row % 4][row / 4] = inside & text.simd_eq(OPEN).to_bitmask() as u32;
    }
    let open = Board::each(|nth| u32x8::from_slice(simd, &rows[nth]));

    // Four for the lone cells, and one for each region of two or more.
    let most_terms = 4 + view.shape.cells() / 2;
    let terms = Arena::new(scratch, most_terms * size_of::<Term>()).stale(most_terms);
    let mut count = 0;
    let mut add = |cells: Board<S>, digit| {
        terms[count] = Term { cells: from_fn(|nth| *cells.0[nth]), digit };
        count += 1;
    };

    // As on tiles, regions of one cell need no search.
    let mut free = open.and(open.neighbours());
    for side in open.without(free).steps() {
        add(side, 1);
    }
    while let Some(seed) = free.any_cell(simd) {
        let (region, beside) = seed.flood(open);
        add(beside, region.count() % 10);
        free = free.without(region);
    }
    write_rows(simd, view.shape, &rows, &terms[..count], text);
}

/// Sums the terms, eight rows at a time.
#[inline(always)]
fn write_rows<S: Simd>(
    simd: S,
    shape: Shape,
    open: &[[u32; 8]; 4],
    terms: &[Term],
    text: &mut Buffer<u8>,
) {
    let (start, line) = (text.len(), shape.columns + 1);
    let lines = text.append(shape.rows.next_multiple_of(8) * line + SIDE);
    for band in 0..shape.rows.div_ceil(8).min(SIDE / 8) {
        // Two rows of the band, four apart.
        let pair =
            |lanes: &[u32; 8]| u64::from(lanes[2 * band]) | u64::from(lanes[2 * band + 1]) << SIDE;
        let mut sums = [u8x64::splat(simd, 1); 4];
        for term in terms {
            for (sum, lanes) in sums.iter_mut().zip(&term.cells) {
                *sum += tile::expand(simd, pair(lanes), term.digit as u8);
            }
        }
        for (sum, lanes) in sums.iter_mut().zip(open) {
            *sum = digits(simd, pair(lanes), *sum);
        }
        // Each row overwrites the excess of the one before.
        for row in 0..8 {
            let lines = &mut lines[(8 * band + row) * line..];
            lines[..SIDE].copy_from_slice(&sums[row % 4].as_slice()[row / 4 * SIDE..][..SIDE]);
            lines[shape.columns] = b'\n';
        }
    }
    text.truncate(start + shape.rows * line);
}

/// A set of cells. Row `r` is lane `r / 4` of vector `r % 4`, so three of four steps along a
/// column move no lanes.
#[derive(Clone, Copy)]
struct Board<S: Simd>([u32x8<S>; 4]);

impl<S: Simd> Board<S> {
    #[inline(always)]
    fn each(mut vector: impl FnMut(usize) -> u32x8<S>) -> Self {
        Self([vector(0), vector(1), vector(2), vector(3)])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self::each(
            #[inline(always)]
            |nth| self.0[nth] & other.0[nth],
        )
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(
            #[inline(always)]
            |nth| self.0[nth] & !other.0[nth],
        )
    }

    /// Each four rows, laid over one another.
    #[inline(always)]
    fn folded(self) -> u32x8<S> {
        let [a, b, c, d] = self.0;
        a | b | c | d
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()).reduce_sum()
    }

    /// The cells to the north, west, east and south.
    #[inline(always)]
    fn steps(self) -> [Self; 4] {
        let [a, b, c, d] = self.0;
        [
            Self([b, c, d, a.shift_elements_left::<1>(0)]),
            Self([a >> 1, b >> 1, c >> 1, d >> 1]),
            Self([a << 1, b << 1, c << 1, d << 1]),
            Self([d.shift_elements_right::<1>(0), a, b, c]),
        ]
    }

    #[inline(always)]
    fn neighbours(self) -> Self {
        let [north, west, east, south] = self.steps();
        Self::each(
            #[inline(always)]
            |nth| north.0[nth] | west.0[nth] | east.0[nth] | south.0[nth],
        )
    }

    /// One of the cells, alone.
    #[inline(always)]
    fn any_cell(self, simd: S) -> Option<Self> {
        let folded = self.folded();
        let lanes = folded.simd_ne(0).to_bitmask();
        if lanes == 0 {
            return None;
        }
        let lane = u32x8::from_fn(simd, |lane| lane as u32).simd_eq(lanes.trailing_zeros());
        let mut column = lane.select(folded & !(folded - 1), u32x8::splat(simd, 0));
        Some(Self::each(
            #[inline(always)]
            |nth| {
                let cell = column & self.0[nth];
                column ^= cell;
                cell
            },
        ))
    }

    /// The region of `open` that holds these cells, and the cells beside any of it.
    #[inline(always)]
    fn flood(mut self, open: Self) -> (Self, Self) {
        loop {
            self = self.spread(open).spread(open);
            let beside = self.neighbours();
            let frontier = beside.and(open).without(self);
            if frontier.folded().simd_eq(0).all_true() {
                return (self, beside);
            }
            self = Self::each(
                #[inline(always)]
                |nth| self.0[nth] | frontier.0[nth],
            );
        }
    }

    /// Some steps over `open` along the rows, and then along the columns.
    #[inline(always)]
    fn spread(self, Self(open): Self) -> Self {
        let Self([a, b, c, d]) = Self::each(
            #[inline(always)]
            |nth| {
                let (cells, open) = (self.0[nth], open[nth]);
                let cells = cells | (cells >> 1) & open;
                // The carry of an addition runs east to the end of the open cells.
                cells | (cells >> 2) & (open & (open >> 1)) | open & !(open + cells)
            },
        );
        // Moving lanes is slow, so these two do not wait for the steps along the rows.
        let a = a | self.0[3].shift_elements_right::<1>(0) & open[0];
        let d = d | self.0[0].shift_elements_left::<1>(0) & open[3];
        let b = b | a & open[1];
        let c = c | d & open[2];
        let (b, c) = (b | c & open[1], c | b & open[2]);
        Self([a | b & open[0], b, c, d | c & open[3]])
    }
}
