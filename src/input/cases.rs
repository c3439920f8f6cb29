//! The public way to read cases from memory.

use std::fmt;

use super::row::all_cells;
use super::{Lines, ParseError, ReadError, Reader, Shelf};
use crate::grid::{Case, Puzzle, SWAN, View};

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
    Cases { reader: Reader::new(Lines::of_bytes(input)), shelf: Shelf::default() }
}

/// The iterator that [`parse`] returns.
pub struct Cases<'a> {
    reader: Reader<'a>,
    shelf: Shelf<'a>,
}

impl<'a> Iterator for Cases<'a> {
    type Item = Result<Case<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read() {
            Ok(case) => case.map(Ok),
            Err(ReadError::Parse(error)) => Some(Err(error)),
            Err(ReadError::Io(error)) => unreachable!("reading from memory cannot fail: {error}"),
        }
    }
}

impl<'a> Cases<'a> {
    fn read(&mut self) -> Result<Option<Case<'a>>, ReadError> {
        self.shelf.clear();
        if self.reader.can_rewind() {
            let mark = self.reader.mark();
            match self.reader.next(true, &mut self.shelf) {
                Ok(Some(found)) if !found.is_guessed() || fits(self.shelf.view(found)) => {
                    return Ok(Some(self.shelf.to_case(found)));
                }
                _ => self.reader.rewind(mark)?,
            }
        }
        self.reader.next_case()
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
