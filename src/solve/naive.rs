//! Slow solvers that follow the rules of the puzzles literally. The tests compare the fast solvers with these.

use std::collections::VecDeque;

use crate::case::{Case, Cell, ICE, OPEN, WATER};

/// Returns the answer to `case`, in the format of an answer file.
pub(super) fn answer(case: &Case) -> String {
    match case.swans() {
        Some(swans) => format!("{}\n", meeting_day(case, swans)),
        None => wall_digits(case),
    }
}

/// Melts the lake one day at a time, until the first swan can reach the second.
fn meeting_day(case: &Case, [first_swan, second_swan]: [Cell; 2]) -> u32 {
    let mut lake: Vec<Vec<u8>> = case.each_row().map(Vec::from).collect();
    let mut day = 0;
    loop {
        let is_water = |(row, column): Cell| lake[row][column] != ICE;
        if reachable_cells(case, first_swan, is_water).contains(&second_swan) {
            return day;
        }
        let melting: Vec<Cell> = cells(case)
            .filter(|&cell| !is_water(cell) && case.neighbours(cell).any(is_water))
            .collect();
        for (row, column) in melting {
            lake[row][column] = WATER;
        }
        day += 1;
    }
}

/// Counts the cells that can be reached from each wall, and returns the last digit of each count. An open cell
/// gets 0.
fn wall_digits(case: &Case) -> String {
    let is_open = |(row, column): Cell| case.row(row)[column] == OPEN;
    let mut text = String::new();
    for row in 0..case.rows() {
        for column in 0..case.columns() {
            let cell = (row, column);
            let count = if is_open(cell) { 0 } else { reachable_cells(case, cell, is_open).len() };
            text += &(count % 10).to_string();
        }
        text.push('\n');
    }
    text
}

/// Returns all the cells of `case`, in reading order.
pub(super) fn cells(case: &Case) -> impl Iterator<Item = Cell> {
    (0..case.rows()).flat_map(|row| (0..case.columns()).map(move |column| (row, column)))
}

/// Returns `start` and every cell that can be reached from it by stepping only on passable cells.
fn reachable_cells(case: &Case, start: Cell, is_passable: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let index = |(row, column): Cell| row * case.columns() + column;
    let mut is_seen = vec![false; case.area()];
    is_seen[index(start)] = true;
    let mut queue = VecDeque::from([start]);
    let mut reached = Vec::new();
    while let Some(cell) = queue.pop_front() {
        reached.push(cell);
        for neighbour in case.neighbours(cell) {
            if is_passable(neighbour) && !is_seen[index(neighbour)] {
                is_seen[index(neighbour)] = true;
                queue.push_back(neighbour);
            }
        }
    }
    reached
}
