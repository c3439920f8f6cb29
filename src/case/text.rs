//! [`Case`], which holds a valid case as rows of text.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::puzzle::{Puzzle, SWAN};
use super::shape::{Shape, neighbours};

/// The maximum number of rows in a case, and also the maximum number of columns.
pub const MAX_SIDE: usize = 16_384;

/// A valid case, which may borrow from the text that it was read from.
///
/// Displaying a case gives its header and rows in the canonical format. Two cases are equal, and have the same
/// hash, if they have the same size and cells, whatever form they were read from.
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
    /// The rows, starting at the first cell, with nothing but line ends between them. The slice may continue past
    /// the last cell, so that SIMD code can load a whole vector there.
    pub(crate) text: Cow<'a, [u8]>,
}

impl<'a> Case<'a> {
    /// The caller must ensure that `text` holds valid cells in this `shape`.
    #[inline]
    pub(crate) fn new(shape: Shape, text: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { shape, text: text.into() }
    }

    /// Makes a case from valid `cells`, which are in reading order and have no line ends.
    pub(crate) fn from_cells(puzzle: Puzzle, columns: usize, cells: Vec<u8>) -> Self {
        let rows = cells.len() / columns;
        Self::new(Shape::dense(puzzle, (rows, columns)), cells)
    }

    /// The puzzle that the case belongs to.
    #[inline]
    pub fn puzzle(&self) -> Puzzle {
        self.shape.puzzle
    }

    /// The number of rows, from 1 to [`MAX_SIDE`].
    #[inline]
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns, from 1 to [`MAX_SIDE`].
    #[inline]
    pub fn columns(&self) -> usize {
        self.shape.columns
    }

    /// The number of cells.
    #[inline]
    pub fn area(&self) -> usize {
        self.shape.cells()
    }

    /// The cells of one row. They are in upper case and have no separators, whatever form the input had. Rows are
    /// counted from 0.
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
        let text = &*self.text;
        let Shape { rows, columns, stride, .. } = self.shape;
        (0..rows).map(move |row| &text[row * stride..][..columns])
    }

    /// Returns all the rows as one slice, and their stride: row `n` starts at the offset `n * stride`. There may
    /// be line ends between the rows. If the rows are short, one loop over this slice is quicker than calling
    /// [`row`](Self::row) for each.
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

    /// Each swan's `(row, column)`, in reading order, or `None` for a grid of walls. This takes time linear in the
    /// number of cells.
    ///
    /// ```
    /// let lake = icebreak::parse(b"2 3\nXXL\nL..\n").next().unwrap()?;
    /// assert_eq!(lake.swans(), Some([(0, 2), (1, 0)]));
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    pub fn swans(&self) -> Option<[(usize, usize); 2]> {
        let (text, stride) = self.strided_rows();
        let mut offsets = memchr::memchr_iter(SWAN, text);
        let first = offsets.next()?;
        let second = offsets.next()?;
        Some([first, second].map(|offset| (offset / stride, offset % stride)))
    }

    /// Copies any cells that the case borrows, so that it can outlive the text that it was read from.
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

    /// Appends the case to `text` in the canonical format. This is quicker than formatting it with `Display`.
    pub fn append_to(&self, text: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        text.extend_from_slice(digits.format(self.rows()).as_bytes());
        text.push(b' ');
        text.extend_from_slice(digits.format(self.columns()).as_bytes());
        text.push(b'\n');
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
        for row in self.each_row() {
            state.write(row);
        }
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
