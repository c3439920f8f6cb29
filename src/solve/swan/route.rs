//! A shortest route between the swans on the day they meet.

use std::collections::VecDeque;

use super::MeltDays;
use crate::case::{Answer, Case, Cell};
use crate::solve::{melt_days, solve};

const UNREACHED: u32 = u32::MAX;

/// A shortest route over the water of the day on which the swans meet, or `None` for a grid of
/// walls. Linear in the number of cells.
///
/// It gives each `(row, column)` from the first swan in reading order to the second, both included.
///
/// ```
/// let lake = icebreak::parse(b"2 3\nLXL\n...\n").next().unwrap()?;
/// assert_eq!(icebreak::route(&lake).unwrap(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn route(case: &Case) -> Option<Vec<(usize, usize)>> {
    let [first, second] = case.swans()?;
    let Answer::Day(day) = solve(case) else { return None };
    let steps = steps_from(second, case, &melt_days(case)?, day);
    let steps = |(row, column): Cell| steps[row * case.columns() + column];

    // Of the shortest routes, take one that keeps near the straight line: it is easier to follow.
    let offset =
        |(row, column): Cell| [row as i64 - first.0 as i64, column as i64 - first.1 as i64];
    let off_the_line = |&cell: &Cell| {
        (offset(cell)[0] * offset(second)[1]).abs_diff(offset(cell)[1] * offset(second)[0])
    };
    let next = |&cell: &Cell| {
        case.neighbours(cell).filter(|&next| steps(next) < steps(cell)).min_by_key(off_the_line)
    };
    Some(std::iter::successors(Some(first), next).collect())
}

/// How many steps over the water of `day` each cell is from `start`.
fn steps_from(start: Cell, lake: &Case, days: &MeltDays, day: u32) -> Vec<u32> {
    let (days, columns) = (days.as_slice(), lake.columns());
    let mut steps = vec![UNREACHED; lake.area()];
    steps[start.0 * columns + start.1] = 0;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, taken)) = queue.pop_front() {
        for (row, column) in lake.neighbours(cell) {
            let at = row * columns + column;
            if u32::from(days[at]) <= day && steps[at] == UNREACHED {
                steps[at] = taken + 1;
                queue.push_back(((row, column), taken + 1));
            }
        }
    }
    steps
}
