//! A run of whole lines of an input, and the cases that they complete.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::{fmt, io};

use memmap2::Mmap;

use super::error::{BatchError, ParseError};
use super::grammar::Parser;
use super::recovery::{BadCases, Recovery};
use super::store::{Entry, Store};
use super::totals::Totals;
use crate::buffer::Buffer;
use crate::case::{BitGrids, Case, Size};

/// Valid cases that follow one another in an input: what a [step](crate::Steps) works on.
///
/// It holds about a megabyte of them, or one large case. Where an input is cut into chunks may
/// differ from run to run.
#[derive(Default)]
pub struct Chunk<'a> {
    pub(super) text: Text<'a>,
    /// A map that the splitter is done with. Unmapping is slow, so it is left to a worker.
    pub(super) finished_map: Option<Text<'a>>,
    pub(super) start: Start,
    pub(super) end: End,
    store: Store,
    bad: BadCases,
    /// The parser that read the chunk on the guess in `start`, if it met no fault.
    guess: Option<Parser>,
    totals: Totals,
}

/// Bytes of an input, wherever they lie.
pub(super) enum Text<'a> {
    Borrowed(&'a [u8]),
    Mapped(Arc<Mmap>, Range<usize>),
    Owned(Buffer<u8>),
}

/// The splitter's guess of what lies before a chunk.
#[derive(Clone, Copy, Default)]
pub(super) enum Start {
    #[default]
    OfInput,
    AfterHeader(Size),
    Unknown,
}

/// What lies after a chunk.
#[derive(Default)]
pub(super) enum End {
    #[default]
    MoreText,
    OfInput,
    ReadError(io::Error),
}

