//! Parsing a case's header, `ROWS COLUMNS`, with any separators around and between its numbers.

use super::separators::{skip_separators, skip_separators_and_boms};
use crate::case::{MAX_SIDE, Size};

/// A decimal number in a line.
#[derive(Clone, Copy)]
pub(super) struct Number {
    /// The value, or `u64::MAX` if the number is larger than that.
    pub value: u64,
    /// The offset of the first digit.
    pub start: usize,
}

impl Number {
    /// Parses the number at `start`. Also returns the offset after the number and the separators that follow it.
    #[inline]
    pub fn parse(line: &[u8], start: usize) -> Option<(Self, usize)> {
        let mut value = 0_u64;
        let mut end = start;
        while let Some(digit @ b'0'..=b'9') = line.get(end) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            end += 1;
        }
        if end == start {
            return None;
        }
        Some((Self { value, start }, skip_separators(line, end)))
    }

    /// Whether a grid can have this number of rows or columns.
    #[inline]
    pub fn is_valid_side(self) -> bool {
        (1..=MAX_SIDE as u64).contains(&self.value)
    }
}

/// Two numbers with nothing after them in their line. They may be too small or too large to be a grid's sides.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub rows: Number,
    pub columns: Number,
}

impl Header {
    /// Parses a header that starts at `start` and reaches to the end of the line.
    #[inline]
    pub fn parse(line: &[u8], start: usize) -> Option<Self> {
        let (rows, columns_start) = Number::parse(line, start)?;
        let (columns, end) = Number::parse(line, columns_start)?;
        if end == line.len() { Some(Self { rows, columns }) } else { None }
    }

    /// Parses a line that holds only a header.
    #[inline]
    pub fn parse_line(line: &[u8]) -> Option<Self> {
        Self::parse(line, skip_separators_and_boms(line, 0))
    }

    /// Like [`Self::parse_line`], but the sides must be valid and have no leading zeros.
    #[inline]
    pub fn parse_line_strictly(line: &[u8]) -> Option<Self> {
        let header = Self::parse_line(line)?;
        let has_leading_zero =
            line[header.rows.start] == b'0' || line[header.columns.start] == b'0';
        if header.has_valid_sides() && !has_leading_zero { Some(header) } else { None }
    }

    /// The offset of the header in its line.
    #[inline]
    pub fn start(self) -> usize {
        self.rows.start
    }

    #[inline]
    pub fn has_valid_sides(self) -> bool {
        self.rows.is_valid_side() && self.columns.is_valid_side()
    }

    /// The size of the grid, or `None` if a side is out of range.
    #[inline]
    pub fn size(self) -> Option<Size> {
        if !self.has_valid_sides() {
            return None;
        }
        Some((self.rows.value as usize, self.columns.value as usize))
    }
}
