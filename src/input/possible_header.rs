//! A line of a damaged input that may be a header, held back until what is under it decides.
//!
//! It is a header if it has a row of its width under it. So one more line decides, unless the parser can read
//! the line in another way that has rows of that width too:
//!
//! ```text
//!   2 1
//!   0
//!   12 3     Either the case above has lost a row, and this is a header. Or `1` is that row, from a file without
//!   010      a last line end, and `2 3` is the header of a file that was joined on.
//!   …
//! ```
//!
//! An input without faults must keep its meaning. So the joined reading stands if it has just its rows.

use super::rows::Rows;
use super::syntax::{CTRL_Z, Header, skip_lead};

pub(super) struct Suspect {
    columns: usize,
    /// The rows that the joined reading needs, or 0 if there is no such reading.
    joined_rows: usize,
    /// The line and those after it, each with its number.
    lines: Vec<(u64, Vec<u8>)>,
}

impl Suspect {
    /// The whole `line` reads as `header`. It may also read as a last row with a header `joined` to it.
    pub fn new(number: u64, line: &[u8], header: Header, joined: Option<Header>) -> Self {
        Self {
            columns: header.columns as usize,
            joined_rows: joined.map_or(0, |joined| joined.rows as usize),
            lines: vec![(number, line.into())],
        }
    }

    /// Whether it is a header, or `None` if the `next` line must be held back too.
    pub fn is_header_before(&self, next: &[u8]) -> Option<bool> {
        let next =
            &next[..next.len() - next.iter().rev().take_while(|&&byte| byte == CTRL_Z).count()];
        // A row of its width, and any header that is joined to that row.
        let row = Rows::new((1, self.columns), next).and_then(|rows| rows.try_row(next));
        if self.joined_rows == 0 {
            let is_joined = |header: Header| header.size().is_ok() && Header::plain(next).is_none();
            return Some(row.is_ok_and(|joined| joined.is_none_or(is_joined)));
        }
        let is_two_numbers = Header::parse(next, skip_lead(next, 0)).is_some();
        // Only a short line is held, which bounds the memory.
        let hold = (next.len() > 4 * self.columns + 256).then_some(false);
        match row {
            Ok(None) if self.lacks_joined_rows() => hold,
            Ok(None) => Some(!is_two_numbers),
            Ok(Some(_)) => Some(false),
            // Right after the joined case this is a title, or a damaged row. The next line shows which.
            Err(_) if self.lines.len() == self.joined_rows + 1 && !is_two_numbers => hold,
            Err(_) => Some(self.lacks_joined_rows()),
        }
    }

    /// Whether the joined reading has too few rows so far. If no line follows, this one is then a header.
    pub fn lacks_joined_rows(&self) -> bool {
        self.lines.len() <= self.joined_rows
    }

    pub fn hold(&mut self, number: u64, line: &[u8]) {
        self.lines.push((number, line.into()));
    }

    pub fn into_lines(self) -> Vec<(u64, Vec<u8>)> {
        self.lines
    }
}
