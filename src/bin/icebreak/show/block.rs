//! A *block* is the rectangle of cells that one character or one pixel shows when a grid is scaled down.
//!
//! What a block shows is computed from all of its cells. If only one cell were sampled, a regular pattern such as
//! a checkerboard could look like a solid wall.

use std::ops::Range;

use icebreak::{MeltDays, Regions};

pub(super) struct Block {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Block {
    /// Returns the mean of the days on which the block's cells melt, rounded to the nearest day.
    pub fn mean_melt_day(&self, days: &MeltDays) -> u16 {
        let mut sum = 0;
        for row in self.rows.clone() {
            for &day in &days.row(row)[self.columns.clone()] {
                sum += u64::from(day);
            }
        }
        let area = self.area() as u64;
        ((sum + area / 2) / area) as u16
    }

    /// Returns the label of the largest region that has a cell in the block. A region's *label* is its number.
    /// Returns `None` if more than three quarters of the block's cells are walls.
    pub fn largest_region(&self, regions: &Regions) -> Option<u32> {
        let mut open_cells = 0;
        let mut largest = None;
        for row in self.rows.clone() {
            for column in self.columns.clone() {
                let Some(label) = regions.label(row, column) else { continue };
                let size = regions.sizes()[label as usize];
                open_cells += 1;
                largest = largest.max(Some((size, label)));
            }
        }
        if 4 * open_cells < self.area() {
            return None;
        }
        largest.map(|(_size, label)| label)
    }

    fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }
}
