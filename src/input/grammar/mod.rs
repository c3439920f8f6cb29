//! The parser, which knows what may stand before, between and after the cases of an input:
//!
//! ```text
//!   file = [count] { title | case } ["0 0"] { title } [Ctrl-Z]
//!   case = header row...
//! ```
//!
//! The *count* is the number of cases. A *title* is other text, such as `Case 3`, which is skipped. The line `0 0`
//! is the *end marker*. Ctrl-Z is the byte that DOS programs put at the end of a file.
//!
//! The parser reads one line at a time, so it can stop after any line and continue in the next chunk. A case that
//! has all its rows is still *unfinished* until the next line has turned out not to be an extra row.
//! Wherever it can, the parser takes whole cases at once by the *fast path*, which is in [`canonical`].
//! This file reads the cases, and [`between_cases`] reads all the other lines.

mod between_cases;

use fearless_simd::{Level, dispatch};

use self::between_cases::Count;
use super::canonical;
use super::error::{Cause, LineError, ParseError};
use super::header::Header;
use super::lines::{MAX_LINE_BYTES, take_line};
use super::location::Location;
use super::rows::RowReader;
use super::separators::{skip_separators, trim_ctrl_z};
use super::state::State;
use super::store::{Entry, Store};
use super::syntax::{is_conflict_marker, is_json};
use super::totals::Totals;
use crate::buffer::Buffer;
use crate::case::{Puzzle, SWAN, Size};

#[derive(Default)]
pub(crate) struct Parser {
    pub(super) state: State,
    /// The number of the last line that was read.
    pub(super) line_number: u64,
    /// The totals so far. They include a case as soon as it has all its rows, even while it is unfinished.
    pub(super) totals: Totals,
    /// The current case's header. An error in the case as a whole points at it.
    header_line: HeaderLine,
    count: Option<Count>,
    /// The error to report if the input turns out to have no cases. It points at the first line of text.
    error_if_no_cases: Option<ParseError>,
    seen_end_marker: bool,
    pub(super) seen_ctrl_z: bool,
    /// The cells of an unfinished case, while the parser is between two chunks.
    carried_cells: Buffer<u8>,
}

#[derive(Default)]
struct HeaderLine {
    line_number: u64,
    text: Vec<u8>,
    /// The offset of the header in `text`.
    start: usize,
}

impl Parser {
    /// A parser that starts just after a header in the middle of an input. It counts lines and cases from there.
    pub(super) fn after_header(size: Size) -> Self {
        Self { state: State::AfterHeader(size), ..Self::default() }
    }

    /// Whether this parser would read the next lines in the same way as `Parser::after_header(size)`.
    pub(super) fn is_after_header(&self, size: Size) -> bool {
        matches!(self.state, State::AfterHeader(own_size) if own_size == size) && !self.seen_ctrl_z
    }

    /// Advances this parser over the text that `later` has read. `later` must have started where this one stopped.
    pub(super) fn append(&mut self, later: Self) {
        // This parser takes over the later parser's state, and then adds what it knew of the earlier text.
        let earlier = std::mem::replace(self, later);
        if self.totals.cases == 0 {
            // The later parser is still in its first case, whose header the earlier parser read.
            self.header_line = earlier.header_line;
        } else {
            self.header_line.line_number += earlier.line_number;
        }
        self.totals = earlier.totals.followed_by(self.totals, earlier.line_number);
        self.line_number += earlier.line_number;
        self.count = earlier.count;
    }

    /// The totals so far, not counting an unfinished case.
    pub(crate) fn totals(&self) -> Totals {
        let mut totals = self.totals;
        if let State::AfterCase(_) = self.state {
            totals.cases -= 1;
        }
        totals
    }

