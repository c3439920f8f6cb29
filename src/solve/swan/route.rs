//! A shortest route between the swans on the day they meet.

use std::collections::VecDeque;

use crate::case::{Cell, Size, neighbours};

const UNREACHED: u32 = u32::MAX;

/// The cells from the first swan to the second, which water must join. `is_water` is given a cell's
/// index in reading order.
pub(super) fn shortest(
    size: Size,
    [first, second]: [Cell; 2],
    is_water: impl Fn(usize) -> bool,
) -> Vec<Cell> {
    let steps = steps_from(second, size, is_water);
    let steps = |(row, column): Cell| steps[row * size.1 + column];

    // Of the shortest routes, take one that keeps near the straight line: it is easier to follow.
    let offset =
        |(row, column): Cell| [row as i64 - first.0 as i64, column as i64 - first.1 as i64];
    let off_the_line = |&cell: &Cell| {
        (offset(cell)[0] * offset(second)[1]).abs_diff(offset(cell)[1] * offset(second)[0])
    };
    let next = |&cell: &Cell| {
        neighbours(cell, size).filter(|&next| steps(next) < steps(cell)).min_by_key(off_the_line)
    };
    std::iter::successors(Some(first), next).collect()
}

/// How many steps over water each cell is from `start`.
fn steps_from(start: Cell, size: Size, is_water: impl Fn(usize) -> bool) -> Vec<u32> {
    let (rows, columns) = size;
    let mut steps = vec![UNREACHED; rows * columns];
    steps[start.0 * columns + start.1] = 0;
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, taken)) = queue.pop_front() {
        for (row, column) in neighbours(cell, size) {
            let at = row * columns + column;
            if is_water(at) && steps[at] == UNREACHED {
                steps[at] = taken + 1;
                queue.push_back(((row, column), taken + 1));
            }
        }
    }
    steps
}
