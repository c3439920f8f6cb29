//! Lines that may be a row of walls or a header, and how the lines after them decide.
//!
//! ```text
//!   2 1      This case of two rows has lost one. The parser would take the `1` of the next header
//!   0        for the missing row, and `2 3` for a header joined to it. It would find the mistake
//!   12 3     only at a third row of three cells, after it had delivered a case that never was.
//!   010
//!   …
//! ```
//!
//! So such a line is held back, with as many after it as it takes. The parser's own reading stands
//! unless it would end in a fault, so an input without faults is read just as the parser reads it.

use crate::case::Shape;
use crate::input::error::Cause;
use crate::input::grammar::Parser;
use crate::input::rows::{Fault, Rows};
use crate::input::state::State;
use crate::input::syntax::{CTRL_Z, Header, Kind, classify, count_cells, is_row_of, skip_lead};

#[derive(Clone, Copy)]
pub(super) enum Ambiguity {
    /// The parser would take a `header` for the last of `rows` rows, perhaps with another `joined`.
    LastRowOrHeader { header: Header, joined: Option<Header>, rows: usize },
    /// The parser would take `1 1` for a header, after a spaced grid of two columns.
    ExtraRowOrHeader(Shape),
    /// The parser would take `0 0` for the end of the input, after such a grid.
    ExtraRowOrEnd(Shape),
    /// A line is a `header`, or else a row of a bad case, perhaps with another `joined`.
    SkippedRowOrHeader { header: Header, joined: Option<Header> },
}

/// What an ambiguous line is.
pub(super) enum Verdict {
    AsTheParserReadsIt,
    HeaderAmongRows(Header, Cause),
    ExtraRow(Cause),
    RowOfBadCase,
    HeaderAfterBadCase(Header),
}

impl Ambiguity {
    /// The ambiguity of a `line` that the `parser` would accept next, if it has one.
    #[inline]
    pub fn for_parser(parser: &Parser, line: &[u8]) -> Option<Self> {
        match parser.state {
            _ if parser.seen_ctrl_z => None,
            State::AfterHeader(size @ (1, _)) => {
                Self::of_last_row(Header::plain(line)?, Rows::new(size, line).ok()?, line)
            }
            State::AmongRows(rows) if rows.read + 1 == rows.shape.rows => {
                Self::of_last_row(Header::plain(line)?, rows, line)
            }
            State::AfterCase { shape, is_spaced: true } if shape.columns == 2 => {
                match classify(line) {
                    (Kind::Header(_), at) if is_row_of(shape, line, at) => {
                        Header::plain(line).map(|_| Self::ExtraRowOrHeader(shape))
                    }
                    (Kind::ZeroZero, at) if is_row_of(shape, line, at) => {
                        Some(Self::ExtraRowOrEnd(shape))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn of_last_row(header: Header, rows: Rows, line: &[u8]) -> Option<Self> {
        let joined = rows.try_row(line).ok()?;
        Some(Self::LastRowOrHeader { header, joined, rows: rows.shape.rows })
    }
}

/// A line's number, and its text.
type HeldLine = (u64, Vec<u8>);

pub(super) struct Lookahead {
    ambiguity: Ambiguity,
    /// The ambiguous line.
    pub first: HeldLine,
    /// The lines after it that are not blank: at most the rows of one case, and one more.
    pub later: Vec<HeldLine>,
}

impl Lookahead {
    pub fn new(ambiguity: Ambiguity, number: u64, line: &[u8]) -> Self {
        Self { ambiguity, first: (number, line.to_vec()), later: Vec::new() }
    }

    /// The verdict, if the next `line` decides. Otherwise that line is held back too.
    pub fn decide_or_hold(&mut self, number: u64, line: &[u8]) -> Option<Verdict> {
        let is_overturned = match self.ambiguity {
            Ambiguity::LastRowOrHeader { header, joined, .. }
            | Ambiguity::SkippedRowOrHeader { header, joined } => {
                self.proves_header(header, joined, line)
            }
            Ambiguity::ExtraRowOrHeader(_) => {
                Some(!line.contains(&CTRL_Z) && read_as_only_row(1, line).is_err())
            }
            Ambiguity::ExtraRowOrEnd(_) => {
                Some(matches!(classify(line).0, Kind::Header(_) | Kind::ZeroZero))
            }
        };
        if is_overturned.is_none() {
            self.later.push((number, line.to_vec()));
        }
        is_overturned.map(|is_overturned| self.verdict(is_overturned))
    }

    pub fn verdict_at_end(&self) -> Verdict {
        self.verdict(match self.ambiguity {
            Ambiguity::LastRowOrHeader { joined, .. }
            | Ambiguity::SkippedRowOrHeader { joined, .. } => self.later.len() < rows_of(joined),
            Ambiguity::ExtraRowOrHeader(_) => true,
            Ambiguity::ExtraRowOrEnd(_) => false,
        })
    }

    /// Whether the next `line` shows that the ambiguous one is this `header`, or `None` if it does
    /// not yet show. It does if the `joined` case lacks a row, or if a row follows that case.
    fn proves_header(&self, header: Header, joined: Option<Header>, line: &[u8]) -> Option<bool> {
        let (columns, held) = (header.columns as usize, self.later.len());
        // This limit bounds the memory of the lines that are held.
        if line.len() > 4 * columns + 256 || line.contains(&CTRL_Z) {
            return Some(false);
        }
        if held < rows_of(joined) {
            return match read_as_only_row(columns, line) {
                Ok(None) => None,
                Ok(Some(_next_header)) => Some(false),
                Err(_) => Some(true),
            };
        }
        let is_row = |line| count_cells(line, 0) == Some(columns);
        // A row such as `1 1` or `0 0` may also be the header or the end that follows a good case.
        let is_two_numbers = Header::parse(line, skip_lead(line, 0)).is_some();
        match self.later.get(rows_of(joined)) {
            None if is_row(line) && (joined.is_none() || !is_two_numbers) => Some(true),
            None if is_two_numbers && !is_row(line) => Some(false),
            // Such a row proves nothing, nor does a line that may be a title. The next line
            // decides.
            None => None,
            Some((_, before)) => Some(is_row(line) && (!is_two_numbers || is_row(before))),
        }
    }

    /// `is_overturned` says that the parser's reading is wrong, or that a bad case has ended.
    fn verdict(&self, is_overturned: bool) -> Verdict {
        match (self.ambiguity, is_overturned) {
            (Ambiguity::LastRowOrHeader { header, rows, .. }, true) => {
                let cause = Cause::HeaderAmongRows { expected: rows, found: rows - 1 };
                Verdict::HeaderAmongRows(header, cause)
            }
            (Ambiguity::ExtraRowOrHeader(shape) | Ambiguity::ExtraRowOrEnd(shape), true) => {
                Verdict::ExtraRow(Cause::ExtraRow { expected: shape.rows })
            }
            (Ambiguity::SkippedRowOrHeader { header, .. }, true) => {
                Verdict::HeaderAfterBadCase(header)
            }
            (Ambiguity::SkippedRowOrHeader { joined, .. }, false) => {
                joined.map_or(Verdict::RowOfBadCase, Verdict::HeaderAfterBadCase)
            }
            (_, false) => Verdict::AsTheParserReadsIt,
        }
    }
}

fn rows_of(joined: Option<Header>) -> usize {
    joined.map_or(0, |joined| joined.rows as usize)
}

/// Reads `line` as a case of one row. Returns the header that is joined to it, if any.
fn read_as_only_row(columns: usize, line: &[u8]) -> Result<Option<Header>, Fault> {
    Rows::new((1, columns), line)?.try_row(line)
}