    /// Parses the `text` of a chunk, up to the first error. `store` gets the cases that are finished in the chunk.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        is_last_chunk: bool,
        store: &mut Store,
    ) -> Result<(), ParseError> {
        self.begin_chunk(text, store);
        let result = self.read_lines(text, store);
        let will_continue = result.is_ok() && !is_last_chunk;
        self.end_chunk(text, will_continue, store);
        result
    }

    /// Empties the chunk's `store`, and gives it the case that the previous chunk left unfinished, if any.
    pub(super) fn begin_chunk(&mut self, text: &[u8], store: &mut Store) {
        self.state.restore_case(store, &mut self.carried_cells);
        self.totals.bytes += text.len() as u64;
    }

    /// If parsing will continue, saves an unfinished case for the next chunk. Otherwise no extra row can follow,
    /// so a case that has all its rows is finished.
    pub(super) fn end_chunk(&mut self, text: &[u8], will_continue: bool, store: &mut Store) {
        if will_continue {
            self.state.carry_case(text, store, &mut self.carried_cells);
        } else if let State::AfterCase(_) = self.state {
            self.state = State::BetweenCases;
        }
    }

    /// At the end of the input, checks that the last case has all its rows and that the number of cases is right.
    pub(super) fn finish(&self) -> Result<(), ParseError> {
        let cause = match self.state {
            State::BetweenCases | State::AfterCase(_) => return self.check_number_of_cases(),
            State::AfterHeader((rows, _)) => Cause::CutShort { expected: rows, found: 0 },
            State::AmongRows(reader) => {
                Cause::CutShort { expected: reader.shape.rows, found: reader.rows_read }
            }
        };
        Err(self.error_at_header(cause))
    }

    /// Lets the parser continue after an error, even if it has seen an end marker or a Ctrl-Z.
    pub(super) fn resume_between_cases(&mut self) {
        self.state = State::BetweenCases;
        self.seen_end_marker = false;
        self.seen_ctrl_z = false;
    }

    /// Uses the fast path wherever it can, and reads the other lines one by one.
    fn read_lines(&mut self, text: &[u8], store: &mut Store) -> Result<(), ParseError> {
        let level = Level::new();
        let mut rest = text;
        loop {
            rest = self.take_canonical_cases(level, text, rest, store);
            let Some(line) = take_line(&mut rest) else { return Ok(()) };
            self.line_number += 1;
            self.read_line(line, store)?;
        }
    }

    /// Runs the fast path on `rest`, the unread part of the chunk's `text`. Returns the part that is still unread.
    #[inline]
    pub(super) fn take_canonical_cases<'t>(
        &mut self,
        level: Level,
        text: &'t [u8],
        rest: &'t [u8],
        store: &mut Store,
    ) -> &'t [u8] {
        // After an end marker or a Ctrl-Z, any further case is an error, which only the line-by-line path can
        // report.
        if self.seen_end_marker || self.seen_ctrl_z {
            return rest;
        }
        let first_size = match self.state {
            State::AmongRows(_) => return rest,
            State::AfterHeader(size) => Some(size),
            State::BetweenCases | State::AfterCase(_) => None,
        };
        let offset = text.len() - rest.len();
        let old_entry_count = store.entries.len();
        let taken =
            dispatch!(level, simd => canonical::take_cases(simd, text, offset, first_size, store));
        let new_entries = &store.entries[old_entry_count..];
        if let Some(last) = new_entries.last() {
            self.state = State::AfterCase(last.shape());
            self.totals.cases += new_entries.len() as u64;
            self.line_number += taken.line_count as u64;
        }
        &text[taken.end..]
    }

    /// Parses one line. The caller has already set `self.line_number` to the line's number.
    #[inline]
    pub(super) fn read_line(
        &mut self,
        untrimmed_line: &[u8],
        store: &mut Store,
    ) -> Result<(), ParseError> {
        if untrimmed_line.len() > MAX_LINE_BYTES {
            // A JSON file is often one long line, and it is more helpful to report its format than its length.
            let cause = if is_json(untrimmed_line) { Cause::Json } else { Cause::LineTooLong };
            return Err(self.error(&untrimmed_line[..MAX_LINE_BYTES], cause, 0));
        }
        let follows_ctrl_z = self.seen_ctrl_z;
        let line = trim_ctrl_z(untrimmed_line);
        if line.len() < untrimmed_line.len() {
            self.seen_ctrl_z = true;
        }
        let start = skip_separators(line, 0);
        if start == line.len() {
            return Ok(());
        }
        if follows_ctrl_z {
            return Err(self.error(line, Cause::TextAfterCtrlZ, start));
        }
        let reader = match self.state {
            State::BetweenCases | State::AfterCase(_) => {
                return self.read_between_cases(line, store);
            }
            State::AfterHeader(size) => {
                RowReader::new(size, line).map_err(|error| self.locate(line, error))?
            }
            State::AmongRows(reader) => reader,
        };
        self.read_row(reader, line, store)
    }

    #[inline]
    fn read_row(
        &mut self,
        mut reader: RowReader,
        line: &[u8],
        store: &mut Store,
    ) -> Result<(), ParseError> {
        let joined_header =
            reader.read_row(line, &mut store.copies).map_err(|error| self.locate(line, error))?;
        let shape = reader.shape;
        if reader.rows_read < shape.rows {
            self.state = State::AmongRows(reader);
            return Ok(());
        }
        let start = store.copies.len() - shape.cells();
        match shape.puzzle {
            Puzzle::Swan => self.check_swan_count(&store.copies[start..])?,
            Puzzle::Walls => {}
        }
        store.entries.push(Entry::in_copies(shape, start));
        self.totals.cases += 1;
        self.state = State::AfterCase(shape);

        // If files were concatenated, the next header may be on the same line as the last row.
        match joined_header {
            Some(header) => self.begin_case(header, line),
            None => Ok(()),
        }
    }

    #[inline]
    fn check_swan_count(&self, cells: &[u8]) -> Result<(), ParseError> {
        match memchr::memchr_iter(SWAN, cells).count() {
            2 => Ok(()),
            found => Err(self.error_at_header(Cause::SwanCount { found })),
        }
    }

    fn begin_case(&mut self, header: Header, line: &[u8]) -> Result<(), ParseError> {
        let Some(size) = header.size() else {
            let bad_side = if header.rows.is_valid_side() { header.columns } else { header.rows };
            return Err(self.error(line, Cause::BadSide, bad_side.start));
        };
        if self.seen_end_marker {
            return Err(self.error(line, Cause::CaseAfterEnd, header.start()));
        }
        self.header_line.line_number = self.line_number;
        self.header_line.start = header.start();
        line.clone_into(&mut self.header_line.text);
        self.state = State::AfterHeader(size);
        Ok(())
    }

    /// An error at `offset` in the current `line`. It belongs to the case that is being read or would come next.
    #[cold]
    pub(super) fn error(&self, line: &[u8], cause: Cause, offset: usize) -> ParseError {
        self.locate(line, LineError::new(cause, offset))
    }

    /// Adds the numbers of the current line and case to an `error` in `line`.
    #[cold]
    fn locate(&self, line: &[u8], mut error: LineError) -> ParseError {
        // Among a case's rows, a git conflict marker would otherwise be reported as an invalid cell.
        if is_conflict_marker(line) {
            error = LineError::new(Cause::ConflictMarker, 0);
        }
        let location = Location::new(self.line_number, line, error.offset);
        ParseError::new(location, Some(self.totals.next_case_number()), error.cause)
    }

    /// An error in the current case as a whole, which points at the case's header.
    #[cold]
    fn error_at_header(&self, cause: Cause) -> ParseError {
        let HeaderLine { line_number, text, start } = &self.header_line;
        let location = Location::new(*line_number, text, *start);
        ParseError::new(location, Some(self.totals.next_case_number()), cause)
    }
}
