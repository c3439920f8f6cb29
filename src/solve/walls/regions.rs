//! The region labels in reading order, for people and pictures.

use fearless_simd::Simd;

use super::label::label;
use crate::solve::tiles::{Arena, Layout, tile};

const NO_REGION: u32 = u32::MAX;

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
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, layout: Layout, open: &[u64], arena: Arena) -> Self {
        let mut labels = vec![NO_REGION; layout.rows * layout.columns];
        let mut found_sizes = Vec::new();
        label(simd, layout, open, arena, |region, size, tile, cells| {
            found_sizes.resize(region as usize + 1, size);
            for bit in tile::bits(cells & open[tile]) {
                let (row, column) = layout.cell(tile, bit);
                labels[row * layout.columns + column] = region;
            }
        });

        // The search finds regions in the order of its tiles, which is not a caller's concern.
        let mut renumbered = vec![NO_REGION; found_sizes.len()];
        let mut sizes = Vec::with_capacity(found_sizes.len());
        for label in labels.iter_mut().filter(|label| **label != NO_REGION) {
            let found = *label as usize;
            if renumbered[found] == NO_REGION {
                renumbered[found] = sizes.len() as u32;
                sizes.push(found_sizes[found]);
            }
            *label = renumbered[found];
        }
        Self { columns: layout.columns, labels, sizes }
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
