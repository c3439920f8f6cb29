//! Solves many small grids of walls side by side, one in each lane of a vector.
//!
//! A *region* is a connected set of open cells. Each wall has a sum, which starts at 1. A region is *counted* by
//! adding the last digit of its size to the sum of every wall beside it. The walls beside a region are found as a
//! set of bits, so a wall gets the digit only once, however many of its sides the region touches.
//!
//! *Tiny regions*, of one or two cells, are the most common. [`tiny_regions`] finds them all with a few shifts,
//! and counts them first.
//!
//! The other regions are counted in *rounds*. In a round, each lane flood-fills the region of its first uncounted
//! cell, and counts that region. The floods spread in [sweeps](Sweep), which are passes over the rows. A round
//! sweeps only a few rows, starting at the first row that has an uncounted cell in any lane. It includes more rows
//! if a flood goes further south, but few floods go far.
//!
//! ```text
//!     lane 0      lane 1
//!   · · · · ·   · · · · ·      · is a wall or a counted cell, so the round skips this row.
//!   a a · · 0   · · · · ·
//!   · a a · 0   · b b b ·      This round floods the regions a and b.
//!   · · · · 0   · · · · ·
//!   0 0 0 · 0   0 0 0 · ·      0 is an open cell that is left for a later round.
//! ```
//!
//! A grid that takes too long uses up its [allowance](super::allowance) of work, and is *handed over*: it is left
//! unsolved, for a tile solver. In this file, a set of lanes is a `u64` with one bit for each lane. Every array of
//! rows has an empty border row above the grids, and another below them.

mod tiny_regions;

use std::ops::Range;

use fearless_simd::{SimdElement, prelude::*};
use fearless_simd_macros::simd;

use self::tiny_regions::{TinyRegions, count_tiny_regions, find_tiny_regions};
use super::allowance::{Allowances, MAX_LANES};
use super::digits::DigitStore;
use super::fit::{SortKey, orient};
use super::queue::{LaneResult, Queue};
use super::row::{Row, Sweep, read_rows};
use super::sums::{DigitPlanes, Sums};
use crate::case::low_bits;
use crate::solve::arithmetic::set_bits;

/// The number of rows in which a round looks for cells to start its floods from. With fewer rows, more lanes would
/// be idle during a round. With more, each sweep would take longer.
const SEED_ROWS: usize = 4;

/// The fixed cost of a round, in steps. It covers starting the floods and finding their sizes.
pub(super) const FIXED_STEPS_PER_ROUND: usize = 8;

/// The extra cost of each row in a round, in steps. It covers the first two sweeps, and adding the regions' sizes
/// to the sums.
pub(super) const STEPS_PER_ROW: usize = 4;

const NO_LANES: u64 = 0;

/// One row of the grids in all the lanes. Each field has a bit for each cell.
#[derive(Clone, Copy)]
struct GridRow<R> {
    /// The open cells whose regions have not been counted yet.
    uncounted: R,
    /// The uncounted cells that the current round has flooded.
    flooded: R,
}

/// Describes the grids that [`load_grids`] has put in the lanes.
struct Loaded {
    /// The number of grids. They are in the lanes `0..count`.
    count: usize,
    /// The number of rows in the tallest grid.
    height: usize,
}

/// Solves the grids in `queue`. Their digits are stored in `digits`, and their results are recorded in the queue.
/// `tallest` is the sort key of the grids with the most rows.
///
/// The lanes are all filled at once, and are not refilled until every grid in them is solved or handed over.
#[simd]
pub(super) fn solve<S: Simd, R: Row<S>>(
    simd: S,
    tallest: SortKey,
    mut queue: Queue,
    allowances: &mut Allowances,
    digits: &mut DigitStore,
) {
    let empty = R::empty(simd);
    let max_rows = tallest.rows() + 2;
    let mut rows = vec![GridRow { uncounted: empty, flooded: empty }; max_rows];
    let mut tiny = vec![TinyRegions { singles: empty, pairs: empty }; max_rows];
    let mut sums = vec![Sums::ones(empty); max_rows];
    // For each lane, the index under which the queue records the result of its grid.
    let mut result_indices = [0; MAX_LANES];
    let mut transposed_bits = Vec::new();
    loop {
        let Loaded { count, height } = load_grids(
            simd,
            &mut queue,
            &mut rows,
            allowances,
            &mut result_indices,
            &mut transposed_bits,
        );
        if count == 0 {
            return;
        }

        let rows = &mut rows[..height + 2];
        let tiny = &mut tiny[..height + 2];
        find_tiny_regions(simd, rows, tiny);
        count_tiny_regions(simd, rows, tiny, &mut sums);
        let handed_over = count_other_regions(simd, rows, &mut sums, allowances);

        let solved = low_bits(count) ^ handed_over;
        queue.count_outcomes(solved, handed_over);
        for lane in set_bits(solved) {
            let offset = digits.next_offset(lane, R::Element::BITS);
            queue.record(result_indices[lane], LaneResult::Digits(offset));
        }
        digits.append(simd, &sums[1..=height]);
    }
}

