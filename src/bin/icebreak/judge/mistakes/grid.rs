//! A case as one flat array of cells, and the search that the wrong solvers share.

use std::collections::VecDeque;
use std::mem;

use icebreak::Case;

pub const WATER: u8 = b'.';
pub const ICE: u8 = b'X';
pub const SWAN: u8 = b'L';
pub const OPEN: u8 = b'0';

/// The day of a cell that is not reached.
pub const NEVER: u32 = u32::MAX;

/// Rows down and columns right: north, west, east and south, and then the diagonals.
pub const STEPS: [(isize, isize); 8] =
    [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// A cell is known by its index in `cells`, which are in reading order.
pub struct Grid {
    pub cells: Vec<u8>,
    pub columns: usize,
    /// The rows and columns that a step may end in. A wrong solver may set fewer than there are.
    pub bounds: (usize, usize),
}

impl Grid {
    pub fn new(case: &Case) -> Self {
        let cells = case.each_row().collect::<Vec<_>>().concat();
        Self { cells, columns: case.columns(), bounds: (case.rows(), case.columns()) }
    }

    /// The cells that hold `kind`, in reading order.
    pub fn places(&self, kind: u8) -> Vec<usize> {
        memchr::memchr_iter(kind, &self.cells).collect()
    }

    pub fn swans(&self) -> Vec<usize> {
        self.places(SWAN)
    }

    /// Where each of the `steps` from `at` ends, if it stays within the bounds.
    pub fn around(&self, at: usize, steps: &[(isize, isize)]) -> impl Iterator<Item = usize> {
        let (row, column) = (at / self.columns, at % self.columns);
        steps.iter().filter_map(move |&(down, right)| {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            (row < self.bounds.0 && column < self.bounds.1).then(|| row * self.columns + column)
        })
    }

    /// The first day on which each cell is reached from the `starts`, which have day 0.
    ///
    /// It is a BFS with one queue for each day. `arrival(day, from, to)` gives the day on which a
    /// step ends if it can begin on `day`. A cell that finds `most_waiting` others in the queue of
    /// a later day is left out of it.
    pub fn first_days(
        &self,
        starts: Vec<usize>,
        steps: &[(isize, isize)],
        most_waiting: usize,
        arrival: impl Fn(u32, usize, usize) -> u32,
    ) -> Vec<u32> {
        let mut days = vec![NEVER; self.cells.len()];
        starts.iter().for_each(|&at| days[at] = 0);
        let (mut queues, mut today) = (vec![VecDeque::from(starts)], 0);
        while today < queues.len() {
            while let Some(from) = queues[today].pop_front() {
                for to in self.around(from, steps) {
                    let day = arrival(today as u32, from, to);
                    if day < days[to] {
                        queues.resize(queues.len().max(day as usize + 1), VecDeque::new());
                        let queue = &mut queues[day as usize];
                        if day as usize == today || queue.len() < most_waiting {
                            days[to] = day;
                            queue.push_back(to);
                        }
                    }
                }
            }
            mem::take(&mut queues[today]);
            today += 1;
        }
        days
    }
}
