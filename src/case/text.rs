//! A valid case, as rows of text.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::puzzle::{Puzzle, SWAN};
use super::shape::{Shape, neighbours};

/// The most rows, and the most columns, that a case may have.
pub const MAX_SIDE: usize = 16_384;

/// A valid case, which may borrow from the text that it was read from.
///
/// It displays in the canonical format, header and all. Cases are equal, and hash alike, if they have
/// the same size and cells, however they were written.
///
/// ```
/// let case = icebreak::parse(b"2,2\r\n0,1\r\n1,1").next().unwrap()?;
/// assert_eq!(case.puzzle(), icebreak::Puzzle::Walls);
/// assert_eq!((case.rows(), case.columns()), (2, 2));
/// assert_eq!(case.row(0), b"01");
/// assert_eq!(case.to_string(), "2 2\n01\n11\n");
///
/// let same = icebreak::Case::walls(2, 2, |row, column| row + column > 0).unwrap();
/// assert_eq!(std::collections::HashSet::from([case, same]).len(), 1);
/// # Ok::<(), icebreak::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Case<'a> {
    pub(crate) shape: Shape,
    /// Starts at the first cell. Only line ends lie between the rows. It may run past the last cell, which
    /// lets vectors load whole.
    pub(crate) text: Cow<'a, [u8]>,
}

impl<'a> Case<'a> {
    /// The caller vouches that `text` holds valid cells in this shape.
    #[inline]
    pub(crate) fn new(shape: Shape, text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { shape, text: text.into() }
    }

    /// A case from valid cells in reading order, without line ends.
    pub(crate) fn from_cells(puzzle: Puzzle, columns: usize, cells: Vec<u8>) -> Self {
        Self::new(Shape::dense(puzzle, (cells.len() / columns, columns)), cells)
    }

    /// The puzzle that its cells belong to.
    #[inline]
    pub fn puzzle(&self) -> Puzzle {
        self.shape.puzzle
    }

    /// Its height, from 1 to [`MAX_SIDE`].
    #[inline]
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// Its width, from 1 to [`MAX_SIDE`].
    #[inline]
    pub fn columns(&self) -> usize {
        self.shape.columns
    }

    /// The number of its cells.
    #[inline]
    pub fn area(&self) -> usize {
        self.shape.cells()
    }

    /// The cells of one row, counted from 0: upper case, with nothing between them.
    ///
    /// # Panics
    /// If the case has no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u8] {
        assert!(row < self.rows(), "row {row} is outside a case of {} rows", self.rows());
        &self.text[row * self.shape.stride..][..self.columns()]
    }

    /// Every [`row`](Self::row), from the top.
    #[inline]
    pub fn each_row(&self) -> impl ExactSizeIterator<Item = &[u8]> + DoubleEndedIterator {
        let (text, Shape { rows, columns, stride, .. }) = (&*self.text, self.shape);
        (0..rows).map(move |row| &text[row * stride..][..columns])
    }

    /// Its rows as they lie in memory, and their stride: row `n` starts at `n * stride`. Line ends may lie
    /// between the rows. For short rows, one loop over this is quicker than taking each [`row`](Self::row).
    ///
    /// ```
    /// let grid = icebreak::parse(b"2 3\n000\n001\n").next().unwrap()?;
    /// let (text, stride) = grid.strided_rows();
    /// assert_eq!(&text[stride..], b"001");
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    #[inline]
    pub fn strided_rows(&self) -> (&[u8], usize) {
        (&self.text[..self.shape.span()], self.shape.stride)
    }

    /// The cells of the case that share a side with a `(row, column)`, in reading order.
    ///
    /// ```
    /// let grid = icebreak::Case::walls(2, 3, |_, _| false)?;
    /// assert!(grid.neighbours((0, 1)).eq([(0, 0), (0, 2), (1, 1)]));
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    #[inline]
    pub fn neighbours(&self, cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> + use<> {
        neighbours(cell, (self.rows(), self.columns()))
    }

    /// Each swan's `(row, column)`, in reading order, or `None` for a grid of walls. Linear in the
    /// number of cells.
    ///
    /// ```
    /// let lake = icebreak::parse(b"2 3\nXXL\nL..\n").next().unwrap()?;
    /// assert_eq!(lake.swans(), Some([(0, 2), (1, 0)]));
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    pub fn swans(&self) -> Option<[(usize, usize); 2]> {
        let mut swans = memchr::memchr_iter(SWAN, &self.text[..self.shape.span()])
            .map(|at| (at / self.shape.stride, at % self.shape.stride));
        Some([swans.next()?, swans.next()?])
    }

    /// The same case, with a copy of any cells that it borrowed.
    ///
    /// ```
    /// let text = b"1 2\nLL\n".to_vec();
    /// let lake = icebreak::parse(&text).next().unwrap()?.into_owned();
    /// drop(text);
    /// assert_eq!(lake.row(0), b"LL");
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    pub fn into_owned(self) -> Case<'static> {
        match self.text {
            Cow::Owned(text) => Case::new(self.shape, text),
            Cow::Borrowed(text) => Case::new(self.shape, text[..self.shape.span()].to_vec()),
        }
    }

    /// Appends what it displays as, and is quicker than formatting.
    pub fn append_to(&self, text: &mut Vec<u8>) {
        for (side, end) in [(self.rows(), b' '), (self.columns(), b'\n')] {
            text.extend_from_slice(itoa::Buffer::new().format(side).as_bytes());
            text.push(end);
        }
        text.reserve(self.area() + self.rows());
        for row in self.each_row() {
            text.extend_from_slice(row);
            text.push(b'\n');
        }
    }
}

impl PartialEq for Case<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.each_row().eq(other.each_row())
    }
}

impl Eq for Case<'_> {}

impl Hash for Case<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows(), self.columns()).hash(state);
        self.each_row().for_each(|row| state.write(row));
    }
}

impl fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Case").field(&self.to_string()).finish()
    }
}
