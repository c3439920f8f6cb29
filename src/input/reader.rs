//! The grammar of a file: cases, and what may stand before, between and after them.
//!
//! The reader is always one header ahead, because a case is good only once the next line has
//! turned out not to be a row too many.

use std::io;

use super::lines::{Bookmark, line_end};
use super::row::{Fault, Rows};
use super::syntax::{
    CTRL_Z, Header, Kind, classify, count_cells, places, puzzle_of, skip_separators,
};
use super::{Cause, Found, Lines, ParseError, Place, ReadError, Shelf};
use crate::grid::{Buffer, Case, Puzzle, SWAN, Shape};

pub(crate) struct Reader<'a> {
    lines: Lines<'a>,
    state: State,
    /// The line of the header whose rows are being read, for errors that point back at it.
    header_line: Vec<u8>,
}

/// A point between two cases that a reader can go back to, unless it reads a stream.
pub(crate) struct Mark(Bookmark, State);

/// The lines that were skipped as titles or rulers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Titles {
    pub count: u64,
    pub first_line: u64,
}

#[derive(Clone, Default)]
struct State {
    ahead: Ahead,
    cases: u64,
    count: Option<Count>,
    titles: Titles,
    seen_zero_zero: bool,
    seen_ctrl_z: bool,
}

#[derive(Clone, Default)]
enum Ahead {
    #[default]
    Start,
    /// It is on the current line.
    Header(Header),
    Fault(Box<ParseError>),
    End,
}

#[derive(Clone)]
struct Count {
    value: u64,
    place: Place,
    could_be_a_row: bool,
}

