//! Finds the regions of a grid, and gives each a [label](super::label).
//!
//! Each tile of 8×8 cells is cut into connected [pieces](super::pieces). Pieces that touch are collected into
//! [groups](super::groups). A region may end up as several groups with links between them, so a BFS over those
//! links finds the regions. There are three kinds of region:
//!
//! - A *spanning* region has pieces in several tiles.
//! - A *local* region is exactly one piece.
//! - A *tiny* region is one cell, or two cells in one tile. It is found by a shortcut, and is not made into a
//!   piece.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::contacts;
use super::groups::{Groups, SpanningRegions};
use super::label::{WEIGHT_MASK, is_local};
use super::pieces::{Block, FIRST_PIECE_MARK, MAX_PIECES, Marks};
use crate::case::Cell;
use crate::solve::tiles::{Arena, BLOCK_TILES, Layout};

/// The label of every piece in a grid. The pieces are numbered tile by tile.
#[derive(Clone, Copy)]
pub(super) struct Labelling<'a> {
    /// For each tile, the index of its first piece.
    pub piece_starts: &'a [u32],
    /// For each piece, the label of its region.
    pub labels: &'a [u32],
    /// The regions that lie in more than one tile.
    pub spanning: SpanningRegions,
    has_tiny_regions: bool,
}

impl<'a> Labelling<'a> {
    /// Bytes for one tile's entry in `piece_starts`, its labels and its groups.
    pub const BYTES_PER_TILE: usize = (1 + MAX_PIECES) * size_of::<u32>() + Groups::BYTES_PER_TILE;

    /// Finds the regions of the `open` cells. Also fills `marks`, which says which piece of its tile each cell is
    /// in.
    #[simd]
    pub fn new<S: Simd>(
        simd: S,
        layout: Layout,
        open: &[u64],
        marks: &mut [Marks],
        arena: &mut Arena<'a>,
    ) -> Self {
        let piece_starts = arena.uncleared::<u32>(layout.len());
        // A piece's entry is its size at first. When the piece joins a group, the entry becomes the group's index.
        let size_or_group = arena.uncleared::<u32>(layout.len() * MAX_PIECES);
        let mut arena = arena.temporary();
        let mut groups = Groups::new(layout, &mut arena);
        let mut piece_count = 0;
        let mut has_tiny_regions = false;
        // A *block* is as many tiles as fit in two SIMD vectors. Each turn of this loop cuts the tiles of one block
        // into pieces.
        for first_tile in layout.interior().step_by(BLOCK_TILES) {
            let block = Block::cut(simd, layout, open, first_tile);
            has_tiny_regions |= block.has_tiny_regions;
            block.write_marks(simd, &mut marks[first_tile..]);
            if !block.has_pieces() {
                piece_starts[first_tile..first_tile + BLOCK_TILES].fill(piece_count as u32);
                continue;
            }
            piece_count = block.append_sizes(
                simd,
                size_or_group,
                piece_count,
                &mut piece_starts[first_tile..],
            );
            contacts::find_in_block(
                simd,
                layout,
                open,
                marks,
                piece_starts,
                first_tile,
                #[inline(always)]
                |first_piece, second_piece| groups.merge(size_or_group, first_piece, second_piece),
            );
        }
        piece_starts[layout.interior().end..].fill(piece_count as u32);
        // Each piece's label overwrites its size or group.
        let labels = &mut size_or_group[..piece_count];
        let spanning = groups.label_pieces(labels, arena);
        Self { piece_starts, labels, spanning, has_tiny_regions }
    }

    /// If the grid has only one region, and that region lies in several tiles, returns its
    /// [weight](super::label::weight), which has the same last digit as its size. Returns `Some(0)` if the grid
    /// has no region at all, and `None` for any other grid.
    #[inline(always)]
    pub fn weight_of_only_region(self) -> Option<u32> {
        if self.spanning.count > 1 || self.has_tiny_regions {
            return None;
        }
        // Unlike `any`, a fold has no early exit, so the compiler can vectorise it.
        let has_local_regions =
            self.labels.iter().fold(false, |any_local, &label| any_local | is_local(label));
        if has_local_regions {
            return None;
        }
        Some(self.labels.first().map_or(0, |label| label & u32::from(WEIGHT_MASK)))
    }

    /// Returns the index of the piece that holds `cell`, or `None` if the cell is a wall or in a tiny region.
    pub fn piece_at(self, layout: Layout, marks: &[Marks], cell: Cell) -> Option<usize> {
        let (tile, bit) = layout.tile_and_bit(cell);
        let index_in_tile = marks[tile][bit].checked_sub(FIRST_PIECE_MARK)?;
        Some(self.piece_starts[tile] as usize + usize::from(index_in_tile))
    }
}
