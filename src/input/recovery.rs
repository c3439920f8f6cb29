//! Continuing after a parse error. Reading resumes at the next line, starting with the invalid one, that is a
//! header with a row of its width under it. Everything in between counts as one invalid case.
//!
//! A row of walls is made of digits, so the header after a case that has lost a row can pass for that row, and
//! the parser would notice the error too late. So a case's last line gets the same [test](Suspect).
//!
//! This takes one line at a time, as the [`Parser`] does, so nothing depends on where the chunks end.

use fearless_simd::Level;

use super::error::{Cause, ParseError};
use super::grammar::Parser;
use super::lines::{LONGEST_LINE, take_line};
use super::rows::Rows;
use super::state::State;
use super::store::Store;
use super::suspect::Suspect;
use super::syntax::{Header, skip_lead, skip_separators};

/// What is wrong in one chunk.
#[derive(Default)]
pub(super) struct BadCases {
    pub faults: Vec<ParseError>,
    /// In rising order.
    pub numbers: Vec<u64>,
}

/// What a parser that skips bad cases must remember from one line to the next.
#[derive(Default)]
pub(crate) struct Recovery {
    /// Set from a fault until the next case. Meanwhile the parser stands between cases.
    skipping: Option<Skipping>,
    suspect: Option<Suspect>,
}

struct Skipping {
    /// A fault between cases takes a number only once a line is skipped.
    is_counted: bool,
}

impl Recovery {
    /// Whether the next line goes straight to the parser.
    pub(super) fn is_idle(&self) -> bool {
        self.skipping.is_none() && self.suspect.is_none()
    }

    /// Like [`Parser::read`] and, if the chunk `is_last`, [`Parser::finish`], but it lists the faults in
    /// `bad`. Only a line that is too long is an error, since the splitter cuts through it.
    pub(super) fn read(
        &mut self,
        parser: &mut Parser,
        text: &[u8],
        is_last: bool,
        store: &mut Store,
        bad: &mut BadCases,
    ) -> Result<(), ParseError> {
        *bad = BadCases::default();
        parser.begin_chunk(text, store);
        let mut reader = ChunkReader { recovery: self, parser, store, bad };
        let result = reader.read_lines(text);
        if is_last && result.is_ok() {
            reader.finish();
        }
        parser.end_chunk(text, result.is_ok() && !is_last, store);
        result
    }
}

/// All that changes while one chunk is read.
struct ChunkReader<'r> {
    recovery: &'r mut Recovery,
    parser: &'r mut Parser,
    store: &'r mut Store,
    bad: &'r mut BadCases,
}

impl ChunkReader<'_> {
    fn read_lines(&mut self, text: &[u8]) -> Result<(), ParseError> {
        let (level, mut rest) = (Level::new(), text);
        loop {
            // The check for a clean case scans as far as the header says. Tried after each of many
            // wrong headers, it would take quadratic time, so a chunk's first fault turns it off.
            if self.recovery.is_idle() && self.bad.faults.is_empty() {
                let at = text.len() - rest.len();
                rest = &text[self.parser.take_clean_cases(level, text, at, self.store)..];
            }
            let Some(line) = take_line(&mut rest) else { return Ok(()) };
            let number = self.parser.line + 1;
            if line.len() > LONGEST_LINE {
                self.release_all();
                self.parser.line = number;
                return self.parser.read_line(line, self.store);
            }
            self.take(number, line);
            self.parser.line = number;
        }
    }

    /// Lists what only the end of the input shows: a case that is cut short, and a wrong count.
    fn finish(&mut self) {
        self.release_all();
        if self.parser.state.rows_promised().is_some()
            && let Err(fault) = self.parser.finish()
        {
            self.start_skipping(fault, true);
        }
        self.bad.faults.extend(self.parser.finish().err());
    }

    /// Holds the line back, skips it or gives it to the parser.
    fn take(&mut self, number: u64, line: &[u8]) {
        if skip_separators(line, 0) == line.len() {
            return;
        }
        while let Some(suspect) = &mut self.recovery.suspect {
            match suspect.is_header_before(line) {
                Some(is_header) => self.release_suspect(is_header),
                None => return suspect.hold(number, line),
            }
        }
        self.parser.line = number;
        self.recovery.suspect = self.suspect(line);
        if self.recovery.suspect.is_none() {
            self.parse_or_skip(line);
        }
    }

    /// `line`, if it reads as a header and would otherwise be skipped or be the last row of a case.
    fn suspect(&self, line: &[u8]) -> Option<Suspect> {
        let header = Header::plain(line).filter(|_| !self.parser.seen_ctrl_z)?;
        let joined = match self.parser.state {
            _ if self.recovery.skipping.is_some() => None,
            State::AfterHeader(size @ (1, _)) => Rows::new(size, line).ok()?.try_row(line).ok()?,
            State::AmongRows(rows) if rows.read + 1 == rows.shape.rows => {
                rows.try_row(line).ok()?
            }
            _ => return None,
        };
        Some(Suspect::new(self.parser.line, line, header, joined))
    }

    /// Decides the lines that are held back, when no more will follow.
    fn release_all(&mut self) {
        while let Some(suspect) = &self.recovery.suspect {
            self.release_suspect(suspect.lacks_joined_rows());
        }
    }

    /// Reads the lines that were held back.
    fn release_suspect(&mut self, is_header: bool) {
        let mut lines = self.recovery.suspect.take().into_iter().flat_map(Suspect::into_lines);
        let Some((number, line)) = lines.next() else { return };
        self.parser.line = number;
        if is_header {
            if let Some(rows) = self.parser.state.rows_promised() {
                let cause = Cause::HeaderAmongRows { expected: rows, found: rows - 1 };
                self.start_skipping(self.parser.error(&line, (cause, skip_lead(&line, 0))), true);
            }
            self.recovery.skipping = None;
        }
        self.parse_or_skip(&line);
        lines.for_each(|(number, line)| self.take(number, &line));
    }

    fn parse_or_skip(&mut self, line: &[u8]) {
        if self.recovery.skipping.is_some() {
            return self.count_bad_case();
        }
        let (was_in_a_case, copied) =
            (self.parser.state.rows_promised().is_some(), self.store.copies.len());
        let cases = self.parser.totals.cases;
        let Err(fault) = self.parser.read_line(line, self.store) else { return };
        if self.parser.totals.cases <= cases {
            // A refused row has taken room for as many cells as its header says, however short it is.
            self.store.copies.truncate(copied);
        }
        if *fault.cause() == Cause::NoHeader {
            self.parser.forget_count_if_no_case_followed();
        }
        self.start_skipping(fault, was_in_a_case);
        self.take(self.parser.line, line);
    }

    fn start_skipping(&mut self, fault: ParseError, is_in_a_case: bool) {
        self.bad.faults.push(fault);
        self.parser.resume_between_cases();
        self.recovery.skipping = Some(Skipping { is_counted: false });
        if is_in_a_case {
            self.count_bad_case();
        }
    }

    /// Gives the case that is being skipped its number, unless it has one.
    fn count_bad_case(&mut self) {
        if let Some(skipping) = &mut self.recovery.skipping
            && !std::mem::replace(&mut skipping.is_counted, true)
        {
            self.bad.numbers.push(self.parser.totals.next_number());
            self.parser.totals.bad_cases += 1;
        }
    }
}