impl<'a> Reader<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, state: State::default(), header_line: Vec::new() }
    }

    /// Finds the next case. After an error there are no more.
    ///
    /// With `guess`, a case that looks clean is jumped over, and the caller must check it. If it
    /// does not fit, or an error comes, the caller must go back to a [`Mark`] and stop guessing.
    #[inline]
    pub fn next(&mut self, guess: bool, shelf: &mut Shelf<'a>) -> Result<Option<Found>, ReadError> {
        if matches!(self.state.ahead, Ahead::Start) {
            self.look_ahead(None)?;
        }
        let header = match std::mem::replace(&mut self.state.ahead, Ahead::End) {
            Ahead::Header(header) => header,
            Ahead::Fault(error) => return Err((*error).into()),
            Ahead::Start | Ahead::End => return Ok(None),
        };
        let guessed =
            if guess && !self.state.seen_ctrl_z { self.jump(header, shelf)? } else { None };
        let (found, glued) = match guessed {
            Some(found) => (found, None),
            None => self.copy_rows(header, &mut shelf.copies)?,
        };
        self.state.cases += 1;
        match glued {
            Some(header) => self.state.ahead = self.accept(header),
            None => self.look_ahead(Some(found.shape))?,
        }
        Ok(Some(found))
    }

    /// The next case, checked and copied.
    pub fn next_case(&mut self) -> Result<Option<Case<'static>>, ReadError> {
        let mut shelf = Shelf::default();
        let found = self.next(false, &mut shelf)?;
        Ok(found.map(|found| Case::new(found.shape, shelf.view(found).text.to_vec())))
    }

    /// Keeps the current map alive with `shelf`, so that moving on from it does not unmap it.
    pub fn share_map(&self, shelf: &mut Shelf<'a>) {
        self.lines.lasting().inspect(|text| shelf.hold(text));
    }

    pub fn cases(&self) -> u64 {
        self.state.cases
    }

    pub fn titles(&self) -> Titles {
        self.state.titles
    }

    pub fn consumed(&self) -> u64 {
        self.lines.consumed()
    }

    pub fn can_rewind(&self) -> bool {
        !self.lines.is_stream()
    }

    pub fn is_done(&self) -> bool {
        matches!(self.state.ahead, Ahead::End)
    }

    /// Whether the next case may have to be waited for.
    #[inline]
    pub fn would_wait(&self) -> bool {
        matches!(self.state.ahead, Ahead::Header(header) if self.lines.is_stream() && self.lines.lacks(header.most_bytes()))
    }

    pub fn mark(&self) -> Mark {
        Mark(self.lines.bookmark(), self.state.clone())
    }

    pub fn rewind(&mut self, Mark(bookmark, state): Mark) -> io::Result<()> {
        self.state = state;
        self.lines.rewind(bookmark)
    }

    /// Passes a case by arithmetic, if its first and last rows end where clean rows would.
    #[inline]
    fn jump(&mut self, header: Header, shelf: &mut Shelf<'a>) -> io::Result<Option<Found>> {
        let Some((text, start)) = self.lines.peek(header.most_bytes())? else { return Ok(None) };
        let Some((shape, len)) = guess_shape(header, &text[start..]) else { return Ok(None) };
        let found = shelf.keep(shape, text, start);
        self.lines.skip(len, shape.rows);
        Ok(Some(found))
    }

    /// Reads a case by the full grammar. Also returns a header that shares its last line.
    fn copy_rows(
        &mut self,
        header: Header,
        copies: &mut Buffer<u8>,
    ) -> Result<(Found, Option<Header>), ReadError> {
        let (expected, columns) = (header.rows as usize, header.columns as usize);
        let (start, header_number) = (copies.len(), self.lines.number());
        self.lines.line().clone_into(&mut self.header_line);
        let at_header = |reader: &Self, cause| {
            let place = Place::new(header_number, &reader.header_line, header.at[0]);
            ReadError::from(ParseError::new(place, Some(reader.state.cases + 1), cause))
        };

        if !self.next_line()? {
            return Err(at_header(self, Cause::CutShort { expected, found: 0 }));
        }
        let mut rows =
            Rows::new(expected, columns, self.lines.line()).map_err(|fault| self.error(fault))?;
        let glued = loop {
            let glued = rows.push(self.lines.line(), copies).map_err(|fault| self.error(fault))?;
            if rows.lacking() == 0 {
                break glued;
            }
            if !self.next_line()? {
                return Err(at_header(
                    self,
                    Cause::CutShort { expected, found: expected - rows.lacking() },
                ));
            }
        };
        if rows.puzzle == Puzzle::Swan {
            let found = memchr::memchr_iter(SWAN, &copies[start..]).count();
            if found != 2 {
                return Err(at_header(self, Cause::SwanCount { found }));
            }
        }
        Ok((Found::copied(Shape::clean(rows.puzzle, expected, columns), start), glued))
    }

    /// Moves to the next line that is not blank.
    #[inline]
    fn next_line(&mut self) -> Result<bool, ReadError> {
        while self.lines.advance()? {
            let closed = self.state.seen_ctrl_z;
            while self.lines.line().last() == Some(&CTRL_Z) {
                self.lines.trim_last();
                self.state.seen_ctrl_z = true;
            }
            let at = skip_separators(self.lines.line(), 0);
            if at < self.lines.line().len() {
                return if closed {
                    Err(self.error((Cause::TextAfterCtrlZ, at)).into())
                } else {
                    Ok(true)
                };
            }
        }
        Ok(false)
    }

    /// Finds what follows the `last` case. A fault waits its turn unless it is that case's own.
    #[inline]
    fn look_ahead(&mut self, last: Option<Shape>) -> Result<(), ReadError> {
        self.state.ahead = match self.seek_header(last) {
            Err(ReadError::Parse(error)) if !matches!(error.cause(), Cause::ExtraRow { .. }) => {
                Ahead::Fault(error.into())
            }
            other => other?,
        };
        Ok(())
    }

    #[inline]
    fn seek_header(&mut self, mut last: Option<Shape>) -> Result<Ahead, ReadError> {
        while self.next_line()? {
            let line = self.lines.line();
            let (kind, at) = classify(line);
            let is_first =
                self.state.cases == 0 && self.state.count.is_none() && !self.state.seen_zero_zero;
            match kind {
                Kind::Blank => continue,
                Kind::Header(Header { rows: 0, columns: 0, .. }) => {
                    self.state.seen_zero_zero = true
                }
                Kind::Header(header) if header.bad_side().is_none() => {
                    return Ok(self.accept(header));
                }
                _ if let Some(shape) = last.filter(|&shape| is_row_of(shape, line, at)) => {
                    let (place, cause) = (self.place(at), Cause::ExtraRow { expected: shape.rows });
                    return Err(ParseError::new(place, Some(self.state.cases), cause).into());
                }
                Kind::Header(header) => return Ok(self.accept(header)),
                Kind::Title => {
                    let titles = &mut self.state.titles;
                    titles.first_line =
                        if titles.count == 0 { self.lines.number() } else { titles.first_line };
                    titles.count += 1;
                }
                Kind::Number(value)
                    if is_first && (line[at] != b'0' || count_cells(line, at).is_none()) =>
                {
                    let could_be_a_row = count_cells(line, at).is_some();
                    self.state.count = Some(Count { value, place: self.place(at), could_be_a_row });
                }
                Kind::Number(_) if count_cells(line, at).is_none() => {
                    return Err(self.error((Cause::LoneNumber, at)).into());
                }
                Kind::Number(_) | Kind::Cells => {
                    return Err(self
                        .count_was_a_row()
                        .unwrap_or_else(|| self.error((Cause::NoHeader, at)))
                        .into());
                }
                Kind::BadHeader => return Err(self.error((Cause::BadHeader, at)).into()),
                Kind::Control(at) => {
                    let cause =
                        if line[at] == CTRL_Z { Cause::TextAfterCtrlZ } else { Cause::NulByte };
                    return Err(self.error((cause, at)).into());
                }
            }
            last = None;
        }
        Ok(self.fault_at_the_end().map_or(Ahead::End, |error| Ahead::Fault(error.into())))
    }

    #[inline]
    fn accept(&self, header: Header) -> Ahead {
        let fault = match header.bad_side() {
            Some(at) => (Cause::BadSide, at),
            None if self.state.seen_zero_zero => (Cause::CaseAfterEnd, header.at[0]),
            None => return Ahead::Header(header),
        };
        Ahead::Fault(self.error(fault).into())
    }

    /// A first line such as `110` is a count only if a header follows it.
    fn count_was_a_row(&self) -> Option<ParseError> {
        let count = self
            .state
            .count
            .as_ref()
            .filter(|count| count.could_be_a_row && self.state.cases == 0)?;
        Some(ParseError::new(count.place.clone(), Some(1), Cause::NoHeader))
    }

    fn fault_at_the_end(&self) -> Option<ParseError> {
        let found = self.state.cases;
        self.count_was_a_row().or_else(|| match &self.state.count {
            Some(Count { value, place, .. }) if *value != found => Some(ParseError::new(
                place.clone(),
                None,
                Cause::WrongCount { expected: *value, found },
            )),
            _ => (found == 0).then(|| ParseError::new(Place::new(1, b"", 0), None, Cause::NoCases)),
        })
    }

    fn place(&self, at: usize) -> Place {
        Place::new(self.lines.number(), self.lines.line(), at)
    }

    /// A fault on the current line, in the case that is being read or would come next.
    #[cold]
    fn error(&self, (cause, at): Fault) -> ParseError {
        ParseError::new(self.place(at), Some(self.state.cases + 1), cause)
    }
}

/// The shape of the rows that start `text` if they are clean, and their length with all line ends.
#[inline]
fn guess_shape(header: Header, text: &[u8]) -> Option<(Shape, usize)> {
    let (rows, columns) = (header.rows as usize, header.columns as usize);
    let puzzle = Puzzle::of_cell(*text.first()?)?;
    let end_at = |at| text.get(at..).map(line_end).filter(|&len| len > 0 || at == text.len());
    let shape = Shape { puzzle, rows, columns, stride: columns + end_at(columns)? };
    Some((shape, shape.span() + end_at(shape.span())?))
}

fn is_row_of(shape: Shape, line: &[u8], at: usize) -> bool {
    count_cells(line, at) == Some(shape.columns)
        && places(line, at).all(|at| puzzle_of(line[at]) == Some(shape.puzzle))
}
