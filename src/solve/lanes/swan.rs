//! Solves many small lakes side by side, one in each lane of a vector.
//!
//! A flood fill spreads from one swan over the current day's water. It does so in [sweeps](Sweep), which pass over
//! the rows southward and northward alternately. If the flood reaches the other swan, the current day is the
//! answer, and the next lake takes over the lane. If the flood cannot grow any more, the next sweep also melts one
//! day's ice in that lane. Each lane counts its own days, so no lane waits for another.
//!
//! ```text
//!     day 0          day 1          day 2
//!   # # X X X      # # # X X      # # # # #       # is flooded water
//!   X X X X X  →   # # X X ·  →   # # # # #       · is other water
//!   X X X X L      X X X · L      # # # # #
//! ```
//!
//! There is one vector for each row. Lane `i` of every vector belongs to the same lake, and has a bit for each
//! cell. A lake may have fewer columns than a lane has bits, and fewer rows than there are vectors. The unused
//! cells around it start as ice and melt too, but that cannot make the swans meet sooner. All the initial water is
//! inside the lake, so a cell outside melts later than the nearest cell inside. So any path that leaves the lake
//! can be replaced by one along the lake's edge, whose cells melt no later.
//!
//! A lake that takes too long uses up its [allowance](super::allowance) of work, and is *handed over*: it is left
//! unsolved, for a tile solver. In this file, a set of lanes is a `u64` with one bit for each lane.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::allowance::{Allowances, MAX_LANES};
use super::fit::{SortKey, orient};
use super::queue::{LaneResult, Queue};
use super::row::{Row, Sweep, Word, read_rows};
use crate::case::{BitGrid, low_bits};
use crate::solve::arithmetic::set_bits;

/// A sweep is charged one step of the allowance for each row, plus this many for starting it and checking its
/// result.
const FIXED_STEPS_PER_SWEEP: usize = 4;

/// One row of the lakes in all the lanes. Each field has a bit for each cell.
#[derive(Clone, Copy)]
struct LakeRow<R> {
    water: R,
    /// The cell of the swan that the flood must reach.
    goal: R,
    flooded: R,
}

/// The lakes that are currently in the lanes.
struct Lakes<R> {
    /// The lakes are in `rows[1..=height]`. The row above them and the row below them are borders of ice.
    rows: Vec<LakeRow<R>>,
    /// The number of rows in the most recently loaded lake. The queue is sorted, so no earlier lake was taller.
    height: usize,
    /// The lanes that hold an unfinished lake.
    busy_lanes: u64,
}

/// The result of a sweep. Each field is the bitwise OR over all the rows, so it shows only which lanes have any
/// such cells.
struct SweepResult<R> {
    /// The goals that the flood has reached.
    reached_goals: R,
    /// The water that is next to the flood but not flooded yet. Where there is none, the flood cannot grow today.
    frontier: R,
}

/// Solves the lakes in `queue`, and records their answers there. `tallest` is the sort key of the lakes with the
/// most rows.
#[simd]
pub(super) fn solve<S: Simd, R: Row<S>>(
    simd: S,
    tallest: SortKey,
    mut queue: Queue,
    allowances: &mut Allowances,
) {
    let empty = R::empty(simd);
    let ice = LakeRow { water: empty, goal: empty, flooded: empty };
    let mut lakes = Lakes { rows: vec![ice; tallest.rows() + 2], height: 0, busy_lanes: 0 };
    // For each lane, the index under which the queue records the result of its lake.
    let mut result_indices = [0; MAX_LANES];
    let mut transposed_bits = Vec::new();
    // Each lane of `days` holds a number, not cells: the current day of its lake.
    let mut days = empty;
    // A lane of `melting` has all its bits set if the next sweep must melt its ice, and is otherwise empty.
    let mut melting = empty;

    for is_southward in [true, false].into_iter().cycle() {
        lakes.fill_free_lanes(
            simd,
            &mut queue,
            allowances,
            &mut result_indices,
            &mut transposed_bits,
        );
        if lakes.busy_lanes == 0 {
            break;
        }
        // Spreading a flood east along a row is cheap, because the carry of one integer addition does it. Spreading
        // it west takes many shifts, so only the southward sweep does that in full. The northward sweep goes at
        // most three cells west in each row. If both had that limit, a long westward corridor would take many
        // sweeps.
        let SweepResult { reached_goals, frontier } = if is_southward {
            sweep::<S, R, true>(melting, lakes.rows[1..lakes.height + 2].iter_mut())
        } else {
            sweep::<S, R, false>(melting, lakes.rows[..=lakes.height].iter_mut().rev())
        };

        let solved = reached_goals.nonempty_lanes();
        let over_limit = lakes.charge_for_sweep(simd, days, allowances);
        let handed_over = over_limit & !solved;
        let finished = solved | handed_over;
        lakes.busy_lanes ^= finished;
        let busy_cells = R::full_in_lanes(simd, lakes.busy_lanes);
        if finished != 0 {
            for lane in set_bits(solved) {
                queue.record(result_indices[lane], LaneResult::Day(days[lane].into() as u32));
            }
            queue.count_outcomes(solved, handed_over);
            lakes.clear_floods_and_goals_outside(busy_cells);
        }

        // Where a flood cannot grow, the next day begins. A lane with all its bits set is the number −1, so
        // subtracting `melting` adds one day. The free lanes are reset to day 0.
        melting = busy_cells & R::full_where(simd, frontier.empty_lanes());
        days = (days - melting) & busy_cells;
    }
}

