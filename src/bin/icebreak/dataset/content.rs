//! What kind of text a file holds.

use std::io::{self, Read};
use std::path::Path;

use super::compare::{AnswerLines, is_text};
use crate::compression::open_text;

/// This much of a file is enough to tell numbers, other text and binary data apart.
const FIRST_BYTES: usize = 4 << 10;
/// This much is enough for some titles, a header, and the longest row with separators in UTF-16.
const MOST_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// The file starts with a header and a row, as an input does.
    Case,
    /// It has at least one number, and nothing else. The numbers may be wrong.
    Answers,
    /// It is empty, or has only white space and separators.
    Blank,
    /// It holds any other text, such as a log or a note.
    Text,
    Binary,
    /// It was not opened, or cannot be read. It may hold anything, so the rules pair it, and the run reports
    /// the error.
    Unknown,
}

impl Content {
    /// Reads only the start of the file.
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
        let mut start = Vec::with_capacity(FIRST_BYTES);
        text.by_ref().take(FIRST_BYTES as u64).read_to_end(&mut start)?;
        if icebreak::opens_with_a_case(&start) {
            return Ok(Self::Case);
        }
        let content = Self::of_start_without_a_case(&start)?;
        if start.len() < FIRST_BYTES {
            return Ok(content);
        }
        text.take((MOST_BYTES - FIRST_BYTES) as u64).read_to_end(&mut start)?;
        Ok(if icebreak::opens_with_a_case(&start) { Self::Case } else { content })
    }

    fn of_start_without_a_case(start: &[u8]) -> io::Result<Self> {
        if !is_text(start) {
            // A crash can leave zeros in an answer file. No program starts with one, or with a digit.
            let may_be_damaged_answers = matches!(start[0], 0 | b'0'..=b'9');
            return Ok(if may_be_damaged_answers { Self::Text } else { Self::Binary });
        }
        if !has_only_numbers(start)? {
            return Ok(Self::Text);
        }
        Ok(if start.iter().any(u8::is_ascii_digit) { Self::Answers } else { Self::Blank })
    }
}

/// Whether the whole file holds nothing but answers, right or wrong, so that overwriting it loses no log or
/// note. A grid of walls is all numbers too, so the file must not start with a case.
pub fn holds_nothing_but_answers(path: &Path) -> bool {
    matches!(Content::of_file(path), Content::Answers | Content::Blank)
        && open_text(path).and_then(has_only_numbers).unwrap_or(false)
}

/// Whether `text` has nothing but numbers, separators and labels such as `Case #1:`. Its last line may
/// be cut short.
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
    // The bytes above ASCII are those of a no-break space.
    let is_digit_or_separator =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b';' | 0xc2 | 0xa0);
    if let Some(rest) = line.strip_prefix(LABEL) {
        return rest.iter().all(|byte| is_digit_or_separator(byte) || b":-".contains(byte));
    }
    let without_sign = line.strip_prefix(b"-").unwrap_or(line);
    without_sign.iter().all(is_digit_or_separator) || LABEL.starts_with(line)
}
