//! The bound on the work that the lanes do for a case.
//!
//! A flood needs a sweep for each bend of a corridor, and a lake one more for each day, so without
//! a bound the time would not be linear in the cells. Each case has an *allowance* of about what a
//! tile solver takes on a winding case. When that is spent, the case is handed over to the tile solver,
//! which starts afresh. So the lanes waste no more than that, and one last sweep.
//!
//! Work is counted in *steps*: one row of one sweep, for a whole vector. A sweep's steps are shared
//! out among the lanes that needed it. So slow cases that fill a vector can go on for long, but one
//! slow case among finished ones pays for the whole vector, and soon leaves. A sweep that may be
//! due to a winding corridor is paid for twice, since those are the cases that a tile solver does better.

use fearless_simd::{i32x16, mask32x16, prelude::*};

use crate::case::{Puzzle, Shape};

/// The lanes of a vector whose words have 8 bits.
pub(super) const MOST_LANES: usize = 64;

/// The steps that take about as long as a tile solver does on a winding case of this shape.
///
/// The constant stands for that solver's setting up, and the share of the cells for its work. To tune them,
/// run `scripts/benchmark.py` on squares of 24 to 64 a side. Lower the constant for the small ones, and
/// the share for the large ones, until `blobs` and `stripes`, which the lanes should finish, begin to lose
/// more than `zigzag` and `serpent`, which they should hand over, gain.
pub(super) fn steps_allowed(shape: Shape) -> u32 {
    // One more row and column stand for the part of a tile that a thin case leaves empty.
    let cells = (shape.rows + 1) * (shape.columns + 1);
    match shape.puzzle {
        Puzzle::Swan => 72 + cells as u32 / 20,
        Puzzle::Walls => 130 + cells as u32 / 2,
    }
}

/// What is left of the allowance of the case in each lane.
pub(super) struct Allowances {
    /// In parts of a step, so that a share of one is never rounded to nothing.
    left: [i32; MOST_LANES],
    /// All the steps that have been charged.
    pub steps_taken: u64,
}

const PARTS_OF_A_STEP: u32 = MOST_LANES as u32;

impl Default for Allowances {
    fn default() -> Self {
        Self { left: [0; MOST_LANES], steps_taken: 0 }
    }
}

impl Allowances {
    #[inline(always)]
    pub fn grant(&mut self, lane: usize, steps: u32) {
        self.left[lane] = (steps * PARTS_OF_A_STEP) as i32;
    }

    /// Shares `steps` out among the `payers`, a mask of at least one of `lanes` lanes. The `winding` among
    /// them pay twice. Returns the payers whose allowance is now spent.
    #[inline(always)]
    pub fn charge<S: Simd>(
        &mut self,
        simd: S,
        steps: usize,
        payers: u64,
        winding: u64,
        lanes: usize,
    ) -> u64 {
        self.steps_taken += steps as u64;
        let share = (steps as u32 * PARTS_OF_A_STEP).div_ceil(payers.count_ones()) as i32;
        let mut spent = 0;
        for first in (0..lanes).step_by(16) {
            let mut left = i32x16::from_slice(simd, &self.left[first..first + 16]);
            for lanes in [payers, winding] {
                left = mask32x16::from_bitmask(simd, lanes >> first).select(left - share, left);
            }
            left.store_slice(&mut self.left[first..first + 16]);
            spent |= left.simd_lt(0).to_bitmask() << first;
        }
        spent & payers
    }
}
