//! Iterating over the cases of an input on one thread.

use std::fmt;
use std::io::Read;

use super::chunk::Chunk;
use super::error::{BatchError, ParseError};
use super::grammar::Parser;
use super::splitter::{Splitter, is_utf16};
use crate::case::Case;

/// Reads cases from `input`, in any of the forms that the `icebreak` command accepts.
///
/// Parsing takes linear time, and a case in the canonical format borrows from the input. The iterator ends after
/// the first error. An input without cases is an error too.
///
/// ```
/// let cases: Vec<_> = icebreak::parse(b"1 3\nLXL\n1 2\n01\n").collect::<Result<_, _>>()?;
/// assert_eq!(cases.len(), 2);
/// assert_eq!(cases[1].row(0), b"01");
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn parse(input: &[u8]) -> Cases<'_> {
    let splitter = if is_utf16(input) { Splitter::stream(input) } else { Splitter::memory(input) };
    Cases(CaseReader::new(splitter))
}

/// The iterator that [`parse`] returns.
pub struct Cases<'a>(CaseReader<'a, &'a [u8]>);

impl<'a> Iterator for Cases<'a> {
    type Item = Result<Case<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0.next()? {
            Ok(case) => Some(Ok(case)),
            Err(BatchError::Parse(error)) => Some(Err(error)),
            Err(error) => unreachable!("reading from memory cannot fail: {error}"),
        }
    }
}

impl fmt::Debug for Cases<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").finish_non_exhaustive()
    }
}

/// An iterator that parses one chunk of the input at a time, and returns that chunk's cases one by one.
pub(super) struct CaseReader<'a, R> {
    splitter: Splitter<'a, R>,
    parser: Parser,
    chunk: Chunk<'a>,
    /// The index in the chunk of the next case to return.
    next_index: usize,
    /// An error to return after the chunk's cases.
    error: Option<BatchError>,
    /// Whether no chunk follows this one, because the input has ended or has an error.
    is_last_chunk: bool,
}

impl<'a, R: Read> CaseReader<'a, R> {
    pub fn new(splitter: Splitter<'a, R>) -> Self {
        Self {
            splitter,
            parser: Parser::default(),
            chunk: Chunk::default(),
            next_index: 0,
            error: None,
            is_last_chunk: false,
        }
    }

    /// Replaces the chunk with the next one. It does nothing if a read was interrupted, so the caller tries again.
    fn parse_next_chunk(&mut self) {
        let was_interrupted = !self.splitter.cut_into(&mut self.chunk);
        if was_interrupted {
            return;
        }
        // No worker has parsed the chunk in advance, so this call always parses it.
        let no_recovery = None;
        self.error = self.chunk.keep_or_reparse(&mut self.parser, no_recovery).err();
        self.is_last_chunk = self.error.is_some() || self.chunk.is_last();
        self.next_index = 0;
    }
}

impl<'a, R: Read> Iterator for CaseReader<'a, R> {
    type Item = Result<Case<'a>, BatchError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.next_index == self.chunk.cases().len() {
            if self.is_last_chunk {
                return self.error.take().map(Err);
            }
            self.parse_next_chunk();
        }
        let case = self.chunk.detach_case(self.next_index);
        self.next_index += 1;
        Some(Ok(case))
    }
}
