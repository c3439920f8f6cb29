//! The labelling: cut the tiles into pieces, merge those into groups, and search the groups.

use fearless_simd::{prelude::*, u8x32, u8x64};
use fearless_simd_macros::simd;

use super::contacts::{self, MOST_CONTACTS};
use super::groups::Groups;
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
        let pieces = arena.stale::<u32>(layout.len() * MOST_PIECES);
        let mut arena = arena.lend();
        let mut groups = Groups::new(layout, &mut arena);
        let mut contacts = [[0; 2]; MOST_CONTACTS * BLOCK];
        let mut count = 0;
        for first in layout.interior().step_by(BLOCK) {
            let block = Block::cut(simd, layout, open, first);
            block.write_marks(simd, &mut marks[first..]);
            if !block.has_pieces() {
                starts[first..first + BLOCK].fill(count as u32);
                continue;
            }
            count = block.append_sizes(simd, pieces, count, &mut starts[first..]);
            groups.merge(
                pieces,
                contacts::find(simd, layout, open, marks, starts, first, &mut contacts),
            );
        }
        starts[layout.interior().end..].fill(count as u32);
        let (serials, searched_regions) = groups.label(&mut pieces[..count], arena);
        Self { starts, labels: &pieces[..count], serials, searched_regions }
    }

    /// The index of the piece that holds a cell. `None` for a wall or a tiny region.
    pub fn piece(self, layout: Layout, marks: &[Marks], cell: Cell) -> Option<usize> {
        let nth = mark_of(layout, marks, cell).checked_sub(FIRST_PIECE_MARK)?;
        Some(self.starts[layout.locate(cell).0] as usize + usize::from(nth))
    }

    /// Sets `region` to the cells with this `label`.
    #[simd]
    pub fn select<S: Simd>(
        self,
        simd: S,
        layout: Layout,
        marks: &[Marks],
        label: u32,
        region: &mut [u64],
        mut arena: Arena,
    ) {
        // Whether each piece has the label. From a tile's first piece on, its marks index this.
        let table = arena.stale::<u8>(self.labels.len() + 32);
        for (entry, &other) in table[usize::from(FIRST_PIECE_MARK)..].iter_mut().zip(self.labels) {
            *entry = u8::from(other == label);
        }
        let of_pieces =
            u8x32::from_fn(simd, |mark| u8::from(mark >= usize::from(FIRST_PIECE_MARK)));
        for tile in layout.interior() {
            let entries =
                u8x32::from_slice(simd, &table[self.starts[tile] as usize..][..32]) & of_pieces;
            let (upper, lower) = u8x64::from_slice(simd, &marks[tile]).split();
            region[tile] = entries
                .swizzle_dyn(upper)
                .combine(entries.swizzle_dyn(lower))
                .simd_eq(1)
                .to_bitmask();
        }
    }
}
