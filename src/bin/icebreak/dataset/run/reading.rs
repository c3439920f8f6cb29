//! What a run has learnt about an input by reading it.

use icebreak::{Case, Puzzle, Totals};

#[derive(Default)]
pub struct Reading {
    /// The number of cases that were solved, including those before an error.
    pub cases: u64,
    /// The size of the input, if it is a regular file and was opened.
    pub bytes: u64,
    /// These are zero unless the input was read to its end.
    pub totals: Totals,
    pub(super) first_case: Option<FirstCase>,
}

/// What `--strict` needs to know about an input's first case.
#[derive(Clone, Copy)]
pub struct FirstCase {
    pub puzzle: Puzzle,
    pub rows: usize,
    pub columns: usize,
    /// Whether its rows are in the canonical format in the file.
    pub has_canonical_rows: bool,
}

impl FirstCase {
    pub fn of(case: Case) -> Self {
        let columns = case.columns();
        let (text, stride) = case.strided_rows();
        // The parser copies any rows that it has to tidy, and such a copy has no line ends.
        let has_canonical_rows =
            stride == columns + 1 && text.get(columns).is_none_or(|&end| end == b'\n');
        Self { puzzle: case.puzzle(), rows: case.rows(), columns, has_canonical_rows }
    }
}
