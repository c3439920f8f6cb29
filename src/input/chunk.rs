//! A *chunk*: some consecutive lines of an input, and the cases that were parsed from them.
//!
//! A chunk goes through three steps:
//!
//! 1. The [splitter](super::splitter) gives it its text, and a guess of what precedes that text.
//! 2. Any thread parses it on that guess, in [`Chunk::parse_on_guess`].
//! 3. [`Chunk::keep_or_reparse`] checks the guess, and parses the chunk again if the guess was wrong. This step
//!    takes the chunks in order.

use std::ops::Range;
use std::{fmt, io};

use super::error::{BatchError, ParseError};
use super::grammar::Parser;
use super::recovery::{BadCases, Recovery};
use super::store::{Entry, Store};
use super::text::Text;
use super::totals::Totals;
use crate::case::{BitGrids, Case, Size};

/// Consecutive valid cases of an input. Each [step](crate::Steps) of a batch works on one chunk at a time.
///
/// A chunk holds about a megabyte of cases, or one large case. Where an input is cut into chunks may differ from
/// run to run.
#[derive(Default)]
pub struct Chunk<'a> {
    pub(super) text: Text<'a>,
    /// A memory map that the splitter no longer needs. Unmapping is slow, so the splitter leaves the map here, to
    /// be dropped by the worker that clears this chunk.
    pub(super) finished_map: Option<Text<'a>>,
    pub(super) start: Start,
    pub(super) end: End,
    store: Store,
    bad_cases: BadCases,
    /// The parser that read the chunk on the guess in `start`, or `None` if there is no such result to keep.
    guessing_parser: Option<Parser>,
    totals: Totals,
}

/// The splitter's guess of what precedes a chunk.
#[derive(Clone, Copy, Default)]
pub(super) enum Start {
    /// Nothing precedes the chunk.
    #[default]
    OfInput,
    /// The previous line looks like a header that gives this size.
    AfterHeader(Size),
    /// The splitter has no guess, so the chunk cannot be parsed in advance.
    Unknown,
}

/// What follows a chunk.
#[derive(Default)]
pub(super) enum End {
    #[default]
    MoreText,
    OfInput,
    ReadError(io::Error),
}

