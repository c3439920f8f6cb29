//! The public way to read cases from memory.

use std::fmt;

use super::row::all_cells;
use super::{Found, Lines, ParseError, ReadError, Reader};
use crate::grid::{Buffer, Case, Puzzle, SWAN, View};

/// Reads cases from `input`, in any of the forms that the `icebreak` command takes.
///
/// It takes linear time, and clean cases borrow from the input. It ends after the first error; an
/// input without cases is an error too.
///
/// ```
/// let cases: Vec<_> = icebreak::parse(b"1 3\nLXL\n1 2\n01\n").collect::<Result<_, _>>()?;
/// assert_eq!(cases.len(), 2);
/// assert_eq!(cases[1].row(0), b"01");
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn parse(input: &[u8]) -> Cases<'_> {
    Cases { reader: Reader::new(Lines::of_bytes(input)), copies: Buffer::default() }
}

/// The iterator that [`parse`] returns.
pub struct Cases<'a> {
    reader: Reader<'a>,
    copies: Buffer<u8>,
}

impl<'a> Iterator for Cases<'a> {
    type Item = Result<Case<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.reader.is_in_memory() {
            let mark = self.reader.mark();
            self.copies.truncate(0);
            match self.reader.next(true, &mut self.copies) {
                Ok(Some(Found::Guessed(view))) if fits(view) => {
                    return Some(Ok(Case::new(view.shape, view.text)));
                }
                Ok(Some(Found::Copied(shape, _))) => {
                    return Some(Ok(Case::new(shape, self.copies.to_vec())));
                }
                _ => self.reader.rewind(mark),
            }
        }
        match self.reader.next_case() {
            Ok(case) => case.map(Ok),
            Err(ReadError::Parse(error)) => Some(Err(error)),
            Err(ReadError::Io(error)) => unreachable!("reading from memory cannot fail: {error}"),
        }
    }
}

impl fmt::Debug for Cases<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("read", &self.reader.cases()).finish_non_exhaustive()
    }
}

/// Confirms a guess without solving it.
fn fits(view: View) -> bool {
    let shape = view.shape;
    let end = |row| &view.text[row * shape.stride..][shape.columns..shape.stride];
    (0..shape.rows).all(|row| {
        all_cells(shape.puzzle, view.row(row)) && (row + 1 == shape.rows || end(row) == end(0))
    }) && (shape.puzzle == Puzzle::Walls
        || memchr::memchr_iter(SWAN, &view.text[..shape.span()]).count() == 2)
}
