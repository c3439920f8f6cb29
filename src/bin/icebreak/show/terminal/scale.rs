//! Scaling a grid down so that it fits in the terminal.
//!
//! The grid is divided into *blocks*, which are rectangles of cells that are each shown as one character. If the
//! grid fits without scaling, each block is a single cell.

use std::ops::Range;

use crate::show::block::Block;
use crate::show::grid::{Cell, Size};

/// A very short terminal is treated as having this many rows for the grid.
const MIN_AVAILABLE_ROWS: usize = 8;
/// A side of the grid is never shrunk below this many characters just to keep the grid's proportions.
const MIN_SIDE: usize = 8;
/// A character is about twice as tall as it is wide.
const CHARACTER_ASPECT_RATIO: usize = 2;
const ONE_CELL: Size = Size { rows: 1, columns: 1 };

#[derive(Clone, Copy)]
pub(super) struct Scale {
    grid_size: Size,
    pub block_size: Size,
}

impl Scale {
    /// Returns the scale at which a grid fits in the `available` rows and columns of the terminal.
    pub fn new(grid_size: Size, available: Size) -> Self {
        let smallest_block = Size {
            rows: grid_size.rows.div_ceil(available.rows.max(MIN_AVAILABLE_ROWS)),
            columns: grid_size.columns.div_ceil(available.columns.max(1)),
        };
        if smallest_block == ONE_CELL {
            return Self { grid_size, block_size: ONE_CELL };
        }
        // `smallest_block` makes the grid fit, but may distort it. The grid keeps its proportions if a block has
        // the shape of a character, so the block is enlarged towards that shape.
        let ideal_rows = smallest_block.columns * CHARACTER_ASPECT_RATIO;
        let ideal_columns = smallest_block.rows / CHARACTER_ASPECT_RATIO;
        // A block that is larger than this would leave a side of the grid with too few characters.
        let largest_block =
            Size { rows: grid_size.rows / MIN_SIDE, columns: grid_size.columns / MIN_SIDE };
        let block_size = Size {
            rows: ideal_rows.min(largest_block.rows).max(smallest_block.rows),
            columns: ideal_columns.min(largest_block.columns).max(smallest_block.columns),
        };
        Self { grid_size, block_size }
    }

    pub fn shows_every_cell(self) -> bool {
        self.block_size == ONE_CELL
    }

    pub fn blocks_per_line(self) -> usize {
        self.grid_size.columns.div_ceil(self.block_size.columns)
    }

    /// Returns the blocks in reading order.
    pub fn blocks(self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for rows in split_into_ranges(self.grid_size.rows, self.block_size.rows) {
            for columns in split_into_ranges(self.grid_size.columns, self.block_size.columns) {
                blocks.push(Block { rows: rows.clone(), columns });
            }
        }
        blocks
    }

    /// Returns the index, in reading order, of the block that contains a cell.
    pub fn block_index(self, (row, column): Cell) -> usize {
        let block_row = row / self.block_size.rows;
        let block_column = column / self.block_size.columns;
        block_row * self.blocks_per_line() + block_column
    }
}

/// Splits `0..end` into ranges of the given `length`. The last range may be shorter.
fn split_into_ranges(end: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..end).step_by(length).map(move |start| start..end.min(start + length))
}
