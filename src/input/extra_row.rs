//! Noticing that a case has more rows than its header says.
//!
//! The parser skips titles between cases. An extra row with a typo in it would pass for a title, so the line that
//! follows a complete case gets a closer look.

use super::error::Cause;
use super::escape::characters;
use super::separators::{non_separator_offsets, skip_separators};
use super::syntax::{LineKind, puzzle_of};
use crate::case::Shape;

/// A line counts as a damaged row if it has at most one wrong character per this many columns. One wrong character
/// is always allowed, however narrow the case is.
const COLUMNS_PER_WRONG_CHARACTER: usize = 8;

/// Checks the `line` that follows a complete case of this `shape`. Returns the cause of an error if the line is
/// one more row of that case.
pub(super) fn detect_extra_row(shape: Shape, kind: &LineKind, line: &[u8]) -> Option<Cause> {
    let expected = shape.rows;
    match kind {
        LineKind::Blank | LineKind::EndMarker => None,
        LineKind::Header(header) if header.has_valid_sides() => None,
        LineKind::Title if is_damaged_row(shape, line) => Some(Cause::DamagedRow { expected }),
        LineKind::Title => None,
        _ if is_valid_row(shape, line) => Some(Cause::ExtraRow { expected }),
        _ => None,
    }
}

/// Whether `line` has exactly the cells for one row of a case of this `shape`.
fn is_valid_row(shape: Shape, line: &[u8]) -> bool {
    let mut cell_count = 0;
    for offset in non_separator_offsets(line, 0) {
        if puzzle_of(line[offset]) != Some(shape.puzzle) {
            return false;
        }
        cell_count += 1;
    }
    cell_count == shape.columns
}

/// Whether `line` would be a row of a case of this `shape`, except for a few wrong characters. A wrong character
/// may have replaced a cell, or have been inserted.
fn is_damaged_row(shape: Shape, line: &[u8]) -> bool {
    // A line such as `#10` is a title that numbers a case, although its digits are also cells.
    if line.starts_with(b"#") {
        return false;
    }
    let max_wrong_count = (shape.columns / COLUMNS_PER_WRONG_CHARACTER).max(1);
    let mut cell_count = 0;
    let mut wrong_count = 0;
    for character in characters(line) {
        let is_separator = skip_separators(character, 0) > 0;
        if is_separator {
            continue;
        }
        if puzzle_of(character[0]) == Some(shape.puzzle) {
            cell_count += 1;
        } else if wrong_count < max_wrong_count {
            wrong_count += 1;
        } else {
            return false;
        }
    }
    // Each wrong character either replaced a cell, and so stands for a column, or was inserted, and does not.
    let possible_widths = cell_count..=cell_count + wrong_count;
    // A single cell is too little evidence, because a short title such as `A1` has one.
    cell_count >= 2 && possible_widths.contains(&shape.columns)
}
