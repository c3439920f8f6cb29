//! Where one line of someone's answer first differs from ours.

use icebreak::printable;

use crate::escape;

/// The characters of a value that a message shows.
const LONGEST_VALUE: usize = 24;

pub(super) struct Mismatch {
    /// Counted from 1.
    pub column: usize,
    /// `None` where the line has ended, as for `found`.
    pub expected: Option<String>,
    pub found: Option<String>,
}

impl Mismatch {
    /// For lines that are one value each, such as a day.
    pub fn of_values(expected: &[u8], found: &[u8]) -> Self {
        let value = |text: &[u8]| (!text.is_empty()).then(|| printable(text, LONGEST_VALUE));
        Self { column: 1, expected: value(expected), found: value(found) }
    }

    /// For two rows of walls that differ.
    pub fn of_digits(expected: &[u8], found: &[u8]) -> Self {
        let same = expected.iter().zip(found).take_while(|(ours, theirs)| ours == theirs).count();
        let digit = |row: &[u8]| escape::first_character(&row[same..]);
        Self { column: same + 1, expected: digit(expected), found: digit(found) }
    }

    /// For a row that [`is_separated`]. The column counts its values. `None` if it is right.
    pub fn of_separated_digits(expected: &[u8], found: &[u8]) -> Option<Self> {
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