impl<R> Lakes<R> {
    /// Loads lakes from `queue` into the free lanes, until every lane is busy or the queue is empty.
    #[inline(always)]
    fn fill_free_lanes<S: Simd>(
        &mut self,
        simd: S,
        queue: &mut Queue,
        allowances: &mut Allowances,
        result_indices: &mut [usize; MAX_LANES],
        transposed_bits: &mut Vec<u8>,
    ) where
        R: Row<S>,
    {
        let all_lanes = low_bits(R::LEN);
        while self.busy_lanes != all_lanes {
            let free_lanes = self.busy_lanes ^ all_lanes;
            let Some(taken) = queue.take(free_lanes.count_ones() as usize) else { break };
            for ((result_index, lake), lane) in taken.each().zip(set_bits(free_lanes)) {
                let lake = orient(simd, lake, transposed_bits);
                self.height = lake.shape.rows;
                load_lake(&mut self.rows[1..=self.height], lane, lake);
                allowances.grant(lane, taken.steps_allowed);
                result_indices[lane] = result_index;
                self.busy_lanes |= 1 << lane;
            }
        }
    }

    /// Charges the busy lanes for one sweep. Returns the lanes that cannot continue, because they have used up
    /// their allowance or cannot count another day.
    #[inline(always)]
    fn charge_for_sweep<S: Simd>(&self, simd: S, days: R, allowances: &mut Allowances) -> u64
    where
        R: Row<S>,
    {
        // A lane of 8 bits can count only 255 days, and some lakes need more.
        let max_day = !R::empty(simd);
        let on_max_day = days.simd_eq(max_day).to_bitmask();
        // The tile solver is faster on narrow, winding corridors, and a lake can have such corridors only on day
        // 0, because melting widens them. So a lake is charged double on day 0, which hands it over sooner.
        let on_day_0 = self.busy_lanes & !days.nonempty_lanes();
        let steps = FIXED_STEPS_PER_SWEEP + self.height;
        let used_up = allowances.charge(simd, steps, self.busy_lanes, on_day_0, R::LEN);
        used_up | on_max_day
    }

    /// Removes the floods and goals of finished lakes. `busy_cells` has all the cells of the lanes to keep.
    #[inline(always)]
    fn clear_floods_and_goals_outside<S: Simd>(&mut self, busy_cells: R)
    where
        R: Row<S>,
    {
        for row in &mut self.rows[1..=self.height] {
            row.goal &= busy_cells;
            row.flooded &= busy_cells;
        }
    }
}

/// Puts `lake` in a lane, and starts its flood at the first swan.
///
/// The lane must have no flood and no goal. The lane's old water is all overwritten, because no earlier lake was
/// taller than this one.
#[inline(always)]
fn load_lake<S: Simd, R: Row<S>>(rows: &mut [LakeRow<R>], lane: usize, lake: BitGrid) {
    read_rows(lake, rows, |row| &mut row.water[lane]);
    let [(start_row, start_column), (goal_row, goal_column)] = lake.swan_cells();
    rows[start_row].flooded[lane] = Word::from_low_bits(1 << start_column);
    rows[goal_row].goal[lane] = Word::from_low_bits(1 << goal_column);
}

/// Passes over `rows` once, melting one day's ice in the `melting` lanes and spreading the flood in every lane.
/// The last of the `rows` is a border, and stays ice.
///
/// In each row, a flood goes only three cells west, unless `FILLS_WEST` is true.
#[simd]
fn sweep<'a, S: Simd, R: Row<S>, const FILLS_WEST: bool>(
    melting: R,
    mut rows: impl Iterator<Item = &'a mut LakeRow<R>>,
) -> SweepResult<R> {
    let empty = R::empty(melting.token());
    let mut sweep = Sweep::starting_after(empty);
    let mut reached_goals = empty;
    // Ice melts only next to yesterday's water, so this keeps the previous row's water from before it was updated.
    let mut previous_old_water = empty;
    let mut row = rows.next().expect("a lake has a row");
    for next_row in rows {
        let old_water = row.water;
        let beside_water =
            previous_old_water | next_row.water | old_water.east() | old_water.west();
        row.water |= beside_water & melting;
        row.flooded = sweep.flood_row::<S, FILLS_WEST>(row.flooded, row.water);
        reached_goals |= row.goal & row.flooded;
        previous_old_water = old_water;
        row = next_row;
    }
    SweepResult { reached_goals, frontier: sweep.frontier() }
}
