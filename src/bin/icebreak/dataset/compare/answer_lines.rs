//! Reading an answer file or a program's output one line at a time, in bounded memory.
//!
//! Line ends, trailing spaces and blank lines are dropped, because they do not make an answer wrong. The text
//! that is read is called the *found* text, and the right answers are the *expected* text.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A line is truncated after about this many bytes, which is far more than any right answer has in a line.
const MAX_LINE_BYTES: usize = 1 << 20;
/// The buffer starts small, so that a small file is cheap to read, and grows as more text arrives.
const MIN_BUFFER_BYTES: usize = 1 << 10;
const MAX_BUFFER_BYTES: usize = 128 << 10;
const BUFFER_GROWTH_FACTOR: usize = 4;
/// Some programs write this character at the end of a file.
const CTRL_Z: u8 = 0x1a;

pub struct AnswerLines<'a> {
    reader: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that holds text which has not been consumed yet.
    pending: Range<usize>,
    /// The line that [`advance`](Self::advance) has moved to.
    line: Vec<u8>,
    /// Whether all the text so far is known to equal the expected text, byte for byte. Only
    /// [`skip_matching_lines`](Self::skip_matching_lines) compares bytes, so any other reading makes this false.
    pub(super) is_verbatim: bool,
}

/// How many bytes some matching lines take up in the expected text, and in the text that was found. The two
/// lengths can differ, for example if only one text has CRLF line ends.
struct MatchLength {
    expected: usize,
    found: usize,
}

impl<'a> AnswerLines<'a> {
    /// The text may be UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        let decoder = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(reader, vec![0; MIN_BUFFER_BYTES])
            .expect("the buffer is large enough");
        Self {
            reader: Box::new(decoder),
            buffer: Vec::new(),
            pending: 0..0,
            line: Vec::new(),
            is_verbatim: true,
        }
    }

    /// Moves to the next line that is not blank. Returns `false` if there is none.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            if self.pending.is_empty() {
                let has_more = self.read_more()?;
                if !has_more {
                    self.trim_line();
                    return Ok(!self.line.is_empty());
                }
            }
            self.is_verbatim = false;
            let has_line_ended = self.extend_line();
            if has_line_ended {
                self.trim_line();
                if !self.line.is_empty() {
                    return Ok(true);
                }
            }
        }
    }

    /// The current line, without its line end and trailing spaces.
    pub fn line(&self) -> &[u8] {
        &self.line
    }

    /// Consumes lines for as long as they are equal to the lines of `expected`, allowing CRLF for LF. Returns how
    /// many bytes of `expected` were matched.
    ///
    /// This is the fast path, which copies no lines. Most answer files need nothing else.
    pub(super) fn skip_matching_lines(&mut self, expected: &[u8]) -> io::Result<usize> {
        let mut unmatched = expected;
        loop {
            let found = &self.buffer[self.pending.clone()];
            let overlap = &unmatched[..unmatched.len().min(found.len())];
            let length = if found.starts_with(overlap) {
                let whole_lines = memchr::memrchr(b'\n', overlap).map_or(0, |end| end + 1);
                MatchLength { expected: whole_lines, found: whole_lines }
            } else {
                self.is_verbatim = false;
                match_lines_allowing_crlf(unmatched, found)
            };
            unmatched = &unmatched[length.expected..];
            self.pending.start += length.found;

            // If the buffer still holds a complete line, then that line did not match.
            let has_line_left = memchr::memchr2(b'\n', b'\r', &found[length.found..]).is_some();
            if unmatched.is_empty() || has_line_left {
                break;
            }
            let has_more = self.read_more()?;
            if !has_more {
                break;
            }
        }
        Ok(expected.len() - unmatched.len())
    }

    /// Moves the pending text up to the next line end into the current line, and consumes any line ends after it.
    /// Returns `false` if the buffer ran out before a line end.
    fn extend_line(&mut self) -> bool {
        let text = &self.buffer[self.pending.clone()];
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        let (part, rest) = text.split_at(end);
        if self.line.len() < MAX_LINE_BYTES {
            self.line.extend_from_slice(part);
        } else if let Some(&last_visible_byte) = part.trim_ascii_end().last() {
            // The line is too long, so its end is dropped. But a line with the right answer, a megabyte of spaces
            // and then other text must not be trimmed to the right answer. So the last visible byte is kept.
            self.line.truncate(MAX_LINE_BYTES);
            self.line.push(last_visible_byte);
        }
        let line_end_bytes = rest.iter().take_while(|byte| b"\r\n".contains(byte)).count();
        self.pending.start += part.len() + line_end_bytes;
        line_end_bytes > 0
    }

    fn trim_line(&mut self) {
        let without_ctrl_z = self.line.strip_suffix(&[CTRL_Z]).unwrap_or(&self.line);
        let trimmed_length = without_ctrl_z.trim_ascii_end().len();
        self.line.truncate(trimmed_length);
    }

    /// Moves the pending text to the front of the buffer, and reads more text after it. Returns `false` at the
    /// end of the text, or if the buffer is full.
    fn read_more(&mut self) -> io::Result<bool> {
        let was_half_full = self.pending.end * 2 >= self.buffer.len();
        self.buffer.copy_within(self.pending.clone(), 0);
        self.pending = 0..self.pending.len();
        if was_half_full {
            let grown_size = self.buffer.len() * BUFFER_GROWTH_FACTOR;
            self.buffer.resize(grown_size.clamp(MIN_BUFFER_BYTES, MAX_BUFFER_BYTES), 0);
        }

        let free_space = &mut self.buffer[self.pending.end..];
        // If the next character does not fit, the decoder may return no bytes, which would look like the end of
        // the text. So the buffer counts as full unless it has space for the longest character.
        if free_space.len() < size_of::<char>() {
            return Ok(false);
        }
        let bytes_read = self.reader.read(free_space)?;
        self.pending.end += bytes_read;
        Ok(bytes_read > 0)
    }
}

/// Measures the lines that both texts start with. The lines of `found` may end in LF or in CRLF.
fn match_lines_allowing_crlf(expected: &[u8], found: &[u8]) -> MatchLength {
    let mut line_start = 0;
    let mut rest_of_found = found;
    for line_end in memchr::memchr_iter(b'\n', expected) {
        let line = &expected[line_start..line_end];
        match rest_of_found.strip_prefix(line) {
            Some([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) => rest_of_found = after,
            // `--frame blank` puts blank lines in the expected text. They need no match, because `advance` may
            // already have consumed them along with the end of the previous line.
            _ if line.is_empty() => {}
            _ => break,
        }
        line_start = line_end + 1;
    }
    MatchLength { expected: line_start, found: found.len() - rest_of_found.len() }
}
