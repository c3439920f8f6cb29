//! The grammar of an input: cases, and what may stand before, between and after them.
//!
//! The parser takes one line after another, so it can stop after any line and go on in the next
//! chunk. A case is good only once the next line has turned out not to be a row too many.

use fearless_simd::{Level, dispatch};

use super::error::Place;
use super::lines::{LONGEST_LINE, take_line};
use super::rows::{Fault, Rows};
use super::store::{Entry, Store};
use super::syntax::{CTRL_Z, Header, Kind, classify, count_cells, is_row_of, looks_like_row_of};
use super::{Cause, ParseError, Totals, clean, syntax};
use crate::buffer::Buffer;
use crate::case::{Puzzle, SWAN, Shape, Size};

#[derive(Default)]
pub(crate) struct Parser {
    state: State,
    /// The number of the last line read.
    line: u64,
    /// Its cases include one that is [`State::AfterCase`].
    totals: Totals,
    /// The last header, for errors that point back at it.
    header: HeaderLine,
    count: Option<Count>,
    seen_zero_zero: bool,
    seen_ctrl_z: bool,
    /// Between chunks, the cells of a case that is not yet known to be good.
    carried: Buffer<u8>,
}

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    BetweenCases,
    AfterHeader(Size),
    AmongRows(Rows),
    /// Nothing but blank lines has followed this case.
    AfterCase(Shape),
}

#[derive(Default)]
struct HeaderLine {
    number: u64,
    text: Vec<u8>,
    at: usize,
}

struct Count {
    value: u64,
    place: Place,
    could_be_a_row: bool,
}

impl Parser {
    /// A parser that starts in the middle of an input, and counts lines and cases from there.
    pub(super) fn after_header(size: Size) -> Self {
        Self { state: State::AfterHeader(size), ..Self::default() }
    }

    /// Whether it would read on just as [`Self::after_header`] does.
    pub(super) fn is_after_header(&self, size: Size) -> bool {
        matches!(self.state, State::AfterHeader(own) if own == size) && !self.seen_ctrl_z
    }

    /// Takes over from a parser that started where this one stands.
    pub(super) fn append(&mut self, later: Self) {
        let (earlier, totals) = (std::mem::replace(self, later), &mut self.totals);
        if totals.cases == 0 {
            self.header = earlier.header;
        } else {
            self.header.number += earlier.line;
        }
        let first_skipped_line = totals.first_skipped_line.map(|line| line + earlier.line);
        totals.first_skipped_line = earlier.totals.first_skipped_line.or(first_skipped_line);
        totals.skipped_lines += earlier.totals.skipped_lines;
        totals.bytes += earlier.totals.bytes;
        totals.cases += earlier.totals.cases;
        self.line += earlier.line;
        self.count = earlier.count;
    }

    /// The figures of all the cases that have been left in stores.
    pub(crate) fn totals(&self) -> Totals {
        let held_back = matches!(self.state, State::AfterCase(_));
        Totals { cases: self.totals.cases - u64::from(held_back), ..self.totals }
    }

