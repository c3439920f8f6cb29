//! Reading on after a fault, by one rule: go on at the next line, the faulty one included, that is a
//! header with a row of its width under it. What lay between is one bad case.
//!
//! A row of walls is made of digits, so a header can also pass for the last row of a case that has lost
//! one, and then the parser meets no fault in time:
//!
//! ```text
//!   2 1      The parser would take the `1` for the missing row, and `2 3` for the header of a file that
//!   0        was joined on. It would deliver a case that never was.
//!   12 3
//!   010      So the rows under such a line decide here too. The parser's reading stands if it has just
//!   …        the rows that it needs, as in any input without faults.
//! ```
//!
//! This takes one line at a time, as the [`Parser`] does, so nothing depends on where the chunks end.

use fearless_simd::Level;

use super::error::{Cause, ParseError};
use super::grammar::Parser;
use super::lines::{LONGEST_LINE, take_line};
use super::rows::Rows;
use super::state::State;
use super::store::Store;
use super::syntax::{CTRL_Z, Header, skip_lead, skip_separators};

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
    doubt: Option<Doubt>,
}

struct Skipping {
    /// A fault between cases takes a number only once a line is skipped.
    is_counted: bool,
}

/// A line that may be a header, held back until the lines under it decide.
struct Doubt {
    columns: usize,
    /// The rows of the joined case that the parser would find on the line, or 0.
    joined_rows: usize,
    /// That line and those after it, each with its number.
    lines: Vec<(u64, Vec<u8>)>,
}

impl Doubt {
    /// Whether the line is a header, if the `next` one decides that.
    fn decide(&self, next: &[u8]) -> Option<bool> {
        let next =
            &next[..next.len() - next.iter().rev().take_while(|&&byte| byte == CTRL_Z).count()];
        let is_two_numbers = Header::parse(next, skip_lead(next, 0)).is_some();
        let is_due = self.lines.len() <= self.joined_rows;
        // Only a short line is held, which bounds the memory.
        let hold = (next.len() > 4 * self.columns + 256).then_some(false);
        // A row, and any header that is joined to it.
        match Rows::new((1, self.columns), next).and_then(|rows| rows.try_row(next)) {
            Ok(None) if is_due => hold,
            Ok(None) => Some(self.joined_rows == 0 || !is_two_numbers),
            Ok(Some(header)) => Some(
                self.joined_rows == 0 && header.size().is_ok() && Header::plain(next).is_none(),
            ),
            // After the joined case this is a title, or a damaged row. The next line shows which.
            Err(_)
                if self.joined_rows > 0
                    && self.lines.len() == self.joined_rows + 1
                    && !is_two_numbers =>
            {
                hold
            }
            Err(_) => Some(is_due),
        }
    }
}

impl Recovery {
    /// Whether the next line goes straight to the parser.
    pub(super) fn is_idle(&self) -> bool {
        self.skipping.is_none() && self.doubt.is_none()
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
                self.end_doubts();
                self.parser.line = number;
                return self.parser.read_line(line, self.store);
            }
            self.take(number, line);
            self.parser.line = number;
        }
    }

    /// Lists what only the end of the input shows: a case that is cut short, and a wrong count.
    fn finish(&mut self) {
        self.end_doubts();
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
        while let Some(doubt) = &mut self.recovery.doubt {
            match doubt.decide(line) {
                Some(is_header) => self.settle_doubt(is_header),
                None => return doubt.lines.push((number, line.into())),
            }
        }
        self.parser.line = number;
        self.recovery.doubt = self.doubt_about(line);
        if self.recovery.doubt.is_none() {
            self.parse_or_skip(line);
        }
    }

    fn doubt_about(&self, line: &[u8]) -> Option<Doubt> {
        let header = Header::plain(line).filter(|_| !self.parser.seen_ctrl_z)?;
        let joined = match self.parser.state {
            _ if self.recovery.skipping.is_some() => None,
            State::AfterHeader(size @ (1, _)) => Rows::new(size, line).ok()?.try_row(line).ok()?,
            State::AmongRows(rows) if rows.read + 1 == rows.shape.rows => {
                rows.try_row(line).ok()?
            }
            _ => return None,
        };
        let joined_rows = joined.map_or(0, |joined| joined.rows as usize);
        Some(Doubt {
            columns: header.columns as usize,
            joined_rows,
            lines: vec![(self.parser.line, line.into())],
        })
    }

    /// Decides the lines that are held back, when no more will follow.
    fn end_doubts(&mut self) {
        while let Some(doubt) = &self.recovery.doubt {
            self.settle_doubt(doubt.lines.len() <= doubt.joined_rows);
        }
    }

    /// Reads the lines that were held back.
    fn settle_doubt(&mut self, is_header: bool) {
        let mut lines = self.recovery.doubt.take().into_iter().flat_map(|doubt| doubt.lines);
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
