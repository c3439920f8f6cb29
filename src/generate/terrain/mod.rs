//! The patterns of generated grids.
//!
//! A *terrain* is a grid of *free* and *blocked* cells, which can become a case of either puzzle. Free cells
//! become water or open cells, and blocked cells become ice or walls.

mod blobs;
mod maze;

use super::random::{Fraction, Random};
use crate::case::{
    Case, Cell, ICE, OPEN, Puzzle, SWAN, Size, WALL, WATER, cells_from_fn, neighbours,
};

const FREE: u8 = 0;
const BLOCKED: u8 = 1;

pub(super) struct Terrain {
    pub rows: usize,
    pub columns: usize,
    /// The cells in reading order.
    cells: Vec<u8>,
}

/// The direction in which stripes run.
#[derive(Clone, Copy)]
pub(super) enum Slant {
    Horizontal,
    Vertical,
    Diagonal,
}

/// How a terrain is reflected when it becomes a case.
#[derive(Clone, Copy)]
pub(super) struct Flips {
    pub left_right: bool,
    pub top_bottom: bool,
}

impl Flips {
    pub const NONE: Self = Self { left_right: false, top_bottom: false };

    pub fn random(random: &mut Random) -> Self {
        let left_right = random.coin();
        let top_bottom = random.coin();
        Self { left_right, top_bottom }
    }
}

impl Terrain {
    pub fn from_fn((rows, columns): Size, is_blocked: impl Fn(usize, usize) -> bool) -> Self {
        Self { rows, columns, cells: cells_from_fn((rows, columns), [FREE, BLOCKED], is_blocked) }
    }

    /// Blocks each cell with the probability `density`.
    pub fn noise(size: Size, density: Fraction, random: &mut Random) -> Self {
        let mut terrain = Self::from_fn(size, |_, _| false);
        // A zero is `FREE`, and a one is `BLOCKED`.
        random.fill_with_zeros_and_ones(&mut terrain.cells, density);
        terrain
    }

    /// Makes concentric rings that are alternately free and blocked, and inverts one cell near the top left corner
    /// of each ring. That cuts each free ring and opens each blocked one, which leaves a single corridor.
    pub fn spiral((rows, columns): Size) -> Self {
        Self::from_fn((rows, columns), |row, column| {
            // A cell's ring is its distance from the nearest edge.
            let ring = row.min(column).min(rows - 1 - row).min(columns - 1 - column);
            let is_ring_blocked = ring % 2 == 1;
            if (row, column) != (ring + 1, ring) {
                return is_ring_blocked;
            }
            // This is the cell below the ring's corner. It is inverted only if there is another ring inside. This
            // ring and the ones outside it take up `ring + 1` cells on each side of the grid, so an inner ring
            // needs more than twice that many rows and columns.
            let has_inner_ring = rows.min(columns) > 2 * (ring + 1);
            if has_inner_ring { !is_ring_blocked } else { is_ring_blocked }
        })
    }

    /// Makes free stripes with blocked lines, or *dividers*, between them. If `are_joined`, the dividers have a
    /// gap at alternate ends, so that all the stripes form one corridor.
    pub fn stripes((rows, columns): Size, slant: Slant, are_joined: bool) -> Self {
        Self::from_fn((rows, columns), |row, column| {
            // A *line* is a row, a column or a diagonal. A stripe is one line wide, and a divider follows it. But
            // a diagonal stripe is two lines wide, because the cells of one diagonal do not share a side.
            let (line, lines_per_divider) = match slant {
                Slant::Horizontal => (row, 2),
                Slant::Vertical => (column, 2),
                Slant::Diagonal => (row + column, 3),
            };
            let is_divider = line % lines_per_divider == lines_per_divider - 1;
            if !is_divider {
                return false;
            }
            // For each of the line's two ends, this says whether the cell is at that end.
            let is_at_end = match slant {
                Slant::Horizontal => [column == columns - 1, column == 0],
                Slant::Vertical => [row == rows - 1, row == 0],
                Slant::Diagonal => {
                    [row == 0 || column == columns - 1, column == 0 || row == rows - 1]
                }
            };
            let end_with_gap = (line / lines_per_divider) % 2;
            let is_gap = are_joined && is_at_end[end_with_gap];
            !is_gap
        })
    }

    /// Blocks a thick diagonal band, which separates the top left corner from the bottom right one.
    pub fn moat((rows, columns): Size, random: &mut Random) -> Self {
        // The band holds the cells whose `row + column` is within `thickness / 2` of `corner_distance / 2`. The
        // comparison below doubles all three, so that nothing is rounded.
        let corner_distance = rows + columns - 2;
        let thickness = random.within(corner_distance / 10..=corner_distance / 3).max(1);
        Self::from_fn((rows, columns), |row, column| {
            (2 * (row + column)).abs_diff(corner_distance) <= thickness
        })
    }

    /// Returns the first free cell among `cell` and its neighbours, or `cell` if they are all blocked.
    pub fn free_cell_near(&self, cell: Cell) -> Cell {
        let mut nearby = std::iter::once(cell).chain(neighbours(cell, (self.rows, self.columns)));
        nearby.find(|&cell| self.get(cell) == Some(FREE)).unwrap_or(cell)
    }

    /// Turns the terrain into a lake. The `swans` are placed before it is flipped.
    pub fn into_lake(mut self, swans: [Cell; 2], flips: Flips) -> Case<'static> {
        self.replace_cells(WATER, ICE);
        for swan in swans {
            self.set(swan, SWAN);
        }
        self.flip(flips);
        Case::from_cells(Puzzle::Swan, self.columns, self.cells)
    }

    pub fn into_walls(mut self, flips: Flips) -> Case<'static> {
        self.replace_cells(OPEN, WALL);
        self.flip(flips);
        Case::from_cells(Puzzle::Walls, self.columns, self.cells)
    }

    fn replace_cells(&mut self, free_symbol: u8, blocked_symbol: u8) {
        for cell in &mut self.cells {
            *cell = if *cell == FREE { free_symbol } else { blocked_symbol };
        }
    }

    fn flip(&mut self, flips: Flips) {
        let mut is_mirrored = false;
        if flips.top_bottom {
            // This turns the grid upside down, but also swaps left and right.
            self.cells.reverse();
            is_mirrored = true;
        }
        if is_mirrored != flips.left_right {
            for row in self.cells.chunks_mut(self.columns) {
                row.reverse();
            }
        }
    }

    /// Returns `None` for a cell outside the grid.
    fn get(&self, (row, column): Cell) -> Option<u8> {
        let is_inside = row < self.rows && column < self.columns;
        if is_inside { Some(self.cells[row * self.columns + column]) } else { None }
    }

    fn set(&mut self, (row, column): Cell, value: u8) {
        self.cells[row * self.columns + column] = value;
    }
}
