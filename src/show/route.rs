//! A shortest route between the swans on the day they meet.

use std::collections::VecDeque;

use crate::MeltDays;
use crate::grid::{Case, Cell, neighbours};

const UNREACHED: u32 = u32::MAX;

pub(super) struct Route {
    /// From the first swan in reading order to the second, both included.
    pub cells: Vec<Cell>,
    /// The ice by which the route leaves, for good, the water that the first swan had the day
    /// before. `None` on day 0.
    pub bottleneck: Option<Cell>,
}

impl Route {
    pub fn new(lake: &Case, days: &MeltDays, day: u16) -> Self {
        let [first, second] = lake.swans().expect("a lake has two swans");
        let index = |(row, column): Cell| row * lake.columns() + column;

        // Of the shortest routes, take one that keeps near the straight line: it is easier to follow.
        let offset =
            |(row, column): Cell| [row as i64 - first.0 as i64, column as i64 - first.1 as i64];
        let off_the_line = |&cell: &Cell| {
            (offset(cell)[0] * offset(second)[1]).abs_diff(offset(cell)[1] * offset(second)[0])
        };
        let steps = steps_from(second, lake, days, day);
        let next = |&cell: &Cell| {
            let nearer = neighbours(cell, lake.rows(), lake.columns())
                .filter(|&next| steps[index(next)] < steps[index(cell)]);
            nearer.min_by_key(off_the_line)
        };
        let cells: Vec<Cell> = std::iter::successors(Some(first), next).collect();
        drop(steps);

        let bottleneck = day.checked_sub(1).and_then(|eve| {
            let steps = steps_from(first, lake, days, eve);
            cells
                .iter()
                .rposition(|&cell| steps[index(cell)] != UNREACHED)
                .map(|last| cells[last + 1])
        });
        Self { cells, bottleneck }
    }

    pub fn swans(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }
}

/// How many steps over the water of `day` each cell is from `start`.
fn steps_from(start: Cell, lake: &Case, days: &MeltDays, day: u16) -> Vec<u32> {
    let (days, columns) = (days.as_slice(), lake.columns());
    let mut steps = vec![UNREACHED; lake.area()];
    steps[start.0 * columns + start.1] = 0;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, taken)) = queue.pop_front() {
        for (row, column) in neighbours(cell, lake.rows(), columns) {
            let at = row * columns + column;
            if days[at] <= day && steps[at] == UNREACHED {
                steps[at] = taken + 1;
                queue.push_back(((row, column), taken + 1));
            }
        }
    }
    steps
}
