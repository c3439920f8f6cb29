//! Reading on after a fault: the rest of the bad case is skipped, up to the next header.
//!
//! This stands between the lines of an input and the [`Parser`], and takes one line at a time as
//! the parser does. So what it finds does not depend on where the chunks end. It has two duties:
//!
//! - Later cases keep their numbers, so each bad case must be counted once. `bad_case` tells its
//!   remaining rows from the start of the next case, which may be bad too.
//! - No case may be invented. A row of walls is made of digits, so a header can pass for a row, and
//!   a row for a header. `lookahead` decides such a line by the lines after it.

mod bad_case;
mod lookahead;

use fearless_simd::Level;

use self::bad_case::{BadCase, Role};
use self::lookahead::{Ambiguity, Lookahead, Verdict};
use super::error::{Cause, ParseError};
use super::grammar::Parser;
use super::lines::{LONGEST_LINE, take_line};
use super::state::State;
use super::store::Store;
use super::syntax::{CTRL_Z, Header, skip_separators};

/// What is wrong in one chunk.
#[derive(Default)]
pub(super) struct Damage {
    pub faults: Vec<ParseError>,
    /// The numbers of the bad cases, in rising order.
    pub bad_numbers: Vec<u64>,
}

/// What a parser that skips bad cases must remember from one line to the next.
#[derive(Default)]
pub(crate) struct Recovery {
    /// The case that is being skipped. Meanwhile the parser stands between cases.
    bad_case: Option<BadCase>,
    /// An ambiguous line and those after it, which the parser has not yet seen.
    lookahead: Option<Lookahead>,
}

impl Recovery {
    /// Whether the next line goes straight to the parser.
    pub(super) fn is_idle(&self) -> bool {
        self.bad_case.is_none() && self.lookahead.is_none()
    }

    /// Like [`Parser::read`] and, if the chunk `is_last`, [`Parser::finish`], but it lists the
    /// faults in `damage`. Only a line that is too long is an error, since the splitter cuts
    /// through it.
    pub(super) fn read(
        &mut self,
        parser: &mut Parser,
        text: &[u8],
        is_last: bool,
        store: &mut Store,
        damage: &mut Damage,
    ) -> Result<(), ParseError> {
        *damage = Damage::default();
        parser.begin_chunk(text, store);
        let mut reader = ChunkReader { recovery: self, parser, store, damage };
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
    damage: &'r mut Damage,
}

impl ChunkReader<'_> {
    fn read_lines(&mut self, text: &[u8]) -> Result<(), ParseError> {
        let (level, mut rest) = (Level::new(), text);
        loop {
            // The check for a clean case scans as far as the header says. Tried after each of many
            // wrong headers, it would take quadratic time, so a chunk's first fault turns it off.
            if self.recovery.is_idle() && self.damage.faults.is_empty() {
                let at = text.len() - rest.len();
                rest = &text[self.parser.take_clean_cases(level, text, at, self.store)..];
            }
            let Some(line) = take_line(&mut rest) else { return Ok(()) };
            let number = self.parser.line + 1;
            if line.len() > LONGEST_LINE {
                self.end_lookahead();
                self.parser.line = number;
                return self.parser.read_line(line, self.store);
            }
            self.take(number, line);
            self.parser.line = number;
        }
    }

    /// Lists what only the end of the input shows: a case that is cut short, and a wrong count.
    fn finish(&mut self) {
        self.end_lookahead();
        if let State::AfterHeader(_) | State::AmongRows(_) = self.parser.state {
            self.damage.faults.extend(self.parser.finish().err());
            self.parser.resume_between_cases();
            self.count_bad_case();
        }
        self.damage.faults.extend(self.parser.finish().err());
    }

    /// Holds the line back, skips it or gives it to the parser.
    fn take(&mut self, number: u64, line: &[u8]) {
        if skip_separators(line, 0) == line.len() {
            return;
        }
        while let Some(lookahead) = &mut self.recovery.lookahead {
            let Some(verdict) = lookahead.decide_or_hold(number, line) else { return };
            self.replay(verdict);
        }
        self.parser.line = number;
        if self.recovery.bad_case.is_some() {
            self.skip(line);
        } else if let Some(ambiguity) = Ambiguity::for_parser(self.parser, line) {
            self.recovery.lookahead = Some(Lookahead::new(ambiguity, number, line));
        } else {
            self.parse(line);
        }
    }

    /// Decides the lines that are held back, when no more will follow.
    fn end_lookahead(&mut self) {
        while let Some(lookahead) = &self.recovery.lookahead {
            self.replay(lookahead.verdict_at_end());
        }
    }

