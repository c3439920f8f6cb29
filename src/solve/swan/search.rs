//! The bottleneck search, which finds the first day on which water joins the swans.
//!
//! Ice never comes back, so if the swans can meet on one day, they can meet on every later day. The search keeps
//! the earliest and the latest day that can be the answer, and tries days in between until the two are the same:
//!
//! ```text
//!   day   0  1  2  4  7  11  17  14  12  13      The days are shown in the order in which they are tried.
//!         ✗  ✗  ✗  ✗  ✗  ✗   ✓   ✓   ✗   ✓       The steps grow until the swans meet. A binary search follows.
//! ```
//!
//! To try a day, the search runs a [flood](super::flood): a BFS over that day's water from one swan. If the flood
//! does not reach the other swan, the cells that it has reached are kept, and the next try continues from them. If
//! the flood does arrive, its cells are discarded, because the next try is on an earlier day.
//!
//! [`spread`] melts the ice by growing the water `n` steps in each direction, which is a *leap* of `n` days. A
//! leap from day `d` can be only about `d / 2` days long, and [`longest_leap`] explains why.
//!
//! The search grows the reached cells in the same way as the water. That is correct: if a cell is reached, the
//! straight line from it to a cell `n` steps away is all water `n` days later. So the flood does not have to visit
//! the ice that has just melted around the reached cells. It only has to cross the pools that the new water has
//! joined to the reached cells.
//!
//! The number of tries is logarithmic in the lake's sides, and is about 40 for the largest lake. Each try takes
//! time linear in the number of [tiles](crate::solve::tiles), which have 8×8 cells each. A row of tiles is a
//! *band*.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use super::flood::{Flood, FloodEnd};
use super::melt::{longest_leap, spread};
use super::runs;
use crate::case::{BitGrid, Cell};
use crate::solve::tiles::{Arena, Layout};

/// The bytes that the search needs for each tile:
///
/// - Four `u64`s, which are `water` and `reached` in two [`Day`]s.
/// - Up to two `u32` slots in the flood's deque. It needs one, but its length is rounded up to a power of two.
/// - One byte, which says whether the tile is in the deque.
pub(super) const BYTES_PER_TILE: usize = 4 * size_of::<u64>() + 2 * size_of::<u32>() + 1;

/// An *allowance* is the amount of work after which a flood gives up, counted in passes over a tile. If the flood
/// from the first swan gives up on day 0, [`meet_on_day_0`] tries one from the other swan, but only if that flood
/// would get at least this allowance.
const MIN_ALLOWANCE: usize = 8;

/// The allowance of a flood that must not give up.
const UNLIMITED: usize = usize::MAX;

/// The lake on one day, as arrays of tiles.
struct Day<'a> {
    number: u32,
    water: &'a mut [u64],
    /// The water that is known to be joined to the swan at which the flood started.
    reached: &'a mut [u64],
}

/// Returns the first day on which the swans meet, which must be one of the `possible` days. `water` is the lake on
/// day 0.
pub(super) fn meeting_day<'a, S: Simd>(
    simd: S,
    lake: BitGrid,
    water: &'a mut [u64],
    possible: RangeInclusive<u32>,
    mut arena: Arena<'a>,
) -> u32 {
    let layout = Layout::of(lake.shape);
    let mut earliest = *possible.start();
    let mut latest = *possible.end();
    // Each try starts from `base`, which is the last day computed on which the swans are still apart.
    let mut base = Day { number: 0, water, reached: arena.zeroed(layout.len()) };
    let mut flood = start_flood(layout, lake.swan_cells(), base.reached);
    if earliest == 0 {
        let have_met = meet_on_day_0(simd, lake, &mut flood, &mut base, arena.temporary());
        if have_met {
            return 0;
        }
        earliest = 1;
    }

    let mut attempt = Day {
        number: 0,
        water: arena.with_zeroed_ends(layout),
        reached: arena.zeroed(layout.len()),
    };
    while earliest < latest {
        let target = target_day(&possible, earliest, latest);
        let leap_days = longest_leap(base.number, target - base.number);
        attempt.number = base.number + leap_days;
        // The reached cells grow by one row a day in each direction, and a band has eight rows.
        flood.bands = layout.widen(&flood.bands, leap_days.div_ceil(8) as usize);
        spread(simd, layout, 0..layout.bands, base.water, leap_days, attempt.water);
        spread(simd, layout, flood.bands.clone(), base.reached, leap_days, attempt.reached);

        // The swans cannot meet before `earliest`, so such a day needs no flood.
        let mut have_met = false;
        if attempt.number >= earliest {
            let end =
                flood.extend(simd, attempt.water, attempt.reached, UNLIMITED, arena.temporary());
            have_met = end == FloodEnd::Arrived;
        }
        if have_met {
            latest = attempt.number;
        } else {
            earliest = earliest.max(attempt.number + 1);
            std::mem::swap(&mut base, &mut attempt);
        }
    }
    latest
}

