//! A solved grid of walls: its regions of open cells, and the digit of each wall.
//!
//! A region's *label* is its number. Regions are numbered from 0, in reading order.

use icebreak::{Answer, Case, Regions};

use super::grid::{Cell, Size};

pub(super) struct Walls<'a> {
    case: &'a Case<'a>,
    pub regions: Regions,
    answer: Answer,
}

impl<'a> Walls<'a> {
    pub fn new(case: &'a Case<'a>) -> Self {
        let regions = icebreak::regions(case).expect("a grid of walls has regions");
        Self { case, regions, answer: icebreak::solve(case) }
    }

    /// Returns the digit at a cell's position in the answer.
    pub fn digit(&self, (row, column): Cell) -> char {
        let digit = self.answer.digit(row, column).expect("the cell is in the grid");
        char::from(b'0' + digit)
    }

    /// Returns the label of a cell's region, or `None` if the cell is a wall.
    pub fn region_of(&self, (row, column): Cell) -> Option<u32> {
        self.regions.label(row, column)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.region_of(cell).is_none()
    }

    pub fn wall_count(&self) -> usize {
        let open_cells: usize = self.regions.sizes().iter().map(|&size| size as usize).sum();
        self.case.area() - open_cells
    }

    /// Returns the walls in reading order.
    pub fn each_wall(&self) -> impl DoubleEndedIterator<Item = Cell> {
        Size::of(self.case).cells().filter(|&cell| self.is_wall(cell))
    }

    /// Returns the labels of the regions that touch a `cell`, without duplicates.
    pub fn regions_beside(&self, cell: Cell) -> impl Iterator<Item = u32> + use<> {
        let mut labels = [None; 4];
        for (index, neighbour) in self.case.neighbours(cell).enumerate() {
            let label = self.region_of(neighbour);
            if !labels.contains(&label) {
                labels[index] = label;
            }
        }
        labels.into_iter().flatten()
    }

    pub fn region_sizes_beside(&self, cell: Cell) -> impl Iterator<Item = u32> {
        self.regions_beside(cell).map(|label| self.regions.sizes()[label as usize])
    }

    /// Returns the wall whose removal would join the most cells. A tie goes to the first wall in reading order.
    pub fn wall_that_joins_most_cells(&self) -> Option<Cell> {
        // `max_by_key` returns the last of several equal items, so the walls are searched backwards.
        self.each_wall().rev().max_by_key(|&wall| self.region_sizes_beside(wall).sum::<u32>())
    }
}
