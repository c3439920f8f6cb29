//! The answer to one case.

use std::fmt;

/// The answer to one case. Displaying it gives the text for an answer file, including the line ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// For a lake, the first day on which water joins the swans.
    Day(u32),
    /// For a grid of walls, the grid of digits, with a line feed after each row.
    Digits(String),
}

impl Answer {
    /// Returns a wall's digit, or 0 for an open cell. Returns `None` if the cell is outside the grid, or if this
    /// is the answer to a lake.
    ///
    /// It takes time linear in the length of a row.
    ///
    /// ```
    /// let grid = icebreak::Case::walls(1, 4, |_, column| column == 2)?;
    /// let answer = icebreak::solve(&grid);
    /// assert_eq!([answer.digit(0, 1), answer.digit(0, 2)], [Some(0), Some(4)]);
    /// assert_eq!([answer.digit(0, 4), answer.digit(1, 0)], [None, None]);
    /// # Ok::<(), icebreak::BuildError>(())
    /// ```
    pub fn digit(&self, row: usize, column: usize) -> Option<u8> {
        let Self::Digits(text) = self else { return None };
        let text = text.as_bytes();
        let columns = memchr::memchr(b'\n', text)?;
        let row_start = row.checked_mul(columns + 1)?;
        let digits = text.get(row_start..)?.get(..columns)?;
        digits.get(column)?.checked_sub(b'0')
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(day) => writeln!(f, "{day}"),
            Self::Digits(text) => f.write_str(text),
        }
    }
}
