//! The melt-day map, as a set of bits for each day: the cells that are water by then.
//!
//! Water spreads one step a day and nothing blocks it, so by day `d` each *drop*, a cell that was
//! water on day 0, has become a diamond of radius `d`. That diamond, with four copies moved `n`
//! cells north, west, east and south, is the diamond of day `d + n`, if `n` is small enough:
//!
//! ```text
//!           N
//!         N N N
//!       W N · N E
//!     W W · · · E E
//!   W W · · · · · E E      Day 2 (·) and its copies, two cells away, make day 4.
//!     W W · · · E E
//!       W S · S E
//!         S S S
//!           S
//! ```
//!
//! So one pass over the lake can *leap* many days, and the days that the search does not ask for
//! are never built. [`leap`] shows how long a leap may be.
//!
//! The lake's last tiles may have cells to spare, and those melt like ice. That joins nothing
//! sooner. All water starts within the lake, so a spare cell melts later than the nearest cell of
//! the lake. A path over spare cells can thus be moved onto the lake's edge, and be water no later.

use std::ops::Range;

use fearless_simd::{i64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use crate::solve::tiles::tile::WEST_COLUMN;
use crate::solve::tiles::{Layout, Surroundings, eights};

/// The most days, up to `wanted`, that one [`spread`] can add to the water of `day`.
///
/// A leap of `n` days adds no wrong cell, since each copy lies `n` steps from water. It misses none
/// if `n ≤ day / 2 + 1`. Take a cell `c` that melts after `day` and by `day + n`, and the nearest
/// drop `w`:
///
/// ```text
///   w · · · · · · ·
///   · · · p · · · c      p is n cells from c, along the longer of the two legs from c to w.
///         └── n ──┘
/// ```
///
/// The two legs add up to at least `day + 1`, so the longer has at least `day / 2 + 1` steps, and
/// going `n` along it does not pass `w`. So `p` lies within the lake, and is `n` nearer to `w` than
/// `c` is. That makes `p` water by `day`, and `c` one of its copies. On an endless lake twice as
/// long a leap would do, but here it could need a `p` beyond the edge.
///
/// A leap is also cut to under 8 days or to a multiple of 8, so that it moves either cells between
/// neighbouring tiles, or whole tiles.
pub(super) fn leap(day: u32, wanted: u32) -> u32 {
    let days = wanted.min(day / 2 + 1);
    if days < 8 { days } else { days / 8 * 8 }
}

/// Sets the `bands` of `after` to the cells of `before`, and their four copies that lie a [`leap`]
/// of `days` away.
#[simd]
pub(super) fn spread<S: Simd>(
    simd: S,
    layout: Layout,
    bands: Range<usize>,
    before: &[u64],
    days: u32,
    after: &mut [u64],
) {
    let Range { start: first, end } = layout.tiles(bands.clone());
    let chunks = &mut after[first..].as_chunks_mut().0[..(end - first).div_ceil(8)];
    if days < 8 {
        spread_by_cells(simd, layout, before, first, days, chunks);
    } else {
        spread_by_tiles(simd, layout, before, first, days as usize / 8, chunks);
    }
    // Copies have landed in the border, and in the tiles that the last eight reached past the end.
    for band in bands {
        after[layout.band(band).end] = 0;
    }
    after[end..][..8].fill(0);
}

/// A leap of under 8 `cells`, for the tiles from `first` on. Each copy is made of a part of the tile
/// itself and a part of one neighbour.
#[simd]
fn spread_by_cells<S: Simd>(
    simd: S,
    layout: Layout,
    before: &[u64],
    first: usize,
    cells: u32,
    after: &mut [[u64; 8]],
) {
    let westmost = WEST_COLUMN * ((1 << cells) - 1);
    let eastmost = westmost << (8 - cells);
    let by = |bits: u32| u64x8::splat(simd, u64::from(bits));
    let (rows, other_rows, columns, other_columns) =
        (by(8 * cells), by(64 - 8 * cells), by(cells), by(8 - cells));
    let surroundings = Surroundings::new(layout, before, first, after.len());
    for (nth, after) in after.iter_mut().enumerate() {
        let (own, [north, west, east, south]) = surroundings.load(simd, nth);
        let southward = own << rows | north >> other_rows;
        let northward = own >> rows | south << other_rows;
        let eastward = (own << columns) & !westmost | (west >> other_columns) & westmost;
        let westward = (own >> columns) & !eastmost | (east << other_columns) & eastmost;
        *after = *(own | southward | northward | eastward | westward);
    }
}

/// A leap of whole `tiles`, for the tiles from `first` on. Each copy is another tile of the array.
#[simd]
fn spread_by_tiles<S: Simd>(
    simd: S,
    layout: Layout,
    before: &[u64],
    first: usize,
    tiles: usize,
    after: &mut [[u64; 8]],
) {
    let (stride, none) = (layout.stride, u64x8::splat(simd, 0));
    // Each tile's place in its band, by which copies from the band before or after are left out.
    let mut place = i64x8::from_fn(simd, |lane| (lane % stride) as i64);
    let step = (8 % stride) as i64;
    let sideways = tiles.min(layout.across);
    let [own, west, east] =
        [first, first - sideways, first + sideways].map(|first| eights(before, first, after.len()));
    // The ends of the array are empty, so an eight that reaches past them adds nothing.
    let vertical = tiles * stride;
    let skipped = vertical.saturating_sub(first).div_ceil(8);
    let north = before[first + 8 * skipped - vertical..].as_chunks::<8>().0;
    let south = before.get(first + vertical..).unwrap_or_default().as_chunks::<8>().0;
    for nth in 0..after.len() {
        let mut cells: u64x8<S> = own[nth].simd_into(simd);
        cells |= place.simd_lt(sideways as i64).select(none, west[nth].simd_into(simd));
        cells |= place.simd_lt((stride - sideways) as i64).select(east[nth].simd_into(simd), none);
        if let Some(north) = north.get(nth.wrapping_sub(skipped)) {
            cells |= u64x8::from_slice(simd, north);
        }
        if let Some(south) = south.get(nth) {
            cells |= u64x8::from_slice(simd, south);
        }
        after[nth] = *cells;
        place += step;
        place -= place
            .simd_lt(stride as i64)
            .select(i64x8::splat(simd, 0), i64x8::splat(simd, stride as i64));
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::case::{Puzzle, Shape};

    /// Near an edge, a leap that is too long would need water from outside the lake.
    #[test]
    fn every_leap_gives_the_later_day() {
        let layout = Layout::of(Shape::dense(Puzzle::Swan, (56, 72)));
        for drop @ (drop_row, drop_column) in [(0, 0), (55, 71), (0, 37), (29, 71), (21, 34)] {
            let water_on = |day: u32| {
                let mut water = vec![0; layout.len()];
                for (row, column) in
                    (0..56).flat_map(|row| (0..72).map(move |column| (row, column)))
                {
                    let (tile, bit) = layout.locate((row, column));
                    let distance = row.abs_diff(drop_row) + column.abs_diff(drop_column);
                    water[tile] |= u64::from(distance <= day as usize) << bit;
                }
                water
            };
            let stack: Vec<Vec<u64>> = (0..160).map(water_on).collect();
            for (day, wanted) in (0..100).flat_map(|day| (1..60).map(move |wanted| (day, wanted))) {
                let (days, mut after) = (leap(day, wanted), vec![0; layout.len()]);
                let before = &stack[day as usize];
                dispatch!(Level::new(), simd => spread(simd, layout, 0..layout.bands, before, days, &mut after));
                assert!(after == stack[(day + days) as usize], "{days} days after {day}, {drop:?}");
            }
        }
    }
}