/// Chooses the best day to try next. If that day is too far away for one leap, the search tries earlier days on
/// the way to it.
///
/// `initial` holds the [bounds](super::bounds) that were known before the search.
#[inline(always)]
fn target_day(initial: &RangeInclusive<u32>, earliest: u32, latest: u32) -> u32 {
    if earliest == *initial.start() {
        // The lower bound has not been tried yet. It is the day when the widest *barrier*, a range of columns that
        // are all ice, melts. That day is usually the answer. Only thin lakes get here, because the lower bound of
        // any other lake is day 0, which is always tried first.
        earliest
    } else if latest == *initial.end() {
        // No flood has arrived yet. The upper bound is often the answer, as when only ice lies between the swans.
        // If they are still apart on the day before it, the search is over.
        latest - 1
    } else {
        (earliest + latest - 1) / 2
    }
}

/// Starts a flood from the swan at `start` towards the swan at `goal`. `reached` must be empty.
#[inline(always)]
fn start_flood(layout: Layout, [start, goal]: [Cell; 2], reached: &mut [u64]) -> Flood {
    let (tile, bit) = layout.tile_and_bit(start);
    reached[tile] = 1 << bit;
    let (start_row, _) = start;
    let band = start_row / 8;
    Flood { layout, goal, bands: band..band + 1 }
}

/// Whether the swans are joined on day 0. If they are not, `day.reached` is left with some or all of one swan's
/// water, and `flood` can continue from there.
///
/// Only day 0 can have a maze of narrow corridors, since melting widens every corridor. A flood would visit each
/// tile of such a maze many times. One pass over the lake's [`runs`], which are unbroken stretches of water from
/// west to east, is faster for a maze, but slower for a pool or for open water. So a flood goes first, with an
/// allowance that is enough for those easy lakes and costs much less than the pass.
///
/// If the allowance runs out, a second flood starts from the other swan, which may be in a small pool. If that
/// flood gives up too, the pass over the runs decides.
fn meet_on_day_0<S: Simd>(
    simd: S,
    lake: BitGrid,
    flood: &mut Flood,
    day: &mut Day,
    mut arena: Arena,
) -> bool {
    let layout = flood.layout;
    let [first_swan, second_swan] = lake.swan_cells();
    // This formula was tuned with `scripts/benchmark.py`. A smaller allowance slows its `noise` lakes, and a
    // larger allowance slows its `serpent` lakes.
    let allowance = layout.len() / 64 + (layout.bands + layout.tiles_per_band) / 4;
    let second_allowance = allowance / 2;
    let mut end = flood.extend(simd, day.water, day.reached, allowance, arena.temporary());
    if end == FloodEnd::AllowanceSpent && second_allowance >= MIN_ALLOWANCE {
        day.reached[layout.tiles(flood.bands.clone())].fill(0);
        *flood = start_flood(layout, [second_swan, first_swan], day.reached);
        end = flood.extend(simd, day.water, day.reached, second_allowance, arena.temporary());
    }
    match end {
        FloodEnd::Arrived => true,
        FloodEnd::Stuck => false,
        FloodEnd::AllowanceSpent => runs::are_joined(simd, lake, arena),
    }
}
