//! The cells that one character or one pixel stands for, when a grid is scaled down.
//!
//! Every cell of a block has a say. If one cell stood for the block, a regular pattern such as a checkerboard
//! could look like solid wall.

use std::ops::Range;

use icebreak::{MeltDays, Regions};

pub(super) struct Block {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Block {
    /// The mean of the cells' melt days, rounded to the nearest day.
    pub fn melt_day(&self, days: &MeltDays) -> u16 {
        let mut sum = 0;
        for row in self.rows.clone() {
            sum +=
                days.row(row)[self.columns.clone()].iter().map(|&day| u64::from(day)).sum::<u64>();
        }
        let area = self.area() as u64;
        ((sum + area / 2) / area) as u16
    }

    /// The label of the largest region that has a cell here. It is `None` if more than three quarters of the
    /// cells are walls.
    pub fn region(&self, regions: &Regions) -> Option<u32> {
        let mut open_cells = 0;
        let mut largest = None;
        for row in self.rows.clone() {
            for label in self.columns.clone().filter_map(|column| regions.label(row, column)) {
                open_cells += 1;
                largest = largest.max(Some((regions.sizes()[label as usize], label)));
            }
        }
        let (_, label) = largest.filter(|_| 4 * open_cells >= self.area())?;
        Some(label)
    }

    fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }
}
