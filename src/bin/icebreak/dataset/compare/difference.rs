//! Where one line of someone's answer first differs from ours.

use std::fmt;

use icebreak::printable;
use serde::Serialize;

use crate::escape;

/// The characters of a value that a message shows.
const LONGEST_VALUE: usize = 24;

/// The first place at which one case's answer is wrong. Rows and columns count from 1.
#[derive(Clone, Default, Serialize)]
pub struct Difference {
    pub case: u64,
    pub row: usize,
    pub column: usize,
    /// `None` where there is nothing: the row or the file has ended.
    pub expected: Option<String>,
    pub found: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, row, column, .. } = self;
        write!(f, "case {case}, row {row}, column {column}: {}", self.values())
    }
}

/// The constructors compare one line, and leave the case and the row to the caller.
impl Difference {
    /// Both values, without the place.
    pub fn values(&self) -> String {
        let [expected, found] = [&self.expected, &self.found]
            .map(|value| value.as_ref().map_or("nothing".into(), |value| format!("`{value}`")));
        format!("expected {expected}, found {found}")
    }

    /// For lines that are one value each, such as a day.
    pub(super) fn of_values(expected: &[u8], found: &[u8]) -> Self {
        let value = |text: &[u8]| (!text.is_empty()).then(|| printable(text, LONGEST_VALUE));
        Self { column: 1, expected: value(expected), found: value(found), ..Self::default() }
    }

    /// For two rows of walls that differ.
    pub(super) fn of_digits(expected: &[u8], found: &[u8]) -> Self {
        let same = expected.iter().zip(found).take_while(|(ours, theirs)| ours == theirs).count();
        let digit = |row: &[u8]| escape::first_character(&row[same..]);
        Self { column: same + 1, expected: digit(expected), found: digit(found), ..Self::default() }
    }

    /// For a row that [`is_separated`]. The column counts its values. `None` if it is right.
    pub(super) fn of_separated_digits(expected: &[u8], found: &[u8]) -> Option<Self> {
        let (mut digits, mut values) = (expected.chunks(1), values(found));
        (1..=expected.len() + 1).find_map(|column| {
            let (ours, theirs) = (digits.next().unwrap_or(b""), values.next().unwrap_or(b""));
            (ours != theirs).then(|| Self { column, ..Self::of_values(ours, theirs) })
        })
    }
}

/// Whether a row's first digit stands by itself.
pub(super) fn is_separated(row: &[u8]) -> bool {
    values(row).next().is_some_and(|first| first.len() == 1)
}

/// What stands between the separators that an input may have too.
fn values(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    // 0xa0 is the no-break space of Latin-1, and 0xc2 0xa0 that of UTF-8.
    let ends_a_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | 0xa0);
    let pieces = row.split_inclusive(ends_a_separator).map(move |piece| match piece {
        [value @ .., 0xc2, 0xa0] => value,
        [value @ .., last] if ends_a_separator(last) => value,
        value => value,
    });
    pieces.filter(|value| !value.is_empty())
}
