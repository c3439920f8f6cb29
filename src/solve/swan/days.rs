//! Every cell's melt day, in reading order, for people and pictures.

use super::route;
use crate::case::{Case, Cell, ICE};

/// Later than any melt day, which is at most the sum of two sides.
const NEVER: u16 = u16::MAX;

/// The day on which each cell of a lake is first water, from [`melt_days`](crate::melt_days).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeltDays {
    columns: usize,
    days: Vec<u16>,
    swans: [Cell; 2],
    meeting_day: u32,
}

impl MeltDays {
    /// A cell's day is its Manhattan distance to the nearest water. A shortest path can take its
    /// south and east steps first, so one pass carries days that way, and one north and west.
    pub(in crate::solve) fn new(lake: &Case, swans: [Cell; 2], meeting_day: u32) -> Self {
        let (columns, mut days) = (lake.columns(), Vec::with_capacity(lake.area()));
        for row in lake.each_row() {
            days.extend(row.iter().map(|&cell| if cell == ICE { NEVER } else { 0 }));
        }
        // Reversing the array turns the lake half round, so one function serves for both passes.
        for _ in 0..2 {
            carry(&mut days, columns);
            days.reverse();
        }
        Self { columns, days, swans, meeting_day }
    }

    /// The height of the case.
    pub fn rows(&self) -> usize {
        self.days.len() / self.columns
    }

    /// The width of the case.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The days of one row, counted from 0. Water and swans have day 0.
    ///
    /// # Panics
    /// If the lake has no such row.
    pub fn row(&self, row: usize) -> &[u16] {
        &self.days[row * self.columns..][..self.columns]
    }

    /// Every cell's day, in reading order.
    pub fn as_slice(&self) -> &[u16] {
        &self.days
    }

    /// The lake's [`route`](crate::route), without melting it again.
    ///
    /// ```
    /// let lake = icebreak::parse(b"1 3\nLXL\n").next().unwrap()?;
    /// assert_eq!(icebreak::melt_days(&lake).unwrap().route(), [(0, 0), (0, 1), (0, 2)]);
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    pub fn route(&self) -> Vec<(usize, usize)> {
        let is_water = |index: usize| u32::from(self.days[index]) <= self.meeting_day;
        route::shortest((self.rows(), self.columns), self.swans, is_water)
    }
}

/// Lowers each day to one more than that of the cell to its north, or to its west.
fn carry(days: &mut [u16], columns: usize) {
    let mut north: &[u16] = &[];
    for row in days.chunks_exact_mut(columns) {
        for (day, north) in row.iter_mut().zip(north) {
            *day = north.saturating_add(1).min(*day);
        }
        let mut west = NEVER;
        for day in row.iter_mut() {
            *day = west.saturating_add(1).min(*day);
            west = *day;
        }
        north = row;
    }
}
