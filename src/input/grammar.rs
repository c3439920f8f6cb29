//! The grammar of an input: cases, and what may stand before, between and after them.
//!
//! The parser takes one line after another, so it can stop after any line and go on in the next
//! chunk. A case is good only once the next line has turned out not to be a row too many.

use fearless_simd::{Level, dispatch};

use super::clean;
use super::error::{Cause, ParseError, Place};
use super::lines::{LONGEST_LINE, take_line};
use super::rows::{LineFault, Rows};
use super::state::State;
use super::store::{Entry, Store};
use super::syntax::{self, CTRL_Z, Header, Kind, classify, count_cells};
use super::totals::Totals;
use crate::buffer::Buffer;
use crate::case::{Puzzle, SWAN, Size};

#[derive(Default)]
pub(crate) struct Parser {
    pub(super) state: State,
    /// The number of the last line read.
    pub(super) line: u64,
    /// These count a case as soon as it has all its rows, before it is known to be good.
    pub(super) totals: Totals,
    /// The last header, for errors that point back at it.
    header: HeaderLine,
    count: Option<Count>,
    /// The error in case the input has no cases. It points at the first line of text.
    error_without_cases: Option<ParseError>,
    seen_zero_zero: bool,
    pub(super) seen_ctrl_z: bool,
    /// Between chunks, the cells of a case that is not yet known to be good.
    carried: Buffer<u8>,
}

#[derive(Default)]
struct HeaderLine {
    number: u64,
    text: Vec<u8>,
    /// Where the header starts in `text`.
    at: usize,
}

