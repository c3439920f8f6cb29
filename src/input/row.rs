//! The rows of one case, by the full grammar, copied into the clean format.

use super::Cause;
use super::syntax::{Header, places, puzzle_of, skip_lead, skip_separators};
use crate::escape;
use crate::grid::{Buffer, Puzzle};

/// What is wrong, and where in the line.
pub(super) type Fault = (Cause, usize);

pub(super) struct Rows {
    pub puzzle: Puzzle,
    rows: usize,
    columns: usize,
    read: usize,
    /// Whether separators stand between the cells, once two cells have shown it.
    spaced: Option<bool>,
}

impl Rows {
    /// The first cell of the first row says which puzzle this is.
    pub fn new(rows: usize, columns: usize, first: &[u8]) -> Result<Self, Fault> {
        let start = skip_separators(first, 0);
        if Header::parse(first, start).is_some() && puzzle_of(first[start]).is_none() {
            return Err((Cause::HeaderAmongRows { expected: rows, found: 0 }, start));
        }
        let puzzle = first.iter().find_map(|&byte| puzzle_of(byte));
        let puzzle = puzzle.ok_or_else(|| stray(first, start, None))?;
        Ok(Self { puzzle, rows, columns, read: 0, spaced: None })
    }

    pub fn lacking(&self) -> usize {
        self.rows - self.read
    }

    /// Appends a row to `cells`. Returns the header that follows it on the same line, if any.
    #[inline]
    pub fn push(&mut self, line: &[u8], cells: &mut Buffer<u8>) -> Result<Option<Header>, Fault> {
        let (row, end) = cells.append(self.columns + 1).split_at_mut(self.columns);
        end[0] = b'\n';
        let glued = match self.read_unspaced(line, row) {
            Some(end) if end == line.len() => Ok(None),
            Some(end) => self.read_excess(line, end),
            None => self.read_cell_by_cell(line, row).and_then(|end| self.read_excess(line, end)),
        };
        let glued = glued.map_err(|fault| self.blame_missing_rows(line).unwrap_or(fault))?;
        self.read += 1;
        Ok(glued)
    }

    /// Takes the cells in one piece if nothing stands between them, and returns where they end.
    #[inline]
    fn read_unspaced(&mut self, line: &[u8], row: &mut [u8]) -> Option<usize> {
        let start = skip_separators(line, 0);
        let text = line[start..].get(..self.columns).filter(|_| self.spaced != Some(true))?;
        row.copy_from_slice(text);
        if !all_cells(self.puzzle, text) {
            row.make_ascii_uppercase();
            if !all_cells(self.puzzle, row) {
                return None;
            }
        }
        self.spaced = (self.columns > 1).then_some(false);
        Some(start + self.columns)
    }

    fn read_cell_by_cell(&mut self, line: &[u8], row: &mut [u8]) -> Result<usize, Fault> {
        let mut end = 0;
        for (nth, cell) in row.iter_mut().enumerate() {
            let at = skip_separators(line, end);
            let byte = line.get(at).ok_or_else(|| (self.wrong_length(nth), end))?;
            *cell = byte.to_ascii_uppercase();
            if !self.puzzle.has_cell(*cell) {
                return Err(stray(line, at, Some(self.puzzle)));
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
        let last = self.lacking() == 1;
        if excess == line.len() || (last && start == line.len()) {
            return Ok(None);
        }
        let stray_at = places(line, end).find(|&at| puzzle_of(line[at]) != Some(self.puzzle));
        let more = places(line, end).count();
        if last
            && line[start] != b'0'
            && let Some(header) = Header::parse(line, start)
        {
            let fits_the_row =
                stray_at.is_none() && more == 2 && excess > end && self.spaced != Some(false);
            match (fits_the_row, header.bad_side()) {
                (false, _) => return Ok(Some(header)),
                (true, None) => {
                    return Err((Cause::CellsOrHeader { columns: self.columns }, excess));
                }
                (true, Some(_)) => {}
            }
        }
        Err(match stray_at {
            Some(at) => stray(line, at, Some(self.puzzle)),
            None => (self.wrong_length(self.columns + more), excess),
        })
    }

    fn wrong_length(&self, found: usize) -> Cause {
        if self.read == 0 && found == self.rows {
            Cause::SwappedSides { expected: self.columns, found }
        } else {
            Cause::RowLength { expected: self.columns, found }
        }
    }

    /// A bad row that is a good header means that the case was cut short.
    fn blame_missing_rows(&self, line: &[u8]) -> Option<Fault> {
        let header = Header::parse(line, skip_lead(line, 0))?;
        let cannot_be_a_row = self.puzzle == Puzzle::Swan || self.spaced == Some(false);
        (cannot_be_a_row && self.read > 0 && header.bad_side().is_none()).then_some((
            Cause::HeaderAmongRows { expected: self.rows, found: self.read },
            header.at[0],
        ))
    }
}

/// It does not stop at the first bad byte, so that it compiles to vectors.
#[inline]
pub(super) fn all_cells(puzzle: Puzzle, row: &[u8]) -> bool {
    match puzzle {
        Puzzle::Swan => row.iter().fold(true, |all, &cell| all & Puzzle::Swan.has_cell(cell)),
        Puzzle::Walls => row.iter().fold(true, |all, &cell| all & Puzzle::Walls.has_cell(cell)),
    }
}

fn stray(line: &[u8], at: usize, puzzle: Option<Puzzle>) -> Fault {
    let found = escape::characters(&line[at..]).next().map(escape::bytes).unwrap_or_default();
    (Cause::StrayCharacter { found, puzzle }, at)
}
