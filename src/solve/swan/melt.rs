//! Melts a lake by many days at once: given the cells that are water on one day, it computes those of a later day.
//!
//! Call a cell that is water on day 0 a *drop*. Water spreads one step a day and nothing blocks it, so by day `d`
//! each drop has become a diamond of radius `d`. Add four copies of that diamond, moved `n` cells north, west,
//! east and south. If `n` is small enough, the result is the diamond of day `d + n`:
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
//! So one pass over the lake can *leap* many days, and the days in between are never computed. [`longest_leap`]
//! proves how long a leap may be.
//!
//! The lake is stored as [tiles](crate::solve::tiles) of 8×8 cells, and a row of tiles is a *band*. The tiles at
//! the east and south edges may have *spare cells* outside the lake, which melt like ice. That cannot make the
//! swans meet sooner. All drops are within the lake, so a spare cell melts later than the nearest cell of the
//! lake. Therefore a path over spare cells can be replaced by a path along the lake's edge that melts no later.

use std::ops::Range;

use fearless_simd::{i64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use crate::solve::tiles::tile::WEST_COLUMN;
use crate::solve::tiles::{Layout, Surroundings, VECTOR_TILES, vectors};

/// Returns the most days, up to `wanted`, that one [`spread`] can add to the water of `day`.
///
/// A leap of `n` days never adds a wrong cell, since each copied cell lies `n` steps from water. It misses no cell
/// if `n ≤ day / 2 + 1`. To see this, take a cell `c` that melts after `day` and by `day + n`, and its nearest
/// drop `w`. The path from `c` to `w` has a horizontal and a vertical *leg*:
///
/// ```text
///   w · · · · · · ·
///   · · · p · · · c      p is n cells from c, along the longer leg.
///         └── n ──┘
/// ```
///
/// The two legs add up to at least `day + 1`, so the longer leg has at least `day / 2 + 1` steps. Let `p` be the
/// cell `n` steps from `c` in the direction of that leg. The leg has at least `n` steps, so `p` lies within the
/// lake, and is `n` steps nearer to `w` than `c` is. Therefore `p` is water on `day`, and `c` is a copy of `p`.
/// With a longer leap, `p` could lie outside the lake, where no water is stored.
///
/// A leap of 8 days or more is rounded down to a multiple of 8, so that it moves whole tiles.
pub(super) fn longest_leap(day: u32, wanted: u32) -> u32 {
    let days = wanted.min(day / 2 + 1);
    if days < 8 { days } else { days / 8 * 8 }
}

/// Writes to `after` the cells of `before`, and four copies of them that are moved by `days` steps. Only the given
/// `bands` are computed. `days` must come from [`longest_leap`].
#[simd]
pub(super) fn spread<S: Simd>(
    simd: S,
    layout: Layout,
    bands: Range<usize>,
    before: &[u64],
    days: u32,
    after: &mut [u64],
) {
    let tiles = layout.tiles(bands.clone());
    let (output, _) = after[tiles.start..].as_chunks_mut();
    let output = &mut output[..(tiles.end - tiles.start).div_ceil(VECTOR_TILES)];
    if days < 8 {
        spread_by_cells(simd, layout, before, tiles.start, days, output);
    } else {
        spread_by_tiles(simd, layout, before, tiles.start, days as usize / 8, output);
    }
    // The leap wrote whole vectors, so it may have put water in the border tile after each band, and in a few
    // tiles after the last band. Those tiles must be empty.
    for band in bands {
        after[layout.band(band).end] = 0;
    }
    after[tiles.end..][..VECTOR_TILES].fill(0);
}

/// Does a leap that moves the copies by `distance` cells, which is less than 8. So each copy of a tile comes
/// partly from the tile itself and partly from one neighbour. `after` starts at `first_tile`.
#[simd]
fn spread_by_cells<S: Simd>(
    simd: S,
    layout: Layout,
    before: &[u64],
    first_tile: usize,
    distance: u32,
    after: &mut [[u64; VECTOR_TILES]],
) {
    // These are the `distance` columns at each side of a tile, whose cells come from a neighbour.
    let west_columns = WEST_COLUMN * ((1 << distance) - 1);
    let east_columns = west_columns << (8 - distance);

    let splat = |bits: u32| u64x8::splat(simd, u64::from(bits));
    let row_shift = splat(8 * distance);
    let neighbour_row_shift = splat(64 - 8 * distance);
    let column_shift = splat(distance);
    let neighbour_column_shift = splat(8 - distance);

    let surroundings = Surroundings::new(layout, before, first_tile, after.len());
    for (index, output) in after.iter_mut().enumerate() {
        let (own, [north, west, east, south]) = surroundings.load(simd, index);
        let southward = own << row_shift | north >> neighbour_row_shift;
        let northward = own >> row_shift | south << neighbour_row_shift;
        let eastward =
            (own << column_shift) & !west_columns | (west >> neighbour_column_shift) & west_columns;
        let westward =
            (own >> column_shift) & !east_columns | (east << neighbour_column_shift) & east_columns;
        *output = *(own | southward | northward | eastward | westward);
    }
}

/// Does a leap that moves the copies by `distance` whole tiles. So each copy is another tile of `before`. `after`
/// starts at `first_tile`, which is the first tile of a band.
#[simd]
fn spread_by_tiles<S: Simd>(
    simd: S,
    layout: Layout,
    before: &[u64],
    first_tile: usize,
    distance: usize,
    after: &mut [[u64; VECTOR_TILES]],
) {
    let stride = layout.stride;
    let empty = u64x8::splat(simd, 0);
    // Each lane tracks the position of its tile within the band.
    let mut positions = i64x8::from_fn(simd, |lane| (lane % stride) as i64);
    let position_step = (VECTOR_TILES % stride) as i64;

    // A copy that moves sideways by the length of a band or more lies wholly outside the lake. So the offset can
    // be limited to that length, which keeps the reads within the array.
    let horizontal_offset = distance.min(layout.tiles_per_band);
    let own = vectors(before, first_tile, after.len());
    let west = vectors(before, first_tile - horizontal_offset, after.len());
    let east = vectors(before, first_tile + horizontal_offset, after.len());

    // A vector to the north or south is skipped unless it lies wholly within the array. That loses no water,
    // because each end of the array has more than a vector of empty tiles.
    let vertical_offset = distance * stride;
    // For this many vectors at the start, the vector to the north would begin before the array.
    let skipped_north = vertical_offset.saturating_sub(first_tile).div_ceil(VECTOR_TILES);
    let north_start = first_tile + VECTOR_TILES * skipped_north - vertical_offset;
    let south_start = first_tile + vertical_offset;
    let (north, _) = before[north_start..].as_chunks::<VECTOR_TILES>();
    let (south, _) = before.get(south_start..).unwrap_or_default().as_chunks::<VECTOR_TILES>();

    for index in 0..after.len() {
        let mut cells: u64x8<S> = own[index].simd_into(simd);
        // Near the ends of a band, the tile at the horizontal offset is in another band, and must not be copied.
        let is_west_in_other_band = positions.simd_lt(horizontal_offset as i64);
        cells |= is_west_in_other_band.select(empty, west[index].simd_into(simd));
        let is_east_in_same_band = positions.simd_lt((stride - horizontal_offset) as i64);
        cells |= is_east_in_same_band.select(east[index].simd_into(simd), empty);
        if let Some(north) = north.get(index.wrapping_sub(skipped_north)) {
            cells |= u64x8::from_slice(simd, north);
        }
        if let Some(south) = south.get(index) {
            cells |= u64x8::from_slice(simd, south);
        }
        after[index] = *cells;

        // The positions advance modulo `stride`.
        positions += position_step;
        let is_below_stride = positions.simd_lt(stride as i64);
        positions -=
            is_below_stride.select(i64x8::splat(simd, 0), i64x8::splat(simd, stride as i64));
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::case::{Cell, Puzzle, Shape};

    /// Returns the water on `day` of a lake that has a single drop.
    fn diamond(layout: Layout, (drop_row, drop_column): Cell, day: usize) -> Vec<u64> {
        let mut water = vec![0; layout.len()];
        for row in 0..layout.rows {
            for column in 0..layout.columns {
                if row.abs_diff(drop_row) + column.abs_diff(drop_column) <= day {
                    let (tile, bit) = layout.tile_and_bit((row, column));
                    water[tile] |= 1 << bit;
                }
            }
        }
        water
    }

    /// Most of the drops are on an edge, where a leap that is too long would need water from outside the lake.
    #[test]
    fn every_leap_gives_the_later_day() {
        const ROWS: usize = 56;
        const COLUMNS: usize = 72;
        const DAY_LIMIT: u32 = 100;
        const LEAP_LIMIT: u32 = 60;
        let layout = Layout::of(Shape::dense(Puzzle::Swan, (ROWS, COLUMNS)));
        for drop in [(0, 0), (ROWS - 1, COLUMNS - 1), (0, 37), (29, COLUMNS - 1), (21, 34)] {
            let water_by_day: Vec<Vec<u64>> = (0..DAY_LIMIT + LEAP_LIMIT)
                .map(|day| diamond(layout, drop, day as usize))
                .collect();
            for day in 0..DAY_LIMIT {
                for wanted in 1..LEAP_LIMIT {
                    let days = longest_leap(day, wanted);
                    let before = &water_by_day[day as usize];
                    let mut after = vec![0; layout.len()];
                    let bands = 0..layout.bands;
                    dispatch!(Level::new(), simd => spread(simd, layout, bands, before, days, &mut after));
                    let expected = &water_by_day[(day + days) as usize];
                    assert!(after == *expected, "{days} days after {day}, {drop:?}");
                }
            }
        }
    }
}
