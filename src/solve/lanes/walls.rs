//! Grids of walls side by side, a region of each at a time.
//!
//! In each round every lane floods the region of its first cell that is still to be counted, and
//! adds the last digit of the region's size to the walls beside it. A round sweeps a few rows from
//! the first that has such a cell, and further south as far as a flood goes, which is seldom far.
//!
//! ```text
//!     lane 0      lane 1
//!   · · · · ·   · · · · ·      · is a wall, or counted. Nothing is left to count in this row.
//!   a a · · 0   · · · · ·
//!   · a a · 0   · b b b ·      This round floods a and b.
//!   · · · · 0   · · · · ·
//!   0 0 0 · 0   0 0 0 · ·      0 is left for later rounds.
//! ```
//!
//! A wall gets a region's digit once, however many of its sides the region touches, because the
//! walls beside a flood are taken as a set.
//!
//! *Tiny regions*, of one or two cells, are the most numerous. Shifts find them all before the first
//! round.

use std::ops::Range;

use fearless_simd::{SimdElement, prelude::*};
use fearless_simd_macros::simd;

use super::allowance::{Allowances, MOST_LANES};
use super::digits::Digits;
use super::fit::{SortKey, is_turned};
use super::queue::{LaneResult, Queue};
use super::row::{Row, Sweep, read_rows};
use super::sums::{Digit, Sums};
use crate::case::low_bits;
use crate::solve::arithmetic::set_bits;
use crate::solve::turn;

/// The floods of a round start within this many rows. With fewer, more lanes sit a round out; with
/// more, a round has more rows to sweep.
const SEED_ROWS: usize = 4;

/// What a round is charged for starting its floods and finding their sizes.
const STEPS_OF_A_ROUND: usize = 8;

/// What a round is charged for each of its rows: the first two sweeps, and adding to the sums.
const STEPS_OF_A_ROW: usize = 4;

#[derive(Clone, Copy)]
struct GridRow<R> {
    /// The open cells of the regions that are still to be counted.
    uncounted: R,
    /// Those of them that this round has flooded.
    flooded: R,
}

/// Finds the digits of each grid, unless its allowance runs out first. The grids fill the lanes
/// together, and leave together. Every array has a spare row above and below them.
#[simd]
pub(super) fn solve<S: Simd, R: Row<S>>(
    simd: S,
    tallest: SortKey,
    mut queue: Queue,
    allowances: &mut Allowances,
    digits: &mut Digits,
) {
    let (none, most_rows) = (R::empty(simd), tallest.rows() + 2);
    let mut grids = vec![GridRow { uncounted: none, flooded: none }; most_rows];
    let mut tiny = vec![TinyRegions { singles: none, pairs: none }; most_rows];
    let mut sums = vec![Sums::ones(none); most_rows];
    let (mut case_in_lane, mut room) = ([0; MOST_LANES], Vec::new());
    loop {
        // The grids before these have left no cell uncounted, and none of them was taller.
        let (mut filled, mut height) = (0, 0);
        while filled < R::LEN
            && let Some(taken) = queue.take(R::LEN - filled)
        {
            for (index, grid) in taken.each() {
                let is_turned = is_turned(grid.shape);
                let grid = if is_turned { turn::stand_up(simd, grid, &mut room) } else { grid };
                height = grid.shape.rows;
                read_rows(grid, &mut grids[1..=height], |row| &mut row.uncounted[filled]);
                allowances.grant(filled, taken.steps);
                case_in_lane[filled] = index;
                filled += 1;
            }
        }
        if filled == 0 {
            return;
        }

        let (grids, tiny) = (&mut grids[..height + 2], &mut tiny[..height + 2]);
        find_tiny_regions(simd, grids, tiny);
        count_tiny_regions(simd, grids, tiny, &mut sums);
        let spent = count_other_regions(simd, grids, &mut sums, allowances);

        let solved = low_bits(filled) ^ spent;
        queue.settle(solved, spent);
        for lane in set_bits(solved) {
            let place = digits.next_place(lane, R::Element::BITS);
            queue.record(case_in_lane[lane], LaneResult::Digits(place));
        }
        digits.append(simd, &sums[1..=height]);
    }
}

/// The cells of one row that are a region on their own, and those that are one with a neighbour.
#[derive(Clone, Copy)]
struct TinyRegions<R> {
    singles: R,
    pairs: R,
}

