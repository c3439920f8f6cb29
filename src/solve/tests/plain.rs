//! The *plain* solvers, which give the expected answers in tests of cases that are too large for the naive
//! solvers. They search cell by cell, in linear time.

use std::collections::VecDeque;

use crate::case::{Case, Cell, OPEN};
use crate::solve::{melt_days, naive};

/// Returns the plain solvers' answer to `case`, in the format of an answer file.
pub(in crate::solve) fn plain_answer(case: &Case) -> String {
    match case.swans() {
        Some(swans) => format!("{}\n", plain_day(case, swans)),
        None => plain_digits(case),
    }
}

/// Returns the day on which the swans meet.
///
/// This is a 0-1 BFS over the melt days. Neighbouring cells melt at most one day apart, so a neighbour is reached
/// either on the current day or on the next.
fn plain_day(lake: &Case, [start, goal]: [Cell; 2]) -> u16 {
    let days = melt_days(lake).unwrap();
    let mut is_seen = vec![vec![false; lake.columns()]; lake.rows()];
    // Each entry is a cell, and the day on which the first swan can reach it.
    let mut queue = VecDeque::from([(start, 0)]);
    loop {
        let (cell, day) = queue.pop_front().unwrap();
        if cell == goal {
            return day;
        }
        for (row, column) in lake.neighbours(cell) {
            if is_seen[row][column] {
                continue;
            }
            is_seen[row][column] = true;
            let melt_day = days.row(row)[column];
            if melt_day > day {
                queue.push_back(((row, column), melt_day));
            } else {
                queue.push_front(((row, column), day));
            }
        }
    }
}

/// The regions (connected sets of open cells) of a grid of walls, found by a flood fill.
pub(super) struct PlainRegions {
    /// For each row and column, the index of the cell's region, or `None` for a wall.
    pub labels: Vec<Vec<Option<u32>>>,
    /// The number of cells in each region. The regions are in the reading order of their first cells.
    pub sizes: Vec<u32>,
}

impl PlainRegions {
    pub fn of(case: &Case) -> Self {
        let mut labels = vec![vec![None; case.columns()]; case.rows()];
        let mut sizes = Vec::new();
        let mut stack = Vec::new();
        for start in naive::cells(case) {
            let mut size = 0;
            stack.push(start);
            while let Some((row, column)) = stack.pop() {
                if case.row(row)[column] == OPEN && labels[row][column].is_none() {
                    labels[row][column] = Some(sizes.len() as u32);
                    size += 1;
                    stack.extend(case.neighbours((row, column)));
                }
            }
            if size > 0 {
                sizes.push(size);
            }
        }
        Self { labels, sizes }
    }
}

/// Returns the answer to a grid of walls.
fn plain_digits(case: &Case) -> String {
    let PlainRegions { labels, sizes } = PlainRegions::of(case);
    let mut text = String::new();
    let mut adjacent_labels = Vec::new();
    for (row, column) in naive::cells(case) {
        if labels[row][column].is_some() {
            text.push('0');
        } else {
            let neighbours = case.neighbours((row, column));
            adjacent_labels.clear();
            adjacent_labels.extend(neighbours.filter_map(|(row, column)| labels[row][column]));
            adjacent_labels.sort_unstable();
            adjacent_labels.dedup();
            let count = 1 + adjacent_labels.iter().map(|&label| sizes[label as usize]).sum::<u32>();
            text.push(char::from_digit(count % 10, 10).unwrap());
        }
        if column + 1 == case.columns() {
            text.push('\n');
        }
    }
    text
}
