//! Computes every cell's melt day as a number, for the library's users and for `show`. Solving does not need this.

use std::hint::select_unpredictable;

use super::route::RouteFinder;
use crate::case::{Case, Cell, ICE, MAX_SIDE};

/// The distance to water in a row that has none. It is greater than any melt day, since those are less than
/// `rows + columns`. Adding the length of a row to it does not overflow.
const NEVER: u16 = 2 * MAX_SIDE as u16;

/// The day on which each cell of a lake is first water, from [`melt_days`](crate::melt_days).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeltDays {
    columns: usize,
    days: Vec<u16>,
    swans: [Cell; 2],
    meeting_day: u16,
}

impl MeltDays {
    /// A cell's melt day is its Manhattan distance to the nearest water. A shortest path from that water can go
    /// along a row first, and then along a column. So the distances are measured within each row, and then
    /// propagated south and north.
    pub(in crate::solve) fn new(lake: &Case, swans: [Cell; 2], meeting_day: u16) -> Self {
        let columns = lake.columns();
        let mut days = vec![0; lake.area()];
        for (row_days, cells) in days.chunks_exact_mut(columns).zip(lake.each_row()) {
            measure_row(cells, row_days);
        }
        propagate(days.chunks_exact_mut(columns));
        propagate(days.chunks_exact_mut(columns).rev());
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

    /// The melt days of one row. Rows are counted from 0. Water and swans have day 0.
    ///
    /// # Panics
    /// If the lake has no such row.
    pub fn row(&self, row: usize) -> &[u16] {
        &self.days[row * self.columns..][..self.columns]
    }

    /// Every cell's melt day, in reading order.
    pub fn as_slice(&self) -> &[u16] {
        &self.days
    }

    /// Returns the route between the swans, using the buffers of the `finder`.
    pub(in crate::solve) fn find_route(&self, finder: &mut RouteFinder) -> Vec<Cell> {
        finder.find(&self.days, self.columns, self.swans, self.meeting_day)
    }
}

/// Sets each of the `days` to the distance of its cell from the nearest water in the same row.
fn measure_row(cells: &[u8], days: &mut [u16]) {
    // Going east, measure the distance to the nearest water in the west.
    let mut distance = NEVER;
    for (day, &cell) in days.iter_mut().zip(cells) {
        distance = select_unpredictable(cell == ICE, distance + 1, 0);
        *day = distance;
    }
    // Going back from the last cell, whose `distance` is final, let water in the east shorten the distances.
    for day in days.iter_mut().rev() {
        distance = (distance + 1).min(*day);
        *day = distance;
    }
}

/// Goes through `rows` in order, and makes each cell melt at most one day after its neighbour in the previous row.
fn propagate<'a>(rows: impl Iterator<Item = &'a mut [u16]>) {
    let mut previous_row: &[u16] = &[];
    for row in rows {
        for (day, neighbour_day) in row.iter_mut().zip(previous_row) {
            *day = (neighbour_day + 1).min(*day);
        }
        previous_row = row;
    }
}
