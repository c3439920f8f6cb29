//! Grids of walls side by side, a region of each at a time.
//!
//! In each round every lane floods the region of its first cell that is still to be counted, and
//! adds the last digit of the region's size to the walls beside it. A round touches only the rows
//! that its floods reach. All the floods start near the same row, so that is seldom many.
//!
//! ```text
//!     lane 0      lane 1
//!   · · · · ·   · · · · ·      Nothing is left to count up here.
//!   a a · · 0   · · · · ·   ┐
//!   · a a · 0   · b b b ·   ┘  This round: a and b.
//!   0 · · · 0   0 · · · 0
//! ```
//!
//! Regions of one or two cells are the most numerous. Shifts find them all before the first round.

use std::ops::Range;

use fearless_simd::{SimdElement, prelude::*};
use fearless_simd_macros::simd;

use super::digits::Digits;
use super::pack::{Line, as_laid};
use super::row::{Row, Sweep};
use super::sums::{Digit, Sums};
use super::{LaneResult, Lineup};
use crate::case::OPEN;

/// The floods of a round start within this many rows. With fewer, more lanes sit a round out; with
/// more, a round has more rows to sweep.
const SEED_ROWS: usize = 4;

#[derive(Clone, Copy)]
struct GridRow<R> {
    /// The open cells of the regions that are still to be counted.
    uncounted: R,
    /// Those of them that this round has flooded.
    flooded: R,
}

/// Finds the digits of each grid. Every array has an empty row above and below the grids.
#[simd]
pub(super) fn solve<S: Simd, R: Row<S>>(simd: S, lineup: Lineup, digits: &mut Digits) {
    let none = R::empty(simd);
    let (mut grids, mut tiny, mut sums, mut spare) = (vec![], vec![], vec![], vec![]);
    for group in lineup.tickets.chunks(R::LEN) {
        let height = group[group.len() - 1].rows();
        grids.resize(height + 2, GridRow { uncounted: none, flooded: none });
        tiny.resize(height + 2, TinyRegions { singles: none, pairs: none });
        sums.resize(height + 2, Sums::ones(none));

        // The group before has left no cell uncounted.
        for (lane, ticket) in group.iter().enumerate() {
            let grid = as_laid(lineup.cases[ticket.case()].view(), &mut spare);
            for (nth, row) in grids[1..=grid.shape.rows].iter_mut().enumerate() {
                row.uncounted[lane] = Line::<S, _>::new(simd, grid, nth, 0).cells(OPEN);
            }
            let place = digits.next_place(lane, R::LEN, R::Element::BITS);
            lineup.outcomes[ticket.case()] = LaneResult::Digits(place);
        }

        find_tiny_regions(simd, &grids, &mut tiny);
        count_tiny_regions(simd, &mut grids, &tiny, &mut sums);
        for top in 1..=height {
            while !grids[top].uncounted.is_empty() {
                let rows = flood(simd, &mut grids, top);
                count_flooded(simd, rows, &mut grids, &mut sums);
            }
        }
        digits.append(simd, &sums[1..=height]);
    }
}

/// The cells of one row that are a region alone, or with one other.
#[derive(Clone, Copy)]
struct TinyRegions<R> {
    singles: R,
    pairs: R,
}

/// For each side in turn, the cells of the middle row that have one of these cells on that side.
#[inline(always)]
fn beside<S: Simd, R: Row<S>>(north: R, middle: R, south: R) -> [R; 4] {
    [north, middle.east(), middle.west(), south]
}

#[simd]
fn find_tiny_regions<S: Simd, R: Row<S>>(
    simd: S,
    grids: &[GridRow<R>],
    tiny: &mut [TinyRegions<R>],
) {
    // Dead ends have at most one open neighbour, and two of them side by side are a pair.
    let mut ends_behind = R::empty(simd);
    for (nth, [north, row, south]) in grids.array_windows().enumerate() {
        let [n, w, e, s] = beside(north.uncounted, row.uncounted, south.uncounted);
        let ends = row.uncounted & !(n & s | w & e | (n | s) & (w | e));
        tiny[nth + 1].singles = row.uncounted & !(n | w | e | s);
        tiny[nth + 1].pairs = ends & (ends_behind | ends.east() | ends.west());
        tiny[nth].pairs |= ends & ends_behind;
        ends_behind = ends;
    }
}

/// Starts each wall's sum at 1, and adds the tiny regions. None of them touches a wall twice.
#[simd]
fn count_tiny_regions<S: Simd, R: Row<S>>(
    simd: S,
    grids: &mut [GridRow<R>],
    tiny: &[TinyRegions<R>],
    sums: &mut [Sums<R>],
) {
    let none = R::empty(simd);
    let rows = grids[1..].iter_mut().zip(&mut sums[1..]);
    for ((row, sums), [north, own, south]) in rows.zip(tiny.array_windows()) {
        let walls = !row.uncounted;
        let singles = beside(north.singles, own.singles, south.singles);
        let pairs = beside(north.pairs, own.pairs, south.pairs);
        *sums = Sums::ones(walls);
        for side in 0..4 {
            sums.add(walls, Digit([singles[side], pairs[side], none, none]));
        }
        row.uncounted ^= own.singles | own.pairs;
    }
}

/// Floods a region in each lane that has one near `top`, the first row with any left. Returns the
/// rows that hold the floods.
#[simd]
fn flood<S: Simd, R: Row<S>>(simd: S, grids: &mut [GridRow<R>], top: usize) -> Range<usize> {
    let none = R::empty(simd);
    let mut end = (top + SEED_ROWS).min(grids.len() - 1);
    let mut above = none;
    for row in &mut grids[top..end] {
        row.flooded = row.uncounted.first() & R::whole(simd, above.empty_lanes());
        above |= row.uncounted;
    }
    loop {
        let mut southward = Sweep::after(none);
        for row in &mut grids[top..end] {
            row.flooded = southward.enter(row.flooded, row.uncounted);
        }
        while !(grids[end - 1].flooded & grids[end].uncounted).is_empty() {
            grids[end].flooded = southward.enter(none, grids[end].uncounted);
            end += 1;
        }
        let mut northward = Sweep::after(grids[end].uncounted);
        for row in grids[top..end].iter_mut().rev() {
            row.flooded = northward.enter(row.flooded, row.uncounted);
        }
        if northward.frontier.is_empty() {
            return top..end;
        }
    }
}

/// Adds the regions that are flooded in these `rows` to the walls beside them, and is done with them.
#[simd]
fn count_flooded<S: Simd, R: Row<S>>(
    simd: S,
    rows: Range<usize>,
    grids: &mut [GridRow<R>],
    sums: &mut [Sums<R>],
) {
    let none = R::empty(simd);
    let digit = Digit::of_count(simd, &grids[rows.clone()], |row| row.flooded);
    let (mut north, mut own) = (none, none);
    for (sums, below) in sums[rows.start - 1..].iter_mut().zip(&mut grids[rows.start..=rows.end]) {
        let south = below.flooded;
        sums.add((north | south | own.east() | own.west()) & !own, digit);
        *below = GridRow { uncounted: below.uncounted ^ south, flooded: none };
        (north, own) = (own, south);
    }
    sums[rows.end].add(north, digit);
}
