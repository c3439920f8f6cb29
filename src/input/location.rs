//! The line and column of a parse error, and the excerpt of the input that is printed with it.

use unicode_width::UnicodeWidthStr;

use super::escape::{characters, printable};
use super::separators::UTF8_BOM;

/// An excerpt shows at most this many characters on each side of the error.
const MAX_CONTEXT_CHARACTERS: usize = 36;

/// Where an error is in an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Location {
    /// The line number, counted from 1.
    pub line: u64,
    /// The position of the character in its line, counted from 1.
    pub column: usize,
    /// The text around the error, and under it a caret that points at the error. It is empty for an empty line.
    pub excerpt: String,
}

impl Location {
    /// The location of the byte at `offset` in `line`.
    pub fn new(line_number: u64, line: &[u8], offset: usize) -> Self {
        let (before, after) = line.split_at(offset);
        // No editor shows a byte-order mark, so it does not count as a column.
        let before = before.strip_prefix(UTF8_BOM).unwrap_or(before);
        let column = characters(before).count() + 1;
        let excerpt = if line.is_empty() { String::new() } else { excerpt(before, after) };
        Self { line: line_number, column, excerpt }
    }
}

/// Shows the end of `before` and the start of `after` on one line, with a caret under the start of `after`.
fn excerpt(before: &[u8], after: &[u8]) -> String {
    let hidden_characters = characters(before).count().saturating_sub(MAX_CONTEXT_CHARACTERS);
    let hidden_bytes: usize = characters(before).take(hidden_characters).map(<[u8]>::len).sum();
    let mut left = printable(&before[hidden_bytes..], MAX_CONTEXT_CHARACTERS);
    if hidden_characters > 0 {
        left.insert_str(0, "...");
    }
    let right = printable(after, MAX_CONTEXT_CHARACTERS);
    let indent = " ".repeat(left.width());
    format!("{left}{right}\n{indent}^")
}
