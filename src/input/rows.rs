//! The rows of one case in any form. Their cells are copied, in upper case and without separators.

use super::error::Cause;
use super::escape;
use super::syntax::{Header, places, puzzle_of, skip_lead, skip_separators};
use crate::buffer::Buffer;
use crate::case::{Puzzle, Shape, Size};

/// What is wrong with a line, and the byte at which it is.
pub(super) type LineFault = (Cause, usize);

#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// The shape that the copy has when all rows are read.
    pub shape: Shape,
    /// How many rows have been read.
    pub read: usize,
    /// Whether separators stand between the cells. `None` until a row of two cells has shown it.
    is_spaced: Option<bool>,
}

impl Rows {
    /// Starts a case whose header gave `size`. The first cell of its `first` row gives its puzzle.
    pub fn new(size: Size, first: &[u8]) -> Result<Self, LineFault> {
        let start = skip_separators(first, 0);
        if Header::parse(first, start).is_some() && puzzle_of(first[start]).is_none() {
            return Err((Cause::HeaderAmongRows { expected: size.0, found: 0 }, start));
        }
        let puzzle = first.iter().find_map(|&byte| puzzle_of(byte));
        let puzzle = puzzle.ok_or_else(|| stray(first, start, None))?;
        Ok(Self { shape: Shape::dense(puzzle, size), read: 0, is_spaced: None })
    }

    /// Appends a row to `cells`. Returns the header that follows it on the same line, if any.
    #[inline]
    pub fn push(
        &mut self,
        line: &[u8],
        cells: &mut Buffer<u8>,
    ) -> Result<Option<Header>, LineFault> {
        let row = cells.append(self.shape.columns);
        let joined = match self
            .read_unspaced(line, row)
            .or_else(|| self.read_evenly_spaced(line, row))
        {
            Some(end) if end == line.len() => Ok(None),
            Some(end) => self.read_excess(line, end),
            None => self.read_cell_by_cell(line, row).and_then(|end| self.read_excess(line, end)),
        };
        let joined = joined.map_err(|fault| self.header_among_rows(line).unwrap_or(fault))?;
        self.read += 1;
        Ok(joined)
    }

    /// What [`Self::push`] would return, with no row read.
    pub fn try_row(mut self, line: &[u8]) -> Result<Option<Header>, LineFault> {
        self.push(line, &mut Buffer::default())
    }

    /// Fills `row` in one piece if nothing stands between the cells, and returns where they end.
    #[inline]
    fn read_unspaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        let start = skip_separators(line, 0);
        let text =
            line[start..].get(..self.shape.columns).filter(|_| self.is_spaced != Some(true))?;
        row.copy_from_slice(text);
        if !all_cells(self.shape.puzzle, text) {
            row.make_ascii_uppercase();
            if !all_cells(self.shape.puzzle, row) {
                return None;
            }
        }
        self.is_spaced = (self.shape.columns > 1).then_some(false);
        Some(start + self.shape.columns)
    }

    /// Fills `row` without a branch for each cell, if one and the same byte separates them all, and
    /// returns where they end.
    #[inline]
    fn read_evenly_spaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        let text = line.get(..2 * row.len() - 1).filter(|_| self.is_spaced != Some(false))?;
        let (pairs @ [[_, separator @ (b' ' | b'\t' | b',' | b';')], ..], &[last]) =
            text.as_chunks()
        else {
            return None;
        };
        let mut is_even = true;
        for (cell, [byte, gap]) in row.iter_mut().zip(pairs) {
            *cell = *byte;
            is_even &= gap == separator;
        }
        row[pairs.len()] = last;
        (is_even && all_cells(self.shape.puzzle, row)).then(|| {
            self.is_spaced = Some(true);
            text.len()
        })
    }

    /// Fills `row` from any line and returns where its cells end, or finds what is wrong.
    fn read_cell_by_cell(&mut self, line: &[u8], row: &mut [u8]) -> Result<usize, LineFault> {
        let mut end = 0;
        for (nth, cell) in row.iter_mut().enumerate() {
            let at = skip_separators(line, end);
            let byte = line.get(at).ok_or_else(|| (self.wrong_length(nth), end))?;
            *cell = byte.to_ascii_uppercase();
            if !self.shape.puzzle.has_cell(*cell) {
                return Err(stray(line, at, Some(self.shape.puzzle)));
            }
            if nth > 0 && *self.is_spaced.get_or_insert(at > end) != (at > end) {
                return Err((Cause::MixedSpacing, end));
            }
            end = at + 1;
        }
        Ok(end)
    }

    /// Reads what follows the cells of a row, from `end` on. That may be nothing, or after the last
    /// row the header of a file that was joined to this one.
    fn read_excess(&self, line: &[u8], end: usize) -> Result<Option<Header>, LineFault> {
        let (excess, start) = (skip_separators(line, end), skip_lead(line, end));
        let is_last = self.read + 1 == self.shape.rows;
        if excess == line.len() || (is_last && start == line.len()) {
            return Ok(None);
        }
        let stray_at = places(line, end).find(|&at| puzzle_of(line[at]) != Some(self.shape.puzzle));
        let more = places(line, end).count();
        if is_last
            && line[start] != b'0'
            && let Some(header) = Header::parse(line, start)
        {
            // After a spaced row of walls, `1 1` could be two cells too many.
            let could_be_cells =
                stray_at.is_none() && more == 2 && excess > end && self.is_spaced != Some(false);
            match (could_be_cells, header.size().is_ok()) {
                (false, _) => return Ok(Some(header)),
                (true, true) => {
                    return Err((Cause::CellsOrHeader { columns: self.shape.columns }, excess));
                }
                (true, false) => {}
            }
        }
        Err(match stray_at {
            Some(at) => stray(line, at, Some(self.shape.puzzle)),
            None => (self.wrong_length(self.shape.columns + more), excess),
        })
    }

    fn wrong_length(&self, found: usize) -> Cause {
        if self.read == 0 && found == self.shape.rows {
            Cause::SwappedSides { expected: self.shape.columns, found }
        } else {
            Cause::RowLength { expected: self.shape.columns, found }
        }
    }

    /// A better fault for a bad row that is a good header: the case lacks rows.
    fn header_among_rows(&self, line: &[u8]) -> Option<LineFault> {
        let header = Header::parse(line, skip_lead(line, 0))?;
        let cannot_be_a_row = self.shape.puzzle == Puzzle::Swan || self.is_spaced == Some(false);
        (cannot_be_a_row && self.read > 0 && header.size().is_ok()).then_some((
            Cause::HeaderAmongRows { expected: self.shape.rows, found: self.read },
            header.at[0],
        ))
    }
}

/// Whether `row` has only cells. The loop goes on past a bad byte, so that it compiles to vectors.
#[inline]
fn all_cells(puzzle: Puzzle, row: &[u8]) -> bool {
    match puzzle {
        Puzzle::Swan => row.iter().fold(true, |all, &cell| all & Puzzle::Swan.has_cell(cell)),
        Puzzle::Walls => row.iter().fold(true, |all, &cell| all & Puzzle::Walls.has_cell(cell)),
    }
}

fn stray(line: &[u8], at: usize, puzzle: Option<Puzzle>) -> LineFault {
    let found = escape::characters(&line[at..])
        .next()
        .map(|found| escape::printable(found, 1))
        .unwrap_or_default();
    (Cause::StrayCharacter { found, puzzle }, at)
}
