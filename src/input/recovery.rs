//! Continuing after a parse error, for a batch that skips bad cases.
//!
//! After an error, lines are skipped until a header that has a row of its width under it. The search starts at the
//! line of the error itself. Everything that is skipped counts as one bad case. A line that looks like a header is
//! held back as a [`PossibleHeader`] until the lines after it show whether it is one.
//!
//! A case's last row is held back in the same way if it looks like a header. A row of walls is made of digits, so
//! when a case has lost a row, the next header can pass for that row. If the line were not held back, the parser
//! would accept the bad case, and report an error in the good case after it.
//!
//! Such a line can have one more meaning. In a grid of two columns, `101 3` may be the last row `10`, followed by
//! the *joined header* `1 3`. Lines like that arise when files without a final newline are concatenated.
//!
//! Recovery takes one line at a time, as the [`Parser`] does, so nothing depends on where the chunks end.

use fearless_simd::Level;

use super::error::{Cause, ParseError};
use super::grammar::Parser;
use super::header::Header;
use super::lines::{MAX_LINE_BYTES, take_line};
use super::possible_header::{Decision, HeldLine, PossibleHeader};
use super::rows::RowReader;
use super::separators::{skip_separators, skip_separators_and_boms};
use super::state::State;
use super::store::Store;

/// The errors and the skipped cases of one chunk.
#[derive(Default)]
pub(super) struct BadCases {
    pub errors: Vec<ParseError>,
    /// The numbers of the skipped cases, in ascending order.
    pub numbers: Vec<u64>,
}

/// The state that recovery keeps from one line to the next.
#[derive(Default)]
pub(crate) struct Recovery {
    mode: Mode,
    possible_header: Option<PossibleHeader>,
}

#[derive(Default, PartialEq)]
enum Mode {
    /// Lines go to the parser.
    #[default]
    Parsing,
    /// There was an error, and lines are skipped until the next header. Meanwhile the parser is between cases.
    Skipping {
        /// Whether the skipped text has been counted as a bad case. An error within a case is counted at once. An
        /// error between two cases is counted only when a line is skipped, because the refused line may turn out
        /// to be the header of a good case.
        is_counted: bool,
    },
}

impl Recovery {
    /// Whether no lines are being skipped or held back.
    pub(super) fn is_idle(&self) -> bool {
        self.mode == Mode::Parsing && self.possible_header.is_none()
    }

    /// Does the work of [`Parser::read`], and of [`Parser::finish`] for the last chunk, but lists the errors in
    /// `bad_cases`. The only error that it returns is a line that is too long. Reading cannot continue after such
    /// a line, because the splitter may have cut it in two, and the second part would pass for a new line.
    pub(super) fn read(
        &mut self,
        parser: &mut Parser,
        text: &[u8],
        is_last_chunk: bool,
        store: &mut Store,
        bad_cases: &mut BadCases,
    ) -> Result<(), ParseError> {
        *bad_cases = BadCases::default();
        parser.begin_chunk(text, store);
        let mut reader = ChunkReader { recovery: self, parser, store, bad_cases };
        let result = reader.read_lines(text);
        if result.is_ok() && is_last_chunk {
            reader.finish();
        }
        let will_continue = result.is_ok() && !is_last_chunk;
        parser.end_chunk(text, will_continue, store);
        result
    }
}

/// Everything that changes while one chunk is read.
struct ChunkReader<'r> {
    recovery: &'r mut Recovery,
    parser: &'r mut Parser,
    store: &'r mut Store,
    bad_cases: &'r mut BadCases,
}

