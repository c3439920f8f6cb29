//! The labelling: cut the tiles into pieces, merge those into groups, and search the groups.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::contacts;
use super::groups::{Groups, is_local};
use super::pieces::{Block, FIRST_PIECE_MARK, MOST_PIECES, Marks, mark_of};
use crate::case::Cell;
use crate::solve::tiles::{Arena, BLOCK, Layout};

/// The pieces of all tiles, in one array, and their regions.
#[derive(Clone, Copy)]
pub(super) struct Labelling<'a> {
    /// The index of each tile's first piece.
    pub starts: &'a [u32],
    /// For each piece, the [label](super::groups) of its region.
    pub labels: &'a [u32],
    /// Every label's serial number is below this. Those that are lent start here.
    pub serials: u32,
    /// The number of regions that span several tiles.
    pub searched_regions: usize,
    has_tiny_regions: bool,
}

impl<'a> Labelling<'a> {
    pub const BYTES_PER_TILE: usize = (1 + MOST_PIECES) * size_of::<u32>() + Groups::BYTES_PER_TILE;

    /// Finds the regions of the `open` cells, and writes the `marks` of every tile.
    #[simd]
    pub fn new<S: Simd>(
        simd: S,
        layout: Layout,
        open: &[u64],
        marks: &mut [Marks],
        arena: &mut Arena<'a>,
    ) -> Self {
        let starts = arena.stale::<u32>(layout.len());
        let size_or_group = arena.stale::<u32>(layout.len() * MOST_PIECES);
        let mut arena = arena.lend();
        let mut groups = Groups::new(layout, &mut arena);
        let (mut count, mut has_tiny_regions) = (0, false);
        for first in layout.interior().step_by(BLOCK) {
            let block = Block::cut(simd, layout, open, first);
            has_tiny_regions |= block.has_tiny_regions;
            block.write_marks(simd, &mut marks[first..]);
            if !block.has_pieces() {
                starts[first..first + BLOCK].fill(count as u32);
                continue;
            }
            count = block.append_sizes(simd, size_or_group, count, &mut starts[first..]);
            contacts::for_each(
                simd,
                layout,
                open,
                marks,
                starts,
                first,
                #[inline(always)]
                |pieces| groups.merge(size_or_group, pieces),
            );
        }
        starts[layout.interior().end..].fill(count as u32);
        // The labels take the place of those numbers.
        let labels = &mut size_or_group[..count];
        let (serials, searched_regions) = groups.label(labels, arena);
        Self { starts, labels, serials, searched_regions, has_tiny_regions }
    }

    /// If there is at most one region, its weight.
    #[inline(always)]
    pub fn only_weight(self) -> Option<u32> {
        let is_any_local = || self.labels.iter().fold(false, |is, &label| is | is_local(label));
        let is_one = self.searched_regions <= 1 && !self.has_tiny_regions && !is_any_local();
        is_one.then(|| self.labels.first().map_or(0, |label| label & 15))
    }

    /// The index of the piece that holds a cell. `None` for a wall or a tiny region.
    pub fn piece(self, layout: Layout, marks: &[Marks], cell: Cell) -> Option<usize> {
        let nth = mark_of(layout, marks, cell).checked_sub(FIRST_PIECE_MARK)?;
        Some(self.starts[layout.locate(cell).0] as usize + usize::from(nth))
    }
}
