//! Finds a shortest route between the swans on the day that they meet.
//!
//! A BFS from the second swan marks each cell of water with its distance, until it reaches the first swan. The
//! route then starts at the first swan, and always steps to a cell whose distance is smaller. A neighbour's
//! distance is either 1 less or 1 more than the cell's own, and the distances modulo 3 are enough to tell which.
//! So a mark holds only that remainder, and fits in a byte.
//!
//! ```text
//!   # # # # # #      The marks have a border of ice (#), so that no step has to test for the edge.
//!   # 0 1 2 # #
//!   # 1 # 0 1 #      The second swan is at the top left.
//!   # # # # # #
//! ```

use std::hint::select_unpredictable;

use crate::buffer::Buffer;
use crate::case::Cell;

/// The mark of water that the BFS has not reached. The marks 0, 1 and 2 are distances.
const UNREACHED: u8 = 3;

/// The mark of ice.
const ICE: u8 = 4;

/// The length that the queue starts with.
const MIN_QUEUE_LEN: usize = 1024;

/// The arrays of the search, which are reused from lake to lake.
#[derive(Default)]
pub(in crate::solve) struct RouteFinder {
    /// A mark for each cell of the lake and of its border, in reading order.
    marks: Buffer<u8>,
    /// The number of marks in a row.
    stride: usize,
    /// The queue of the BFS, which holds indices into `marks`.
    queue: Vec<u32>,
}

/// A cell that the route may step to.
struct Candidate {
    /// The index of the cell's mark.
    index: usize,
    cell: Cell,
    /// A multiple of the cell's signed distance from the straight line between the swans.
    deviation: i64,
}

impl RouteFinder {
    /// Returns the cells of a route from the first swan to the second, over the water of `meeting_day`.
    ///
    /// `melt_days` has the melt day of each cell, in reading order, for a lake that is `columns` wide.
    pub fn find(
        &mut self,
        melt_days: &[u16],
        columns: usize,
        [first_swan, second_swan]: [Cell; 2],
        meeting_day: u16,
    ) -> Vec<Cell> {
        self.mark_water(melt_days, columns, meeting_day);
        let steps = self.mark_distances(self.index(second_swan), self.index(first_swan));
        self.trace_route(first_swan, second_swan, steps)
    }

    /// The index of a cell's mark.
    fn index(&self, (row, column): Cell) -> usize {
        (row + 1) * self.stride + column + 1
    }

    /// Marks the cells that are water on `meeting_day` as [`UNREACHED`], and all others as [`ICE`].
    fn mark_water(&mut self, melt_days: &[u16], columns: usize, meeting_day: u16) {
        let rows = melt_days.len() / columns;
        self.stride = columns + 2;
        let marks = self.marks.reuse((rows + 2) * self.stride);
        marks.fill(ICE);
        let mark_rows = marks.chunks_exact_mut(self.stride).skip(1);
        for (row_marks, row_days) in mark_rows.zip(melt_days.chunks_exact(columns)) {
            for (mark, &day) in row_marks[1..].iter_mut().zip(row_days) {
                *mark = if day <= meeting_day { UNREACHED } else { ICE };
            }
        }
    }

    /// Runs the BFS from `start`, and returns the distance to `goal`. By then, every nearer cell has been marked.
    fn mark_distances(&mut self, start: usize, goal: usize) -> usize {
        let Self { marks, stride, queue } = self;
        let marks: &mut [u8] = marks;
        queue.resize(queue.len().max(MIN_QUEUE_LEN), 0);
        queue[0] = start as u32;
        marks[start] = 0;
        // The frontier is the part of the queue that holds the cells at `distance`.
        let mut frontier = 0..1;
        let mut distance = 0;
        let mut mark = 0;
        while marks[goal] == UNREACHED {
            assert!(
                !frontier.is_empty(),
                "the BFS ran out of water before it reached the other swan"
            );
            // Each cell of the frontier can add four neighbours. If they might not fit, the frontier first moves
            // to the start of the queue, over the cells that are done. That keeps the queue short.
            if frontier.end + 4 * frontier.len() > queue.len() {
                queue.copy_within(frontier.clone(), 0);
                frontier = 0..frontier.len();
                // The frontier and its neighbours need five times its length, and the rest is room to grow.
                queue.resize(queue.len().max(8 * frontier.len()), 0);
            }
            distance += 1;
            mark = if mark == 2 { 0 } else { mark + 1 };
            let (cells, next_cells) = queue.split_at_mut(frontier.end);
            let mut added = 0;
            for &cell in &cells[frontier.start..] {
                let cell = cell as usize;
                // The CPU cannot predict whether a neighbour is new. So every neighbour is written to the queue,
                // but only a new one is counted.
                for neighbour in [cell - *stride, cell - 1, cell + 1, cell + *stride] {
                    let is_new = marks[neighbour] == UNREACHED;
                    marks[neighbour] = select_unpredictable(is_new, mark, marks[neighbour]);
                    next_cells[added] = neighbour as u32;
                    added += usize::from(is_new);
                }
            }
            frontier = frontier.end..frontier.end + added;
        }
        distance
    }

    /// Follows the marks from the first swan to the second, which is `steps` away. Where there is a choice, the
    /// route stays near the straight line between the swans, because that is easier to follow in a picture.
    fn trace_route(&self, first_swan: Cell, second_swan: Cell, steps: usize) -> Vec<Cell> {
        let marks: &[u8] = &self.marks;
        let (first_row, first_column) = first_swan;
        let (second_row, second_column) = second_swan;
        let row_change = second_row as i64 - first_row as i64;
        let column_change = second_column as i64 - first_column as i64;
        let mut route = Vec::with_capacity(steps + 1);
        route.push(first_swan);
        let mut cell = first_swan;
        // This is the cross product of the vectors from the first swan to `cell` and to the second swan.
        let mut deviation = 0;
        for distance in (0..steps).rev() {
            let (row, column) = cell;
            let index = self.index(cell);
            let candidates = [
                Candidate {
                    index: index - self.stride,
                    cell: (row.wrapping_sub(1), column),
                    deviation: deviation - column_change,
                },
                Candidate {
                    index: index - 1,
                    cell: (row, column.wrapping_sub(1)),
                    deviation: deviation + row_change,
                },
                Candidate {
                    index: index + 1,
                    cell: (row, column + 1),
                    deviation: deviation - row_change,
                },
                Candidate {
                    index: index + self.stride,
                    cell: (row + 1, column),
                    deviation: deviation + column_change,
                },
            ];
            // Of the candidates that are one step nearer to the second swan, take the one nearest to the line.
            // During this loop, `cell` and `deviation` hold the best candidate so far.
            deviation = i64::MAX;
            for candidate in candidates {
                let leads_to_swan = usize::from(marks[candidate.index]) == distance % 3;
                if leads_to_swan && candidate.deviation.abs() < deviation.abs() {
                    cell = candidate.cell;
                    deviation = candidate.deviation;
                }
            }
            route.push(cell);
        }
        route
    }
}