/// Loads grids from `queue` into the lanes, until every lane is full or the queue is empty.
///
/// `rows` need not be cleared first, because the previous grids left no uncounted cells.
#[inline(always)]
fn load_grids<S: Simd, R: Row<S>>(
    simd: S,
    queue: &mut Queue,
    rows: &mut [GridRow<R>],
    allowances: &mut Allowances,
    result_indices: &mut [usize; MAX_LANES],
    transposed_bits: &mut Vec<u8>,
) -> Loaded {
    let mut lane = 0;
    let mut height = 0;
    while lane < R::LEN {
        let Some(taken) = queue.take(R::LEN - lane) else { break };
        for (result_index, grid) in taken.each() {
            let grid = orient(simd, grid, transposed_bits);
            // The queue is sorted by height, so the last grid that is loaded is the tallest.
            height = grid.shape.rows;
            read_rows(grid, &mut rows[1..=height], |row| &mut row.uncounted[lane]);
            allowances.grant(lane, taken.steps_allowed);
            result_indices[lane] = result_index;
            lane += 1;
        }
    }
    Loaded { count: lane, height }
}

/// Counts regions in rounds until no uncounted cell is left. Returns the lanes whose grids were handed over.
#[simd]
fn count_other_regions<S: Simd, R: Row<S>>(
    simd: S,
    rows: &mut [GridRow<R>],
    sums: &mut [Sums<R>],
    allowances: &mut Allowances,
) -> u64 {
    let bottom_border = rows.len() - 1;
    let mut handed_over = 0;
    for top in 1..bottom_border {
        while !rows[top].uncounted.is_empty() {
            // The range of rows that this round sweeps. It grows if a flood goes further south.
            let mut swept = top..(top + SEED_ROWS).min(bottom_border);
            let flooding_lanes = start_floods(simd, &mut rows[swept.clone()]);
            handed_over |= complete_floods(simd, rows, &mut swept, allowances);
            count_flooded_regions(simd, swept.clone(), rows, sums);

            let steps = FIXED_STEPS_PER_ROUND + STEPS_PER_ROW * swept.len();
            let lanes_charged_double = NO_LANES;
            let used_up =
                allowances.charge(simd, steps, flooding_lanes, lanes_charged_double, R::LEN);
            clear_lanes(simd, rows, used_up);
            handed_over |= used_up;
        }
    }
    handed_over
}

/// Starts a flood at the first uncounted cell that each lane has in `rows`. Returns the lanes that have such a
/// cell.
#[inline(always)]
fn start_floods<S: Simd, R: Row<S>>(simd: S, rows: &mut [GridRow<R>]) -> u64 {
    let mut uncounted_so_far = R::empty(simd);
    for row in rows {
        let not_started = R::full_where(simd, uncounted_so_far.empty_lanes());
        row.flooded = row.uncounted.westernmost() & not_started;
        uncounted_so_far |= row.uncounted;
    }
    uncounted_so_far.nonempty_lanes()
}

