//! The days between which the swans must meet, known before any search.
//!
//! Two cells of water that are `n` steps apart are joined by day `n / 2`, rounded down, since the
//! ice between them melts from both ends. So the swans' own distance bounds the day from above.
//!
//! Let the widest *barrier* between the swans, of columns that are all ice, have `width`:
//!
//! ```text
//!   L X . X X X X X X .      The swans must cross it, and its middle melts no sooner than on
//!   X X X X X X X . X X      day `width / 2`, rounded up.
//!   . X X X X X X X X L
//!         └─ 4 ─┘
//! ```
//!
//! From each column that has water, the next lies at most `width + 1` columns on, and its water at most
//! `rows − 1` rows off. So the swans are linked by cells of water that are at most `width + rows` steps
//! apart, and meet by half that day. Three rows leave two days to choose from.

use std::ops::RangeInclusive;

use crate::case::BitGrid;
use crate::solve::strips::longest_gap;

/// The bounds hold for any lake. But with more rows a barrier is rare, and looking for one costs more.
const MOST_THIN_ROWS: usize = 16;

#[inline(always)]
pub(super) fn possible_days(lake: BitGrid) -> RangeInclusive<u32> {
    let [start, goal] = lake.swan_cells();
    let latest = (start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)) as u32 / 2;
    let (rows, stride) = (lake.shape.rows, lake.shape.stride);
    if rows > MOST_THIN_ROWS {
        return 0..=latest;
    }
    let has_water =
        |column: usize| (0..rows).fold(0, |any, row| any | lake.word(row * stride + column));
    let width = longest_gap(start.1.min(goal.1), start.1.max(goal.1), has_water);
    width.div_ceil(2)..=latest.min((width + rows as u32) / 2)
}
