//! A case as a flat array with one byte for each cell, and a BFS over it. The solver that imitates wrong programs
//! works on this form of a case.

use std::collections::VecDeque;
use std::mem;

use icebreak::Case;

pub const WATER: u8 = b'.';
pub const ICE: u8 = b'X';
pub const SWAN: u8 = b'L';
pub const OPEN: u8 = b'0';

/// This stands in for the day of a cell that is never reached.
pub const NEVER: u32 = u32::MAX;

/// A move from a cell to a neighbour, as the number of rows down and the number of columns to the right.
pub type Step = (isize, isize);

pub const NORTH: Step = (-1, 0);
pub const WEST: Step = (0, -1);
pub const EAST: Step = (0, 1);
pub const SOUTH: Step = (1, 0);

pub const SIDE_STEPS: &[Step] = &[NORTH, WEST, EAST, SOUTH];
pub const SIDE_AND_DIAGONAL_STEPS: &[Step] =
    &[NORTH, WEST, EAST, SOUTH, (-1, -1), (-1, 1), (1, -1), (1, 1)];

pub struct Grid {
    /// The characters of the case in reading order. A cell is identified by its index here.
    pub cells: Vec<u8>,
    pub columns: usize,
    /// The number of rows that a search may use. This is normally all of them, but it can be lowered to imitate a
    /// wrong bounds check.
    pub row_limit: usize,
    /// The same as `row_limit`, for columns.
    pub column_limit: usize,
}

impl Grid {
    pub fn new(case: &Case) -> Self {
        let rows: Vec<&[u8]> = case.each_row().collect();
        Self {
            cells: rows.concat(),
            columns: case.columns(),
            row_limit: case.rows(),
            column_limit: case.columns(),
        }
    }

    /// The cells that hold this `character`, in reading order.
    pub fn cells_with(&self, character: u8) -> Vec<usize> {
        memchr::memchr_iter(character, &self.cells).collect()
    }

    pub fn swans(&self) -> Vec<usize> {
        self.cells_with(SWAN)
    }

    /// The cells that the `steps` lead to from `cell`, without those that are out of bounds.
    pub fn neighbours(&self, cell: usize, steps: &[Step]) -> impl Iterator<Item = usize> {
        let (row, column) = (cell / self.columns, cell % self.columns);
        steps.iter().filter_map(move |&(down, right)| {
            // A step past the top or the left edge wraps around to a huge number, which is out of bounds too.
            let new_row = row.wrapping_add_signed(down);
            let new_column = column.wrapping_add_signed(right);
            let is_in_bounds = new_row < self.row_limit && new_column < self.column_limit;
            if is_in_bounds { Some(new_row * self.columns + new_column) } else { None }
        })
    }

    /// Returns the first day on which a search reaches each cell. The search begins in all the `starts` on day 0.
    ///
    /// The search is a BFS with one queue for each day. When it has reached the cell `from` on some `day`, it
    /// calls `arrival_day(day, from, to)` to learn on which day it can enter the neighbour `to`.
    ///
    /// The queue of a future day holds at most `queue_capacity` cells, and a step that would overfill it is lost.
    /// This imitates a program whose queue is too small.
    pub fn first_days(
        &self,
        starts: Vec<usize>,
        steps: &[Step],
        queue_capacity: usize,
        arrival_day: impl Fn(u32, usize, usize) -> u32,
    ) -> Vec<u32> {
        let mut days = vec![NEVER; self.cells.len()];
        for &start in &starts {
            days[start] = 0;
        }
        let mut queues = vec![VecDeque::from(starts)];
        let mut today = 0;
        while today < queues.len() {
            while let Some(from) = queues[today].pop_front() {
                for to in self.neighbours(from, steps) {
                    let day = arrival_day(today as u32, from, to);
                    if day >= days[to] {
                        continue;
                    }
                    if day as usize >= queues.len() {
                        queues.resize(day as usize + 1, VecDeque::new());
                    }
                    let queue = &mut queues[day as usize];
                    if day as usize == today || queue.len() < queue_capacity {
                        days[to] = day;
                        queue.push_back(to);
                    }
                }
            }
            // Today's queue is empty now, so its memory is freed.
            drop(mem::take(&mut queues[today]));
            today += 1;
        }
        days
    }
}
