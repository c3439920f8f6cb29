//! The bottleneck search: the first day on which water joins the swans.
//!
//! One swan floods the water that it can reach on some day. If it is stuck, the swans cannot meet
//! until later, and all that it has reached stays reached. So a later day's flood goes on from
//! there, and the ice around it is passed by the same [`spread`] that melts it: the BFS crosses
//! only the pools that have been joined. A flood that arrives is thrown away, and an earlier day
//! is tried.

use fearless_simd::Simd;

use super::flood::{Flood, FloodEnd};
use super::melt::{leap, spread};
use crate::case::Cell;
use crate::solve::tiles::{Arena, Layout};
use crate::solve::walls;

/// Day 0 may need room for a labelling, which is more than the later days need.
pub(super) const BYTES_PER_TILE: usize = size_of::<u64>() + walls::REGION_BYTES_PER_TILE;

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
    // The latest day on which the swans are known to be apart, and the earliest on which they are
    // known to meet: at first, the day on which the ice between them has melted from both ends.
    let mut apart = Day { number: 0, water, reached: arena.zeroed(layout.len()) };
    let mut met = (start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)) as u32 / 2;
    let Some(mut flood) = flood_day_0(simd, layout, swans, &mut apart, arena.lend()) else {
        return 0;
    };

    let mut trial =
        Day { number: 0, water: arena.bordered(layout), reached: arena.zeroed(layout.len()) };
    while met - apart.number > 1 {
        let days = leap(apart.number, (met - apart.number) / 2);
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
/// Only then can a corridor be one cell wide, and a flood would cross each tile of a maze many
/// times. So if one goes on for long, the other swan tries, whose water may be a mere pool. If that
/// goes on too, the labelling of the walls puzzle takes over.
fn flood_day_0<S: Simd>(
    simd: S,
    layout: Layout,
    [first, second]: [Cell; 2],
    day: &mut Day,
    mut arena: Arena,
) -> Option<Flood> {
    let icy_tiles = layout.len() / 16 + 2 * (layout.bands + layout.across);
    for (start, goal) in [(first, second), (second, first)] {
        let mut flood = Flood { layout, goal, bands: start.0 / 8..start.0 / 8 + 1 };
        let (tile, bit) = layout.locate(start);
        day.reached[tile] = 1 << bit;
        match flood.extend(simd, day.water, day.reached, icy_tiles, arena.lend()) {
            FloodEnd::Arrived => return None,
            FloodEnd::Stuck => return Some(flood),
            FloodEnd::Tired => day.reached[layout.tiles(flood.bands)].fill(0),
        }
    }
    walls::find_region(simd, layout, day.water, first, day.reached, arena);
    (!layout.holds(day.reached, second)).then_some(Flood {
        layout,
        goal: second,
        bands: 0..layout.bands,
    })
}
