//! Classifying a file by what it holds: a case, answers, other text or binary data.

use std::io::{self, Read};
use std::path::Path;

use super::compare::{AnswerLines, is_text};
use crate::compression::open_text;

/// This many bytes at the start of a file are enough to tell numbers, other text and binary data apart.
const SHORT_SAMPLE_BYTES: usize = 4 << 10;
/// This many bytes are enough to recognise any case. They can hold some title lines, a header, and a row of the
/// maximum length, even if the row has separators between its cells and is in UTF-16.
const LONG_SAMPLE_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// The file starts with a header and a row, as an input does.
    Case,
    /// The file has at least one number, and otherwise only separators and labels. The numbers may be wrong.
    Answers,
    /// The file is empty, or has only white space and separators.
    Blank,
    /// The file holds any other text, such as a log, a note or a damaged answer file.
    Text,
    Binary,
    /// The file was not opened, or cannot be read. It is assumed to be whatever its name suggests, so that any
    /// error is reported when the file is used.
    Unknown,
}

impl Content {
    /// Classifies the file at `path` by reading only its start.
    pub fn of_file(path: &Path) -> Self {
        Self::read(path).unwrap_or(Self::Unknown)
    }

    pub fn may_be_a_case(self) -> bool {
        matches!(self, Self::Case | Self::Unknown)
    }

    pub fn may_be_answers(self) -> bool {
        matches!(self, Self::Answers | Self::Unknown)
    }

    fn read(path: &Path) -> io::Result<Self> {
        let mut text = open_text(path)?;
        let mut start = Vec::with_capacity(SHORT_SAMPLE_BYTES);
        text.by_ref().take(SHORT_SAMPLE_BYTES as u64).read_to_end(&mut start)?;
        if icebreak::opens_with_a_case(&start) {
            return Ok(Self::Case);
        }
        let content = Self::classify_non_case(&start)?;
        let is_whole_file = start.len() < SHORT_SAMPLE_BYTES;
        if is_whole_file {
            return Ok(content);
        }
        // The file may still start with a case whose first row did not fit in the short sample.
        text.take((LONG_SAMPLE_BYTES - SHORT_SAMPLE_BYTES) as u64).read_to_end(&mut start)?;
        Ok(if icebreak::opens_with_a_case(&start) { Self::Case } else { content })
    }

    /// Classifies the `start` of a file, given that no case was found in it.
    fn classify_non_case(start: &[u8]) -> io::Result<Self> {
        if !is_text(start) {
            // A crash can leave NUL bytes in an answer file. Such a file is classified as `Text`, because `Binary`
            // files are ignored, and this one must still be checked. It starts with a NUL or a digit, whereas an
            // executable never does.
            let may_be_damaged_answers = matches!(start[0], 0 | b'0'..=b'9');
            return Ok(if may_be_damaged_answers { Self::Text } else { Self::Binary });
        }
        if !has_only_numbers(start)? {
            return Ok(Self::Text);
        }
        Ok(if start.iter().any(u8::is_ascii_digit) { Self::Answers } else { Self::Blank })
    }
}

/// Whether the whole file holds nothing but answers, right or wrong, so that overwriting it loses no log or note.
/// The result is false for a file that starts with a case, even though an input of the walls puzzle also holds
/// only numbers.
pub fn holds_nothing_but_answers(path: &Path) -> bool {
    matches!(Content::of_file(path), Content::Answers | Content::Blank)
        && open_text(path).and_then(has_only_numbers).unwrap_or(false)
}

/// Whether `text` has nothing but numbers, separators and labels such as `Case #1:`. The text may be a sample
/// that ends in the middle of a line.
fn has_only_numbers(text: impl Read + Send) -> io::Result<bool> {
    let mut lines = AnswerLines::new(text);
    while lines.advance()? {
        if !is_line_of_numbers(lines.line()) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn is_line_of_numbers(line: &[u8]) -> bool {
    const LABEL: &[u8] = b"Case #";
    // The bytes 0xc2 and 0xa0 encode a no-break space.
    let is_digit_or_separator =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b';' | 0xc2 | 0xa0);
    if let Some(rest) = line.strip_prefix(LABEL) {
        return rest.iter().all(|byte| is_digit_or_separator(byte) || b":-".contains(byte));
    }
    let without_sign = line.strip_prefix(b"-").unwrap_or(line);
    let is_truncated_label = LABEL.starts_with(line);
    without_sign.iter().all(is_digit_or_separator) || is_truncated_label
}
