//! The counts of the bytes, cases and titles that have been read from an input.

/// How much of an input has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The number of bytes of text. UTF-16 is counted after it has been converted to UTF-8.
    pub bytes: u64,
    /// The number of valid cases.
    pub cases: u64,
    /// The number of invalid cases that [`Steps::skip_bad_cases`](crate::Steps::skip_bad_cases) skipped.
    pub bad_cases: u64,
    /// The number of title lines that were skipped, such as `Case 3` or `-----`.
    pub skipped_lines: u64,
    /// The line number of the first title, counted from 1.
    pub first_skipped_line: Option<u64>,
}

impl Totals {
    /// The number of cases so far, valid or not.
    #[inline]
    pub(super) fn all_cases(&self) -> u64 {
        self.cases + self.bad_cases
    }

    /// The number that the next case gets. Cases are numbered from 1, and invalid cases are numbered too.
    #[inline]
    pub(super) fn next_case_number(&self) -> u64 {
        self.all_cases() + 1
    }

    /// Adds the totals of the text that comes next. `later` numbers its lines from 1, so its line numbers are
    /// shifted by `lines_before`, the number of lines that `self` covers.
    pub(super) fn followed_by(self, later: Self, lines_before: u64) -> Self {
        let later_first_skipped_line = later.first_skipped_line.map(|line| line + lines_before);
        Self {
            bytes: self.bytes + later.bytes,
            cases: self.cases + later.cases,
            bad_cases: self.bad_cases + later.bad_cases,
            skipped_lines: self.skipped_lines + later.skipped_lines,
            first_skipped_line: self.first_skipped_line.or(later_first_skipped_line),
        }
    }
}
