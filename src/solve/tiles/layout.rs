//! Where each tile of a grid lies in a flat array.
//!
//! ```text
//!   · · · ·      A border tile (·) holds no cells, so a search needs no test for the edge.
//!   · 5 6 7      One border column serves both sides: east of tile 7 is tile 8.
//!   · 9 …
//!   · · · ·
//! ```

use std::ops::Range;

use super::tile;
use crate::case::Cell;

/// The most tiles that are loaded at once. Two vectors hide each other's latency.
pub(crate) const BLOCK: usize = 16;

/// The tiling of a grid. A *band* is one row of tiles.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub rows: usize,
    pub columns: usize,
    pub bands: usize,
    /// Tiles in a band.
    pub across: usize,
}

impl Layout {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, bands: rows.div_ceil(8), across: columns.div_ceil(8) }
    }

    /// The step from a tile to the one south of it.
    pub fn stride(self) -> usize {
        self.across + 1
    }

    /// The length of an array of tiles, with the border and room for a last whole block.
    pub fn len(self) -> usize {
        (self.bands + 2) * self.stride() + BLOCK
    }

    pub fn band(self, band: usize) -> Range<usize> {
        let first = (band + 1) * self.stride() + 1;
        first..first + self.across
    }

    /// Every tile that holds cells, and the border tiles between the bands.
    pub fn interior(self) -> Range<usize> {
        self.band(0).start..self.band(self.bands - 1).end
    }

    /// The tiles to the north, west, east and south, in the order of [`tile::spill`].
    #[inline(always)]
    pub fn around(self, tile: usize) -> [usize; 4] {
        [tile - self.stride(), tile - 1, tile + 1, tile + self.stride()]
    }

    /// A cell's tile, and its bit there.
    pub fn locate(self, (row, column): Cell) -> (usize, usize) {
        (self.band(row / 8).start + column / 8, row % 8 * 8 + column % 8)
    }

    /// The inverse of [`Self::locate`].
    pub fn cell(self, tile: usize, bit: usize) -> Cell {
        ((tile / self.stride() - 1) * 8 + bit / 8, (tile % self.stride() - 1) * 8 + bit % 8)
    }

    /// The bits of a band's `nth` tile that lie inside the grid.
    #[inline(always)]
    pub fn inside(self, band: usize, nth: usize) -> u64 {
        tile::corner((self.rows - band * 8).min(8), (self.columns - nth * 8).min(8))
    }
}
