//! The *reductions* that shrinking tries on a failing case. Each makes the case smaller or simpler.
//!
//! Reductions work on *strips*. A strip is a range of whole rows or of whole columns. The strips start as wide as
//! the grid, and are halved again and again, until each is a single row or column.

use std::ops::Range;

use icebreak::{Case, Puzzle};

use crate::judge::mistakes::{ICE, OPEN};

/// A side of up to this many cells is *short*. A short side has few strips, so shrinking can afford to try more
/// reductions along it.
const MAX_SHORT_SIDE: usize = 12;

type Strip = Range<usize>;

const EMPTY_STRIP: Strip = 0..0;

pub(super) enum Reduction {
    /// Removes these rows and these columns. Either strip may be empty.
    Remove { rows: Strip, columns: Strip },
    /// Fills the rectangle where these rows and columns cross. A lake is filled with ice, and a grid of walls with
    /// open cells.
    Fill { rows: Strip, columns: Strip },
}

/// Returns the reductions to try on a case of this size. They are grouped in rounds, from coarse to fine.
///
/// The first rounds only trim the edges of the grid. If a bug needs a grid of some minimum size, trimming gets
/// close to that size with only a few runs of the program.
pub(super) fn rounds(rows: usize, columns: usize) -> impl Iterator<Item = Vec<Reduction>> {
    let max_halvings = rows.max(columns).next_power_of_two().ilog2();
    let divisions =
        (0..=max_halvings).map(move |halvings| Division { rows, columns, parts: 1 << halvings });
    let trimming_rounds = divisions.clone().map(Division::remove_edges);
    let other_rounds = divisions.flat_map(|division| {
        [division.remove_strips(), division.remove_crossing_strips(), division.fill_rectangles()]
    });
    trimming_rounds.chain(other_rounds)
}

/// The size of a grid, and how finely it is divided. A strip covers `1 / parts` of a side, rounded up.
#[derive(Clone, Copy)]
struct Division {
    rows: usize,
    columns: usize,
    parts: usize,
}

impl Division {
    /// Each reduction removes the strip at one of the four edges.
    fn remove_edges(self) -> Vec<Reduction> {
        let height = self.rows.div_ceil(self.parts);
        let width = self.columns.div_ceil(self.parts);
        vec![
            Reduction::remove_rows(0..height),
            Reduction::remove_rows(self.rows - height..self.rows),
            Reduction::remove_columns(0..width),
            Reduction::remove_columns(self.columns - width..self.columns),
        ]
    }

    /// Each reduction removes one strip of rows or one strip of columns.
    fn remove_strips(self) -> Vec<Reduction> {
        let of_rows = self.strips_along(self.rows).map(Reduction::remove_rows);
        let of_columns = self.strips_along(self.columns).map(Reduction::remove_columns);
        of_rows.chain(of_columns).collect()
    }

    /// Each reduction removes a strip of rows and a strip of columns together. This is tried only if both sides
    /// are short.
    fn remove_crossing_strips(self) -> Vec<Reduction> {
        if self.rows > MAX_SHORT_SIDE || self.columns > MAX_SHORT_SIDE {
            return Vec::new();
        }
        self.reductions_at_crossings(|rows, columns| Reduction::Remove { rows, columns })
    }

    /// Each reduction fills the rectangle where a strip of rows crosses a strip of columns.
    fn fill_rectangles(self) -> Vec<Reduction> {
        self.reductions_at_crossings(|rows, columns| Reduction::Fill { rows, columns })
    }

    /// Makes a reduction for each pair of a strip of rows and a strip of columns.
    fn reductions_at_crossings(self, reduction: fn(Strip, Strip) -> Reduction) -> Vec<Reduction> {
        let mut reductions = Vec::new();
        for rows in self.strips_along(self.rows) {
            for columns in self.strips_along(self.columns) {
                reductions.push(reduction(rows.clone(), columns));
            }
        }
        reductions
    }

    /// The strips along a side of this `length`. On a long side, each strip starts where the previous one ends. On
    /// a short side, a strip starts at every cell, so the strips overlap.
    fn strips_along(self, length: usize) -> impl Iterator<Item = Strip> {
        let width = length.div_ceil(self.parts);
        let step = if length <= MAX_SHORT_SIDE { 1 } else { width };
        (0..length).step_by(step).map(move |start| start..length.min(start + width))
    }
}

impl Reduction {
    fn remove_rows(rows: Strip) -> Self {
        Self::Remove { rows, columns: EMPTY_STRIP }
    }

    fn remove_columns(columns: Strip) -> Self {
        Self::Remove { rows: EMPTY_STRIP, columns }
    }

    /// Returns the reduced case, or `None` if the result would not be a valid case.
    pub fn apply(&self, case: &Case) -> Option<Case<'static>> {
        // An earlier reduction of the same round may have left the case too small for this one.
        let (Self::Remove { rows, columns } | Self::Fill { rows, columns }) = self;
        if rows.end > case.rows() || columns.end > case.columns() {
            return None;
        }
        match self {
            Self::Remove { .. } => remove(case, rows, columns),
            Self::Fill { .. } => fill(case, rows, columns),
        }
    }
}

fn fill(case: &Case, rows: &Strip, columns: &Strip) -> Option<Case<'static>> {
    let filler = match case.puzzle() {
        Puzzle::Swan => ICE,
        Puzzle::Walls => OPEN,
    };
    let cells: Vec<&[u8]> = case.each_row().collect();
    build_case(case.rows(), case.columns(), case.swans(), |row, column| {
        let is_inside = rows.contains(&row) && columns.contains(&column);
        if is_inside { filler } else { cells[row][column] }
    })
}

fn remove(case: &Case, rows: &Strip, columns: &Strip) -> Option<Case<'static>> {
    let height = case.rows() - rows.len();
    let width = case.columns() - columns.len();
    let move_swan = |(row, column)| {
        (index_after_removal(row, rows, height), index_after_removal(column, columns, width))
    };
    let swans = case.swans().map(|swans| swans.map(move_swan));
    let cells: Vec<&[u8]> = case.each_row().collect();
    build_case(height, width, swans, |row, column| {
        cells[index_before_removal(row, rows)][index_before_removal(column, columns)]
    })
}

/// The new row or column of a swan that was at `index`. If that row or column is removed, the swan moves to the
/// next one that remains, or to the last one if there is no next.
fn index_after_removal(index: usize, removed: &Strip, new_length: usize) -> usize {
    if index < removed.start {
        index
    } else if index >= removed.end {
        index - removed.len()
    } else {
        removed.start.min(new_length.saturating_sub(1))
    }
}

/// The old index of the row or column that is at `index` after the removal.
fn index_before_removal(index: usize, removed: &Strip) -> usize {
    if index < removed.start { index } else { index + removed.len() }
}

/// Builds a lake if there are `swans`, and a grid of walls otherwise. `cell` gives the character at a row and a
/// column. Returns `None` if the case is not valid.
fn build_case(
    rows: usize,
    columns: usize,
    swans: Option<[(usize, usize); 2]>,
    cell: impl Fn(usize, usize) -> u8,
) -> Option<Case<'static>> {
    match swans {
        Some(swans) => {
            Case::lake(rows, columns, swans, |row, column| cell(row, column) == ICE).ok()
        }
        None => Case::walls(rows, columns, |row, column| cell(row, column) != OPEN).ok(),
    }
}
