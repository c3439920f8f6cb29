//! Counts a grid's regions and numbers them in reading order, for the library's users and for `show`. Solving does
//! not need this.
//!
//! The input is the solver's [`Labelling`]. The solver cuts the grid into tiles of 8×8 cells, and gives each cell a
//! *mark*. A *tiny* region, which is a single cell or a pair of cells in one tile, is recorded only by special
//! marks. The other open cells of a tile form connected *pieces*, and their marks say which piece they are in. Each
//! piece gets a *label*, which depends on the [kind](super::label) of its region:
//!
//! - A *local* region is exactly one piece. [`is_local`] returns true for its label.
//! - A *spanning* region has pieces in several tiles, and they share a label that no other region has.
//!
//! Those labels are internal. The public method [`Regions::label`] returns a region's number instead.

use std::ops::Range;

use super::label::is_local;
use super::labelling::Labelling;
use super::pieces::{FIRST_PAIR_MARK, FIRST_PIECE_MARK, FIRST_SINGLE_MARK, Marks};
use crate::case::{BitGrid, low_bits};
use crate::solve::arithmetic::set_bits;
use crate::solve::tiles::Layout;

/// Stands for a wall, or for a region that has no number yet.
const NO_REGION: u32 = u32::MAX;

/// Counts the regions, without numbering the cells.
pub(super) fn count(grid: BitGrid, marks: &[Marks], labelling: Labelling) -> usize {
    let layout = Layout::of(grid.shape);
    let tiny = marks[layout.interior()].iter().map(twice_the_tiny_regions).sum::<usize>() / 2;
    let local = labelling.labels.iter().filter(|&&label| is_local(label)).count();
    tiny + local + labelling.spanning.count
}

/// Returns twice the number of tiny regions in a tile: a single cell counts 2, and each cell of a pair counts 1.
#[inline(always)]
fn twice_the_tiny_regions(tile: &Marks) -> usize {
    let counts = tile.iter().map(|&mark| match mark {
        FIRST_SINGLE_MARK..FIRST_PAIR_MARK => 2,
        FIRST_PAIR_MARK..FIRST_PIECE_MARK => 1,
        _ => 0,
    });
    usize::from(counts.sum::<u8>())
}

/// The regions of a grid of walls, from [`regions`](crate::regions).
///
/// They are numbered from 0, in the reading order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    columns: usize,
    /// The number of each cell's region, in reading order.
    cell_numbers: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// Goes through the *runs* of consecutive open cells in each row. All the cells of a run are in the same
    /// region, so only the first is looked up.
    pub(super) fn new(grid: BitGrid, marks: &[Marks], labelling: Labelling) -> Self {
        let layout = Layout::of(grid.shape);
        let columns = layout.columns;
        let mut cell_numbers = vec![NO_REGION; layout.rows * columns];
        let mut sizes = vec![0; count(grid, marks, labelling)];
        let mut next_number = 0;
        // Each local or spanning region has a *slot*, which holds the region's number once it has one. A local
        // region uses the slot at the index of its piece, and the slots for spanning regions follow those.
        let piece_count = labelling.labels.len();
        let mut slots = vec![NO_REGION; piece_count + labelling.spanning.label_limit()];
        for row in 0..layout.rows {
            let (earlier_rows, this_row) = cell_numbers.split_at_mut(row * columns);
            let row_above = &earlier_rows[earlier_rows.len().saturating_sub(columns)..];
            for run in open_runs(grid, row) {
                let mut tiny_slot;
                let slot = match labelling.piece_at(layout, marks, (row, run.start)) {
                    Some(piece) => {
                        let solver_label = labelling.labels[piece];
                        let spanning_slot = piece_count + solver_label as usize;
                        &mut slots[if is_local(solver_label) { piece } else { spanning_slot }]
                    }
                    // A tiny region needs no lasting slot. If the cell above is open, this run is the lower half
                    // of a vertical pair, and takes that cell's number. Otherwise the region is new.
                    None => {
                        tiny_slot = row_above.get(run.start).copied().unwrap_or(NO_REGION);
                        &mut tiny_slot
                    }
                };
                // `next_number` is above every number so far, and below `NO_REGION`. So `min` keeps a known
                // region's number and gives a new region the next one, without a branch.
                let number = next_number.min(*slot);
                next_number += u32::from(*slot == NO_REGION);
                *slot = number;
                sizes[number as usize] += run.len() as u32;
                this_row[run].fill(number);
            }
        }
        Self { columns, cell_numbers, sizes }
    }

    /// The height of the case.
    pub fn rows(&self) -> usize {
        self.cell_numbers.len() / self.columns
    }

    /// The width of the case.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of the region that holds a cell, or `None` for a wall. Rows and columns are counted from 0.
    ///
    /// # Panics
    /// If the grid has no such cell.
    pub fn label(&self, row: usize, column: usize) -> Option<u32> {
        let number = self.cell_numbers[row * self.columns..][..self.columns][column];
        (number != NO_REGION).then_some(number)
    }

    /// The [`label`](Self::label) of each cell of one row. Rows are counted from 0.
    ///
    /// ```
    /// let grid = icebreak::parse(b"1 3\n010\n").next().unwrap()?;
    /// assert!(icebreak::regions(&grid).unwrap().row(0).eq([Some(0), None, Some(1)]));
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    ///
    /// # Panics
    /// If the grid has no such row.
    #[inline]
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Option<u32>> {
        let numbers = &self.cell_numbers[row * self.columns..][..self.columns];
        numbers.iter().map(|&number| (number != NO_REGION).then_some(number))
    }

    /// The number of cells in each region, indexed by the region's number.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }
}

/// Yields the columns of each run of open cells in `row`. Runs are split at every multiple of 64 columns. Such a
/// split is at the edge between two tiles, so it never divides a tiny region, which lies within one tile.
#[inline]
fn open_runs(grid: BitGrid, row: usize) -> impl Iterator<Item = Range<usize>> {
    let columns = grid.shape.columns;
    (0..columns).step_by(64).flat_map(move |offset| {
        let open = grid.word(row * grid.shape.stride + offset) & low_bits(columns - offset);
        let firsts = set_bits(open & !(open << 1));
        let lasts = set_bits(open & !(open >> 1));
        firsts.zip(lasts).map(move |(first, last)| offset + first..offset + last + 1)
    })
}
