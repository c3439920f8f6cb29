//! One case of either puzzle, as rows of text.

use std::borrow::Cow;
use std::fmt;

use super::Cell;

/// The most rows, and the most columns, that a case may have.
pub const MAX_SIDE: usize = 16_384;

pub(crate) const WATER: u8 = b'.';
pub(crate) const ICE: u8 = b'X';
pub(crate) const SWAN: u8 = b'L';
pub(crate) const OPEN: u8 = b'0';
pub(crate) const WALL: u8 = b'1';

/// Which puzzle a case poses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// A lake of water `.`, ice `X` and two swans `L`: on which day do they meet?
    Swan,
    /// A grid of open cells `0` and walls `1`: how many cells would each wall join?
    Walls,
}

impl Puzzle {
    pub(crate) fn of_cell(cell: u8) -> Option<Self> {
        [Self::Swan, Self::Walls].into_iter().find(|puzzle| puzzle.has_cell(cell))
    }

    #[inline(always)]
    pub(crate) fn has_cell(self, cell: u8) -> bool {
        match self {
            Self::Swan => (cell == WATER) | (cell == ICE) | (cell == SWAN),
            Self::Walls => (cell == OPEN) | (cell == WALL),
        }
    }

    /// The longest side that the contest allows.
    pub(crate) fn contest_side(self) -> usize {
        match self {
            Self::Swan => 1500,
            Self::Walls => 1000,
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Swan => "swan",
            Self::Walls => "walls",
        })
    }
}

/// How a case's cells lie in its text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub columns: usize,
    /// Bytes from the start of one row to the start of the next.
    pub stride: usize,
}

impl Shape {
    /// The shape of rows that each end in one line feed.
    pub fn clean(puzzle: Puzzle, rows: usize, columns: usize) -> Self {
        Self { puzzle, rows, columns, stride: columns + 1 }
    }

    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Bytes from the first cell to the last, inclusive.
    pub fn span(self) -> usize {
        (self.rows - 1) * self.stride + self.columns
    }
}

/// Text that is expected to hold a case. Its bytes are checked when it is packed.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub shape: Shape,
    /// Starts at the first cell. It may run past the last, which lets vectors load whole.
    pub text: &'a [u8],
}

impl<'a> View<'a> {
    pub fn row(self, row: usize) -> &'a [u8] {
        &self.text[row * self.shape.stride..][..self.shape.columns]
    }
}

/// A valid case, from [`parse`](crate::parse). It displays in the clean format, header and all.
///
/// ```
/// let case = icebreak::parse(b"2,2\r\n0,1\r\n1,1").next().unwrap()?;
/// assert_eq!(case.puzzle(), icebreak::Puzzle::Walls);
/// assert_eq!((case.rows(), case.columns()), (2, 2));
/// assert_eq!(case.row(0), b"01");
/// assert_eq!(case.to_string(), "2 2\n01\n11\n");
/// # Ok::<(), icebreak::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Case<'a> {
    shape: Shape,
    text: Cow<'a, [u8]>,
}

impl<'a> Case<'a> {
    /// The caller vouches that `text` holds valid cells in this shape.
    pub(crate) fn new(shape: Shape, text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { shape, text: text.into() }
    }

    /// A case from valid cells in reading order, without line ends.
    pub(crate) fn from_cells(puzzle: Puzzle, columns: usize, cells: Vec<u8>) -> Self {
        Self::new(Shape { puzzle, rows: cells.len() / columns, columns, stride: columns }, cells)
    }

    /// The puzzle that its cells belong to.
    pub fn puzzle(&self) -> Puzzle {
        self.shape.puzzle
    }

    /// Its height, from 1 to [`MAX_SIDE`].
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// Its width, from 1 to [`MAX_SIDE`].
    pub fn columns(&self) -> usize {
        self.shape.columns
    }

    /// The cells of one row, counted from 0: upper case, with nothing between them.
    ///
    /// # Panics
    /// If the case has no such row.
    pub fn row(&self, row: usize) -> &[u8] {
        assert!(row < self.rows(), "row {row} is outside a case of {} rows", self.rows());
        self.view().row(row)
    }

    pub(crate) fn each_row(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.rows()).map(|row| self.row(row))
    }

    /// Its cells in reading order.
    pub(crate) fn to_cells(&self) -> Vec<u8> {
        self.each_row().collect::<Vec<_>>().concat()
    }

    /// In reading order. `None` for a grid of walls.
    pub(crate) fn swans(&self) -> Option<[Cell; 2]> {
        let mut swans = memchr::memchr_iter(SWAN, &self.text[..self.shape.span()])
            .map(|at| (at / self.shape.stride, at % self.shape.stride));
        Some([swans.next()?, swans.next()?])
    }

    pub(crate) fn area(&self) -> usize {
        self.shape.cells()
    }

    pub(crate) fn view(&self) -> View<'_> {
        View { shape: self.shape, text: &self.text }
    }

    /// Appends the case in the clean format.
    pub(crate) fn write_to(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(format!("{} {}\n", self.rows(), self.columns()).as_bytes());
        text.reserve(self.area() + self.rows());
        for row in self.each_row() {
            text.extend_from_slice(row);
            text.push(b'\n');
        }
    }
}

impl fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Case").field(&self.to_string()).finish()
    }
}
