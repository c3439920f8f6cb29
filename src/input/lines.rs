//! Lines that end in LF, CRLF, CR or CR CR LF, from any input, in bounded memory.

use std::fs::File;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::syntax::{CTRL_Z, skip_separators};
use super::window::{Lasting, Window};

/// So much of a streamed line is kept as it is. The longest row needs a small part of that.
const VERBATIM: usize = 1 << 20;

pub(crate) struct Lines<'a> {
    window: Window<'a>,
    cursor: Cursor,
    /// Bytes of the source for each byte of text, roughly.
    width: u64,
}

/// The current line, and the start of the next, as places in the window.
#[derive(Clone, Copy, Default)]
struct Cursor {
    number: u64,
    start: usize,
    end: usize,
    next: usize,
}

/// A cursor, and the offset of the window that it is in.
pub(super) struct Bookmark(Cursor, u64);

pub(crate) fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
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
        if is_utf16(text) { Self::of_utf16(text) } else { Self::new(Window::of_bytes(text)) }
    }

    pub(super) fn of_file(file: &'a File, size: u64) -> Self {
        match Window::of_file(file, size) {
            Ok(window) if is_utf16(window.text()) => Self::of_utf16(file),
            Ok(window) => Self::new(window),
            // Some file systems cannot map.
            Err(_) => Self::of_stream(file),
        }
    }

    pub fn of_stream(stream: impl Read + Send + 'a) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream);
        Self::new(Window::of_stream(decoded))
    }

    fn of_utf16(stream: impl Read + Send + 'a) -> Self {
        Self { width: 2, ..Self::of_stream(stream) }
    }

    fn new(window: Window<'a>) -> Self {
        Self { window, cursor: Cursor::default(), width: 1 }
    }

    /// Moves to the next line, if there is one.
    #[inline]
    pub fn advance(&mut self) -> io::Result<bool> {
        let mut searched = 0;
        loop {
            let rest = &self.window.text()[self.cursor.next..];
            let len = memchr::memchr2(b'\n', b'\r', &rest[searched..])
                .map_or(rest.len(), |at| searched + at);
            let may_go_on = matches!(&rest[len..], b"" | b"\r" | b"\r\r");
            if may_go_on && !self.window.is_last {
                searched = self.read_on(len)?;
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
        &self.window.text()[self.cursor.start..self.cursor.end]
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> u64 {
        self.cursor.number
    }

    /// About how many bytes of the source lie before the next line.
    pub fn consumed(&self) -> u64 {
        (self.window.offset + self.cursor.next as u64) * self.width
    }

    pub(super) fn lasting(&self) -> Option<&Lasting<'a>> {
        self.window.lasting()
    }

    pub(super) fn is_stream(&self) -> bool {
        self.lasting().is_none()
    }

    /// Whether `bytes` more are out of the window, though the input may have them.
    #[inline]
    pub(super) fn lacks(&self, bytes: usize) -> bool {
        !self.window.is_last && self.window.text().len() - self.cursor.next <= bytes
    }

    /// Text with more than `bytes` after the current line, or all there are, and where they start
    /// in it. `None` for a stream.
    #[inline]
    pub(super) fn peek(&mut self, bytes: usize) -> io::Result<Option<(&Lasting<'a>, usize)>> {
        if self.lacks(bytes) && !self.is_stream() {
            let Cursor { number, start, end, next } = self.cursor;
            self.window.move_to(self.window.offset + start as u64, next - start + bytes)?;
            self.cursor = Cursor { number, start: 0, end: end - start, next: next - start };
        }
        Ok(self.window.lasting().map(|text| (text, self.cursor.next)))
    }

    /// Passes over `bytes` that were peeked at, and are taken to be so many `lines`.
    pub(super) fn skip(&mut self, bytes: usize, lines: usize) {
        self.cursor.next += bytes;
        self.cursor.number += lines as u64;
    }

    /// Drops a byte from the end of the current line.
    pub(super) fn trim_last(&mut self) {
        self.cursor.end -= 1;
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark(self.cursor, self.window.offset)
    }

    /// Goes back. A stream cannot.
    pub(super) fn rewind(&mut self, Bookmark(cursor, offset): Bookmark) -> io::Result<()> {
        self.cursor = cursor;
        self.window.move_to(offset, cursor.next)
    }

    /// Moves the window to an unfinished line of `len` bytes. Returns its length afterwards.
    #[cold]
    fn read_on(&mut self, mut len: usize) -> io::Result<usize> {
        let start = self.cursor.next;
        if len > 4 * VERBATIM && self.is_stream() {
            let tail = start + VERBATIM..start + len;
            let condensed = condense(&self.window.text()[tail.clone()]);
            len = VERBATIM + condensed.len();
            self.window.shorten(tail, condensed);
        }
        self.window.move_to(self.window.offset + start as u64, 2 * len)?;
        self.cursor = Cursor { number: self.cursor.number, ..Cursor::default() };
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
