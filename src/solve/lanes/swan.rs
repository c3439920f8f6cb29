//! Lakes side by side, each on a day of its own.
//!
//! One swan floods the water of the day, in sweeps that go south and north by turns. If the flood
//! takes in the other swan, that day is the answer, and the next lake takes over the lane. If it can
//! grow no more, the next sweep melts a day's ice on its way. So no lane waits for another.
//!
//! ```text
//!     day 0          day 1          day 2
//!   # # X X X      # # # X X      # # # # #       # is the flood, and · other water
//!   X X X X X  →   # # X X ·  →   # # # # #
//!   X X X X L      X X X · L      # # # # #
//! ```
//!
//! A lake may be smaller than its lane, and the ice around it melts too. That joins nothing sooner.
//! All water starts within the lake, so a cell outside melts later than the nearest cell inside. A
//! path that leaves the lake can thus be moved onto the lake's edge, and be all water no later.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::allowance::{Allowances, MOST_LANES};
use super::fit::{SortKey, is_turned};
use super::queue::{LaneResult, Queue};
use super::row::{Row, Sweep, Word, read_rows};
use crate::case::{BitGrid, low_bits};
use crate::solve::arithmetic::set_bits;
use crate::solve::turn;

/// What a sweep is charged beside its rows, for starting and for looking at what it found.
const STEPS_OF_A_SWEEP: usize = 4;

#[derive(Clone, Copy)]
struct LakeRow<R> {
    water: R,
    /// The swan that the flood is to reach.
    goal: R,
    flooded: R,
}

/// What a sweep found. Only whether a lane is empty matters.
struct Findings<R> {
    /// The goals that the flood has reached.
    arrived: R,
    /// Places where the flood may yet grow today.
    frontier: R,
}

/// Finds the day on which the swans of each lake meet, unless its allowance runs out first.
#[simd]
pub(super) fn solve<S: Simd, R: Row<S>>(
    simd: S,
    tallest: SortKey,
    mut queue: Queue,
    allowances: &mut Allowances,
) {
    // A row of ice lies above and below the lakes.
    let none = R::empty(simd);
    let mut rows = vec![LakeRow { water: none, goal: none, flooded: none }; tallest.rows() + 2];
    let (mut case_in_lane, mut room) = ([0; MOST_LANES], Vec::new());
    // A bit for each lane that holds a lake, and the rows of the latest, which is the tallest.
    let (mut busy, mut height) = (0, 0);
    let (mut days, mut thawing) = (none, none);

    for is_southward in [true, false].into_iter().cycle() {
        while let free @ 1.. = busy ^ low_bits(R::LEN)
            && let Some(taken) = queue.take(free.count_ones() as usize)
        {
            for ((index, lake), lane) in taken.each().zip(set_bits(free)) {
                let is_turned = is_turned(lake.shape);
                let lake = if is_turned { turn::stand_up(simd, lake, &mut room) } else { lake };
                height = lake.shape.rows;
                load(&mut rows[1..=height], lane, lake);
                allowances.grant(lane, taken.steps);
                case_in_lane[lane] = index;
                busy |= 1 << lane;
            }
        }
        if busy == 0 {
            break;
        }
        let Findings { arrived, frontier } = if is_southward {
            sweep::<S, R, true>(thawing, rows[1..height + 2].iter_mut())
        } else {
            sweep::<S, R, false>(thawing, rows[..=height].iter_mut().rev())
        };

        let met = arrived.occupied_lanes();
        // A word of 8 bits cannot count the days of every lake.
        let out_of_days = days.simd_eq(!none).to_bitmask();
        // Melting widens every corridor, so a lake can be winding only on day 0.
        let on_day_0 = busy & !days.occupied_lanes();
        let spent = allowances.charge(simd, STEPS_OF_A_SWEEP + height, busy, on_day_0, R::LEN);
        let handed_over = (spent | out_of_days) & !met;
        busy ^= met | handed_over;
        let searching = R::whole_of(simd, busy);
        if met | handed_over != 0 {
            for lane in set_bits(met) {
                queue.record(case_in_lane[lane], LaneResult::Day(days[lane].into() as u32));
            }
            queue.settle(met, handed_over);
            for row in &mut rows[1..=height] {
                (row.goal, row.flooded) = (row.goal & searching, row.flooded & searching);
            }
        }
        thawing = searching & R::whole(simd, frontier.empty_lanes());
        // A whole lane reads as −1.
        days = (days - thawing) & searching;
    }
}

/// Puts a lake in a lane that has no flood and no goal. No earlier lake was taller, so all the
/// lane's water is overwritten.
#[inline(always)]
fn load<S: Simd, R: Row<S>>(rows: &mut [LakeRow<R>], lane: usize, lake: BitGrid) {
    read_rows(lake, rows, |row| &mut row.water[lane]);
    let [start, goal] = lake.swan_cells();
    rows[start.0].flooded[lane] = Word::from_low_bits(1 << start.1);
    rows[goal.0].goal[lane] = Word::from_low_bits(1 << goal.1);
}

/// Melts a day's ice in the lanes that are `thawing`, and spreads every flood. The last of the
/// `rows` is the border, and stays ice.
///
/// A long corridor that runs west would take many sweeps. So every other sweep `FILLS_WEST`.
#[simd]
fn sweep<'a, S: Simd, R: Row<S>, const FILLS_WEST: bool>(
    thawing: R,
    mut rows: impl Iterator<Item = &'a mut LakeRow<R>>,
) -> Findings<R> {
    let none = R::empty(thawing.token());
    let (mut sweep, mut arrived) = (Sweep::after(none), none);
    // Ice melts beside yesterday's water only, so the row behind is remembered as it was.
    let mut old_water_behind = none;
    let mut row = rows.next().expect("a lake has a row");
    for ahead in rows {
        let old_water = row.water;
        let shore = old_water_behind | ahead.water | old_water.east() | old_water.west();
        row.water |= shore & thawing;
        row.flooded = sweep.enter::<S, FILLS_WEST>(row.flooded, row.water);
        arrived |= row.goal & row.flooded;
        (row, old_water_behind) = (ahead, old_water);
    }
    Findings { arrived, frontier: sweep.frontier() }
}
