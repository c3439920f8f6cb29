//! The region labels in reading order, for people and pictures.

use std::ops::Range;

use super::groups::is_local;
use super::label::Labelling;
use super::pieces::{FIRST_PAIR_MARK, FIRST_PIECE_MARK, Marks};
use crate::case::{BitGrid, low_bits};
use crate::solve::arithmetic::set_bits;
use crate::solve::tiles::Layout;

const NO_REGION: u32 = u32::MAX;

/// The number of regions, without a label for each cell.
pub(super) fn count(grid: BitGrid, marks: &[Marks], labelling: Labelling) -> usize {
    let layout = Layout::of(grid.shape);
    let halves_of_a_region = |&mark: &u8| match mark {
        1..FIRST_PAIR_MARK => 2,
        FIRST_PAIR_MARK..FIRST_PIECE_MARK => 1,
        _ => 0,
    };
    let halves_in = |tile: &Marks| usize::from(tile.iter().map(halves_of_a_region).sum::<u8>());
    let tiny = marks[layout.interior()].iter().map(halves_in).sum::<usize>() / 2;
    let local = labelling.labels.iter().filter(|&&label| is_local(label)).count();
    tiny + local + labelling.searched_regions
}

/// The regions of a grid of walls, from [`regions`](crate::regions).
///
/// They are numbered from 0, in the reading order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    columns: usize,
    labels: Vec<u32>,
    sizes: Vec<u32>,
}

impl Regions {
    /// The search numbers regions in the order of its tiles, so they are numbered again here. All the cells of a
    /// run of open cells are in one region, so only the first is looked up.
    pub(super) fn new(grid: BitGrid, marks: &[Marks], labelling: Labelling) -> Self {
        let layout = Layout::of(grid.shape);
        let columns = layout.columns;
        let mut labels = vec![NO_REGION; layout.rows * columns];
        let mut sizes = vec![0; count(grid, marks, labelling)];
        let mut regions_seen = 0;
        // A local region has the slot of its piece. The slots of the others follow, by their labels from the search.
        let pieces = labelling.labels.len();
        let mut slots = vec![NO_REGION; pieces + 16 * labelling.serials as usize];
        for row in 0..layout.rows {
            let (above, below) = labels.split_at_mut(row * columns);
            let north = &above[above.len().saturating_sub(columns)..];
            for run in open_runs(grid, row) {
                let mut tiny_slot;
                let slot = match labelling.piece(layout, marks, (row, run.start)) {
                    Some(piece) => {
                        let label = labelling.labels[piece];
                        &mut slots[if is_local(label) { piece } else { pieces + label as usize }]
                    }
                    // A tiny region has no piece. If it has an earlier run, that is the cell to the north.
                    None => {
                        tiny_slot = north.get(run.start).copied().unwrap_or(NO_REGION);
                        &mut tiny_slot
                    }
                };
                // A new region gets the next number, which is above those of all others.
                let label = regions_seen.min(*slot);
                regions_seen += u32::from(*slot == NO_REGION);
                *slot = label;
                sizes[label as usize] += run.len() as u32;
                below[run].fill(label);
            }
        }
        Self { columns, labels, sizes }
    }

    /// The height of the case.
    pub fn rows(&self) -> usize {
        self.labels.len() / self.columns
    }

    /// The width of the case.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The region that holds a cell, counted from 0, or `None` for a wall.
    ///
    /// # Panics
    /// If the grid has no such cell.
    pub fn label(&self, row: usize, column: usize) -> Option<u32> {
        let label = self.labels[row * self.columns..][..self.columns][column];
        (label != NO_REGION).then_some(label)
    }

    /// The [`label`](Self::label) of each cell of one row, counted from 0.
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
        let labels = &self.labels[row * self.columns..][..self.columns];
        labels.iter().map(|&label| (label != NO_REGION).then_some(label))
    }

    /// The number of cells in each region, by label.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }
}

/// The columns of each run of open cells in a `row`. A run that goes on from one word of bits to the next is
/// cut in two. That is also the edge of a tile, so no tiny region is cut.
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