impl ChunkReader<'_> {
    fn read_lines(&mut self, text: &[u8]) -> Result<(), ParseError> {
        let level = Level::new();
        let mut rest = text;
        loop {
            // The parser's fast path scans as many bytes as a header promises. Trying it after each of many wrong
            // headers would take quadratic time, so it is not used after the chunk's first error.
            if self.recovery.is_idle() && self.bad_cases.errors.is_empty() {
                rest = self.parser.take_canonical_cases(level, text, rest, self.store);
            }
            let Some(line) = take_line(&mut rest) else { return Ok(()) };
            let line_number = self.parser.line_number + 1;
            if line.len() > MAX_LINE_BYTES {
                // The parser will refuse this line, so the input effectively ends before it.
                self.release_all_held_lines();
                self.parser.line_number = line_number;
                return self.parser.read_line(line, self.store);
            }
            self.handle_line(line_number, line);
            // Releasing held lines may have set the parser's line number back.
            self.parser.line_number = line_number;
        }
    }

    /// Lists the errors that only the end of the input shows: a case that lacks rows, and a wrong number of cases.
    fn finish(&mut self) {
        self.release_all_held_lines();
        if self.parser.state.is_waiting_for_a_row()
            && let Err(error) = self.parser.finish()
        {
            self.start_skipping(error);
            self.count_bad_case();
        }
        // The parser is now between cases, so this call checks the number of cases.
        if let Err(error) = self.parser.finish() {
            self.bad_cases.errors.push(error);
        }
    }

    /// Holds a line back, skips it, or gives it to the parser.
    fn handle_line(&mut self, line_number: u64, line: &[u8]) {
        let is_blank = skip_separators(line, 0) == line.len();
        if is_blank {
            return;
        }
        // Releasing a held line also handles the lines that were held with it, and one of those may become a new
        // possible header. So this loop runs until nothing is held, or `line` is held too.
        while let Some(mut held) = self.recovery.possible_header.take() {
            match held.decide(line) {
                Decision::Header => self.release_as_header(held),
                Decision::NotHeader => self.release(held),
                Decision::Undecided => {
                    held.later_lines.push(HeldLine { number: line_number, text: line.to_vec() });
                    self.recovery.possible_header = Some(held);
                    return;
                }
            }
        }
        self.parser.line_number = line_number;
        match self.as_possible_header(line) {
            Some(held) => self.recovery.possible_header = Some(held),
            None => self.parse_or_skip(line),
        }
    }

    /// Returns `line` as a possible header if it looks like a header and one of two things holds: lines are being
    /// skipped, or the parser would accept `line` as the last row of a case.
    fn as_possible_header(&self, line: &[u8]) -> Option<PossibleHeader> {
        if self.parser.seen_ctrl_z {
            return None;
        }
        let header = Header::parse_line_strictly(line)?;
        let joined_header = match self.recovery.mode {
            Mode::Skipping { .. } => None,
            Mode::Parsing => {
                let reader = self.reader_for_last_row(line)?;
                let Ok(joined_header) = reader.try_row(line) else { return None };
                joined_header
            }
        };
        let held_line = HeldLine { number: self.parser.line_number, text: line.to_vec() };
        Some(PossibleHeader::new(held_line, header, joined_header))
    }

    /// If the parser would read `line` as the last row of a case, returns the reader that it would use.
    fn reader_for_last_row(&self, line: &[u8]) -> Option<RowReader> {
        match self.parser.state {
            State::AfterHeader((1, columns)) => RowReader::new((1, columns), line).ok(),
            State::AmongRows(reader) if reader.is_at_last_row() => Some(reader),
            _ => None,
        }
    }

    /// Processes all the lines that are held back, when no more lines will follow.
    fn release_all_held_lines(&mut self) {
        while let Some(held) = self.recovery.possible_header.take() {
            if held.is_header_at_end_of_input() {
                self.release_as_header(held);
            } else {
                self.release(held);
            }
        }
    }

    /// Starts a new case at the held line. If the parser was waiting for a case's last row, that case is bad,
    /// because it has one row fewer than its header says.
    fn release_as_header(&mut self, held: PossibleHeader) {
        if let Some(rows) = self.parser.state.rows_in_header() {
            self.parser.line_number = held.line.number;
            let cause = Cause::HeaderAmongRows { expected: rows, found: rows - 1 };
            let start = skip_separators_and_boms(&held.line.text, 0);
            let error = self.parser.error(&held.line.text, cause, start);
            self.start_skipping(error);
            self.count_bad_case();
        }
        self.recovery.mode = Mode::Parsing;
        self.release(held);
    }

    /// Parses or skips the held line, and then handles the later lines as if they had just been read.
    fn release(&mut self, held: PossibleHeader) {
        self.parser.line_number = held.line.number;
        self.parse_or_skip(&held.line.text);
        for line in held.later_lines {
            self.handle_line(line.number, &line.text);
        }
    }

    fn parse_or_skip(&mut self, line: &[u8]) {
        match self.recovery.mode {
            Mode::Parsing => self.parse(line),
            Mode::Skipping { .. } => self.count_bad_case(),
        }
    }

    /// Gives a line to the parser, and starts skipping if the parser refuses it.
    fn parse(&mut self, line: &[u8]) {
        let was_in_a_case = self.parser.state.is_waiting_for_a_row();
        let old_copies_len = self.store.copies.len();
        let old_case_count = self.parser.totals.cases;
        let Err(error) = self.parser.read_line(line, self.store) else { return };

        // The parser adds room for a whole row to `store.copies` before it checks the line. That room is given
        // back, or many short invalid rows could take far more memory than their text. But if the line was a valid
        // last row with an invalid header after it, the case is kept, and needs those cells.
        let completed_a_case = self.parser.totals.cases > old_case_count;
        if !completed_a_case {
            self.store.copies.truncate(old_copies_len);
        }
        if *error.cause() == Cause::NoHeader {
            // If the first case of the input has no header, its first row, such as `110`, has been mistaken for the
            // number of cases. That number must be forgotten, because the row belongs to this bad case.
            self.parser.forget_count_if_no_case_followed();
        }
        self.start_skipping(error);
        if was_in_a_case {
            self.count_bad_case();
        }
        // The refused line may itself be the header of the next case.
        self.handle_line(self.parser.line_number, line);
    }

    fn start_skipping(&mut self, error: ParseError) {
        self.bad_cases.errors.push(error);
        self.parser.resume_between_cases();
        self.recovery.mode = Mode::Skipping { is_counted: false };
    }

    /// Counts the text that is being skipped as one bad case, unless it has been counted already.
    fn count_bad_case(&mut self) {
        if let Mode::Skipping { is_counted: false } = self.recovery.mode {
            self.recovery.mode = Mode::Skipping { is_counted: true };
            self.bad_cases.numbers.push(self.parser.totals.next_case_number());
            self.parser.totals.bad_cases += 1;
        }
    }
}
