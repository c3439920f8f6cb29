//! How a grid's cells fall on the characters of a terminal.

use super::block::Block;
use super::explanation::{Cell, Size};

/// Scaling keeps at least this many characters on a side that has as many cells.
const FEWEST_CHARACTERS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    grid: Size,
    /// The rows and columns of cells that one character stands for.
    pub block: Size,
    /// The number of blocks in each line.
    pub across: usize,
}

impl Scale {
    /// The scale at which a `grid` fits in `room` lines and columns.
    pub fn new(grid @ (rows, columns): Size, room: Size) -> Self {
        let tall = rows.div_ceil(room.0.max(FEWEST_CHARACTERS));
        let wide = columns.div_ceil(room.1.max(1));
        let mut block = (tall, wide);
        if block != (1, 1) {
            // A character is twice as tall as wide. Keep the grid's shape, unless a side would
            // vanish.
            block = (
                tall.max((2 * wide).min(rows / FEWEST_CHARACTERS)),
                wide.max((tall / 2).min(columns / FEWEST_CHARACTERS)),
            );
        }
        Self { grid, block, across: columns.div_ceil(block.1) }
    }

    pub fn shows_every_cell(self) -> bool {
        self.block == (1, 1)
    }

    /// The blocks in reading order.
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let ranges = |side: usize, step: usize| {
            (0..side).step_by(step).map(move |first| first..side.min(first + step))
        };
        ranges(self.grid.0, self.block.0).flat_map(move |rows| {
            ranges(self.grid.1, self.block.1)
                .map(move |columns| Block { rows: rows.clone(), columns })
        })
    }

    /// The place among the [`blocks`](Self::blocks) of the block that holds a cell.
    pub fn index(self, (row, column): Cell) -> usize {
        row / self.block.0 * self.across + column / self.block.1
    }
}