impl<'a> Chunk<'a> {
    /// Its cases, in order.
    #[inline]
    pub fn cases(&self) -> impl ExactSizeIterator<Item = Case<'_>> + DoubleEndedIterator + Clone {
        let (text, copies) = (&*self.text, &*self.store.copies);
        self.store.entries.iter().map(move |entry| entry.case(text, copies))
    }

    /// Its cases, each with its [number](Self::numbers).
    #[inline]
    pub fn numbered_cases(&self) -> impl Iterator<Item = (u64, Case<'_>)> {
        let (mut number, mut bad_numbers) = (self.numbers().start - 1, &self.bad.numbers[..]);
        self.cases().map(move |case| {
            number += 1;
            while bad_numbers.first() == Some(&number) {
                (number, bad_numbers) = (number + 1, &bad_numbers[1..]);
            }
            (number, case)
        })
    }

    /// The case that has this [number](Self::numbers), if it is one of its own.
    #[inline]
    pub fn case(&self, number: u64) -> Option<Case<'_>> {
        let bad_before = self.bad.numbers.binary_search(&number).err()?;
        let nth = usize::try_from(number.checked_sub(self.numbers().start)?).ok()? - bad_before;
        Some(self.store.entries.get(nth)?.case(&self.text, &self.store.copies))
    }

    /// The numbers of its cases in the input, counted from 1. If the run
    /// [skips bad cases](crate::Steps::skip_bad_cases), theirs are among them.
    #[inline]
    pub fn numbers(&self) -> Range<u64> {
        let end = self.totals.next_number();
        end - (self.store.entries.len() + self.bad.numbers.len()) as u64..end
    }

    /// The parse errors among its cases, in order. It has none unless the run
    /// [skips bad cases](crate::Steps::skip_bad_cases).
    pub fn faults(&self) -> &[ParseError] {
        &self.bad.faults
    }

    /// What has been read from the start of the input to the end of this chunk.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Reads the cases, trusting the splitter's guess of what lies before. Any thread can do this.
    pub(crate) fn read_on_guess(&mut self, skips_bad_cases: bool) {
        let parser = match self.start {
            // A recovery checks the end of the input as it reads, and needs the true count for
            // that.
            _ if skips_bad_cases && self.is_last_of_input() => None,
            Start::OfInput => Some(Parser::default()),
            Start::AfterHeader(size) => Some(Parser::after_header(size)),
            Start::Unknown => None,
        };
        self.guess = parser.and_then(|mut parser| {
            let mut recovery = skips_bad_cases.then(Recovery::default);
            self.read(&mut parser, recovery.as_mut()).ok()?;
            let is_idle = recovery.is_none_or(|recovery| recovery.is_idle());
            (is_idle && self.faults().is_empty()).then_some(parser)
        });
    }

    /// Moves `parser`, which has read all that lies before, past this chunk. If the guess was
    /// right, what was read on it is kept, and that takes no time. Otherwise the chunk is read
    /// again, which also gives a fault its true line and case.
    ///
    /// With a `recovery`, bad cases are skipped. The chunk keeps the cases before an error.
    pub(crate) fn keep_or_reread(
        &mut self,
        parser: &mut Parser,
        recovery: Option<&mut Recovery>,
    ) -> Result<(), BatchError> {
        let (skips_bad_cases, mut result) = (recovery.is_some(), Ok(()));
        let guess = self.guess.take().filter(|_| recovery.as_deref().is_none_or(Recovery::is_idle));
        match (guess, self.start) {
            (Some(guess), Start::OfInput) => *parser = guess,
            (Some(guess), Start::AfterHeader(size)) if parser.is_after_header(size) => {
                parser.append(guess);
            }
            _ => result = self.read(parser, recovery),
        }
        self.totals = parser.totals();
        result?;
        match std::mem::take(&mut self.end) {
            End::MoreText => Ok(()),
            End::OfInput => {
                self.end = End::OfInput;
                // A recovery has listed the faults of the end already.
                if skips_bad_cases { Ok(()) } else { Ok(parser.finish()?) }
            }
            End::ReadError(error) => Err(BatchError::Read(error)),
        }
    }

    fn read(
        &mut self,
        parser: &mut Parser,
        recovery: Option<&mut Recovery>,
    ) -> Result<(), ParseError> {
        let is_last = self.is_last_of_input();
        let Self { text, store, bad, .. } = self;
        match recovery {
            Some(recovery) => recovery.read(parser, text, is_last, store, bad),
            None => parser.read(text, is_last, store),
        }
    }

    /// Fills the chunk with generated `cases`, which are numbered from `first_number`.
    pub(crate) fn fill(&mut self, first_number: u64, cases: impl Iterator<Item = Case<'static>>) {
        self.store.clear();
        for case in cases {
            self.store.entries.push(Entry::new(case.shape, self.store.copies.len(), true));
            self.store.copies.extend_from_slice(&case.text);
        }
        self.totals.cases = first_number - 1 + self.store.entries.len() as u64;
    }

    /// Its cases as bits, if the check has left them all behind.
    pub(crate) fn grids(&self) -> Option<&BitGrids> {
        self.store.grids()
    }

    /// The bytes of its text, and of its copies of the cases that are not in the canonical format.
    pub(crate) fn bytes_held(&self) -> usize {
        self.text.len() + self.store.copies.len()
    }

    /// Whether no chunk follows, because the input has ended or cannot be read.
    pub(crate) fn is_last(&self) -> bool {
        !matches!(self.end, End::MoreText)
    }

    /// Empties the chunk but keeps its buffers. This may unmap a part of the file, which is slow.
    pub(crate) fn clear(&mut self) {
        self.bad = BadCases::default();
        self.store.clear();
        self.finished_map = None;
        if matches!(self.text, Text::Mapped(..)) {
            self.text = Text::default();
        }
    }

    /// A case that outlives the chunk. It borrows from an input in memory, or else is a copy.
    pub(super) fn detach_case(&self, nth: usize) -> Case<'a> {
        let entry = self.store.entries[nth];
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

impl Default for Text<'_> {
    fn default() -> Self {
        Self::Borrowed(&[])
    }
}

impl Deref for Text<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(text) => text,
            Self::Mapped(map, range) => &map[range.clone()],
            Self::Owned(buffer) => buffer,
        }
    }
}
