//! The counts of what has been read.

/// How much of an input has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Bytes of text. UTF-16 is counted as the UTF-8 that it stands for.
    pub bytes: u64,
    /// Valid cases.
    pub cases: u64,
    /// Cases that were skipped by [`Steps::skip_bad_cases`](crate::Steps::skip_bad_cases).
    pub bad_cases: u64,
    /// Lines that were skipped as titles or rulers.
    pub skipped_lines: u64,
    /// The first of those lines, counted from 1.
    pub first_skipped_line: Option<u64>,
}

impl Totals {
    /// The number of the next case. Bad cases take numbers as valid ones do.
    #[inline]
    pub(super) fn next_number(&self) -> u64 {
        self.cases + self.bad_cases + 1
    }

    /// Adds the totals of `later` text, whose lines were counted from after line `lines_before`.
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
