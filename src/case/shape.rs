//! The dimensions of a case, and how its rows are laid out in memory.

use super::puzzle::Puzzle;

/// A cell's row and column, counted from 0.
pub(crate) type Cell = (usize, usize);

/// A grid's numbers of rows and columns.
pub(crate) type Size = (usize, usize);

/// The cells of the grid that share a side with `cell`, in the order north, west, east, south.
#[inline]
pub(crate) fn neighbours(cell: Cell, (rows, columns): Size) -> impl Iterator<Item = Cell> {
    let (row, column) = cell;
    // Subtracting 1 from 0 wraps around to a huge number, which the filter removes.
    [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row, column.saturating_add(1)),
        (row.saturating_add(1), column),
    ]
    .into_iter()
    .filter(move |&(row, column)| row < rows && column < columns)
}

/// Everything about a case except its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shape {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub columns: usize,
    /// The number of bytes from the start of one row to the start of the next, including any line end.
    pub stride: usize,
}

impl Shape {
    /// The shape of a case that is stored without line ends between its rows.
    #[inline]
    pub fn dense(puzzle: Puzzle, (rows, columns): Size) -> Self {
        Self { puzzle, rows, columns, stride: columns }
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Whether the case is a single row or a single column.
    #[inline]
    pub fn is_strip(self) -> bool {
        self.rows == 1 || self.columns == 1
    }

    /// The length of the answer to a grid of walls: a digit for each cell, and the line ends.
    #[inline]
    pub fn digit_bytes(self) -> usize {
        self.rows * (self.columns + 1)
    }

    /// The number of bytes from the first cell to the last, inclusive.
    #[inline]
    pub fn span(self) -> usize {
        (self.rows - 1) * self.stride + self.columns
    }
}

/// A [`Shape`] packed into one word, to save memory in long lists. Each field takes 16 bits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SmallShape(u64);

impl SmallShape {
    const ROWS_SHIFT: u32 = 0;
    const COLUMNS_SHIFT: u32 = 16;
    const STRIDE_SHIFT: u32 = 32;
    const PUZZLE_SHIFT: u32 = 48;

    const SWAN_CODE: usize = 0;
    const WALLS_CODE: usize = 1;

    /// The 16 bits that start at the bit `shift`.
    #[inline(always)]
    fn field(self, shift: u32) -> usize {
        usize::from((self.0 >> shift) as u16)
    }
}

impl From<Shape> for SmallShape {
    #[inline(always)]
    fn from(shape: Shape) -> Self {
        let puzzle_code = match shape.puzzle {
            Puzzle::Swan => Self::SWAN_CODE,
            Puzzle::Walls => Self::WALLS_CODE,
        };
        let rows = (shape.rows as u64) << Self::ROWS_SHIFT;
        let columns = (shape.columns as u64) << Self::COLUMNS_SHIFT;
        let stride = (shape.stride as u64) << Self::STRIDE_SHIFT;
        let puzzle = (puzzle_code as u64) << Self::PUZZLE_SHIFT;
        Self(rows | columns | stride | puzzle)
    }
}

impl From<SmallShape> for Shape {
    #[inline(always)]
    fn from(packed: SmallShape) -> Self {
        let puzzle = match packed.field(SmallShape::PUZZLE_SHIFT) {
            SmallShape::SWAN_CODE => Puzzle::Swan,
            _ => Puzzle::Walls,
        };
        Self {
            puzzle,
            rows: packed.field(SmallShape::ROWS_SHIFT),
            columns: packed.field(SmallShape::COLUMNS_SHIFT),
            stride: packed.field(SmallShape::STRIDE_SHIFT),
        }
    }
}
