//! The errors that reading an input can give, and their messages.

use std::{fmt, io};

use thiserror::Error;

use super::lines::MAX_LINE_BYTES;
use super::location::Location;
use crate::case::{MAX_SIDE, Puzzle};

/// Why an input was refused.
///
/// In a variant, `expected` is the number that the header or the count of cases gives, and `found` is what the
/// input really has.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "most variants are described by their messages")]
pub enum Cause {
    #[error("no cases")]
    NoCases,
    #[error("a row of cells, but no `ROWS COLUMNS` line before it")]
    NoHeader,
    #[error("a header must be two whole numbers without signs, `ROWS COLUMNS`, and nothing else")]
    BadHeader,
    #[error("a side must be from 1 to {MAX_SIDE}")]
    BadSide,
    #[error(
        "one number, but a header needs two, and a count of cases is allowed only before the first header"
    )]
    LoneNumber,
    #[error("the count says {}, but there {} {found}", counted(expected, "case"), is_or_are(*found))]
    WrongCount { expected: u64, found: u64 },
    #[error("a case after the closing `0 0`")]
    CaseAfterEnd,
    #[error("text after a Ctrl-Z, which may only close a file")]
    TextAfterCtrlZ,
    #[error("a NUL byte: this is not text, or it is UTF-16 without a byte-order mark")]
    NulByte,
    #[error("{}, but the header says {expected}", counted(found, "cell"))]
    RowLength { expected: usize, found: usize },
    #[error(
        "{}, but the header says {expected}; rows and columns look swapped",
        counted(found, "cell")
    )]
    SwappedSides { expected: usize, found: usize },
    #[error("more rows than the header's {expected}")]
    ExtraRow { expected: usize },
    #[error("the header says {}, but the file ends after {found}", counted(expected, "row"))]
    CutShort { expected: usize, found: usize },
    #[error(
        "the header says {}, but another header follows after {found}",
        counted(expected, "row")
    )]
    HeaderAmongRows { expected: usize, found: usize },
    #[error("`{found}` is not {}", describe_cells(*puzzle))]
    StrayCharacter { found: String, puzzle: Option<Puzzle> },
    #[error(
        "separators between some cells but not others; a case must have them between all its cells or none"
    )]
    MixedSpacing,
    /// A case's last row is followed by `1 1` on the same line. That may be two walls too many, or the header of a
    /// case of one cell.
    #[error("{} cells, but the header says {columns}; if `1 1` is the next header, give it a line of its own", columns + 2)]
    CellsOrHeader { columns: usize },
    #[error("a lake needs 2 swans, and this has {found}")]
    SwanCount { found: usize },
    #[error("a line of over {} MiB, which is the limit", MAX_LINE_BYTES >> 20)]
    LineTooLong,
    #[error(
        "this looks like a damaged row, not a title, and the header says {}",
        counted(expected, "row")
    )]
    DamagedRow { expected: usize },
    #[error("this looks like a case in quotes or brackets, which are not supported")]
    WrappedCase,
    /// The line `0 0`, which may end an input, appears twice. The first one may really be an extra row of two open
    /// cells.
    #[error("a second `0 0`: the first closed the input, or is a row too many")]
    SecondEnd,
    #[error("a conflict marker from git; resolve the merge conflict in this file first")]
    ConflictMarker,
    #[error("this is JSON, but an input is plain text: a `ROWS COLUMNS` line, and then the rows")]
    Json,
}

/// A count and its noun, such as "1 row" or "2 rows".
fn counted<N: fmt::Display + PartialEq + From<u8>>(count: &N, noun: &str) -> String {
    let ending = if *count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

fn is_or_are(count: u64) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

/// Lists the valid cells of a puzzle, or of both puzzles if the case has not shown which one it is.
fn describe_cells(puzzle: Option<Puzzle>) -> &'static str {
    match puzzle {
        Some(Puzzle::Swan) => "one of `.`, `X`, `L`",
        Some(Puzzle::Walls) => "`0` or `1`",
        None => "a cell: a lake has `.`, `X`, `L`, and a grid of walls has `0`, `1`",
    }
}

/// An error within one line. The parser adds the numbers of the line and the case to make a [`ParseError`].
pub(super) struct LineError {
    pub cause: Cause,
    /// The offset in the line of the byte that the error points at.
    pub offset: usize,
}

impl LineError {
    pub fn new(cause: Cause, offset: usize) -> Self {
        Self { cause, offset }
    }
}

/// An error in an input. It displays as `LINE:COLUMN: case N: CAUSE`.
///
/// ```
/// let error = icebreak::parse(b"1 3\n012\n").next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "2:3: case 1: `2` is not `0` or `1`");
/// assert_eq!(error.excerpt(), "012\n  ^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    location: Location,
    case: Option<u64>,
    cause: Cause,
}

impl ParseError {
    pub(super) fn new(location: Location, case: Option<u64>, cause: Cause) -> Self {
        Self { location, case, cause }
    }

    /// The line number, counted from 1.
    pub fn line(&self) -> u64 {
        self.location.line
    }

    /// The position of the character in its line, counted from 1.
    pub fn column(&self) -> usize {
        self.location.column
    }

    /// The number of the case, counted from 1. It is `None` for an error in the input as a whole, such as a wrong
    /// count of cases.
    pub fn case(&self) -> Option<u64> {
        self.case
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The text around the error, escaped for printing, and under it a caret that points at the error. The
    /// excerpt is empty if there is no line to show.
    pub fn excerpt(&self) -> &str {
        &self.location.excerpt
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.line(), self.column())?;
        if let Some(case) = self.case {
            write!(f, "case {case}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ParseError {}

/// Why a [`Batch`](crate::Batch) stopped.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The input is invalid. The cases before the error were processed.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input could not be read.
    #[error(transparent)]
    Read(io::Error),
}
