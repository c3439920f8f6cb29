//! The part of the parser that reads a line when no row is expected. Such a line may be:
//!
//! - a header, which starts the next case;
//! - a *title* such as `Case 3`, which is skipped;
//! - the *count*, which is the number of cases, and is allowed only before the first header;
//! - the *end marker* `0 0`, after which no case may follow.

use super::Parser;
use crate::input::error::{Cause, ParseError};
use crate::input::extra_row::detect_extra_row;
use crate::input::location::Location;
use crate::input::separators::{CTRL_Z, skip_separators_and_boms};
use crate::input::state::State;
use crate::input::store::Store;
use crate::input::syntax::{LineKind, classify, has_only_cells, is_json};

/// The number of cases that an input gives before its first header.
pub(super) struct Count {
    value: u64,
    location: Location,
    /// Whether the number could also be a row of walls, as `110` could.
    could_be_a_row: bool,
}

impl Parser {
    /// Parses a line when the parser is not waiting for a row.
    pub(super) fn read_between_cases(
        &mut self,
        line: &[u8],
        store: &mut Store,
    ) -> Result<(), ParseError> {
        let start = skip_separators_and_boms(line, 0);
        let kind = classify(line, start);
        if let State::AfterCase(shape) = self.state
            && let Some(cause) = detect_extra_row(shape, &kind, &line[start..])
        {
            self.remove_last_case(store);
            return Err(self.error(line, cause, start));
        }
        if self.is_before_count_and_cases()
            && !matches!(kind, LineKind::Header(_) | LineKind::Blank)
        {
            self.prepare_error_if_no_cases(line, start);
        }
        let fail = |cause, offset| Err(self.error(line, cause, offset));
        match kind {
            LineKind::Blank => return Ok(()),
            LineKind::Header(header) => return self.begin_case(header, line),
            LineKind::Title => self.skip_title(),
            LineKind::Number(value) => self.read_lone_number(value, line, start)?,
            LineKind::EndMarker if self.seen_end_marker => return fail(Cause::SecondEnd, start),
            LineKind::EndMarker => self.seen_end_marker = true,
            LineKind::Cells => return Err(self.error_for_row_without_header(line, start)),
            LineKind::BadHeader => return fail(Cause::BadHeader, start),
            LineKind::ConflictMarker => return fail(Cause::ConflictMarker, start),
            LineKind::Wrapped => return fail(Cause::WrappedCase, start),
            LineKind::ControlByte(offset) if line[offset] == CTRL_Z => {
                return fail(Cause::TextAfterCtrlZ, offset);
            }
            LineKind::ControlByte(offset) => return fail(Cause::NulByte, offset),
        }
        self.state = State::BetweenCases;
        Ok(())
    }

    /// Whether the input has had no count, case or end marker so far.
    fn is_before_count_and_cases(&self) -> bool {
        self.totals.all_cases() == 0 && self.count.is_none() && !self.seen_end_marker
    }

    /// Makes `self.error_if_no_cases` point at this line, unless it already points at an earlier one.
    fn prepare_error_if_no_cases(&mut self, line: &[u8], start: usize) {
        if self.error_if_no_cases.is_none() {
            let cause = if is_json(line) { Cause::Json } else { Cause::NoCases };
            let location = Location::new(self.line_number, line, start);
            self.error_if_no_cases = Some(ParseError::new(location, None, cause));
        }
    }

    fn skip_title(&mut self) {
        self.totals.skipped_lines += 1;
        self.totals.first_skipped_line.get_or_insert(self.line_number);
    }

    /// Parses a line that holds one number. Such a line is valid only as the count.
    fn read_lone_number(
        &mut self,
        value: u64,
        line: &[u8],
        start: usize,
    ) -> Result<(), ParseError> {
        let could_be_a_row = has_only_cells(&line[start..]);
        // A number such as `011` is read as a row of walls, and never as a count.
        let must_be_a_row = could_be_a_row && line[start] == b'0';
        if self.is_before_count_and_cases() && !must_be_a_row {
            let location = Location::new(self.line_number, line, start);
            self.count = Some(Count { value, location, could_be_a_row });
            Ok(())
        } else if could_be_a_row {
            Err(self.error_for_row_without_header(line, start))
        } else {
            Err(self.error(line, Cause::LoneNumber, start))
        }
    }

    /// Checks that the input has at least one case, and as many as its count says.
    pub(super) fn check_number_of_cases(&self) -> Result<(), ParseError> {
        if let Some(error) = self.error_if_count_was_a_row() {
            return Err(error);
        }
        let found = self.totals.all_cases();
        if let Some(count) = &self.count
            && count.value != found
        {
            let cause = Cause::WrongCount { expected: count.value, found };
            return Err(ParseError::new(count.location.clone(), None, cause));
        }
        if found > 0 {
            return Ok(());
        }
        match &self.error_if_no_cases {
            Some(error) => Err(error.clone()),
            None => Err(ParseError::new(Location::new(1, b"", 0), None, Cause::NoCases)),
        }
    }

    /// Forgets the count if no case has followed it. This is called on finding a row without a header. The supposed
    /// count was then really a damaged header or another row.
    pub(in crate::input) fn forget_count_if_no_case_followed(&mut self) {
        if self.totals.all_cases() == 0 {
            self.count = None;
        }
    }

    /// Removes the case that has just been read, which has turned out to have an extra row.
    fn remove_last_case(&mut self, store: &mut Store) {
        store.entries.pop();
        self.totals.cases -= 1;
        self.state = State::BetweenCases;
    }

    fn error_for_row_without_header(&self, line: &[u8], start: usize) -> ParseError {
        self.error_if_count_was_a_row().unwrap_or_else(|| self.error(line, Cause::NoHeader, start))
    }

    /// A first line such as `110` is read as the count. If no case has followed, that line was really a row without
    /// a header, and this function returns the error for such a row.
    fn error_if_count_was_a_row(&self) -> Option<ParseError> {
        let count = self.count.as_ref()?;
        if !count.could_be_a_row || self.totals.all_cases() > 0 {
            return None;
        }
        Some(ParseError::new(count.location.clone(), Some(1), Cause::NoHeader))
    }
}
