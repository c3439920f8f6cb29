//! What kind of text a file holds.

use std::io::{self, Read};
use std::path::Path;

use super::compare::{AnswerLines, is_text};
use crate::compression::open_text;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// A header and a row, as an input starts with.
    Case,
    /// Numbers, right or wrong, or nothing.
    Answers,
    /// Any other text, such as a log or a note.
    Text,
    Binary,
    /// The file was not opened, or cannot be read. It may hold anything, so it gets a role and the run
    /// reports it.
    Unknown,
}

impl Holds {
    /// Goes by the start of the file.
    pub fn at_start(path: &Path) -> Self {
        Self::read_start(path).unwrap_or(Self::Unknown)
    }

    pub fn may_be_a_case(self) -> bool {
        matches!(self, Self::Case | Self::Unknown)
    }

    pub fn may_be_answers(self) -> bool {
        matches!(self, Self::Answers | Self::Unknown)
    }

    fn read_start(path: &Path) -> io::Result<Self> {
        const FIRST_BYTES: usize = 4 << 10;
        /// Enough for some titles, a header, and the longest row with separators in UTF-16.
        const MOST_BYTES: usize = 256 << 10;
        let (mut text, mut start) = (open_text(path)?, Vec::with_capacity(FIRST_BYTES));
        text.by_ref().take(FIRST_BYTES as u64).read_to_end(&mut start)?;
        let otherwise = match is_text(&start) {
            true if is_numbers(&start[..])? => Self::Answers,
            true => Self::Text,
            // A crash can leave zeros in an answer file. No program starts with one, or with a digit.
            false if matches!(start[0], 0 | b'0'..=b'9') => Self::Text,
            false => Self::Binary,
        };
        let mut is_case = icebreak::opens_with_a_case(&start);
        if !is_case && start.len() == FIRST_BYTES {
            text.take((MOST_BYTES - FIRST_BYTES) as u64).read_to_end(&mut start)?;
            is_case = icebreak::opens_with_a_case(&start);
        }
        Ok(if is_case { Self::Case } else { otherwise })
    }
}

/// Whether the whole file holds nothing but answers, right or wrong. A grid of walls is all numbers too,
/// so the file must not start with a case.
pub fn holds_only_answers(path: &Path) -> bool {
    Holds::at_start(path) == Holds::Answers && open_text(path).and_then(is_numbers).unwrap_or(false)
}

/// Whether `text` has nothing but numbers, separators and labels such as `Case #1:`. Its last line may
/// be cut short.
fn is_numbers(text: impl Read + Send) -> io::Result<bool> {
    // The bytes above ASCII are those of a no-break space.
    let is_plain =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b';' | 0xc2 | 0xa0);
    let mut lines = AnswerLines::new(text);
    while lines.advance()? {
        let line = lines.line();
        let is_of_numbers = match line.strip_prefix(b"Case #") {
            Some(rest) => rest.iter().all(|byte| is_plain(byte) || b":-".contains(byte)),
            None => {
                line.strip_prefix(b"-").unwrap_or(line).iter().all(is_plain)
                    || b"Case #".starts_with(line)
            }
        };
        if !is_of_numbers {
            return Ok(false);
        }
    }
    Ok(true)
}
