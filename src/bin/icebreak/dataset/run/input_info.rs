//! The information about an input that is collected while it is solved, for the summary and for `--strict`.

use icebreak::{Case, Puzzle, Totals};

#[derive(Default)]
pub struct InputInfo {
    /// The number of cases that were solved, including those before an error.
    pub cases: u64,
    /// The size of the input, if it is a regular file and was opened.
    pub bytes: u64,
    /// The parser's counts for the whole input. They are zero unless the input was read to its end.
    pub totals: Totals,
    pub(super) first_case: Option<FirstCase>,
}

/// What `--strict` needs to know about an input's first case.
#[derive(Clone, Copy)]
pub struct FirstCase {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub columns: usize,
    /// Whether the file has the rows in the canonical format: no separators, and a single LF after each row.
    pub has_canonical_rows: bool,
}

impl FirstCase {
    pub fn of(case: Case) -> Self {
        let columns = case.columns();
        let (text, stride) = case.strided_rows();
        // The `stride` is the distance from the start of one row to the start of the next. The parser does not
        // copy canonical rows, so each is still followed by its LF. It copies other rows without their line ends.
        let has_one_byte_between_rows = stride == columns + 1;
        // `text` ends with the last cell, so if there is only one row, there is no such byte to check.
        let is_that_byte_lf = text.get(columns).is_none_or(|&byte| byte == b'\n');
        let has_canonical_rows = has_one_byte_between_rows && is_that_byte_lf;
        Self { puzzle: case.puzzle(), rows: case.rows(), columns, has_canonical_rows }
    }
}
