//! Parsing the rows of one case line by line, in any accepted form. The cells are copied, in upper case and
//! without separators such as spaces and commas.
//!
//! The last row may have a *joined header* after it on the same line. Concatenating files makes such a line when a
//! file has no final newline: `LXL` and `2 3` become `LXL2 3`.

use super::error::{Cause, LineError};
use super::escape;
use super::header::Header;
use super::separators::{non_separator_offsets, skip_separators, skip_separators_and_boms};
use super::syntax::puzzle_of;
use crate::buffer::Buffer;
use crate::case::{Puzzle, Shape, Size};

/// The progress of reading one case's rows.
#[derive(Clone, Copy)]
pub(super) struct RowReader {
    /// The shape that the copied case will have when all its rows have been read.
    pub shape: Shape,
    pub rows_read: usize,
    spacing: Spacing,
}

/// Whether a case has separators between its cells. It must have them between all its cells or between none.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// No row has shown two cells yet.
    Unknown,
    Spaced,
    Unspaced,
}

impl RowReader {
    /// Prepares to read a case whose header gave `size`. The first cell in `first_line` decides which puzzle the
    /// case is. The caller must still pass that line to [`Self::read_row`].
    pub fn new(size: Size, first_line: &[u8]) -> Result<Self, LineError> {
        let (rows, _) = size;
        let start = skip_separators(first_line, 0);
        // If the line is another header, this case has no rows. But a header that starts with `0` or `1` could be
        // a row of walls, so it is read as a row.
        if Header::parse(first_line, start).is_some() && puzzle_of(first_line[start]).is_none() {
            return Err(LineError::new(Cause::HeaderAmongRows { expected: rows, found: 0 }, start));
        }
        let Some(puzzle) = first_line.iter().find_map(|&byte| puzzle_of(byte)) else {
            return Err(not_a_cell(first_line, start, None));
        };
        Ok(Self { shape: Shape::dense(puzzle, size), rows_read: 0, spacing: Spacing::Unknown })
    }

    /// Reads `line` as the next row, and appends its cells to `cells`. Returns the line's joined header, if any.
    #[inline]
    pub fn read_row(
        &mut self,
        line: &[u8],
        cells: &mut Buffer<u8>,
    ) -> Result<Option<Header>, LineError> {
        let row = cells.append(self.shape.columns);
        match self.read_line(line, row) {
            Ok(joined_header) => {
                self.rows_read += 1;
                Ok(joined_header)
            }
            Err(error) => Err(self.error_if_line_is_a_header(line).unwrap_or(error)),
        }
    }

    /// Returns what [`Self::read_row`] would return, but changes nothing.
    pub fn try_row(mut self, line: &[u8]) -> Result<Option<Header>, LineError> {
        self.read_row(line, &mut Buffer::default())
    }

    /// Whether the next row is the case's last.
    #[inline]
    pub fn is_at_last_row(&self) -> bool {
        self.rows_read + 1 == self.shape.rows
    }

    /// Fills `row` with the cells of `line`, and returns the line's joined header, if any.
    #[inline]
    fn read_line(&mut self, line: &[u8], row: &mut [u8]) -> Result<Option<Header>, LineError> {
        let cells_end = self.read_cells(line, row)?;
        if cells_end == line.len() {
            return Ok(None);
        }
        self.read_after_cells(line, cells_end)
    }

    /// Fills `row` in the quickest way that works for `line`, and returns the offset after the last cell.
    #[inline]
    fn read_cells(&mut self, line: &[u8], row: &mut [u8]) -> Result<usize, LineError> {
        if let Some(cells_end) = self.read_unspaced(line, row) {
            return Ok(cells_end);
        }
        if let Some(cells_end) = self.read_evenly_spaced(line, row) {
            return Ok(cells_end);
        }
        self.read_cell_by_cell(line, row)
    }

