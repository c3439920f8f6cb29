//! The lines of someone's answers, without line ends, trailing spaces or blank lines.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes of a line that are kept, which is far more than a right line has. Of the rest, only
/// one byte that is not a space is kept, so that trimming cannot make the line look right.
const LONGEST_KEPT: usize = 1 << 20;

pub struct AnswerLines<'a> {
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    line: Vec<u8>,
    /// Bytes passed, up to the start of the next line.
    pub(super) position: u64,
}

impl<'a> AnswerLines<'a> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self::undecoded(decoder.utf8_passthru(true).strip_bom(true).build(reader))
    }

    /// Reads the bytes as they are, so that `position` is a place in the file.
    pub(super) fn undecoded(reader: impl Read + Send + 'a) -> Self {
        let reader = BufReader::with_capacity(32 << 10, Box::new(reader) as Box<_>);
        Self { reader, line: Vec::new(), position: 0 }
    }

    /// Moves to the next line, if there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.line.clear();
        loop {
            let text = self.reader.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
            let (part, rest) = text.split_at(end);
            if self.line.len() < LONGEST_KEPT {
                self.line.extend_from_slice(part);
            } else if let Some(&last) = part.trim_ascii_end().last() {
                self.line.splice(LONGEST_KEPT.., [last]);
            }
            let len = end + rest.iter().take_while(|byte| b"\r\n".contains(byte)).count();
            self.reader.consume(len);
            self.position += len as u64;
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

    /// Drops what was read ahead, after the reader has been moved to `position`.
    pub(super) fn restart_at(&mut self, position: u64) {
        self.reader.consume(self.reader.buffer().len());
        self.position = position;
    }
}
