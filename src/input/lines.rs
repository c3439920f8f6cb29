//! Lines that end in LF, CRLF, CR or CR CR LF, from memory or from a stream, in bounded memory.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::syntax::{CTRL_Z, skip_separators};

const FIRST_READ: usize = 16 << 10;
const LARGEST_READ: usize = 256 << 10;
/// So much of a streamed line is kept as it is. The longest row needs a small part of that.
const VERBATIM: usize = 1 << 20;

pub(crate) struct Lines<'a> {
    /// All the text, or a window on a stream.
    text: Cow<'a, [u8]>,
    filled: usize,
    /// `None` once it has ended.
    stream: Option<Box<dyn Read + Send + 'a>>,
    /// Bytes that have left the window.
    dropped: u64,
    /// Bytes of the source for each byte of text, roughly.
    width: u64,
    cursor: Cursor,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    number: u64,
    start: usize,
    end: usize,
    next: usize,
}

/// The length of the line end that `text` starts with, or 0.
#[inline]
pub(super) fn line_end(text: &[u8]) -> usize {
    match text {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', ..] => 1,
        _ => 0,
    }
}

impl<'a> Lines<'a> {
    pub fn of_bytes(text: &'a [u8]) -> Self {
        if super::is_utf16(text) {
            return Self { width: 2, ..Self::of_stream(text) };
        }
        Self::new(text.into(), None)
    }

    pub fn of_stream(stream: impl Read + Send + 'a) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
        Self::new(Vec::new().into(), Some(Box::new(decoded)))
    }

    fn new(text: Cow<'a, [u8]>, stream: Option<Box<dyn Read + Send + 'a>>) -> Self {
        Self { filled: text.len(), text, stream, dropped: 0, width: 1, cursor: Cursor::default() }
    }

    /// Moves to the next line, if there is one.
    #[inline]
    pub fn advance(&mut self) -> io::Result<bool> {
        let mut searched = 0;
        loop {
            let rest = &self.text[self.cursor.next..self.filled];
            let len = memchr::memchr2(b'\n', b'\r', &rest[searched..])
                .map_or(rest.len(), |at| searched + at);
            let may_go_on = matches!(&rest[len..], b"" | b"\r" | b"\r\r");
            if may_go_on && self.stream.is_some() {
                searched = self.refill(len)?;
            } else if rest.is_empty() {
                return Ok(false);
            } else {
                let Cursor { number, next: start, .. } = self.cursor;
                let next = start + len + line_end(&rest[len..]);
                self.cursor = Cursor { number: number + 1, start, end: start + len, next };
                return Ok(true);
            }
        }
    }

    /// The current line, without its end.
    #[inline]
    pub fn line(&self) -> &[u8] {
        &self.text[self.cursor.start..self.cursor.end]
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> u64 {
        self.cursor.number
    }

    /// About how many bytes of the source lie before the next line.
    pub fn consumed(&self) -> u64 {
        (self.dropped + self.cursor.next as u64) * self.width
    }

    /// Whether reading `bytes` more may have to wait for a stream.
    pub(super) fn would_wait(&self, bytes: usize) -> bool {
        self.stream.is_some() && self.filled - self.cursor.next <= bytes
    }

    /// Everything after the current line, if it is all in memory.
    #[inline]
    pub(super) fn rest(&self) -> Option<&'a [u8]> {
        match self.text {
            Cow::Borrowed(text) => Some(&text[self.cursor.next..]),
            Cow::Owned(_) => None,
        }
    }

    /// Passes over `bytes` of [`Self::rest`] that are taken to be so many `lines`.
    pub(super) fn skip(&mut self, bytes: usize, lines: usize) {
        self.cursor.next += bytes;
        self.cursor.number += lines as u64;
    }

    /// Drops a byte from the end of the current line.
    pub(super) fn trim_last(&mut self) {
        self.cursor.end -= 1;
    }

    pub(super) fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// Goes back in text that is all in memory.
    pub(super) fn rewind(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    /// Reads on, keeping the unfinished line of `len` bytes. Returns its new length.
    fn refill(&mut self, mut len: usize) -> io::Result<usize> {
        let window = self.text.to_mut();
        let done = self.cursor.next;
        if done > 0 {
            window.copy_within(done..self.filled, 0);
            self.filled -= done;
            self.dropped += done as u64;
            self.cursor = Cursor { number: self.cursor.number, ..Cursor::default() };
        }
        if len > 4 * VERBATIM {
            let tail = condense(&window[VERBATIM..len]);
            let saved = len - VERBATIM - tail.len();
            window.splice(VERBATIM..len, tail);
            len -= saved;
            self.filled -= saved;
            self.dropped += saved as u64;
        }
        let room = (self.dropped as usize).clamp(FIRST_READ, LARGEST_READ);
        window.resize(window.len().max(self.filled + room), 0);
        while let Some(stream) = &mut self.stream {
            match stream.read(&mut window[self.filled..]) {
                Ok(0) => self.stream = None,
                Ok(read) => {
                    self.filled += read;
                    break;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(len)
    }
}

/// Shortens the tail of an endless line without changing what the grammar makes of it: a run of
/// separators becomes one, and past any possible row only a NUL or a Ctrl-Z still matters.
fn condense(mut tail: &[u8]) -> Vec<u8> {
    let mut kept = Vec::new();
    while !tail.is_empty() && kept.len() < VERBATIM {
        let separators = skip_separators(tail, 0);
        kept.push(if separators > 0 { b' ' } else { tail[0] });
        tail = &tail[separators.max(1)..];
    }
    kept.extend(memchr::memchr2(0, CTRL_Z, tail).map(|at| tail[at]));
    kept
}
