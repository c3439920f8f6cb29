//! What a case comes to.

use std::fmt;

/// The answer to one case. It displays as it stands in an answer file, line ends included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The first day on which water joins the swans.
    Day(u32),
    /// The grid of digits, with a line feed after each row.
    Digits(String),
}

impl Answer {
    /// A wall's digit, or 0 for an open cell. `None` outside the grid, and for a day.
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
        let Self::Digits(rows) = self else { return None };
        let columns = memchr::memchr(b'\n', rows.as_bytes())?;
        let line = rows.as_bytes().get(row.checked_mul(columns + 1)?..)?.get(..columns)?;
        line.get(column)?.checked_sub(b'0')
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(day) => writeln!(f, "{day}"),
            Self::Digits(rows) => f.write_str(rows),
        }
    }
}
