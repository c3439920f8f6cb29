//! Positions and sizes in a grid.

use icebreak::Case;

/// A cell's row and column, counted from 0.
pub(super) type Cell = (usize, usize);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn of(case: &Case) -> Self {
        Self { rows: case.rows(), columns: case.columns() }
    }

    /// Returns the cells of a grid of this size, in reading order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (row, column)))
    }
}
