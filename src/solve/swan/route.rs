//! A shortest route between the swans on the day that they meet.
//!
//! A BFS from the second swan marks each cell of water with its distance, until it reaches the first swan. The
//! route then goes from the first swan to ever nearer cells. The distances of two neighbours differ by 1, so a
//! mark needs only the distance modulo 3, and fits a byte.
//!
//! ```text
//!   # # # # # #      The marks have a border of ice, so that no step has to test for the edge.
//!   # 0 1 2 # #
//!   # 1 # 0 1 #      The second swan is at the top left.
//!   # # # # # #
//! ```

use std::hint::select_unpredictable;

use super::days::MeltDays;
use crate::buffer::Buffer;
use crate::case::Cell;

/// The marks of the cells that have no distance. Those that have one are 0, 1 and 2.
const UNREACHED: u8 = 3;
const ICE: u8 = 4;

/// The queue starts with room for this many cells.
const SHORTEST_QUEUE: usize = 1024;

/// The arrays of the search, which are reused from lake to lake.
#[derive(Default)]
pub(in crate::solve) struct RouteFinder {
    /// One for each cell of the lake and of its border, in reading order.
    marks: Buffer<u8>,
    /// The number of marks in a row.
    stride: usize,
    /// Indices into `marks`.
    queue: Vec<u32>,
}

impl RouteFinder {
    /// The cells from the `first` swan to the `second`, over the water of the `day` on which they meet.
    pub fn find(&mut self, days: &MeltDays, [first, second]: [Cell; 2], day: u16) -> Vec<Cell> {
        self.mark_water(days, day);
        let steps = self.mark_distances(self.index(second), self.index(first));
        self.walk(first, second, steps)
    }

    fn index(&self, (row, column): Cell) -> usize {
        (row + 1) * self.stride + column + 1
    }

    fn mark_water(&mut self, days: &MeltDays, today: u16) {
        self.stride = days.columns() + 2;
        let marks = self.marks.reuse((days.rows() + 2) * self.stride);
        marks.fill(ICE);
        let rows = marks.chunks_exact_mut(self.stride).skip(1);
        for (marks, days) in rows.zip(days.as_slice().chunks_exact(days.columns())) {
            for (mark, &day) in marks[1..].iter_mut().zip(days) {
                *mark = if day <= today { UNREACHED } else { ICE };
            }
        }
    }

    /// The BFS. It returns the distance from `start` to `goal`, and has then marked every cell that is nearer.
    fn mark_distances(&mut self, start: usize, goal: usize) -> usize {
        let Self { marks, stride, queue } = self;
        let marks: &mut [u8] = marks;
        queue.resize(queue.len().max(SHORTEST_QUEUE), 0);
        queue[0] = start as u32;
        marks[start] = 0;
        let mut waiting = 0..1;
        let mut distance = 0;
        let mut mark = 0;
        while marks[goal] == UNREACHED {
            assert!(!waiting.is_empty(), "water joins the swans");
            // Each waiting cell can add four. The cells that are done make room, so the queue stays short.
            if waiting.end + 4 * waiting.len() > queue.len() {
                queue.copy_within(waiting.clone(), 0);
                waiting = 0..waiting.len();
                queue.resize(queue.len().max(8 * waiting.len()), 0);
            }
            distance += 1;
            mark = if mark == 2 { 0 } else { mark + 1 };
            let (cells, next_cells) = queue.split_at_mut(waiting.end);
            let mut added = 0;
            for &cell in &cells[waiting.start..] {
                let cell = cell as usize;
                // Whether a neighbour is new is hard to predict, so it is always stored, and counted if it is.
                for neighbour in [cell - *stride, cell - 1, cell + 1, cell + *stride] {
                    let is_new = marks[neighbour] == UNREACHED;
                    marks[neighbour] = select_unpredictable(is_new, mark, marks[neighbour]);
                    next_cells[added] = neighbour as u32;
                    added += usize::from(is_new);
                }
            }
            waiting = waiting.end..waiting.end + added;
        }
        distance
    }

    /// Of the shortest routes, this takes one that keeps near the straight line, because that is easier to
    /// follow.
    fn walk(&self, first: Cell, second: Cell, steps: usize) -> Vec<Cell> {
        let marks: &[u8] = &self.marks;
        let rise = second.0 as i64 - first.0 as i64;
        let run = second.1 as i64 - first.1 as i64;
        let mut route = Vec::with_capacity(steps + 1);
        route.push(first);
        let mut cell = first;
        // This is a cross product, which is in proportion to the signed distance of `cell` from the line.
        let mut offset = 0;
        for distance in (0..steps).rev() {
            let (row, column) = cell;
            let index = self.index(cell);
            let neighbours = [
                (index - self.stride, (row.wrapping_sub(1), column), offset - run),
                (index - 1, (row, column.wrapping_sub(1)), offset + rise),
                (index + 1, (row, column + 1), offset - rise),
                (index + self.stride, (row + 1, column), offset + run),
            ];
            offset = i64::MAX;
            for (index, neighbour, neighbour_offset) in neighbours {
                if usize::from(marks[index]) == distance % 3
                    && neighbour_offset.abs() < offset.abs()
                {
                    cell = neighbour;
                    offset = neighbour_offset;
                }
            }
            route.push(cell);
        }
        route
    }
}
