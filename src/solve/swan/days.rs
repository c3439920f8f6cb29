//! Every cell's melt day, in reading order, for people and pictures.

use std::hint::select_unpredictable;

use crate::case::{Case, Cell, ICE, MAX_SIDE};
use crate::solve::solver::Solver;

/// Later than any melt day, which is less than the sum of two sides. Another side can be added without overflow.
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
    /// A cell's day is its Manhattan distance to the nearest water. A shortest path can take all its steps along
    /// the water's row first. So each row is measured alone, and then the days are carried south and north.
    pub(in crate::solve) fn new(lake: &Case, swans: [Cell; 2], meeting_day: u16) -> Self {
        let columns = lake.columns();
        let mut days = vec![0; lake.area()];
        for (days, cells) in days.chunks_exact_mut(columns).zip(lake.each_row()) {
            measure_row(cells, days);
        }
        carry(days.chunks_exact_mut(columns));
        carry(days.chunks_exact_mut(columns).rev());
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
        Solver::with(|solver| {
            solver.route_finder(self.days.len()).find(self, self.swans, self.meeting_day)
        })
    }
}

/// Sets each of the `days` to the distance of its cell from the nearest water in the same row.
fn measure_row(cells: &[u8], days: &mut [u16]) {
    let mut distance = NEVER;
    for (day, &cell) in days.iter_mut().zip(cells) {
        distance = select_unpredictable(cell == ICE, distance + 1, 0);
        *day = distance;
    }
    for day in days.iter_mut().rev() {
        distance = (distance + 1).min(*day);
        *day = distance;
    }
}

/// Lowers each day to one more than that of the cell in the row before.
fn carry<'a>(rows: impl Iterator<Item = &'a mut [u16]>) {
    let mut row_before: &[u16] = &[];
    for row in rows {
        for (day, before) in row.iter_mut().zip(row_before) {
            *day = (before + 1).min(*day);
        }
        row_before = row;
    }
}
