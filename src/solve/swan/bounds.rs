//! A lower and an upper bound on the day when the swans meet, which are known before any search.
//!
//! Two cells of water that are `n` steps apart are joined by day `n / 2`, rounded down, since the ice between them
//! melts from both ends. So half the distance between the swans is an upper bound.
//!
//! A *barrier* is a range of columns that are all ice. Let `width` be the width of the widest barrier between the
//! swans. That gives a lower bound:
//!
//! ```text
//!   L X . X X X X X X .      The swans must cross the barrier, and its middle does not melt
//!   X X X X X X X . X X      before day `width / 2`, rounded up.
//!   . X X X X X X X X L
//!         └─ 4 ─┘
//! ```
//!
//! `width` also gives a second upper bound. Between the swans, take one cell of water from each column that has
//! any. Each of these cells is at most `width + 1` columns and `rows − 1` rows from the next, which is
//! `width + rows` steps. So the whole chain is joined by day `(width + rows) / 2`. In a thin lake, this is close
//! to the lower bound: with three rows, at most two days remain possible.

use std::ops::RangeInclusive;

use crate::case::{BitGrid, Shape};
use crate::solve::strips::longest_gap;

/// Taller lakes are not searched for barriers, because there a barrier is rare and the search is slow.
const MAX_THIN_ROWS: usize = 16;

/// Returns a range of days that includes the answer.
#[inline(always)]
pub(super) fn possible_days(lake: BitGrid) -> RangeInclusive<u32> {
    let Shape { rows, stride, .. } = lake.shape;
    let [(first_row, first_column), (second_row, second_column)] = lake.swan_cells();
    let distance = first_row.abs_diff(second_row) + first_column.abs_diff(second_column);
    let latest = distance as u32 / 2;
    if rows > MAX_THIN_ROWS {
        return 0..=latest;
    }
    // This returns a bit for each of the 64 columns from `column` on, which is set if the column has water.
    let columns_with_water =
        |column: usize| (0..rows).fold(0, |water, row| water | lake.word(row * stride + column));
    let west_column = first_column.min(second_column);
    let east_column = first_column.max(second_column);
    let width = longest_gap(west_column, east_column, columns_with_water);
    width.div_ceil(2)..=latest.min((width + rows as u32) / 2)
}
