//! The rows of one case, by the full grammar, copied with nothing between them.

use super::Cause;
use super::escape;
use super::syntax::{Header, places, puzzle_of, skip_lead, skip_separators};
use crate::buffer::Buffer;
use crate::case::{Puzzle, Shape, Size};

/// What is wrong, and where in the line.
pub(super) type Fault = (Cause, usize);

#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// Of the copy, once it is whole.
    pub shape: Shape,
    pub read: usize,
    /// Whether separators stand between the cells, once two cells have shown it.
    spaced: Option<bool>,
}

impl Rows {
    /// The first cell of the first row says which puzzle this is.
    pub fn new(size: Size, first: &[u8]) -> Result<Self, Fault> {
        let start = skip_separators(first, 0);
        if Header::parse(first, start).is_some() && puzzle_of(first[start]).is_none() {
            return Err((Cause::HeaderAmongRows { expected: size.0, found: 0 }, start));
        }
        let puzzle = first.iter().find_map(|&byte| puzzle_of(byte));
        let puzzle = puzzle.ok_or_else(|| stray(first, start, None))?;
        Ok(Self { shape: Shape::dense(puzzle, size), read: 0, spaced: None })
    }

    /// Appends a row to `cells`. Returns the header that follows it on the same line, if any.
    #[inline]
    pub fn push(&mut self, line: &[u8], cells: &mut Buffer<u8>) -> Result<Option<Header>, Fault> {
        let row = cells.append(self.shape.columns);
        let joined = match self
            .read_unspaced(line, row)
            .or_else(|| self.read_evenly_spaced(line, row))
        {
            Some(end) if end == line.len() => Ok(None),
            Some(end) => self.read_excess(line, end),
            None => self.read_cell_by_cell(line, row).and_then(|end| self.read_excess(line, end)),
        };
        let joined = joined.map_err(|fault| self.blame_missing_rows(line).unwrap_or(fault))?;
        self.read += 1;
        Ok(joined)
    }

    /// Takes the cells in one piece if nothing stands between them, and returns where they end.
    #[inline]
    fn read_unspaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        let start = skip_separators(line, 0);
        let text = line[start..].get(..self.shape.columns).filter(|_| self.spaced != Some(true))?;
        row.copy_from_slice(text);
        if !all_cells(self.shape.puzzle, text) {
            row.make_ascii_uppercase();
            if !all_cells(self.shape.puzzle, row) {
                return None;
            }
        }
        self.spaced = (self.shape.columns > 1).then_some(false);
        Some(start + self.shape.columns)
    }

    /// Takes the cells without a branch for each, if the same one byte separates them all.
    #[inline]
    fn read_evenly_spaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        let text = line.get(..2 * row.len() - 1).filter(|_| self.spaced != Some(false))?;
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
            self.spaced = Some(true);
            text.len()
        })
    }

    fn read_cell_by_cell(&mut self, line: &[u8], row: &mut [u8]) -> Result<usize, Fault> {
        let mut end = 0;
        for (nth, cell) in row.iter_mut().enumerate() {
            let at = skip_separators(line, end);
            let byte = line.get(at).ok_or_else(|| (self.wrong_length(nth), end))?;
            *cell = byte.to_ascii_uppercase();
            if !self.shape.puzzle.has_cell(*cell) {
                return Err(stray(line, at, Some(self.shape.puzzle)));
            }
            if nth > 0 && *self.spaced.get_or_insert(at > end) != (at > end) {
                return Err((Cause::MixedSpacing, end));
            }
            end = at + 1;
        }
        Ok(end)
    }

    /// What follows a full row: nothing, or after the last row the header of a joined file.
    fn read_excess(&self, line: &[u8], end: usize) -> Result<Option<Header>, Fault> {
        let (excess, start) = (skip_separators(line, end), skip_lead(line, end));
        let last = self.read + 1 == self.shape.rows;
        if excess == line.len() || (last && start == line.len()) {
            return Ok(None);
        }
        let stray_at = places(line, end).find(|&at| puzzle_of(line[at]) != Some(self.shape.puzzle));
        let more = places(line, end).count();
        if last
            && line[start] != b'0'
            && let Some(header) = Header::parse(line, start)
        {
            let fits_the_row =
                stray_at.is_none() && more == 2 && excess > end && self.spaced != Some(false);
            match (fits_the_row, header.size().is_ok()) {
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

    /// A bad row that is a good header means that the case was cut short.
    fn blame_missing_rows(&self, line: &[u8]) -> Option<Fault> {
        let header = Header::parse(line, skip_lead(line, 0))?;
        let cannot_be_a_row = self.shape.puzzle == Puzzle::Swan || self.spaced == Some(false);
        (cannot_be_a_row && self.read > 0 && header.size().is_ok()).then_some((
            Cause::HeaderAmongRows { expected: self.shape.rows, found: self.read },
            header.at[0],
        ))
    }
}

/// It does not stop at the first bad byte, so that it compiles to vectors.
#[inline]
fn all_cells(puzzle: Puzzle, row: &[u8]) -> bool {
    match puzzle {
        Puzzle::Swan => row.iter().fold(true, |all, &cell| all & Puzzle::Swan.has_cell(cell)),
        Puzzle::Walls => row.iter().fold(true, |all, &cell| all & Puzzle::Walls.has_cell(cell)),
    }
}

fn stray(line: &[u8], at: usize, puzzle: Option<Puzzle>) -> Fault {
    let found = escape::characters(&line[at..])
        .next()
        .map(|found| escape::printable(found, 1))
        .unwrap_or_default();
    (Cause::StrayCharacter { found, puzzle }, at)
}
