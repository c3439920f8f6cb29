//! What can be wrong with an input, and where.

use std::{fmt, io};

use thiserror::Error;
use unicode_width::UnicodeWidthStr;

use super::escape::{characters, printable};
use super::lines::{LONGEST_LINE, UTF8_MARK};
use crate::case::{MAX_SIDE, Puzzle};

/// Why an input was refused. Where a variant has both, `expected` is what a header or count says.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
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
    #[error("the count says {}, but there {} {found}", counted(expected, "case"), if *found == 1 { "is" } else { "are" })]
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
    #[error("`{found}` is not {}", match puzzle {
        Some(Puzzle::Swan) => "one of `.`, `X`, `L`",
        Some(Puzzle::Walls) => "`0` or `1`",
        None => "a cell: a lake has `.`, `X`, `L`, and a grid of walls has `0`, `1`",
    })]
    StrayCharacter { found: String, puzzle: Option<Puzzle> },
    #[error(
        "separators between some cells but not others; a case must have them between all its cells or none"
    )]
    MixedSpacing,
    #[error("{} cells, but the header says {columns}; if `1 1` is the next header, give it a line of its own", columns + 2)]
    CellsOrHeader { columns: usize },
    #[error("a lake needs 2 swans, and this has {found}")]
    SwanCount { found: usize },
    #[error("a line of over {} MiB, which is the limit", LONGEST_LINE >> 20)]
    LineTooLong,
    #[error(
        "this looks like a damaged row, not a title, and the header says {}",
        counted(expected, "row")
    )]
    DamagedRow { expected: usize },
    #[error("this looks like a case in quotes or brackets, which are not supported")]
    WrappedCase,
    #[error("a second `0 0`: the first closed the input, or is a row too many")]
    SecondEnd,
    #[error("a conflict marker from git; resolve the merge conflict in this file first")]
    ConflictMarker,
    #[error("this is JSON, but an input is plain text: a `ROWS COLUMNS` line, and then the rows")]
    Json,
}

fn counted<N: fmt::Display + PartialEq + From<u8>>(count: &N, noun: &str) -> String {
    format!("{count} {noun}{}", if *count == N::from(1) { "" } else { "s" })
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
    place: Place,
    case: Option<u64>,
    cause: Cause,
}

impl ParseError {
    pub(super) fn new(place: Place, case: Option<u64>, cause: Cause) -> Self {
        Self { place, case, cause }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// The character in that line, counted from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// The case, counted from 1, or `None` for an error in the whole input, such as a wrong count.
    pub fn case(&self) -> Option<u64> {
        self.case
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The line, clipped and safe to print, and under it a caret. Empty if there is no line.
    pub fn excerpt(&self) -> &str {
        &self.place.excerpt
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

/// Where a fault is, with the text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: u64,
    pub column: usize,
    pub excerpt: String,
}

impl Place {
    /// The place of byte `at` in a line's `text`.
    pub fn new(line: u64, text: &[u8], at: usize) -> Self {
        /// The most characters that are shown on each side of the place.
        const CONTEXT: usize = 36;
        let (before, after) = text.split_at(at);
        // No editor shows a byte-order mark, so it does not count as a column.
        let before = before.strip_prefix(UTF8_MARK).unwrap_or(before);
        let passed = characters(before).count();
        let hidden: usize =
            characters(before).take(passed.saturating_sub(CONTEXT)).map(<[u8]>::len).sum();
        let lead = format!(
            "{}{}",
            if hidden > 0 { "..." } else { "" },
            printable(&before[hidden..], CONTEXT)
        );
        let excerpt = format!("{lead}{}\n{}^", printable(after, CONTEXT), " ".repeat(lead.width()));
        Self {
            line,
            column: passed + 1,
            excerpt: if text.is_empty() { String::new() } else { excerpt },
        }
    }
}

/// Why a batch stopped.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The input is invalid. The cases before the error were processed.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input could not be read.
    #[error(transparent)]
    Read(io::Error),
}
