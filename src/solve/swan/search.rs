//! The bottleneck search: the first day on which water joins the swans.
//!
//! Ice never comes back, so once the swans can meet they can on every later day. The search keeps
//! the earliest and the latest day that can be the answer, and tries a day in between until the two are
//! the same:
//!
//! ```text
//!   day   0  1  2  4  7  11  17  14  12  13      The days in the order in which they are tried.
//!         ✗  ✗  ✗  ✗  ✗  ✗   ✓   ✓   ✗   ✓       The leaps grow until the swans meet, and then halve.
//! ```
//!
//! To try a day, one swan floods that day's water. If it is stuck, all that it has reached stays
//! reached, and a later try goes on from there. A flood that arrives is thrown away.
//!
//! The [`spread`] that melts the ice also carries the flood forward. That is sound: if a cell is
//! reached, the straight line from it to a cell `n` steps away is all water `n` days later. So a
//! long shore costs the BFS no steps, and it crosses only the pools that have been joined.
//!
//! The tries grow as the logarithm of the sides, to about 40 for the largest lake, and each takes
//! time linear in the tiles, which have 64 cells each.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use super::flood::{Flood, FloodEnd};
use super::melt::{leap, spread};
use super::runs;
use crate::case::{BitGrid, Cell};
use crate::solve::tiles::{Arena, Layout};

/// The bytes that the search needs for each tile: two [`Day`]s, and a deque with up to two slots
/// and a flag.
pub(super) const BYTES_PER_TILE: usize = 4 * size_of::<u64>() + 2 * size_of::<u32>() + 1;

/// A flood with fewer passes than this is not worth starting.
const LEAST_ALLOWANCE: usize = 8;

/// The lake on one day.
struct Day<'a> {
    number: u32,
    water: &'a mut [u64],
    /// The water that the flooding swan is known to reach.
    reached: &'a mut [u64],
}

/// The first of the `possible` days on which the swans meet. They do meet on the last.
pub(super) fn meeting_day<'a, S: Simd>(
    simd: S,
    lake: BitGrid,
    water: &'a mut [u64],
    possible: RangeInclusive<u32>,
    mut arena: Arena<'a>,
) -> u32 {
    let layout = Layout::of(lake.shape);
    let (mut earliest, mut latest) = possible.clone().into_inner();
    let mut apart = Day { number: 0, water, reached: arena.zeroed(layout.len()) };
    let mut flood = start_flood(layout, lake.swan_cells(), apart.reached);
    if earliest == 0 {
        if meet_on_day_0(simd, lake, &mut flood, &mut apart, arena.lend()) {
            return 0;
        }
        earliest = 1;
    }

    let mut trial =
        Day { number: 0, water: arena.bordered(layout), reached: arena.zeroed(layout.len()) };
    while earliest < latest {
        let aim = if earliest == *possible.start() {
            // A barrier of ice has set this bound, and is most often the last thing to part the swans.
            earliest
        } else if latest == *possible.end() {
            // Where no pool lies on the way, this bound is the answer. A leap can add only half the days so
            // far, so the tries grow towards it until a flood arrives.
            latest - 1
        } else {
            (earliest + latest - 1) / 2
        };
        let days = leap(apart.number, aim - apart.number);
        trial.number = apart.number + days;
        flood.bands = layout.widen(&flood.bands, days.div_ceil(8) as usize);
        spread(simd, layout, 0..layout.bands, apart.water, days, trial.water);
        spread(simd, layout, flood.bands.clone(), apart.reached, days, trial.reached);
        // A day before the earliest is only a step on the way, and needs no flood.
        let mut extend =
            || flood.extend(simd, trial.water, trial.reached, usize::MAX, arena.lend());
        if trial.number >= earliest && extend() == FloodEnd::Arrived {
            latest = trial.number;
        } else {
            earliest = earliest.max(trial.number + 1);
            std::mem::swap(&mut apart, &mut trial);
        }
    }
    latest
}

/// A flood that has `reached` only the first of two swans.
#[inline(always)]
fn start_flood(layout: Layout, [start, goal]: [Cell; 2], reached: &mut [u64]) -> Flood {
    let (tile, bit) = layout.locate(start);
    reached[tile] = 1 << bit;
    Flood { layout, goal, bands: start.0 / 8..start.0 / 8 + 1 }
}

/// If the swans do not meet, the `flood` is left with some or all of one swan's water.
///
/// Only day 0 can hold a fine maze, since melting widens every corridor. A flood would cross each of its
/// tiles many times. So a flood has an allowance, which is enough for a pool or for open water and costs a
/// small part of a pass over the [`runs`]. If that runs out the other swan tries, whose water may be a mere
/// pool. If that runs out too, the runs decide.
fn meet_on_day_0<S: Simd>(
    simd: S,
    lake: BitGrid,
    flood: &mut Flood,
    day: &mut Day,
    mut arena: Arena,
) -> bool {
    let (layout, [first, second]) = (flood.layout, lake.swan_cells());
    // Tuned on the map of `scripts/benchmark.py`: less costs `noise` time, and more costs `serpent`.
    let allowance = layout.len() / 64 + (layout.bands + layout.across) / 4;
    let second_allowance = allowance / 2;
    let mut end = flood.extend(simd, day.water, day.reached, allowance, arena.lend());
    if end == FloodEnd::AllowanceSpent && second_allowance >= LEAST_ALLOWANCE {
        day.reached[layout.tiles(flood.bands.clone())].fill(0);
        *flood = start_flood(layout, [second, first], day.reached);
        end = flood.extend(simd, day.water, day.reached, second_allowance, arena.lend());
    }
    match end {
        FloodEnd::Arrived => true,
        FloodEnd::Stuck => false,
        FloodEnd::AllowanceSpent => runs::are_joined(simd, lake, arena),
    }
}
