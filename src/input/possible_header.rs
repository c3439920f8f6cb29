//! Deciding whether a line of a damaged input is a header, by looking at the lines after it.
//!
//! When bad cases are skipped, a line that looks like a header may be held back until this is decided. Usually the
//! next line decides: the held line is a header if the next line is a row of the width that the held line gives.
//!
//! Some lines have a second valid reading, and then more lines are needed:
//!
//! ```text
//!   2 1
//!   0
//!   12 3     ◄ the held line
//!   010
//!   …
//! ```
//!
//! - The first case may have lost its last row, and `12 3` is the next header.
//! - Or two files were concatenated, and the first had no final newline. Then `1` is the last row, and `2 3` is a
//!   *joined header*, which starts the *joined case*.
//!
//! Both readings expect rows of the same width, so only the number of rows can tell them apart. A valid input
//! must keep its meaning, so the second reading wins if the joined case gets exactly the rows that it needs.

use super::header::Header;
use super::rows::RowReader;
use super::separators::trim_ctrl_z;

/// A line that may be a header, and the later lines that are held back with it.
pub(super) struct PossibleHeader {
    pub line: HeldLine,
    pub later_lines: Vec<HeldLine>,
    /// The width that the line gives as a header.
    columns: usize,
    /// The number of rows that the joined case needs, or `None` if the line has no second reading.
    joined_rows: Option<usize>,
}

pub(super) struct HeldLine {
    pub number: u64,
    pub text: Vec<u8>,
}

pub(super) enum Decision {
    /// The whole held line is a header.
    Header,
    NotHeader,
    /// The next line must be held back too.
    Undecided,
}

/// How a line after the held line reads as a row of the expected width.
enum NextLine {
    Row,
    RowWithJoinedHeader(Header),
    NotARow,
}

impl PossibleHeader {
    /// Holds back a `line` that reads as `header`. If the line also reads as a case's last row followed by a
    /// header, `joined_header` is that second header.
    pub fn new(line: HeldLine, header: Header, joined_header: Option<Header>) -> Self {
        Self {
            line,
            later_lines: Vec::new(),
            columns: header.columns.value as usize,
            joined_rows: joined_header.map(|joined| joined.rows.value as usize),
        }
    }

    /// Decides whether the held line is a header, given the `next` line of the input.
    pub fn decide(&self, next: &[u8]) -> Decision {
        let next = trim_ctrl_z(next);
        match self.joined_rows {
            None => self.decide_by_one_row(next),
            Some(joined_rows) => self.decide_by_row_count(next, joined_rows),
        }
    }

    /// Decides whether the held line is a header when no more lines will follow.
    pub fn is_header_at_end_of_input(&self) -> bool {
        match self.joined_rows {
            // No row has followed the line.
            None => false,
            // The second reading loses if the joined case lacks rows.
            Some(joined_rows) => self.later_lines.len() < joined_rows,
        }
    }

    /// Decides for a line without a second reading, which is a header if `next` is its first row.
    fn decide_by_one_row(&self, next: &[u8]) -> Decision {
        let is_row = match self.read_as_row(next) {
            NextLine::Row => true,
            // `next` does not count as a row if the whole of it also reads as a header. For example, `11 2` is
            // more likely one header than the row `1` and the joined header `1 2`.
            NextLine::RowWithJoinedHeader(joined) => {
                joined.has_valid_sides() && Header::parse_line_strictly(next).is_none()
            }
            NextLine::NotARow => false,
        };
        if is_row { Decision::Header } else { Decision::NotHeader }
    }

    /// Decides for a line with a second reading, in which the joined case needs `joined_rows` rows.
    fn decide_by_row_count(&self, next: &[u8], joined_rows: usize) -> Decision {
        let joined_case_lacks_rows = self.later_lines.len() < joined_rows;
        let directly_follows_joined_case = self.later_lines.len() == joined_rows;
        let could_be_next_header = Header::parse_line(next).is_some();
        match self.read_as_row(next) {
            // Both readings need this row.
            NextLine::Row if joined_case_lacks_rows => self.hold_if_short(next),
            // The joined case has all its rows. A further row such as `1 1` may really be the next header.
            NextLine::Row if could_be_next_header => Decision::NotHeader,
            // The joined case would have too many rows.
            NextLine::Row => Decision::Header,
            // A second joined header is evidence that files were concatenated.
            NextLine::RowWithJoinedHeader(_) => Decision::NotHeader,
            // The joined case would have too few rows.
            NextLine::NotARow if joined_case_lacks_rows => Decision::Header,
            // This is either a title after the joined case, or a damaged row. The line after it will show which.
            NextLine::NotARow if directly_follows_joined_case && !could_be_next_header => {
                self.hold_if_short(next)
            }
            // The joined case has exactly its rows.
            NextLine::NotARow => Decision::NotHeader,
        }
    }

    /// Puts off the decision, so that `next` is held back too. To bound the memory for held lines, a line that is
    /// much longer than a row settles the decision instead, in favour of the second reading.
    fn hold_if_short(&self, next: &[u8]) -> Decision {
        /// A generous allowance for a cell and the separators after it.
        const MAX_BYTES_PER_CELL: usize = 4;
        /// This leaves room for a title, however narrow the rows are.
        const SPARE_BYTES: usize = 256;

        let max_len = MAX_BYTES_PER_CELL * self.columns + SPARE_BYTES;
        if next.len() <= max_len { Decision::Undecided } else { Decision::NotHeader }
    }

    fn read_as_row(&self, line: &[u8]) -> NextLine {
        // The line is read as the only row of a case, because only a last row may have a joined header.
        let Ok(reader) = RowReader::new((1, self.columns), line) else { return NextLine::NotARow };
        match reader.try_row(line) {
            Ok(None) => NextLine::Row,
            Ok(Some(joined)) => NextLine::RowWithJoinedHeader(joined),
            Err(_) => NextLine::NotARow,
        }
    }
}