    /// Like [`Self::read_cells`], for a row with nothing between its cells. Returns `None` for any other line.
    #[inline]
    fn read_unspaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        if self.spacing == Spacing::Spaced {
            return None;
        }
        let start = skip_separators(line, 0);
        let text = line[start..].get(..self.shape.columns)?;
        row.copy_from_slice(text);
        if !are_all_cells(self.shape.puzzle, text) {
            row.make_ascii_uppercase();
            if !are_all_cells(self.shape.puzzle, row) {
                return None;
            }
        }
        if self.shape.columns > 1 {
            self.spacing = Spacing::Unspaced;
        }
        Some(start + self.shape.columns)
    }

    /// Like [`Self::read_cells`], for a row with the same one-byte separator between all its cells. Returns `None`
    /// for any other line.
    #[inline]
    fn read_evenly_spaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        if self.spacing == Spacing::Unspaced {
            return None;
        }
        // The text consists of pairs, each a cell and a separator, followed by the last cell.
        let text = line.get(..2 * row.len() - 1)?;
        let (pairs, &[last_cell]) = text.as_chunks::<2>() else { return None };
        let &[_, first_separator] = pairs.first()?;
        if !matches!(first_separator, b' ' | b'\t' | b',' | b';') {
            return None;
        }
        // For speed, this loop has no branch.
        let mut are_separators_alike = true;
        for (cell, &[byte, separator]) in row.iter_mut().zip(pairs) {
            *cell = byte;
            are_separators_alike &= separator == first_separator;
        }
        row[pairs.len()] = last_cell;
        if !are_separators_alike || !are_all_cells(self.shape.puzzle, row) {
            return None;
        }
        self.spacing = Spacing::Spaced;
        Some(text.len())
    }

    /// Like [`Self::read_cells`], for any line. This is the slowest way, and the only one that reports errors.
    fn read_cell_by_cell(&mut self, line: &[u8], row: &mut [u8]) -> Result<usize, LineError> {
        let mut cells_end = 0;
        for (column, cell) in row.iter_mut().enumerate() {
            let offset = skip_separators(line, cells_end);
            let Some(byte) = line.get(offset) else {
                return Err(LineError::new(self.wrong_length(column), cells_end));
            };
            *cell = byte.to_ascii_uppercase();
            if !self.shape.puzzle.has_cell(*cell) {
                return Err(not_a_cell(line, offset, Some(self.shape.puzzle)));
            }
            if column > 0 {
                let spacing = if offset > cells_end { Spacing::Spaced } else { Spacing::Unspaced };
                if self.spacing == Spacing::Unknown {
                    self.spacing = spacing;
                } else if self.spacing != spacing {
                    return Err(LineError::new(Cause::MixedSpacing, cells_end));
                }
            }
            cells_end = offset + 1;
        }
        Ok(cells_end)
    }

    /// Reads the rest of a line after a row's cells. Only separators are allowed there, and on the last row a
    /// joined header, which is returned.
    fn read_after_cells(&self, line: &[u8], cells_end: usize) -> Result<Option<Header>, LineError> {
        let excess_start = skip_separators(line, cells_end);
        if excess_start == line.len() {
            return Ok(None);
        }
        if self.is_at_last_row() {
            let header_start = skip_separators_and_boms(line, cells_end);
            if header_start == line.len() {
                return Ok(None);
            }
            // A number that starts with `0` is read as extra cells, and never as a joined header.
            if line[header_start] != b'0'
                && let Some(header) = Header::parse(line, header_start)
            {
                if !self.could_be_two_extra_cells(line, cells_end) {
                    return Ok(Some(header));
                }
                // The text is two cells, each `0` or `1`. Since 0 is not a valid side, only `1 1` has valid sides,
                // and it is reported as ambiguous. Any other pair is reported below as a row that is too long.
                if header.has_valid_sides() {
                    let cause = Cause::CellsOrHeader { columns: self.shape.columns };
                    return Err(LineError::new(cause, excess_start));
                }
            }
        }
        if let Some(offset) = self.find_non_cell(line, cells_end) {
            return Err(not_a_cell(line, offset, Some(self.shape.puzzle)));
        }
        let cell_count = self.shape.columns + non_separator_offsets(line, cells_end).count();
        Err(LineError::new(self.wrong_length(cell_count), excess_start))
    }

    /// Whether the text after a row's cells could be two more cells. After the row `0 1`, for example, the text
    /// ` 1 1` is either two cells too many or a joined header.
    fn could_be_two_extra_cells(&self, line: &[u8], cells_end: usize) -> bool {
        let starts_with_a_separator = skip_separators(line, cells_end) > cells_end;
        self.spacing != Spacing::Unspaced
            && starts_with_a_separator
            && self.find_non_cell(line, cells_end).is_none()
            && non_separator_offsets(line, cells_end).count() == 2
    }

    /// Searches `line` from `start` for a byte that is neither a separator nor a cell of this case's puzzle.
    fn find_non_cell(&self, line: &[u8], start: usize) -> Option<usize> {
        non_separator_offsets(line, start)
            .find(|&offset| puzzle_of(line[offset]) != Some(self.shape.puzzle))
    }

    /// The cause of the error for a row that has `found` cells.
    fn wrong_length(&self, found: usize) -> Cause {
        if self.rows_read == 0 && found == self.shape.rows {
            Cause::SwappedSides { expected: self.shape.columns, found }
        } else {
            Cause::RowLength { expected: self.shape.columns, found }
        }
    }

    /// If an invalid row is clearly the next case's header, returns a more helpful error: this case lacks rows.
    fn error_if_line_is_a_header(&self, line: &[u8]) -> Option<LineError> {
        let header = Header::parse_line(line)?;
        let rows_can_look_like_headers = match self.shape.puzzle {
            Puzzle::Swan => false,
            Puzzle::Walls => self.spacing != Spacing::Unspaced,
        };
        // On the first row, the puzzle and the spacing were guessed from this same invalid line, so they cannot be
        // trusted.
        let could_be_a_damaged_row = rows_can_look_like_headers || self.rows_read == 0;
        if could_be_a_damaged_row || !header.has_valid_sides() {
            return None;
        }
        let cause = Cause::HeaderAmongRows { expected: self.shape.rows, found: self.rows_read };
        Some(LineError::new(cause, header.start()))
    }
}

/// Whether every byte of `row` is a cell of `puzzle`.
#[inline]
fn are_all_cells(puzzle: Puzzle, row: &[u8]) -> bool {
    // Each puzzle has its own loop, which does not stop at a bad byte, so that the compiler can vectorise it.
    match puzzle {
        Puzzle::Swan => row.iter().fold(true, |all, &cell| all & Puzzle::Swan.has_cell(cell)),
        Puzzle::Walls => row.iter().fold(true, |all, &cell| all & Puzzle::Walls.has_cell(cell)),
    }
}

/// The error for the character at `offset`, which should have been a cell. `puzzle` is `None` if it is not known.
fn not_a_cell(line: &[u8], offset: usize, puzzle: Option<Puzzle>) -> LineError {
    let character = escape::characters(&line[offset..]).next().unwrap_or_default();
    let found = escape::printable(character, 1);
    LineError::new(Cause::StrayCharacter { found, puzzle }, offset)
}
