//! The swan puzzle: a melt-day map of the lake, and a bottleneck BFS over it.
//!
//! ```text
//!   L X X X X        0 1 2 2 2       The answer is the least, over all paths between the
//!   X X X X X   →    1 2 1 1 1       swans, of the path's latest melt day: here 2.
//!   X X . . L        2 1 0 0 0
//! ```
//!
//! The map is a stack of bit sets, one for each day, of which only those that the [`search`] asks
//! for are built. It leaps ahead until the swans meet and then halves its leaps, so even a lake
//! that takes thousands of days needs a few dozen.

mod days;
mod deque;
mod flood;
mod melt;
mod route;
mod search;

use fearless_simd::Simd;

pub use self::days::MeltDays;
pub use self::route::route;
use crate::case::View;
use crate::solve::tiles::{Arena, Layout, Scratch, pack_lake};

pub(crate) fn meeting_day<S: Simd>(simd: S, view: View, scratch: &mut Scratch) -> u32 {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * (size_of::<u64>() + search::BYTES_PER_TILE));
    let water = arena.zeroed(layout.len());
    let swans = pack_lake(simd, view, water);
    search::meeting_day(simd, layout, water, swans, arena)
}
