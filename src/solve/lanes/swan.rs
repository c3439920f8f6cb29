//! Lakes side by side, each on a day of its own.
//!
//! One swan floods the water of the day, in sweeps that go south and north by turns. If the flood
//! takes in the other swan, that day is the answer, and the next lake takes over the lane. If it can
//! grow no more, the next sweep melts a day's ice on its way. So no lane waits for another.
//!
//! ```text
//!     day 0          day 1          day 2
//!   # # X X X      # # # X X      # # # # #       # is the flood
//!   X X X X X  →   # # X X ·  →   # # # # #
//!   X X X X L      X X X · L      # # # # #
//! ```
//!
//! The ice around a lake melts too, which does no harm. A cell out there melts no sooner than the
//! nearest cell of the lake, so a path through it is no better than one along the lake's edge.
//!
//! A lake that is wider than a word is cut into *slabs*, which are swept one by one. Neighbouring
//! slabs have one column in common, and each learns there what the other has found.

use fearless_simd::{SimdElement, prelude::*};
use fearless_simd_macros::simd;

use super::pack::{Line, as_laid};
use super::row::{Row, Sweep, Word};
use super::ticket::{SLAB_STEP, WIDEST};
use super::{LaneResult, Lineup};
use crate::case::{SWAN, View, WATER};
use crate::solve::arithmetic::set_bits;

#[derive(Clone, Copy)]
struct LakeRow<R> {
    water: R,
    swans: R,
    flooded: R,
}

/// What a sweep found. Only whether a lane is empty matters.
struct News<R> {
    /// Swans that the flood has not reached.
    apart: R,
    /// Places where the flood may yet grow today.
    frontier: R,
}

/// Finds the day on which the swans of each lake meet.
#[simd]
pub(super) fn solve<S: Simd, R: Row<S>>(simd: S, lineup: Lineup) {
    let Lineup { cases, tickets, outcomes } = lineup;
    let last = tickets[tickets.len() - 1];
    let mut lakes = Lakes::<R>::new(simd, last.width().div_ceil(WIDEST), last.rows());
    let (mut waiting, mut spare) = (tickets.iter(), Vec::new());
    let mut case_in_lane = [0; u64::BITS as usize];
    let all_lanes = u64::MAX >> (u64::BITS as usize - R::LEN);
    let mut free_lanes = all_lanes;
    // Even a word of 8 bits holds the days, since a narrow lake with many rows is turned.
    let (mut days, mut thawing) = (R::empty(simd), R::empty(simd));

    for southward in [true, false].into_iter().cycle() {
        for (lane, ticket) in set_bits(free_lanes).zip(&mut waiting) {
            lakes.load(simd, lane, as_laid(cases[ticket.case()].view(), &mut spare));
            case_in_lane[lane] = ticket.case();
            free_lanes ^= 1 << lane;
        }
        if free_lanes == all_lanes {
            break;
        }
        let News { apart, frontier } = lakes.sweep(simd, southward, thawing);
        let met = apart.empty_lanes().to_bitmask() & !free_lanes;
        for lane in set_bits(met) {
            outcomes[case_in_lane[lane]] = LaneResult::Day(days[lane].into() as u32);
        }
        free_lanes |= met;
        let searching = R::whole(simd, !apart.empty_lanes());
        thawing = searching & R::whole(simd, frontier.empty_lanes());
        // A whole lane reads as −1.
        days = (days - thawing) & searching;
    }
}

/// A lake in each lane.
struct Lakes<R> {
    /// Slab after slab, each with a row of ice above and below.
    rows: Vec<LakeRow<R>>,
    /// Rows from the start of one slab to the start of the next.
    pitch: usize,
    slabs: usize,
    /// The rows of the tallest lake so far, which is the latest.
    height: usize,
}