/// Sweeps until every flood has filled its region. Returns the lanes whose grids were handed over meanwhile.
#[inline(always)]
fn complete_floods<S: Simd, R: Row<S>>(
    simd: S,
    rows: &mut [GridRow<R>],
    swept: &mut Range<usize>,
    allowances: &mut Allowances,
) -> u64 {
    let mut handed_over = 0;
    // In each row, a sweep spreads a flood all the way east, but normally only three cells west. Going all the way
    // west is slower, and few regions need it. So that is done only after a sweep has stopped short in the west.
    let mut fills_west = false;
    loop {
        let last_sweep = if fills_west {
            sweep_both_ways::<S, R, true>(simd, rows, swept)
        } else {
            sweep_both_ways::<S, R, false>(simd, rows, swept)
        };
        // The frontier is the open cells that are next to a flood, but are not flooded yet.
        let growing_lanes = last_sweep.frontier().nonempty_lanes();
        if growing_lanes == 0 {
            return handed_over;
        }
        // These lanes need two more sweeps, each of which costs one step for each row.
        let steps = 2 * swept.len();
        // A flood that is still growing is probably in a winding corridor, where the tile solver is faster. These
        // lanes are charged double, so that they are handed over sooner.
        let lanes_charged_double = growing_lanes;
        let used_up = allowances.charge(simd, steps, growing_lanes, lanes_charged_double, R::LEN);
        clear_lanes(simd, rows, used_up);
        handed_over |= used_up;
        fills_west = !last_sweep.frontier_west.is_empty();
    }
}

/// Removes the grids from the given `lanes`.
#[inline(always)]
fn clear_lanes<S: Simd, R: Row<S>>(simd: S, rows: &mut [GridRow<R>], lanes: u64) {
    if lanes != 0 {
        let kept = !R::full_in_lanes(simd, lanes);
        for row in rows {
            *row = GridRow { uncounted: row.uncounted & kept, flooded: row.flooded & kept };
        }
    }
}

/// Sweeps south over the `swept` rows, and then back north if a flood is still incomplete. Returns the last sweep.
///
/// The `swept` range contains all the floods, and is extended south as far as any flood goes. It never has to be
/// extended north, because the rows above it have no uncounted cells.
///
/// In each row, a flood goes only three cells west. If `FILLS_WEST` is true, the southward sweep has no such
/// limit.
#[simd]
fn sweep_both_ways<S: Simd, R: Row<S>, const FILLS_WEST: bool>(
    simd: S,
    rows: &mut [GridRow<R>],
    swept: &mut Range<usize>,
) -> Sweep<R> {
    let empty = R::empty(simd);
    let mut southward = Sweep::starting_after(empty);
    for row in &mut rows[swept.clone()] {
        row.flooded = southward.flood_row::<S, FILLS_WEST>(row.flooded, row.uncounted);
    }
    // Add rows to the range for as long as a flood can enter the row below it.
    while !(rows[swept.end - 1].flooded & rows[swept.end].uncounted).is_empty() {
        let row = &mut rows[swept.end];
        row.flooded = southward.flood_row::<S, FILLS_WEST>(empty, row.uncounted);
        swept.end += 1;
    }
    if southward.frontier().is_empty() {
        return southward;
    }
    // This sweep may flood more of the range's last row. It is given the open cells of the row below, so that it
    // can report whether the flood could now go on there.
    let mut northward = Sweep::starting_after(rows[swept.end].uncounted);
    for row in rows[swept.clone()].iter_mut().rev() {
        row.flooded = northward.flood_row::<S, false>(row.flooded, row.uncounted);
    }
    northward
}

/// Counts the region that each lane has flooded in the `swept` rows, and removes it from the uncounted cells.
///
/// Each flood has filled its region, so any unflooded cell beside a flooded one is a wall.
#[simd]
fn count_flooded_regions<S: Simd, R: Row<S>>(
    simd: S,
    swept: Range<usize>,
    rows: &mut [GridRow<R>],
    sums: &mut [Sums<R>],
) {
    let empty = R::empty(simd);
    let size_digit = DigitPlanes::of_count(simd, &rows[swept.clone()], |row| row.flooded);

    // The walls beside a flood can also be one row above or below the `swept` range. Each iteration updates the
    // sums of one row, from the flooded cells `above` it, in it (`middle`) and `below` it.
    let mut above = empty;
    let mut middle = empty;
    let sums_to_update = sums[swept.start - 1..].iter_mut();
    for (row_sums, row_below) in sums_to_update.zip(&mut rows[swept.start..=swept.end]) {
        let below = row_below.flooded;
        let walls_beside_flood = (above | below | middle.east() | middle.west()) & !middle;
        row_sums.add(walls_beside_flood, size_digit);
        *row_below = GridRow { uncounted: row_below.uncounted ^ below, flooded: empty };
        above = middle;
        middle = below;
    }
    // A wall in the row below the range can touch a flood only on its north side. After the loop, `above` holds
    // the flooded cells of the range's last row.
    sums[swept.end].add(above, size_digit);
}
