//! Both puzzles solved straight from their rules, slowly: the oracle for the tuned solvers.

use crate::case::{Case, Cell, ICE, OPEN, WATER};

/// The answer, as it stands in an answer file.
pub(super) fn answer(case: &Case) -> String {
    case.swans().map_or_else(|| digits(case), |swans| format!("{}\n", meeting_day(case, swans)))
}

fn meeting_day(case: &Case, [first, second]: [Cell; 2]) -> u32 {
    let mut lake: Vec<Vec<u8>> = case.each_row().map(Vec::from).collect();
    let mut day = 0;
    loop {
        let is_water = |(row, column): Cell| lake[row][column] != ICE;
        if reach(case, first, is_water).contains(&second) {
            return day;
        }
        let melting: Vec<Cell> = cells(case)
            .filter(|&cell| !is_water(cell) && case.neighbours(cell).any(is_water))
            .collect();
        melting.into_iter().for_each(|(row, column)| lake[row][column] = WATER);
        day += 1;
    }
}

fn digits(case: &Case) -> String {
    let is_open = |(row, column): Cell| case.row(row)[column] == OPEN;
    let mut text = String::new();
    for cell in cells(case) {
        let joined = if is_open(cell) { 0 } else { reach(case, cell, is_open).len() };
        text += &(joined % 10).to_string();
        if cell.1 + 1 == case.columns() {
            text.push('\n');
        }
    }
    text
}

fn cells(case: &Case) -> impl Iterator<Item = Cell> {
    (0..case.rows()).flat_map(|row| (0..case.columns()).map(move |column| (row, column)))
}

/// `start`, and every cell that a walk from it over passable cells can end on.
fn reach(case: &Case, start: Cell, is_passable: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let index = |(row, column): Cell| row * case.columns() + column;
    let (mut found, mut seen, mut done) = (vec![start], vec![false; case.area()], 0);
    seen[index(start)] = true;
    while let Some(&cell) = found.get(done) {
        done += 1;
        for next in case.neighbours(cell) {
            if is_passable(next) && !std::mem::replace(&mut seen[index(next)], true) {
                found.push(next);
            }
        }
    }
    found
}
