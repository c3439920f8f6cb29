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
//! melt day on. So the swans can meet on a day if and only if a BFS over that day's water joins them.
//!
//! | File | Job |
//! |---|---|
//! | [`bounds`] | Finds the earliest and the latest day that can be the answer |
//! | [`search`] | Finds the answer between them, by trying a few days |
//! | [`melt`] | Builds the water of a day that is tried, from that of an earlier one |
//! | [`flood`], [`deque`] | The BFS over one day's water |
//! | [`runs`], [`slabs`], [`groups`] | Decides day 0 where the water winds too much for a flood |
//! | [`days`], [`route`] | The map as a number for each cell, and a route; these are only for showing |
//!
//! The search, the melt and the flood work on [tiles](super::tiles): sets of 8×8 cells in one `u64` each.

mod bounds;
mod days;
mod deque;
mod flood;
mod groups;
mod melt;
mod route;
mod runs;
mod search;
mod slabs;
#[cfg(test)]
mod tests;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

pub use self::days::MeltDays;
pub(super) use self::route::RouteFinder;
use crate::case::BitGrid;
use crate::solve::tiles::{Arena, Layout, Scratch, pack};

/// The first day on which water joins the swans.
#[simd]
pub(super) fn meeting_day<S: Simd>(simd: S, lake: BitGrid, scratch: &mut Scratch) -> u32 {
    let days = bounds::possible_days(lake);
    if days.start() == days.end() {
        return *days.start();
    }
    let layout = Layout::of(lake.shape);
    let mut arena =
        Arena::new(scratch, layout.len() * search::BYTES_PER_TILE + runs::bytes_needed(lake.shape));
    let water = arena.zeroed(layout.len());
    pack(simd, lake, water);
    search::meeting_day(simd, lake, water, days, arena)
}
