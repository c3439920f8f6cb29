//! How a case's cells lie in its text.

use super::puzzle::Puzzle;

/// A cell's row and column, counted from 0.
pub(crate) type Cell = (usize, usize);

/// A grid's rows and columns.
pub(crate) type Size = (usize, usize);

/// The cells that share a side with `cell`: north, west, east and south.
#[inline]
pub(crate) fn neighbours(cell: Cell, (rows, columns): Size) -> impl Iterator<Item = Cell> {
    let (row, column) = cell;
    [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row, column.saturating_add(1)),
        (row.saturating_add(1), column),
    ]
    .into_iter()
    .filter(move |&(row, column)| row < rows && column < columns)
}

/// A case without its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub columns: usize,
    /// Bytes from the start of one row to the start of the next.
    pub stride: usize,
}

impl Shape {
    /// The shape of rows with nothing between them.
    #[inline]
    pub fn dense(puzzle: Puzzle, (rows, columns): Size) -> Self {
        Self { puzzle, rows, columns, stride: columns }
    }

    #[inline]
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether it is a single row or a single column.
    #[inline]
    pub fn is_strip(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The length of the answer to a grid of walls: a digit for each cell, and the line ends.
    #[inline]
    pub fn digit_bytes(self) -> usize {
        self.rows * (self.columns + 1)
    }

    /// Bytes from the first cell to the last, inclusive.
    #[inline]
    pub fn span(self) -> usize {
        (self.rows - 1) * self.stride + self.columns
    }
}

/// A [`Shape`] in one word, for lists of many: 16 bits each for its rows, columns, stride and puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SmallShape(u64);

impl From<Shape> for SmallShape {
    #[inline(always)]
    fn from(Shape { puzzle, rows, columns, stride }: Shape) -> Self {
        Self(rows as u64 | (columns as u64) << 16 | (stride as u64) << 32 | (puzzle as u64) << 48)
    }
}

impl From<SmallShape> for Shape {
    #[inline(always)]
    fn from(SmallShape(word): SmallShape) -> Self {
        let part = |shift: u32| usize::from((word >> shift) as u16);
        let puzzle = if part(48) == Puzzle::Swan as usize { Puzzle::Swan } else { Puzzle::Walls };
        Self { puzzle, rows: part(0), columns: part(16), stride: part(32) }
    }
}
