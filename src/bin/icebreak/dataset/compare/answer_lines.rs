//! The lines of someone's answers, without line ends, trailing spaces or blank lines.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes of a line that are kept, which is far more than a right line has. Of the rest, only
/// one byte that is not a space is kept, so that trimming cannot make the line look right.
const LONGEST_KEPT: usize = 1 << 20;
/// Reads grow from the first size to the second, so that a small file costs little.
const READ_AT_ONCE: [usize; 2] = [1 << 10, 128 << 10];

pub struct AnswerLines<'a> {
    reader: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that has been read and not yet passed.
    unread: std::ops::Range<usize>,
    line: Vec<u8>,
    /// Whether all the text that has been passed was ours to the byte.
    pub(super) is_verbatim: bool,
}

impl<'a> AnswerLines<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(reader, vec![0; READ_AT_ONCE[0]])
            .expect("the buffer is large enough");
        let (buffer, line) = Default::default();
        Self { reader: Box::new(decoded), buffer, unread: 0..0, line, is_verbatim: true }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            if self.unread.is_empty() {
                self.read_more()?;
            }
            let text = &self.buffer[self.unread.clone()];
            let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
            let (part, rest) = text.split_at(end);
            if self.line.len() < LONGEST_KEPT {
                self.line.extend_from_slice(part);
            } else if let Some(&last) = part.trim_ascii_end().last() {
                self.line.splice(LONGEST_KEPT.., [last]);
            }
            let len = end + rest.iter().take_while(|byte| b"\r\n".contains(byte)).count();
            self.unread.start += len;
            self.is_verbatim &= len == 0;
            let has_line_ended = len > end || len == 0;
            if has_line_ended {
                // Some programs close a file with a Ctrl-Z.
                let kept = self.line.strip_suffix(b"\x1a").unwrap_or(&self.line).trim_ascii_end();
                self.line.truncate(kept.len());
                if !self.line.is_empty() || len == 0 {
                    return Ok(!self.line.is_empty());
                }
            }
        }
    }

    pub fn line(&self) -> &[u8] {
        &self.line
    }

    /// Passes the first lines of `ours` that come next here too, to the byte but for CRLF, and returns
    /// their length in `ours`. Most answer files are passed whole in this way, and none is copied.
    pub(super) fn skip_same(&mut self, ours: &[u8]) -> io::Result<usize> {
        let mut rest = ours;
        loop {
            let theirs = &self.buffer[self.unread.clone()];
            let shared = &rest[..rest.len().min(theirs.len())];
            let (passed, taken) = if theirs.starts_with(shared) {
                let whole_lines = memchr::memrchr(b'\n', shared).map_or(0, |end| end + 1);
                (whole_lines, whole_lines)
            } else {
                self.is_verbatim = false;
                same_lines(rest, theirs)
            };
            let has_met_a_difference = memchr::memchr2(b'\n', b'\r', &theirs[taken..]).is_some();
            (rest, self.unread.start) = (&rest[passed..], self.unread.start + taken);
            if rest.is_empty() || has_met_a_difference || !self.read_more()? {
                return Ok(ours.len() - rest.len());
            }
        }
    }

    /// Adds to what is unread. Returns `false` at the end of the text, or if there is no room.
    fn read_more(&mut self) -> io::Result<bool> {
        let [least, most] = READ_AT_ONCE;
        self.buffer.copy_within(self.unread.clone(), 0);
        let is_too_small = self.unread.end * 2 >= self.buffer.len();
        self.unread = 0..self.unread.len();
        if is_too_small {
            self.buffer.resize((self.buffer.len() * 4).clamp(least, most), 0);
        }
        // A decoder may hold back a character for which there is too little room.
        let room = &mut self.buffer[self.unread.end..];
        let read = if room.len() < size_of::<char>() { 0 } else { self.reader.read(room)? };
        self.unread.end += read;
        Ok(read > 0)
    }
}

/// The lengths in `ours` and in `theirs` of the lines that both start with, whatever ends them.
fn same_lines(ours: &[u8], theirs: &[u8]) -> (usize, usize) {
    let (mut passed, mut rest) = (0, theirs);
    for end in memchr::memchr_iter(b'\n', ours) {
        match rest.strip_prefix(&ours[passed..end]) {
            Some([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) => rest = after,
            // A blank line of ours, which `advance` may have passed already.
            _ if passed == end => {}
            _ => break,
        }
        passed = end + 1;
    }
    (passed, theirs.len() - rest.len())
}