/// The number of cases that an input gives before its first header.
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

    /// Whether this parser would read on just as one from [`Self::after_header`] does.
    pub(super) fn is_after_header(&self, size: Size) -> bool {
        matches!(self.state, State::AfterHeader(own) if own == size) && !self.seen_ctrl_z
    }

    /// Moves on to where a `later` parser stands, which started where this one stood.
    pub(super) fn append(&mut self, later: Self) {
        let earlier = std::mem::replace(self, later);
        if self.totals.cases == 0 {
            self.header = earlier.header;
        } else {
            self.header.number += earlier.line;
        }
        self.totals = earlier.totals.followed_by(self.totals, earlier.line);
        self.line += earlier.line;
        self.count = earlier.count;
    }

    /// The totals without a case that is not yet known to be good.
    pub(crate) fn totals(&self) -> Totals {
        let is_pending = matches!(self.state, State::AfterCase(_));
        Totals { cases: self.totals.cases - u64::from(is_pending), ..self.totals }
    }

    /// Reads the whole lines of a chunk. `store` gets the cases that they show to be good, up to
    /// any error.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        is_last: bool,
        store: &mut Store,
    ) -> Result<(), ParseError> {
        self.begin_chunk(text, store);
        let result = self.read_lines(text, store);
        self.end_chunk(text, result.is_ok() && !is_last, store);
        result
    }

    pub(super) fn begin_chunk(&mut self, text: &[u8], store: &mut Store) {
        self.state.restore_case(store, &mut self.carried);
        self.totals.bytes += text.len() as u64;
    }

    /// If no more lines follow, a case that has all its rows is good.
    pub(super) fn end_chunk(&mut self, text: &[u8], more_follows: bool, store: &mut Store) {
        if more_follows {
            self.state.carry_case(text, store, &mut self.carried);
        } else if let State::AfterCase(_) = self.state {
            self.state = State::BetweenCases;
        }
    }

    /// Checks what only the end of the input shows.
    pub(super) fn finish(&self) -> Result<(), ParseError> {
        let cut_short = |expected, found| self.error_at_header(Cause::CutShort { expected, found });
        let found = self.totals.next_number() - 1;
        let error = match (self.state, &self.count) {
            (State::AfterHeader((rows, _)), _) => cut_short(rows, 0),
            (State::AmongRows(rows), _) => cut_short(rows.shape.rows, rows.read),
            (_, Some(Count { value, place, .. })) if *value != found => {
                let cause = Cause::WrongCount { expected: *value, found };
                ParseError::new(place.clone(), None, cause)
            }
            _ if found == 0 => match &self.error_without_cases {
                Some(error) => error.clone(),
                None => ParseError::new(Place::new(1, b"", 0), None, Cause::NoCases),
            },
            _ => return Ok(()),
        };
        let is_in_a_case = self.state.rows_promised().is_some();
        Err(self.count_was_a_row().filter(|_| !is_in_a_case).unwrap_or(error))
    }

    /// Lets the parser go on after a fault, even past a `0 0` or a Ctrl-Z.
    pub(super) fn resume_between_cases(&mut self) {
        (self.state, self.seen_zero_zero, self.seen_ctrl_z) = (State::BetweenCases, false, false);
    }

    /// A number that rows follow, with no header between, was no count.
    pub(super) fn forget_count_if_no_case_followed(&mut self) {
        self.count.take_if(|_| self.totals.next_number() == 1);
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

    /// Takes the cases in the canonical format that start at `at`, and returns the place after them.
    #[inline]
    pub(super) fn take_clean_cases(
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
        let before = store.entries.len();
        let (end, lines) =
            dispatch!(level, simd => clean::take_cases(simd, text, at, first, store));
        if let taken @ [.., last] = &store.entries[before..] {
            self.state = State::AfterCase(last.shape());
            self.totals.cases += taken.len() as u64;
            self.line += lines as u64;
        }
        end
    }

    #[inline]
    pub(super) fn read_line(
        &mut self,
        mut line: &[u8],
        store: &mut Store,
    ) -> Result<(), ParseError> {
        if line.len() > LONGEST_LINE {
            let cause = if syntax::is_json(line) { Cause::Json } else { Cause::LineTooLong };
            return Err(self.error(&line[..LONGEST_LINE], (cause, 0)));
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
            State::AfterHeader(size) => {
                Rows::new(size, line).map_err(|fault| self.error(line, fault))?
            }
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

    /// Reads a line where no row is due.
    fn read_between(&mut self, line: &[u8], store: &mut Store) -> Result<(), ParseError> {
        let (kind, at) = classify(line);
        if let State::AfterCase(shape) = self.state
            && let Some(cause) = syntax::row_too_many(shape, &kind, &line[at..])
        {
            return Err(self.refuse_last_case(line, cause, store));
        }
        let is_first =
            self.totals.next_number() == 1 && self.count.is_none() && !self.seen_zero_zero;
        if is_first
            && self.error_without_cases.is_none()
            && !matches!(kind, Kind::Header(_) | Kind::Blank)
        {
            let cause = if syntax::is_json(line) { Cause::Json } else { Cause::NoCases };
            self.error_without_cases =
                Some(ParseError::new(Place::new(self.line, line, at), None, cause));
        }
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
            Kind::ConflictMarker => return refuse(Cause::ConflictMarker, at),
            Kind::Wrapped => return refuse(Cause::WrappedCase, at),
            Kind::Control(at) if line[at] == CTRL_Z => return refuse(Cause::TextAfterCtrlZ, at),
            Kind::Control(at) => return refuse(Cause::NulByte, at),
        }
        self.state = State::BetweenCases;
        Ok(())
    }

    /// Takes back the last case, because `line` is one more row of it.
    fn refuse_last_case(&mut self, line: &[u8], cause: Cause, store: &mut Store) -> ParseError {
        store.entries.pop();
        self.totals.cases -= 1;
        self.state = State::BetweenCases;
        self.error(line, (cause, syntax::skip_lead(line, 0)))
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

    /// The error for a first line such as `110` that no header followed: it was a row, not a count.
    fn count_was_a_row(&self) -> Option<ParseError> {
        let has_no_case = self.totals.next_number() == 1;
        let count = self.count.as_ref().filter(|count| count.could_be_a_row && has_no_case)?;
        Some(ParseError::new(count.place.clone(), Some(1), Cause::NoHeader))
    }

    /// A fault on the current line, in the case that is being read or would come next.
    #[cold]
    pub(super) fn error(&self, line: &[u8], (cause, at): LineFault) -> ParseError {
        // Among rows a marker is met as a stray character.
        let (cause, at) =
            if syntax::is_conflict_marker(line) { (Cause::ConflictMarker, 0) } else { (cause, at) };
        ParseError::new(Place::new(self.line, line, at), Some(self.totals.next_number()), cause)
    }

    #[cold]
    fn error_at_header(&self, cause: Cause) -> ParseError {
        let HeaderLine { number, text, at } = &self.header;
        ParseError::new(Place::new(*number, text, *at), Some(self.totals.next_number()), cause)
    }
}
