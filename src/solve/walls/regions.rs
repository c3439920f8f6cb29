//! The region labels in reading order, for people and pictures.

use super::groups::is_local;
use super::label::Labelling;
use super::pieces::{FIRST_PAIR_MARK, FIRST_PIECE_MARK, Marks, mark_of};
use crate::solve::tiles::Layout;

const NO_REGION: u32 = u32::MAX;

/// The number of regions, without a label for each cell.
pub(super) fn count(layout: Layout, marks: &[Marks], labelling: Labelling) -> usize {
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
    /// The search numbers regions in the order of its tiles, which is not a caller's concern.
    pub(super) fn new(layout: Layout, marks: &[Marks], labelling: Labelling) -> Self {
        let columns = layout.columns;
        let (mut labels, mut sizes) = (vec![NO_REGION; layout.rows * columns], Vec::new());
        let mut by_piece = vec![NO_REGION; labelling.labels.len()];
        let mut by_label = vec![NO_REGION; 16 * labelling.serials as usize];
        let cells = (0..layout.rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        for (at, cell) in cells.enumerate().filter(|&(_, cell)| mark_of(layout, marks, cell) != 0) {
            let mut of_tiny;
            let label = match labelling.piece(layout, marks, cell) {
                Some(piece) if is_local(labelling.labels[piece]) => &mut by_piece[piece],
                Some(piece) => &mut by_label[labelling.labels[piece] as usize],
                // A tiny region has no piece. Its second cell lies south or east of the first.
                None => {
                    let before = [(cell.0 > 0).then(|| at - columns), (cell.1 > 0).then(|| at - 1)];
                    of_tiny =
                        before.into_iter().flatten().map(|at| labels[at]).fold(NO_REGION, u32::min);
                    &mut of_tiny
                }
            };
            if *label == NO_REGION {
                *label = sizes.len() as u32;
                sizes.push(0);
            }
            labels[at] = *label;
            sizes[*label as usize] += 1;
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

    /// The number of cells in each region, by label.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }
}
