//! Telling an input from other text by its first lines.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::lines::take_line;
use super::syntax::{Kind, classify, places, puzzle_of};
use crate::case::MAX_SIDE;

/// Whether the `start` of a file looks like an input: among its first 20 lines of text is a header,
/// and after it something like a row. Give it 256 KiB, or all there is.
///
/// ```
/// assert!(icebreak::opens_with_a_case(b"Example\n1 3\nLXL\n"));
/// assert!(!icebreak::opens_with_a_case(b"Sizes:\n1 3\nand so on\n"));
/// ```
pub fn opens_with_a_case(start: &[u8]) -> bool {
    const LINES_TRIED: usize = 20;
    let mut text = Vec::new();
    let mut decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(start);
    decoded.read_to_end(&mut text).expect("reading from memory cannot fail");
    let (mut rest, mut tried) = (&text[..], 0);
    // The columns that the line before gave, if it was a header.
    let mut columns = None;
    while tried < LINES_TRIED
        && let Some(line) = take_line(&mut rest)
    {
        let (kind, at) = classify(line);
        if matches!(kind, Kind::Blank | Kind::ConflictMarker) {
            continue;
        }
        // Only the first `columns` bytes must be cells, since the next file's header or a Ctrl-Z
        // may follow them. One cell proves little, so a title such as `Lakes` does not count.
        if let Some(columns) = columns
            && places(line, at).take(columns).all(|place| puzzle_of(line[place]).is_some())
            && (columns > 1
                || !matches!(kind, Kind::Title | Kind::Wrapped)
                || line.last().is_some_and(u8::is_ascii_digit))
        {
            return true;
        }
        columns = match kind {
            Kind::Header(header) => Some(header.columns.clamp(1, MAX_SIDE as u64) as usize),
            Kind::ZeroZero => Some(1),
            _ => None,
        };
        tried += 1;
    }
    false
}
