//! The bottleneck search: the first day on which water joins the swans.
//!
//! Ice never comes back, so once the swans can meet they can on every later day. The search keeps
//! the latest day on which they are known to be apart, and the earliest on which they are known to
//! meet, and tries a day in between until the two are next to each other:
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

use fearless_simd::Simd;

use super::flood::{Flood, FloodEnd};
use super::melt::{leap, spread};
use crate::case::Cell;
use crate::solve::tiles::{Arena, Layout};
use crate::solve::walls;

/// The bytes that the search needs for each tile: for the reached cells of day 0, and for a
/// labelling. The later days use the labelling's room again, and need less.
pub(super) const BYTES_PER_TILE: usize = size_of::<u64>() + walls::REGION_BYTES_PER_TILE;

/// A lake with fewer tiles along a side is never labelled. Much of its tiles is empty or border,
/// which the labelling pays for and a flood does not.
const FEWEST_TILES_LABELLED: usize = 9;

/// The lake on one day.
struct Day<'a> {
    number: u32,
    water: &'a mut [u64],
    /// The water that the flooding swan is known to reach.
    reached: &'a mut [u64],
}

pub(super) fn meeting_day<'a, S: Simd>(
    simd: S,
    layout: Layout,
    water: &'a mut [u64],
    swans @ [start, goal]: [Cell; 2],
    mut arena: Arena<'a>,
) -> u32 {
    let mut apart = Day { number: 0, water, reached: arena.zeroed(layout.len()) };
    // By this day, the ice on a shortest line between the swans has melted from both ends.
    let mut met = (start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)) as u32 / 2;
    let Some(mut flood) = flood_day_0(simd, layout, swans, &mut apart, arena.lend()) else {
        return 0;
    };

    let mut trial =
        Day { number: 0, water: arena.bordered(layout), reached: arena.zeroed(layout.len()) };
    let first_bound = met;
    while let gap @ 2.. = met - apart.number {
        // Where no pool lies on the way, the first bound is the answer. So the day before it is
        // aimed at until a flood has arrived.
        let days = leap(apart.number, if met == first_bound { gap - 1 } else { gap / 2 });
        trial.number = apart.number + days;
        flood.bands = layout.widen(&flood.bands, days.div_ceil(8) as usize);
        spread(simd, layout, 0..layout.bands, apart.water, days, trial.water);
        spread(simd, layout, flood.bands.clone(), apart.reached, days, trial.reached);
        if flood.extend(simd, trial.water, trial.reached, usize::MAX, arena.lend())
            == FloodEnd::Arrived
        {
            met = trial.number;
        } else {
            std::mem::swap(&mut apart, &mut trial);
        }
    }
    met
}

/// Floods day 0 from one of the swans. `None` if they meet.
///
/// Only day 0 can hold a fine maze, since melting widens every corridor. A flood would cross each
/// of its tiles many times. So a flood has an allowance, enough to cross open water. If that runs out the other swan
/// tries, whose water may be a mere pool. If that runs out too, the labelling of the walls puzzle
/// finds the first swan's region, at a fixed cost for each tile.
fn flood_day_0<S: Simd>(
    simd: S,
    layout: Layout,
    [first, second]: [Cell; 2],
    day: &mut Day,
    mut arena: Arena,
) -> Option<Flood> {
    let allowance = if layout.bands.min(layout.across) < FEWEST_TILES_LABELLED {
        usize::MAX
    } else {
        layout.len() / 16 + 2 * (layout.bands + layout.across)
    };
    for (start, goal) in [(first, second), (second, first)] {
        let mut flood = Flood { layout, goal, bands: start.0 / 8..start.0 / 8 + 1 };
        let (tile, bit) = layout.locate(start);
        day.reached[tile] = 1 << bit;
        match flood.extend(simd, day.water, day.reached, allowance, arena.lend()) {
            FloodEnd::Arrived => return None,
            FloodEnd::Stuck => return Some(flood),
            FloodEnd::AllowanceSpent => day.reached[layout.tiles(flood.bands)].fill(0),
        }
    }
    // A flood that stays in its first tile is stuck before its allowance is looked at again. So the
    // region spans several tiles, as `find_region` requires.
    walls::find_region(simd, layout, day.water, first, day.reached, arena);
    (!layout.holds(day.reached, second)).then_some(Flood {
        layout,
        goal: second,
        bands: 0..layout.bands,
    })
}