    /// Reads the ambiguous line as the `verdict` says, and then those that were held back after it.
    fn replay(&mut self, verdict: Verdict) {
        let Some(Lookahead { first: (number, line), later, .. }) = self.recovery.lookahead.take()
        else {
            return;
        };
        self.parser.line = number;
        match verdict {
            Verdict::AsTheParserReadsIt => self.parse(&line),
            Verdict::RowOfBadCase => self.skip_row(&line),
            Verdict::HeaderAfterBadCase(header) => self.open_case(header, &line),
            Verdict::HeaderAmongRows(header, cause) => {
                self.damage.faults.push(self.parser.error(&line, (cause, header.at[0])));
                self.count_bad_case();
                self.open_case(header, &line);
            }
            Verdict::ExtraRow(cause) => {
                let state = self.parser.state;
                let fault = self.parser.refuse_last_case(&line, cause, self.store);
                self.start_skipping(state, fault, &line);
            }
        }
        later.into_iter().for_each(|(number, line)| self.take(number, &line));
    }

    fn parse(&mut self, line: &[u8]) {
        let (state, copied) = (self.parser.state, self.store.copies.len());
        let cases = self.parser.totals.cases;
        let Err(fault) = self.parser.read_line(line, self.store) else { return };
        if self.parser.totals.cases <= cases {
            // A refused row has taken room for as many cells as its header says, however short it
            // is.
            self.store.copies.truncate(copied);
        }
        // If the line completed a case, the fault lies in the header that is joined to it.
        let state = if self.parser.totals.cases > cases { State::BetweenCases } else { state };
        self.start_skipping(state, fault, line);
    }

    /// Lists the `fault` that the parser found in `line`, when it had stood in `state`.
    fn start_skipping(&mut self, state: State, fault: ParseError, line: &[u8]) {
        let cause = fault.cause().clone();
        self.damage.faults.push(fault);
        self.parser.resume_between_cases();
        let has_ctrl_z = line.contains(&CTRL_Z);
        match (state, cause) {
            (State::AfterHeader(size), _) => self.skip_from(BadCase::after_header(size), line),
            (State::AmongRows(rows), _) => self.skip_from(BadCase::among_rows(rows), line),
            (State::AfterCase { shape, .. }, Cause::ExtraRow { .. } | Cause::DamagedRow { .. }) => {
                self.count_bad_case();
                self.recovery.bad_case = Some(BadCase::with_extra_rows(shape));
            }
            // Two files were joined, each with its end. The line itself may be good.
            (_, Cause::CaseAfterEnd | Cause::TextAfterCtrlZ) if !has_ctrl_z => self.parse(line),
            (_, cause) => {
                self.recovery.bad_case = Some(BadCase::without_header());
                match cause {
                    Cause::NoHeader => {
                        self.parser.forget_count_if_no_case_followed();
                        self.skip_row(line);
                    }
                    Cause::BadSide => self.count_skipped_case(),
                    _ => {}
                }
            }
        }
    }

    /// Skips a case from the `line` that has its fault, which may be the header of the next case.
    fn skip_from(&mut self, bad_case: BadCase, line: &[u8]) {
        self.count_bad_case();
        self.recovery.bad_case = Some(bad_case);
        self.skip(line);
    }

    fn skip(&mut self, line: &[u8]) {
        let Some(bad_case) = &self.recovery.bad_case else { return };
        match bad_case.role_of(line) {
            Role::Row => self.skip_row(line),
            Role::RowOrHeader { header, joined } => {
                let ambiguity = Ambiguity::SkippedRowOrHeader { header, joined };
                self.recovery.lookahead = Some(Lookahead::new(ambiguity, self.parser.line, line));
            }
            Role::Outside => {
                self.recovery.bad_case = None;
                self.parse(line);
            }
        }
    }

    fn skip_row(&mut self, line: &[u8]) {
        self.count_skipped_case();
        if let Some(bad_case) = &mut self.recovery.bad_case {
            bad_case.pass_row(line);
        }
    }

    fn open_case(&mut self, header: Header, line: &[u8]) {
        self.recovery.bad_case = None;
        if let Err(fault) = self.parser.open_case(header, line) {
            self.start_skipping(State::BetweenCases, fault, line);
        }
    }

    /// Counts the case that is being skipped, unless it has been counted.
    fn count_skipped_case(&mut self) {
        if let Some(bad_case) = &mut self.recovery.bad_case
            && !std::mem::replace(&mut bad_case.is_counted, true)
        {
            self.count_bad_case();
        }
    }

    fn count_bad_case(&mut self) {
        self.damage.bad_numbers.push(self.parser.totals.next_number());
        self.parser.totals.bad_cases += 1;
    }
}
