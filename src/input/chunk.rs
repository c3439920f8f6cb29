//! A run of whole lines of an input, and the cases that they complete.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::{fmt, io};

use memmap2::Mmap;

use super::store::{Entry, Store};
use super::{BatchError, Parser};
use crate::buffer::Buffer;
use crate::case::{Case, Size};

/// How much of an input has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Bytes of text. UTF-16 is counted as the UTF-8 that it stands for.
    pub bytes: u64,
    /// Valid cases.
    pub cases: u64,
    /// Lines that were skipped as titles or rulers.
    pub skipped_lines: u64,
    /// The first of those lines, counted from 1.
    pub first_skipped_line: Option<u64>,
}

/// Valid cases that follow one another in an input: what a [step](crate::Steps) works on.
///
/// It holds about a megabyte of them, or one large case. Where an input is cut into
/// chunks may differ from run to run.
#[derive(Default)]
pub struct Chunk<'a> {
    pub(super) text: Text<'a>,
    /// A map that the splitter is done with. Unmapping is slow, so it is left to a worker.
    pub(super) retired: Option<Text<'a>>,
    pub(super) start: Start,
    pub(super) end: End,
    store: Store,
    /// Where the parser stood after it had read the chunk on a guess, without an error.
    guess: Option<Parser>,
    totals: Totals,
}

pub(super) enum Text<'a> {
    Borrowed(&'a [u8]),
    Mapped(Arc<Mmap>, Range<usize>),
    Owned(Buffer<u8>),
}

/// What the splitter takes to lie before a chunk.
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

    /// The case that has this [number](Self::numbers), if it is one of its own.
    #[inline]
    pub fn case(&self, number: u64) -> Option<Case<'_>> {
        let nth = usize::try_from(number.checked_sub(self.numbers().start)?).ok()?;
        Some(self.store.entries.get(nth)?.case(&self.text, &self.store.copies))
    }

    /// The numbers of its cases in the input, counted from 1.
    #[inline]
    pub fn numbers(&self) -> Range<u64> {
        self.totals.cases + 1 - self.store.entries.len() as u64..self.totals.cases + 1
    }

    /// What has been read from the start of the input to the end of this chunk.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Reads the cases, trusting the splitter's guess of what lies before. Any thread can do this.
    pub(crate) fn read_on_guess(&mut self) {
        let parser = match self.start {
            Start::OfInput => Some(Parser::default()),
            Start::AfterHeader(size) => Some(Parser::after_header(size)),
            Start::Unknown => None,
        };
        self.guess = parser.and_then(|mut parser| {
            parser.read(&self.text, self.is_last_of_input(), &mut self.store).ok().map(|()| parser)
        });
    }

    /// Moves `parser`, which has read all that lies before, past this chunk. If the guess was right
    /// that takes no time. Otherwise the chunk is read again, which also gives an error its place.
    ///
    /// The chunk keeps the cases that come before an error.
    pub(crate) fn confirm(&mut self, parser: &mut Parser) -> Result<(), BatchError> {
        let mut result = Ok(());
        match (self.guess.take(), self.start) {
            (Some(guess), Start::OfInput) => *parser = guess,
            (Some(guess), Start::AfterHeader(size)) if parser.is_after_header(size) => {
                parser.append(guess);
            }
            _ => result = parser.read(&self.text, self.is_last_of_input(), &mut self.store),
        }
        self.totals = parser.totals();
        result?;
        match std::mem::take(&mut self.end) {
            End::MoreText => Ok(()),
            End::OfInput => {
                self.end = End::OfInput;
                Ok(parser.finish()?)
            }
            End::ReadError(error) => Err(BatchError::Read(error)),
        }
    }

    /// Fills it with cases that were never text, of which the first has the given number.
    pub(crate) fn fill(&mut self, first_number: u64, cases: impl Iterator<Item = Case<'static>>) {
        self.store.clear();
        for case in cases {
            let view = case.view();
            self.store.entries.push(Entry::new(view.shape, self.store.copies.len(), true));
            self.store.copies.extend_from_slice(view.text);
        }
        self.totals.cases = first_number - 1 + self.store.entries.len() as u64;
    }

    /// Its text, and its copies of irregular cases.
    pub(crate) fn bytes_held(&self) -> usize {
        self.text.len() + self.store.copies.len()
    }

    /// Whether the splitter has nothing after it.
    pub(crate) fn is_last(&self) -> bool {
        !matches!(self.end, End::MoreText)
    }

    /// Drops the cases and lets go of a map, which is slow. It keeps the buffers.
    pub(crate) fn clear(&mut self) {
        self.store.clear();
        self.retired = None;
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