impl<R> Lakes<R> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, slabs: usize, most_rows: usize) -> Self
    where
        R: Row<S>,
    {
        let (none, pitch) = (R::empty(simd), most_rows + 2);
        let ice = LakeRow { water: none, swans: none, flooded: none };
        Self { rows: vec![ice; slabs * pitch], pitch, slabs, height: 0 }
    }

    /// Known when compiling, for all but the widest word.
    #[inline(always)]
    fn slabs<S: Simd>(&self) -> usize
    where
        R: Row<S>,
    {
        if R::Element::BITS == WIDEST { self.slabs } else { 1 }
    }

    /// Puts a lake in place of a lane's last one, and starts its flood at a swan.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, lane: usize, lake: View)
    where
        R: Row<S>,
    {
        self.height = lake.shape.rows;
        let mut has_started = false;
        for slab in 0..self.slabs() {
            let rows = &mut self.rows[slab * self.pitch + 1..][..self.height];
            let (mut swans_so_far, mut rows_before_swans) = (0, 0);
            for (nth, row) in rows.iter_mut().enumerate() {
                let line = Line::<S, R::Element>::new(simd, lake, nth, slab * SLAB_STEP);
                let swans = line.cells(SWAN);
                row.water[lane] = line.cells(WATER) | swans;
                row.swans[lane] = swans;
                row.flooded[lane] = Word::from_low_bits(0);
                swans_so_far |= swans.into();
                rows_before_swans += usize::from(swans_so_far == 0);
            }
            if !has_started && let Some(row) = rows.get_mut(rows_before_swans) {
                let swans: u64 = row.swans[lane].into();
                row.flooded[lane] = Word::from_low_bits(swans & swans.wrapping_neg());
                has_started = true;
            }
        }
    }

    /// Melts a day's ice in the lanes that are `thawing`, and spreads every flood.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, southward: bool, thawing: R) -> News<R>
    where
        R: Row<S>,
    {
        let mut news = News { apart: R::empty(simd), frontier: R::empty(simd) };
        for slab in 0..self.slabs() {
            let rows = &mut self.rows[slab * self.pitch..][..self.height + 2];
            if southward {
                sweep_slab(thawing, rows[1..].iter_mut(), &mut news);
            } else {
                sweep_slab(thawing, rows[..=self.height].iter_mut().rev(), &mut news);
            }
        }
        for slab in 1..self.slabs() {
            let (west, east) = self.rows[(slab - 1) * self.pitch..].split_at_mut(self.pitch);
            for (west, east) in west[1..=self.height].iter_mut().zip(&mut east[1..]) {
                news.frontier |= share_column(&mut west.water, &mut east.water);
                news.frontier |= share_column(&mut west.flooded, &mut east.flooded);
            }
        }
        news
    }
}

/// The last of the `rows` is the border, and stays ice.
#[simd]
fn sweep_slab<'a, S: Simd, R: Row<S>>(
    thawing: R,
    mut rows: impl Iterator<Item = &'a mut LakeRow<R>>,
    news: &mut News<R>,
) {
    let Some(mut row) = rows.next() else { return };
    let mut old_water_behind = R::empty(thawing.token());
    let mut sweep = Sweep::after(old_water_behind);
    for ahead in rows {
        let old_water = row.water;
        let shore = old_water_behind | ahead.water | old_water.east() | old_water.west();
        row.water |= shore & thawing;
        row.flooded = sweep.enter(row.flooded, row.water);
        news.apart |= row.swans & !row.flooded;
        (row, old_water_behind) = (ahead, old_water);
    }
    news.frontier |= sweep.frontier;
}

/// Makes the last cell of `west` and the first of `east` agree. Returns the cells that were added.
#[inline(always)]
fn share_column<S: Simd, R: Row<S>>(west: &mut R, east: &mut R) -> R {
    let last = R::Element::BITS as u32 - 1;
    let added = (*west >> last ^ *east) & R::Element::from_low_bits(1);
    *west |= added << last;
    *east |= added;
    added
}
