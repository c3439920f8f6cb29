//! Reading cases one by one, on one thread.

use std::fmt;
use std::io::Read;

use super::chunk::Chunk;
use super::error::{BatchError, ParseError};
use super::grammar::Parser;
use super::splitter::{Splitter, is_utf16};
use crate::case::Case;

/// Reads cases from `input`, in any of the forms that the `icebreak` command takes.
///
/// It takes linear time, and clean cases borrow from the input. It ends after the first error; an
/// input without cases is an error too.
///
/// ```
/// let cases: Vec<_> = icebreak::parse(b"1 3\nLXL\n1 2\n01\n").collect::<Result<_, _>>()?;
/// assert_eq!(cases.len(), 2);
/// assert_eq!(cases[1].row(0), b"01");
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn parse(input: &[u8]) -> Cases<'_> {
    let splitter = if is_utf16(input) { Splitter::stream(input) } else { Splitter::memory(input) };
    Cases(Reader::new(splitter))
}

/// The iterator that [`parse`] returns.
pub struct Cases<'a>(Reader<'a, &'a [u8]>);

impl<'a> Iterator for Cases<'a> {
    type Item = Result<Case<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map_err(|error| match error {
            BatchError::Parse(error) => error,
            error => unreachable!("reading from memory cannot fail: {error}"),
        }))
    }
}

impl fmt::Debug for Cases<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").finish_non_exhaustive()
    }
}

/// Reads a chunk at a time, and hands out its cases.
pub(super) struct Reader<'a, R> {
    splitter: Splitter<'a, R>,
    parser: Parser,
    chunk: Chunk<'a>,
    /// How many of the chunk's cases have been handed out.
    taken: usize,
    /// The error that follows the chunk's cases.
    error: Option<BatchError>,
    is_last: bool,
}

impl<'a, R> Reader<'a, R> {
    pub fn new(splitter: Splitter<'a, R>) -> Self {
        let (parser, chunk) = Default::default();
        Self { splitter, parser, chunk, taken: 0, error: None, is_last: false }
    }
}

impl<'a, R: Read> Iterator for Reader<'a, R> {
    type Item = Result<Case<'a>, BatchError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.taken == self.chunk.cases().len() {
            if self.is_last {
                return self.error.take().map(Err);
            }
            if self.splitter.cut_into(&mut self.chunk) {
                self.error = self.chunk.keep_or_reread(&mut self.parser, None).err();
                self.is_last = self.error.is_some() || self.chunk.is_last();
                self.taken = 0;
            }
        }
        self.taken += 1;
        Some(Ok(self.chunk.detach_case(self.taken - 1)))
    }
}
