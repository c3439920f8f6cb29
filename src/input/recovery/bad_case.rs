//! Which lines still belong to a bad case.
//!
//! Its header may be the very thing that is wrong, so the header's sides are only hints. A line
//! that looks like a row is one, however many came before it.

use crate::case::{Puzzle, Shape, Size};
use crate::input::rows::Rows;
use crate::input::syntax::{Header, Kind, classify, count_cells, puzzle_of, unseparated};

pub(super) struct BadCase {
    /// Whether it has taken a number. A bad line between cases is no case until a row follows it.
    pub is_counted: bool,
    /// How many more rows its header promises. `None` if it has no header, or has outrun it.
    rows_left: Option<usize>,
    /// The columns that its header gives.
    columns: Option<usize>,
    /// The cells in the last of its rows that had nothing but cells.
    last_width: Option<usize>,
    is_lake: bool,
    /// False once a row has shown that no separators stand between its cells.
    may_be_spaced: bool,
}

/// What a line is to the bad case before it.
pub(super) enum Role {
    Row,
    /// Later lines must show whether it is a `header`. If it is not, it is a row, and may have
    /// another header `joined` to it.
    RowOrHeader {
        header: Header,
        joined: Option<Header>,
    },
    /// The case ends before it.
    Outside,
}

impl BadCase {
    pub fn without_header() -> Self {
        Self {
            is_counted: false,
            rows_left: None,
            columns: None,
            last_width: None,
            is_lake: false,
            may_be_spaced: true,
        }
    }

    pub fn after_header((rows, columns): Size) -> Self {
        let (rows_left, columns) = (Some(rows), Some(columns));
        Self { is_counted: true, rows_left, columns, ..Self::without_header() }
    }

    pub fn among_rows(rows: Rows) -> Self {
        Self {
            last_width: Some(rows.shape.columns),
            is_lake: rows.shape.puzzle == Puzzle::Swan,
            may_be_spaced: rows.is_spaced != Some(false),
            ..Self::after_header((rows.shape.rows - rows.read, rows.shape.columns))
        }
    }

    pub fn with_extra_rows(shape: Shape) -> Self {
        Self {
            is_counted: true,
            last_width: Some(shape.columns),
            is_lake: shape.puzzle == Puzzle::Swan,
            ..Self::without_header()
        }
    }

    pub fn pass_row(&mut self, line: &[u8]) {
        self.rows_left = self.rows_left.map(|rows| rows.saturating_sub(1));
        if let Some(width) = count_cells(line, 0) {
            self.last_width = Some(width);
            self.may_be_spaced &= width == 1 || line.trim_ascii().len() > width;
            self.is_lake = !line.iter().any(u8::is_ascii_digit);
        }
    }

    pub fn role_of(&self, line: &[u8]) -> Role {
        let (kind, at) = classify(line);
        let characters = Characters::of(&line[at..]);
        let joined = self.joined_header(line);
        if let Some(header) = Header::plain(line) {
            return self.role_of_header(header, joined, characters);
        }
        if let Some(header) = joined {
            return Role::RowOrHeader { header, joined: None };
        }
        let is_row = match kind {
            Kind::Blank => false,
            Kind::Header(_) | Kind::ZeroZero => self.has_row_like_header(characters),
            _ if characters.strays == 0 => true,
            _ => self.has_damaged_row(&kind, characters),
        };
        if is_row { Role::Row } else { Role::Outside }
    }

    fn role_of_header(&self, header: Header, joined: Option<Header>, line: Characters) -> Role {
        let could_be_a_row = self.has_row_like_header(line);
        // In a spaced grid of two columns, the next row would pass for the one row of a `1 2`, so
        // looking ahead cannot help. The case's own header decides.
        let has_two_columns = self.may_be_spaced && self.last_width.or(self.columns) == Some(2);
        let is_tiny = header.rows == 1 && header.columns <= 2;
        if could_be_a_row && has_two_columns && is_tiny && self.rows_left > Some(1) {
            Role::Row
        } else if could_be_a_row || joined.is_some() {
            Role::RowOrHeader { header, joined }
        } else {
            Role::Outside
        }
    }

    /// Whether a `line` of two numbers could be a row: one of walls with a space in it, or a spaced
    /// one of two columns with a stray digit.
    fn has_row_like_header(&self, line: Characters) -> bool {
        let is_due = self.rows_left != Some(0);
        let could_fit = match line.strays {
            0 if is_due && self.last_width.is_none() => true,
            // The space may stand beside the cells, or in the place of one.
            0 => self.is_near(line.width, 0) || (is_due && self.is_near(line.width + 1, 0)),
            1 => is_due && self.may_be_spaced && line.width == 2 && self.is_near(2, 0),
            _ => false,
        };
        could_fit && !self.is_lake
    }

    /// Whether a `line` with strays is a row, and not a title or the next case's damaged header.
    fn has_damaged_row(&self, kind: &Kind, line: Characters) -> bool {
        let is_slip = line.strays <= (line.width / 8).max(1) && self.is_near(line.width, 1);
        let starts_like_header = matches!(kind, Kind::BadHeader | Kind::Number(_));
        match self.rows_left {
            // A case that lacks a row has the next header in the place of its last.
            Some(1) if starts_like_header && !is_slip && 2 * line.strays >= line.width => {
                self.is_near(line.width, 0) && (line.width < 3 || line.non_digits == 0)
            }
            Some(1..) => true,
            // Nothing is known of its rows, so all but a title is taken for one.
            None if self.last_width.is_none() => !matches!(kind, Kind::Title),
            Some(0) | None => is_slip && line.width > 2,
        }
    }

    /// The header that follows the cells of what may be the last row, as `cat` leaves it.
    fn joined_header(&self, line: &[u8]) -> Option<Header> {
        let mut widths = self.widths().filter(|_| matches!(self.rows_left, Some(1) | None));
        widths.find_map(|width| Header::joined(line, width))
    }

    fn widths(&self) -> impl Iterator<Item = usize> {
        self.columns.into_iter().chain(self.last_width)
    }

    fn is_near(&self, width: usize, tolerance: usize) -> bool {
        self.widths().any(|own| own.abs_diff(width) <= tolerance)
    }
}

/// Counts of the characters in a line, apart from its separators.
#[derive(Clone, Copy, Default)]
struct Characters {
    width: usize,
    /// Those that are cells of neither puzzle.
    strays: usize,
    non_digits: usize,
}

impl Characters {
    fn of(line: &[u8]) -> Self {
        unseparated(line).fold(Self::default(), |counts, (_, character)| Self {
            width: counts.width + 1,
            strays: counts.strays + usize::from(puzzle_of(character[0]).is_none()),
            non_digits: counts.non_digits + usize::from(!character[0].is_ascii_digit()),
        })
    }
}
