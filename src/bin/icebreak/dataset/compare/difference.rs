//! Finding and describing the first column at which a row of an answer differs from the expected row.

use std::fmt;

use icebreak::printable;
use serde::Serialize;

use crate::escape;

/// The most characters of a value that a message shows.
const MAX_VALUE_CHARACTERS: usize = 24;

/// The first position at which the answer to one case is wrong. Cases, rows and columns are counted from 1.
///
/// The functions that create a `Difference` see only one row, so their caller fills in `case` and `row`.
#[derive(Clone, Default, Serialize)]
pub struct Difference {
    pub case: u64,
    pub row: usize,
    pub column: usize,
    /// The right value, or `None` if the row or the file should have ended before this position.
    pub expected: Option<String>,
    /// The value that is there, or `None` if the row or the file ends before this position.
    pub found: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { case, row, column, .. } = self;
        write!(f, "case {case}, row {row}, column {column}: {}", self.describe_values())
    }
}

impl Difference {
    /// Returns a phrase such as "expected `2`, found `7`".
    pub fn describe_values(&self) -> String {
        let describe = |value: &Option<String>| match value {
            Some(value) => format!("`{value}`"),
            None => "nothing".into(),
        };
        format!("expected {}, found {}", describe(&self.expected), describe(&self.found))
    }

    /// Describes two different rows that each hold a single value, such as the day on which the swans meet.
    pub(super) fn of_values(expected: &[u8], found: &[u8]) -> Self {
        let value = |text: &[u8]| match text {
            [] => None,
            _ => Some(printable(text, MAX_VALUE_CHARACTERS)),
        };
        Self { column: 1, expected: value(expected), found: value(found), ..Self::default() }
    }

    /// Describes two different rows of the walls puzzle, which have one digit in each column.
    pub(super) fn of_digits(expected: &[u8], found: &[u8]) -> Self {
        let offset = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
        Self {
            column: offset + 1,
            expected: escape::first_character(&expected[offset..]),
            found: escape::first_character(&found[offset..]),
            ..Self::default()
        }
    }

    /// Compares an `expected` row such as `0412` with a `found` row such as `0 4 1 2`. Returns `None` if they have
    /// the same digits. Separators do not count as columns.
    pub(super) fn of_separated_digits(expected: &[u8], found: &[u8]) -> Option<Self> {
        let mut expected_digits = expected.chunks(1);
        let mut found_values = split_at_separators(found);
        // The loop goes one column past the expected row, to notice a row that is too long.
        for column in 1..=expected.len() + 1 {
            let expected_digit = expected_digits.next().unwrap_or_default();
            let found_value = found_values.next().unwrap_or_default();
            if expected_digit != found_value {
                return Some(Self { column, ..Self::of_values(expected_digit, found_value) });
            }
        }
        None
    }
}

/// Whether a row is written like `0 4 1 2` rather than `0412`, judging by its first value.
pub(super) fn has_separated_digits(row: &[u8]) -> bool {
    split_at_separators(row).next().is_some_and(|first_value| first_value.len() == 1)
}

/// Splits a `row` into its values. The separators are those that an input may have: spaces, tabs, commas,
/// semicolons and no-break spaces.
fn split_at_separators(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    // A no-break space is 0xa0 in Latin-1, and 0xc2 0xa0 in UTF-8.
    let ends_a_separator = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | 0xa0);
    let values = row.split_inclusive(ends_a_separator).map(move |piece| match piece {
        [value @ .., 0xc2, 0xa0] => value,
        [value @ .., last] if ends_a_separator(last) => value,
        value => value,
    });
    values.filter(|value| !value.is_empty())
}
