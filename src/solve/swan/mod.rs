//! The swan puzzle: a melt-day map of the lake, and a bottleneck BFS over it.
//!
//! Each day, the ice `X` that shares a side with water `.` or a swan `L` melts. The answer is the
//! first day on which water joins the two swans.
//!
//! ```text
//!   L X X X X        0 1 2 2 2       Each cell's melt day is on the right. Every path between the
//!   X X X X X   →    1 2 1 1 1       swans has a cell that melts on day 2, so the answer is 2.
//!   X X . . L        2 1 0 0 0
//! ```
//!
//! A cell's melt day is its distance to the nearest water. A path can be used once all its cells have melted.
//! So the swans can meet on a day if and only if a *flood*, which is a BFS over that day's water, joins them.
//!
//! | File | Job |
//! |---|---|
//! | [`bounds`] | Finds the earliest and the latest day that can be the answer |
//! | [`search`] | Finds the answer between them, by trying a few days |
//! | [`melt`] | Computes the water of a day from the water of an earlier day |
//! | [`flood`], [`deque`] | Floods one day's water |
//! | [`runs`], [`slabs`], [`groups`] | Decides whether the answer is 0, if the water is too winding to flood |
//! | [`days`], [`route`] | Computes each cell's melt day, and a route between the swans; solving needs neither |
//!
//! `search`, `melt` and `flood` work on [tiles](super::tiles), which hold 8×8 cells in one `u64` each.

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

/// Returns the first day on which water joins the swans.
#[simd]
pub(super) fn meeting_day<S: Simd>(simd: S, lake: BitGrid, scratch: &mut Scratch) -> u32 {
    let days = bounds::possible_days(lake);
    if days.start() == days.end() {
        return *days.start();
    }
    let layout = Layout::of(lake.shape);
    let bytes = layout.len() * search::BYTES_PER_TILE + runs::bytes_needed(lake.shape);
    let mut arena = Arena::new(scratch, bytes);
    let water = arena.zeroed(layout.len());
    pack(simd, lake, water);
    search::meeting_day(simd, lake, water, days, arena)
}
