//! Limits the work on each of the small cases that are solved side by side in the lanes of a vector.
//!
//! The lanes solve a case by flooding it in *sweeps*, each of which passes over all its rows. A flood needs a
//! sweep for each bend of a corridor, and a lake needs one more for each day. Without a limit, the time would
//! therefore not be linear in the number of cells.
//!
//! The *tile solvers* take one case at a time, and always need only linear time. So each case in a lane has an
//! *allowance* of work, which is about what a tile solver needs for a case with winding corridors. When the
//! allowance is used up, the case is handed over to the tile solver, which starts again from the beginning. The
//! work that is wasted on a case is at most its allowance plus one last sweep.
//!
//! Work is counted in *steps*. A step is one row of one sweep, for a whole vector. The cost of a sweep is divided
//! among the lanes that needed it. So a vector that is full of slow cases gets many sweeps. But if only one case
//! is unfinished, it is charged for the whole vector, and is soon handed over.
//!
//! The tile solvers are faster than the lanes on winding corridors. So a sweep that is probably spent on such a
//! corridor is charged double, which hands the case over sooner. In a lake, that is any sweep on day 0. A grid of
//! walls is flooded one region at a time, and each region's third and later sweeps are charged double.

use fearless_simd::{i32x16, mask32x16, prelude::*};

use crate::case::{Puzzle, Shape};

/// The largest number of lanes in a vector: 512 bits, divided into words of 8 bits.
pub(super) const MAX_LANES: usize = 64;

/// Allowances are stored in fractions of a step, so that a lane's share of one step is never rounded to zero.
const FRACTIONS_PER_STEP: u32 = MAX_LANES as u32;

/// Returns the allowance for a case of this shape, in steps.
///
/// The constants describe a tile solver: the time that it takes to set up, and its speed after that. To tune them,
/// run `scripts/benchmark.py` on square cases with sides of 24 to 64. Tune the setup steps on the small cases, and
/// the cells per step on the large ones. A lower allowance speeds up the benchmark's patterns `zigzag` and
/// `serpent`, which should be handed over. It slows down `blobs` and `stripes`, which the lanes should finish.
/// Choose the allowance with the best total over those four.
pub(super) fn steps_allowed(shape: Shape) -> u32 {
    const LAKE_SETUP_STEPS: u32 = 72;
    const LAKE_CELLS_PER_STEP: u32 = 20;
    const WALLS_SETUP_STEPS: u32 = 130;
    const WALLS_CELLS_PER_STEP: u32 = 2;

    // A tile solver works on whole tiles of 8×8 cells, even if a thin case leaves most of each tile unused. The
    // extra row and column stand for that work.
    let cells = (shape.rows + 1) * (shape.columns + 1);
    match shape.puzzle {
        Puzzle::Swan => LAKE_SETUP_STEPS + cells as u32 / LAKE_CELLS_PER_STEP,
        Puzzle::Walls => WALLS_SETUP_STEPS + cells as u32 / WALLS_CELLS_PER_STEP,
    }
}

/// The remaining allowance of the case in each lane.
pub(super) struct Allowances {
    /// The remaining allowances, in fractions of a step. A negative value means that the allowance is used up.
    remaining: [i32; MAX_LANES],
    /// The total number of steps that have been charged. Only the tests read this.
    pub steps_taken: u64,
}

impl Default for Allowances {
    fn default() -> Self {
        Self { remaining: [0; MAX_LANES], steps_taken: 0 }
    }
}

impl Allowances {
    /// Sets the allowance of the case that has just been put in `lane`.
    #[inline(always)]
    pub fn grant(&mut self, lane: usize, steps: u32) {
        self.remaining[lane] = (steps * FRACTIONS_PER_STEP) as i32;
    }

    /// Divides the cost of `steps` among the `charged_lanes`, and returns those whose allowance is now used up.
    ///
    /// The vector has `lane_count` lanes, and a set of lanes is a mask with one bit for each. `charged_lanes` must
    /// not be empty. The lanes that are also in `lanes_charged_double` are charged their share twice.
    #[inline(always)]
    pub fn charge<S: Simd>(
        &mut self,
        simd: S,
        steps: usize,
        charged_lanes: u64,
        lanes_charged_double: u64,
        lane_count: usize,
    ) -> u64 {
        self.steps_taken += steps as u64;
        let share = (steps as u32 * FRACTIONS_PER_STEP).div_ceil(charged_lanes.count_ones()) as i32;
        let mut used_up = 0;
        // The allowances are updated 16 at a time, as one `i32x16`.
        for first_lane in (0..lane_count).step_by(16) {
            let stored = &mut self.remaining[first_lane..first_lane + 16];
            let mut remaining = i32x16::from_slice(simd, stored);
            for lanes in [charged_lanes, lanes_charged_double] {
                let is_charged = mask32x16::from_bitmask(simd, lanes >> first_lane);
                remaining = is_charged.select(remaining - share, remaining);
            }
            remaining.store_slice(stored);
            used_up |= remaining.simd_lt(0).to_bitmask() << first_lane;
        }
        used_up & charged_lanes
    }
}
