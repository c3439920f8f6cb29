//! The melt-day map in reading order, for people and pictures.

use super::melt::MeltMap;
use crate::solve::tiles::Layout;

/// The day on which each cell of a lake is first water, from [`melt_days`](crate::melt_days).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeltDays {
    columns: usize,
    days: Vec<u16>,
}

impl MeltDays {
    pub(super) fn new(layout: Layout, map: MeltMap) -> Self {
        let mut days = Vec::with_capacity(layout.rows * layout.columns);
        for row in 0..layout.rows {
            days.extend((0..layout.columns).map(|column| map.day(layout, (row, column))));
        }
        Self { columns: layout.columns, days }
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
}
