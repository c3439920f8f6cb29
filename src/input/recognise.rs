//! Guessing from the first lines of a file whether it is an input or some other text.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::lines::take_line;
use super::separators::{non_separator_offsets, skip_separators_and_boms};
use super::syntax::{LineKind, classify, puzzle_of};
use crate::case::MAX_SIDE;

/// The number of lines that are examined, not counting blank lines and git conflict markers.
const MAX_LINES_EXAMINED: usize = 20;

/// Whether a file looks like an input: its first 20 lines of text include a header that is followed by something
/// like a row. Pass the first 256 KiB of the file as `start`, or the whole file if it is shorter.
///
/// ```
/// assert!(icebreak::opens_with_a_case(b"Example\n1 3\nLXL\n"));
/// assert!(!icebreak::opens_with_a_case(b"Sizes:\n1 3\nand so on\n"));
/// ```
pub fn opens_with_a_case(start: &[u8]) -> bool {
    let text = decode(start);
    let mut rest = &text[..];
    let mut lines_examined = 0;
    // If the previous line was a header, this is the width that it gave.
    let mut expected_columns = None;
    while lines_examined < MAX_LINES_EXAMINED {
        let Some(line) = take_line(&mut rest) else { break };
        let line = &line[skip_separators_and_boms(line, 0)..];
        let kind = classify(line, 0);
        if matches!(kind, LineKind::Blank | LineKind::ConflictMarker) {
            continue;
        }
        if expected_columns.is_some_and(|columns| looks_like_a_row(line, &kind, columns)) {
            return true;
        }
        // A header with a side out of range still shows that the file was meant as an input, so its width is
        // clamped to the valid range. The line `0 0`, which may end an input, counts as such a header.
        expected_columns = match kind {
            LineKind::Header(header) => {
                Some(header.columns.value.clamp(1, MAX_SIDE as u64) as usize)
            }
            LineKind::EndMarker => Some(1),
            _ => None,
        };
        lines_examined += 1;
    }
    false
}

/// Converts UTF-16 with a byte-order mark to UTF-8, and copies any other text.
fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
    decoder.read_to_end(&mut text).expect("reading from memory cannot fail");
    text
}

/// Whether `line` could be a row under a header that gave this number of `columns`.
fn looks_like_a_row(line: &[u8], kind: &LineKind, columns: usize) -> bool {
    // The rest of the line is not checked, because a Ctrl-Z or the header of a concatenated file may follow the
    // cells.
    let starts_with_cells = non_separator_offsets(line, 0)
        .take(columns)
        .all(|offset| puzzle_of(line[offset]).is_some());
    if !starts_with_cells {
        return false;
    }
    match kind {
        // With one column, only the first character has been checked, so a title such as `Lakes` would pass as the
        // row `L`. But not every title can be rejected: `L2 3` is classified as one, and is really the row `L` with
        // a joined header. A header ends in a digit, so a title, or text in brackets, is accepted only if it ends
        // in a digit.
        LineKind::Title | LineKind::Wrapped if columns == 1 => {
            line.last().is_some_and(u8::is_ascii_digit)
        }
        _ => true,
    }
}
