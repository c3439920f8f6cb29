//! The swan puzzle: a melt-day map of the lake, and a bottleneck BFS over it.
//!
//! Each day, the ice `X` that shares a side with water `.` or a swan `L` melts. The answer is the
//! first day on which water joins the two swans.
//!
//! ```text
//!   L X X X X        0 1 2 2 2       The answer is the least, over all paths between the
//!   X X X X X   →    1 2 1 1 1       swans, of the path's latest melt day: here 2.
//!   X X . . L        2 1 0 0 0
//! ```
//!
//! A cell's melt day is its distance to the nearest water, and a path is all water from its latest
//! melt day on. So the swans can meet on a day just if a BFS over that day's water joins them.
//!
//! | File | Job |
//! |---|---|
//! | [`search`] | Finds the first such day, by trying a few |
//! | [`melt`] | Builds the water of a day that is tried, from that of an earlier one |
//! | [`flood`], [`deque`] | The BFS over one day's water |
//! | [`days`], [`route`] | The map as a number for each cell, and a route; these are only for showing |
//!
//! The first three work on [tiles](super::tiles): sets of 8×8 cells in one `u64` each.

mod days;
mod deque;
mod flood;
mod melt;
mod route;
mod search;

use fearless_simd::Simd;

pub use self::days::MeltDays;
use crate::case::BitGrid;
use crate::solve::tiles::{Arena, Layout, Scratch, pack};

/// The first day on which water joins the swans.
pub(super) fn meeting_day<S: Simd>(simd: S, lake: BitGrid, scratch: &mut Scratch) -> u32 {
    let layout = Layout::new(lake.shape.rows, lake.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * (size_of::<u64>() + search::BYTES_PER_TILE));
    let water = arena.zeroed(layout.len());
    pack(simd, lake, water);
    search::meeting_day(simd, layout, water, lake.swan_cells(), arena)
}