/// Given a set of cells in three rows: the cells of the middle row that have one of them to their
/// north, to their west, to their east and to their south.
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

/// Starts each wall's sum at 1, and adds the tiny regions, side by side. No two neighbours of a wall
/// are next to each other, so a pair cannot touch it twice.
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

/// Runs rounds until no cell is uncounted. Returns the lanes that were emptied before their time,
/// because their allowance was spent.
#[simd]
fn count_other_regions<S: Simd, R: Row<S>>(
    simd: S,
    grids: &mut [GridRow<R>],
    sums: &mut [Sums<R>],
    allowances: &mut Allowances,
) -> u64 {
    let mut all_spent = 0;
    for top in 1..grids.len() - 1 {
        while !grids[top].uncounted.is_empty() {
            let mut rows = top..(top + SEED_ROWS).min(grids.len() - 1);
            let seeded = seed(simd, &mut grids[rows.clone()]);
            let mut fills_west = false;
            loop {
                let last = if fills_west {
                    sweep_both_ways::<S, R, true>(simd, grids, &mut rows)
                } else {
                    sweep_both_ways::<S, R, false>(simd, grids, &mut rows)
                };
                let growing @ 1.. = last.frontier().occupied_lanes() else { break };
                let spent = allowances.charge(simd, 2 * rows.len(), growing, growing, R::LEN);
                all_spent |= clear_lanes(simd, grids, spent);
                fills_west = !last.frontier_west.is_empty();
            }
            count_flooded(simd, rows.clone(), grids, sums);
            let steps = STEPS_OF_A_ROUND + STEPS_OF_A_ROW * rows.len();
            let spent = allowances.charge(simd, steps, seeded, 0, R::LEN);
            all_spent |= clear_lanes(simd, grids, spent);
        }
    }
    all_spent
}

/// Takes the grids out of the `lanes`, a mask, and returns it.
#[inline(always)]
fn clear_lanes<S: Simd, R: Row<S>>(simd: S, grids: &mut [GridRow<R>], lanes: u64) -> u64 {
    if lanes != 0 {
        let kept = !R::whole_of(simd, lanes);
        for row in grids {
            *row = GridRow { uncounted: row.uncounted & kept, flooded: row.flooded & kept };
        }
    }
    lanes
}

/// Starts a flood at the first uncounted cell that each lane has in `rows`. Returns the lanes that
/// have one.
#[inline(always)]
fn seed<S: Simd, R: Row<S>>(simd: S, rows: &mut [GridRow<R>]) -> u64 {
    let mut above = R::empty(simd);
    for row in rows {
        row.flooded = row.uncounted.first() & R::whole(simd, above.empty_lanes());
        above |= row.uncounted;
    }
    above.occupied_lanes()
}

/// Sweeps south over `rows`, and back north unless that completes the floods. Returns the last sweep.
/// The rows hold the floods, and are extended as far south as one goes. No flood leaves them
/// northward, since nothing up there is uncounted.
///
/// Few regions have a long corridor that runs west, so the southward sweep `FILLS_WEST` only after
/// one was met.
#[simd]
fn sweep_both_ways<S: Simd, R: Row<S>, const FILLS_WEST: bool>(
    simd: S,
    grids: &mut [GridRow<R>],
    rows: &mut Range<usize>,
) -> Sweep<R> {
    let none = R::empty(simd);
    let mut southward = Sweep::after(none);
    for row in &mut grids[rows.clone()] {
        row.flooded = southward.enter::<S, FILLS_WEST>(row.flooded, row.uncounted);
    }
    while !(grids[rows.end - 1].flooded & grids[rows.end].uncounted).is_empty() {
        grids[rows.end].flooded = southward.enter::<S, FILLS_WEST>(none, grids[rows.end].uncounted);
        rows.end += 1;
    }
    if southward.frontier().is_empty() {
        return southward;
    }
    let mut northward = Sweep::after(grids[rows.end].uncounted);
    for row in grids[rows.clone()].iter_mut().rev() {
        row.flooded = northward.enter::<S, false>(row.flooded, row.uncounted);
    }
    northward
}

/// Adds the regions that are flooded in `rows` to the walls beside them, and takes them out of the
/// grids. A flood is complete, so any cell beside it that is not its own is a wall.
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
