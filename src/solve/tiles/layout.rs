//! Where each tile of a grid lies in a flat array.
//!
//! ```text
//!   · · · ·      A border tile (·) holds no cells, so a search needs no test for the edge.
//!   a b c ·      One border column serves both sides: east of c and west of d lies one tile.
//!   d e f ·
//!   · · · ·
//! ```
//!
//! Walls do without the border column if c has columns to spare: those are walls, and part it from d.
//! A lake's spare ice would melt.

use std::ops::Range;

use crate::case::{Cell, Puzzle, Shape};

/// The most tiles that a step takes at once. Each end of an array has at least a block of empty
/// tiles, so a step may reach past the grid.
pub(crate) const BLOCK: usize = 16;

/// The tiling of a grid. A *band* is one row of tiles.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub rows: usize,
    pub columns: usize,
    pub bands: usize,
    /// Tiles in a band.
    pub across: usize,
    /// The step from a tile to the one south of it.
    pub stride: usize,
}

impl Layout {
    #[inline]
    pub fn of(Shape { puzzle, rows, columns, .. }: Shape) -> Self {
        let across = columns.div_ceil(8);
        let stride = match puzzle {
            Puzzle::Swan => across + 1,
            Puzzle::Walls => columns / 8 + 1,
        };
        Self { rows, columns, bands: rows.div_ceil(8), across, stride }
    }

    /// The length of an array of tiles, with the border and the empty ends.
    #[inline]
    pub fn len(self) -> usize {
        self.band(self.bands + 1).start + BLOCK
    }

    /// The first tile that holds cells. It starts a cache line.
    #[inline]
    fn origin(self) -> usize {
        (self.stride + 1).next_multiple_of(BLOCK)
    }

    /// The tiles of one band, without a border tile.
    #[inline]
    pub fn band(self, band: usize) -> Range<usize> {
        let first = self.origin() + band * self.stride;
        first..first + self.across
    }

    /// The tiles of some `bands`, with their border tiles.
    #[inline]
    pub fn tiles(self, bands: Range<usize>) -> Range<usize> {
        self.band(bands.start).start..self.band(bands.end).start
    }

    /// The [`Self::tiles`] of every band.
    #[inline]
    pub fn interior(self) -> Range<usize> {
        self.tiles(0..self.bands)
    }

    /// The `bands`, and `more` on each side, as far as the grid goes.
    #[inline]
    pub fn widen(self, bands: &Range<usize>, more: usize) -> Range<usize> {
        bands.start.saturating_sub(more)..self.bands.min(bands.end + more)
    }

    /// A tile's band, and its place in the band.
    #[inline(always)]
    pub fn place(self, tile: usize) -> (usize, usize) {
        // Narrow numbers divide faster.
        let (tile, stride) = ((tile - self.origin()) as u32, self.stride as u32);
        ((tile / stride) as usize, (tile % stride) as usize)
    }

    /// The tiles to the north, west, east and south, in the order of [`spill`](super::tile::spill).
    #[inline(always)]
    pub fn around(self, tile: usize) -> [usize; 4] {
        [tile - self.stride, tile - 1, tile + 1, tile + self.stride]
    }

    /// A cell's tile, and its bit there.
    #[inline]
    pub fn locate(self, (row, column): Cell) -> (usize, usize) {
        (self.band(row / 8).start + column / 8, row % 8 * 8 + column % 8)
    }

    /// Whether a cell's bit is set in `tiles`.
    #[inline(always)]
    pub fn holds(self, tiles: &[u64], cell: Cell) -> bool {
        let (tile, bit) = self.locate(cell);
        tiles[tile] >> bit & 1 != 0
    }
}