impl<'a> Chunk<'a> {
    /// The chunk's cases, in order.
    #[inline]
    pub fn cases(&self) -> impl ExactSizeIterator<Item = Case<'_>> + DoubleEndedIterator + Clone {
        let text = &*self.text;
        let copies = &*self.store.copies;
        self.store.entries.iter().map(move |entry| entry.case(text, copies))
    }

    /// The chunk's cases, each with its [number](Self::numbers).
    #[inline]
    pub fn numbered_cases(&self) -> impl Iterator<Item = (u64, Case<'_>)> {
        let mut number = self.numbers().start - 1;
        let mut bad_numbers = &self.bad_cases.numbers[..];
        self.cases().map(move |case| {
            // Advance to the next number that does not belong to a bad case.
            number += 1;
            while bad_numbers.first() == Some(&number) {
                number += 1;
                bad_numbers = &bad_numbers[1..];
            }
            (number, case)
        })
    }

    /// The case that has this [number](Self::numbers), or `None` if that case is invalid or in another chunk.
    #[inline]
    pub fn case(&self, number: u64) -> Option<Case<'_>> {
        // For a number that is not a bad case's, the search fails, and returns how many bad cases come before it.
        let Err(bad_cases_before) = self.bad_cases.numbers.binary_search(&number) else {
            return None;
        };
        let all_cases_before = number.checked_sub(self.numbers().start)?;
        let index = usize::try_from(all_cases_before).ok()? - bad_cases_before;
        let entry = self.store.entries.get(index)?;
        Some(entry.case(&self.text, &self.store.copies))
    }

    /// The numbers that the chunk's cases have in the input, counted from 1. If the batch [skips bad
    /// cases](crate::Steps::skip_bad_cases), the range includes the numbers of the skipped cases.
    #[inline]
    pub fn numbers(&self) -> Range<u64> {
        let count = self.store.entries.len() + self.bad_cases.numbers.len();
        let end = self.totals.next_case_number();
        end - count as u64..end
    }

    /// The parse errors in the chunk, in order. There are none unless the batch [skips bad
    /// cases](crate::Steps::skip_bad_cases).
    pub fn faults(&self) -> &[ParseError] {
        &self.bad_cases.errors
    }

    /// What has been read from the start of the input to the end of this chunk.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Parses the chunk, trusting the splitter's guess of what precedes it. Any thread can do this.
    pub(crate) fn parse_on_guess(&mut self, skips_bad_cases: bool) {
        self.guessing_parser = None;
        // An input may start with the number of its cases. When bad cases are skipped, that number is checked
        // while the last chunk is parsed. The check needs all the earlier chunks, so it is left for
        // `keep_or_reparse`.
        if skips_bad_cases && self.is_last_of_input() {
            return;
        }
        let mut parser = match self.start {
            Start::OfInput => Parser::default(),
            Start::AfterHeader(size) => Parser::after_header(size),
            Start::Unknown => return,
        };
        let mut recovery = if skips_bad_cases { Some(Recovery::default()) } else { None };
        let result = self.read(&mut parser, recovery.as_mut());

        // This parser counts lines and cases from the start of the chunk, so any errors have the wrong numbers,
        // and the chunk must be parsed again.
        let has_errors = result.is_err() || !self.bad_cases.errors.is_empty();
        // After a bad case, `recovery` looks for the next header. If this chunk ends during that search, the
        // search must continue in the next chunk. But this local `recovery` is thrown away, so this chunk must be
        // parsed again in order.
        let is_recovery_busy = recovery.as_ref().is_some_and(|recovery| !recovery.is_idle());
        let must_parse_again = has_errors || is_recovery_busy;
        if !must_parse_again {
            self.guessing_parser = Some(parser);
        }
    }

    /// Advances `parser`, which has read all the earlier chunks, to the end of this chunk.
    ///
    /// If the chunk was parsed on a correct guess and had no errors, that result is kept, which takes no time.
    /// Otherwise `parser` reads the chunk again, so any error gets its true line and case number.
    ///
    /// With a `recovery`, bad cases are skipped. If an error is returned, the chunk keeps the cases before it.
    pub(crate) fn keep_or_reparse(
        &mut self,
        parser: &mut Parser,
        recovery: Option<&mut Recovery>,
    ) -> Result<(), BatchError> {
        let skips_bad_cases = recovery.is_some();
        let was_kept = self.keep_if_guess_was_right(parser, recovery.as_deref());
        let result = if was_kept { Ok(()) } else { self.read(parser, recovery) };
        self.totals = parser.totals();
        result?;

        // An I/O error cannot be cloned, so `self.end` is moved out of the chunk. The end of the input is put
        // back, because `is_last` still needs it.
        match std::mem::take(&mut self.end) {
            End::MoreText => Ok(()),
            End::ReadError(error) => Err(BatchError::Read(error)),
            End::OfInput => {
                self.end = End::OfInput;
                // When bad cases are skipped, `Recovery::read` has already called `finish` and listed its errors.
                if !skips_bad_cases {
                    parser.finish()?;
                }
                Ok(())
            }
        }
    }

    /// If the chunk was parsed on a correct guess, advances `parser` to the end of the chunk and returns `true`.
    fn keep_if_guess_was_right(
        &mut self,
        parser: &mut Parser,
        recovery: Option<&Recovery>,
    ) -> bool {
        let Some(guessing_parser) = self.guessing_parser.take() else { return false };
        // The guess assumed that `recovery` was not in the middle of finding the next header.
        if recovery.is_some_and(|recovery| !recovery.is_idle()) {
            return false;
        }
        match self.start {
            Start::OfInput => *parser = guessing_parser,
            Start::AfterHeader(size) if parser.is_after_header(size) => {
                parser.append(guessing_parser);
            }
            Start::AfterHeader(_) | Start::Unknown => return false,
        }
        true
    }

    fn read(
        &mut self,
        parser: &mut Parser,
        recovery: Option<&mut Recovery>,
    ) -> Result<(), ParseError> {
        let is_last = self.is_last_of_input();
        let Self { text, store, bad_cases, .. } = self;
        match recovery {
            Some(recovery) => recovery.read(parser, text, is_last, store, bad_cases),
            None => parser.read(text, is_last, store),
        }
    }

    /// Fills the chunk with generated `cases`, which are numbered from `first_number`.
    pub(crate) fn fill(&mut self, first_number: u64, cases: impl Iterator<Item = Case<'static>>) {
        self.store.clear();
        for case in cases {
            self.store.entries.push(Entry::in_copies(case.shape, self.store.copies.len()));
            self.store.copies.extend_from_slice(&case.text);
        }
        self.totals.cases = first_number - 1 + self.store.entries.len() as u64;
    }

    /// The chunk's cases as bits for the solvers, or `None` unless the parser's fast path made the bits of all
    /// of them.
    pub(crate) fn grids(&self) -> Option<&BitGrids> {
        self.store.grids()
    }

    /// The size of the chunk's text, plus its copies of the cases that are not in the canonical format.
    pub(crate) fn bytes_held(&self) -> usize {
        self.text.len() + self.store.copies.len()
    }

    /// Whether no chunk follows, because the input has ended or cannot be read.
    pub(crate) fn is_last(&self) -> bool {
        !matches!(self.end, End::MoreText)
    }

    /// Empties the chunk but keeps its buffers. This may unmap a part of the file, which is slow.
    pub(crate) fn clear(&mut self) {
        self.bad_cases = BadCases::default();
        self.store.clear();
        self.finished_map = None;
        if matches!(self.text, Text::Mapped(..)) {
            self.text = Text::default();
        }
    }

    /// Returns the case at `index` in a form that outlives the chunk. The case borrows from the caller's text
    /// where that is possible, and is copied otherwise.
    pub(super) fn detach_case(&self, index: usize) -> Case<'a> {
        let entry = self.store.entries[index];
        match self.text {
            Text::Borrowed(text) if !entry.is_copy => entry.case(text, &[]),
            _ => entry.case(&self.text, &self.store.copies).into_owned(),
        }
    }

    fn is_last_of_input(&self) -> bool {
        matches!(self.end, End::OfInput)
    }
}

impl fmt::Debug for Chunk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").field("numbers", &self.numbers()).finish_non_exhaustive()
    }
}