    /// Reads whole lines. `store` gets the cases that they show to be good, up to any error.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        is_last: bool,
        store: &mut Store,
    ) -> Result<(), ParseError> {
        self.take_up_case(store);
        self.totals.bytes += text.len() as u64;
        let result = self.read_lines(text, store);
        if result.is_ok() && !is_last {
            self.hold_back_case(text, store);
        } else if let State::AfterCase(_) = self.state {
            self.state = State::BetweenCases;
        }
        result
    }

    /// Checks what only the end of the input shows.
    pub(super) fn finish(&self) -> Result<(), ParseError> {
        let cut_short = |expected, found| self.error_at_header(Cause::CutShort { expected, found });
        let found = self.totals.cases;
        let error = match (self.state, &self.count) {
            (State::AfterHeader((rows, _)), _) => cut_short(rows, 0),
            (State::AmongRows(rows), _) => cut_short(rows.shape.rows, rows.read),
            (_, Some(Count { value, place, .. })) if *value != found => {
                let cause = Cause::WrongCount { expected: *value, found };
                ParseError::new(place.clone(), None, cause)
            }
            _ if found == 0 => ParseError::new(Place::new(1, b"", 0), None, Cause::NoCases),
            _ => return Ok(()),
        };
        let is_in_a_case = matches!(self.state, State::AfterHeader(_) | State::AmongRows(_));
        Err(self.count_was_a_row().filter(|_| !is_in_a_case).unwrap_or(error))
    }

    fn take_up_case(&mut self, store: &mut Store) {
        store.clear();
        if let State::AmongRows(_) | State::AfterCase(_) = self.state {
            std::mem::swap(&mut store.copies, &mut self.carried);
        }
        if let State::AfterCase(shape) = self.state {
            store.entries.push(Entry::new(shape, 0, true));
        }
    }

    fn hold_back_case(&mut self, text: &[u8], store: &mut Store) {
        match self.state {
            State::AmongRows(rows) => {
                let start = store.copies.len() - rows.read * rows.shape.columns;
                store.move_copies(start, &mut self.carried);
            }
            State::AfterCase(shape) => match store.entries.pop().expect("it is the last case") {
                entry if entry.is_copy => store.move_copies(entry.start(), &mut self.carried),
                entry => {
                    let cells = &text[entry.start()..][..shape.span()];
                    self.carried.reuse(cells.len()).copy_from_slice(cells);
                }
            },
            State::BetweenCases | State::AfterHeader(_) => {}
        }
    }

    fn read_lines(&mut self, text: &[u8], store: &mut Store) -> Result<(), ParseError> {
        let (level, mut rest) = (Level::new(), text);
        loop {
            rest = &text[self.take_clean_cases(level, text, text.len() - rest.len(), store)..];
            let Some(line) = take_line(&mut rest) else { return Ok(()) };
            self.line += 1;
            self.read_line(line, store)?;
        }
    }

    /// Returns the place after them.
    #[inline]
    fn take_clean_cases(
        &mut self,
        level: Level,
        text: &[u8],
        at: usize,
        store: &mut Store,
    ) -> usize {
        let first = match self.state {
            _ if self.seen_zero_zero || self.seen_ctrl_z => return at,
            State::AmongRows(_) => return at,
            State::AfterHeader(size) => Some(size),
            State::BetweenCases | State::AfterCase(_) => None,
        };
        let (before, entries) = (store.entries.len(), &mut store.entries);
        let (end, lines) =
            dispatch!(level, simd => clean::take_cases(simd, text, at, first, entries));
        if let taken @ [.., last] = &store.entries[before..] {
            self.state = State::AfterCase(last.shape());
            self.totals.cases += taken.len() as u64;
            self.line += lines as u64;
        }
        end
    }

    #[inline]
    fn read_line(&mut self, mut line: &[u8], store: &mut Store) -> Result<(), ParseError> {
        if line.len() > LONGEST_LINE {
            return Err(self.error(&line[..LONGEST_LINE], (Cause::LineTooLong, 0)));
        }
        let was_closed = self.seen_ctrl_z;
        while let [rest @ .., CTRL_Z] = line {
            (line, self.seen_ctrl_z) = (rest, true);
        }
        let at = syntax::skip_separators(line, 0);
        let rows = match self.state {
            _ if at == line.len() => return Ok(()),
            _ if was_closed => return Err(self.error(line, (Cause::TextAfterCtrlZ, at))),
            State::AmongRows(rows) => rows,
            State::AfterHeader(size) => Rows::new(size, line).map_err(|at| self.error(line, at))?,
            State::BetweenCases | State::AfterCase(_) => return self.read_between(line, store),
        };
        self.read_row(rows, line, store)
    }

    #[inline]
    fn read_row(
        &mut self,
        mut rows: Rows,
        line: &[u8],
        store: &mut Store,
    ) -> Result<(), ParseError> {
        let joined = rows.push(line, &mut store.copies).map_err(|fault| self.error(line, fault))?;
        let shape = rows.shape;
        if rows.read < shape.rows {
            self.state = State::AmongRows(rows);
            return Ok(());
        }
        let start = store.copies.len() - shape.cells();
        if shape.puzzle == Puzzle::Swan {
            let found = memchr::memchr_iter(SWAN, &store.copies[start..]).count();
            if found != 2 {
                return Err(self.error_at_header(Cause::SwanCount { found }));
            }
        }
        store.entries.push(Entry::new(shape, start, true));
        self.totals.cases += 1;
        self.state = State::AfterCase(shape);
        joined.map_or(Ok(()), |header| self.open_case(header, line))
    }

    /// Reads a line that is no part of a case, or should not be.
    fn read_between(&mut self, line: &[u8], store: &mut Store) -> Result<(), ParseError> {
        let (kind, at) = classify(line);
        if let Some(cause) = self.row_too_many(&kind, line, at) {
            store.entries.pop();
            self.totals.cases -= 1;
            self.state = State::BetweenCases;
            return Err(self.error(line, (cause, at)));
        }
        let is_first = self.totals.cases == 0 && self.count.is_none() && !self.seen_zero_zero;
        let could_be_a_row = || count_cells(line, at).is_some();
        let refuse = |cause, at| Err(self.error(line, (cause, at)));
        match kind {
            Kind::Blank => return Ok(()),
            Kind::ZeroZero if self.seen_zero_zero => return refuse(Cause::SecondEnd, at),
            Kind::ZeroZero => self.seen_zero_zero = true,
            Kind::Header(header) => return self.open_case(header, line),
            Kind::Title => {
                self.totals.skipped_lines += 1;
                self.totals.first_skipped_line.get_or_insert(self.line);
            }
            Kind::Number(value) if is_first && (line[at] != b'0' || !could_be_a_row()) => {
                let place = Place::new(self.line, line, at);
                self.count = Some(Count { value, place, could_be_a_row: could_be_a_row() });
            }
            Kind::Number(_) if !could_be_a_row() => return refuse(Cause::LoneNumber, at),
            Kind::Number(_) | Kind::Cells => {
                return self.count_was_a_row().map_or_else(|| refuse(Cause::NoHeader, at), Err);
            }
            Kind::BadHeader => return refuse(Cause::BadHeader, at),
            Kind::Wrapped => return refuse(Cause::WrappedCase, at),
            Kind::Control(at) if line[at] == CTRL_Z => return refuse(Cause::TextAfterCtrlZ, at),
            Kind::Control(at) => return refuse(Cause::NulByte, at),
        }
        self.state = State::BetweenCases;
        Ok(())
    }

    /// The fault, if this line is one more row of the case before it.
    fn row_too_many(&self, kind: &Kind, line: &[u8], at: usize) -> Option<Cause> {
        let State::AfterCase(shape) = self.state else { return None };
        let expected = shape.rows;
        match kind {
            Kind::Blank | Kind::ZeroZero => None,
            Kind::Header(header) if header.size().is_ok() => None,
            Kind::Title => {
                looks_like_row_of(shape, &line[at..]).then_some(Cause::DamagedRow { expected })
            }
            _ => is_row_of(shape, line, at).then_some(Cause::ExtraRow { expected }),
        }
    }

    fn open_case(&mut self, header: Header, line: &[u8]) -> Result<(), ParseError> {
        let size = header.size().map_err(|at| self.error(line, (Cause::BadSide, at)))?;
        if self.seen_zero_zero {
            return Err(self.error(line, (Cause::CaseAfterEnd, header.at[0])));
        }
        (self.header.number, self.header.at) = (self.line, header.at[0]);
        line.clone_into(&mut self.header.text);
        self.state = State::AfterHeader(size);
        Ok(())
    }

    /// A first line such as `110` is a count only if a header follows it.
    fn count_was_a_row(&self) -> Option<ParseError> {
        let count =
            self.count.as_ref().filter(|count| count.could_be_a_row && self.totals.cases == 0)?;
        Some(ParseError::new(count.place.clone(), Some(1), Cause::NoHeader))
    }

    /// A fault on the current line, in the case that is being read or would come next.
    #[cold]
    fn error(&self, line: &[u8], (cause, at): Fault) -> ParseError {
        ParseError::new(Place::new(self.line, line, at), Some(self.totals.cases + 1), cause)
    }

    #[cold]
    fn error_at_header(&self, cause: Cause) -> ParseError {
        let HeaderLine { number, text, at } = &self.header;
        ParseError::new(Place::new(*number, text, *at), Some(self.totals.cases + 1), cause)
    }
}
