//! Where each tile of a grid lies in a flat array. A *tile* is 8×8 cells, and a *band* is one row of tiles.
//!
//! ```text
//!   · · · ·      This grid has two bands, with the tiles a to f.
//!   a b c ·      A border tile (·) is empty, so a search never has to test for the edge.
//!   d e f ·      One border column serves both sides: the tile east of c is also the tile west of d.
//!   · · · ·
//! ```
//!
//! If the grid's width is not a multiple of 8, then c and f have *spare cells* beyond the grid's east edge. In a
//! grid of walls, spare cells count as walls. They already separate c from d, so the border column is left out. A
//! lake always has the border column, because the lake's spare cells count as ice, and no longer separate c from d
//! once they melt.

use std::ops::Range;

use crate::case::{Cell, Puzzle, Shape};

/// The number of tiles in a *block*, which is the most that any loop handles at once. An array has at least a
/// block of empty tiles at each end, so a loop may read or write past the grid's last tile.
pub(crate) const BLOCK_TILES: usize = 16;

/// The size of a grid, in cells and in tiles. A tile is identified by its index in the array.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// The number of rows of cells.
    pub rows: usize,
    /// The number of columns of cells.
    pub columns: usize,
    /// The number of bands.
    pub bands: usize,
    /// The number of tiles in a band, not counting the border.
    pub tiles_per_band: usize,
    /// The difference between the indices of a tile and the tile south of it.
    pub stride: usize,
}

impl Layout {
    #[inline]
    pub fn of(Shape { puzzle, rows, columns, .. }: Shape) -> Self {
        let tiles_per_band = columns.div_ceil(8);
        let stride = match puzzle {
            Puzzle::Swan => tiles_per_band + 1,
            // This is `tiles_per_band` if there are spare cells, and otherwise one more, for the border tile.
            Puzzle::Walls => columns / 8 + 1,
        };
        Self { rows, columns, bands: rows.div_ceil(8), tiles_per_band, stride }
    }

    /// The length of an array of tiles, including the border and the empty tiles at both ends.
    #[inline]
    pub fn len(self) -> usize {
        self.band(self.bands + 1).start + BLOCK_TILES
    }

    /// The tile at the grid's top left. It comes after the north border, and starts on a cache line.
    #[inline]
    fn origin(self) -> usize {
        (self.stride + 1).next_multiple_of(BLOCK_TILES)
    }

    /// The tiles of one band, without its border tile.
    #[inline]
    pub fn band(self, band: usize) -> Range<usize> {
        let first = self.origin() + band * self.stride;
        first..first + self.tiles_per_band
    }

    /// The tiles of a range of bands, including the border tile at the end of each band.
    #[inline]
    pub fn tiles(self, bands: Range<usize>) -> Range<usize> {
        self.band(bands.start).start..self.band(bands.end).start
    }

    /// The tiles of all bands, including the border tile at the end of each band.
    #[inline]
    pub fn interior(self) -> Range<usize> {
        self.tiles(0..self.bands)
    }

    /// Adds `margin` bands above and below a range of bands, but stops at the edges of the grid.
    #[inline]
    pub fn widen(self, bands: &Range<usize>, margin: usize) -> Range<usize> {
        bands.start.saturating_sub(margin)..self.bands.min(bands.end + margin)
    }

    /// Returns a tile's band, and the tile's position within that band.
    #[inline(always)]
    pub fn band_and_position(self, tile: usize) -> (usize, usize) {
        // Division is faster in 32 bits than in 64.
        let offset = (tile - self.origin()) as u32;
        let stride = self.stride as u32;
        ((offset / stride) as usize, (offset % stride) as usize)
    }

    /// The tiles to the north, west, east and south of `tile`.
    #[inline(always)]
    pub fn neighbours(self, tile: usize) -> [usize; 4] {
        [tile - self.stride, tile - 1, tile + 1, tile + self.stride]
    }

    /// Returns the tile that holds a cell, and the index of the cell's bit in that tile.
    #[inline]
    pub fn tile_and_bit(self, (row, column): Cell) -> (usize, usize) {
        let tile = self.band(row / 8).start + column / 8;
        let bit = row % 8 * 8 + column % 8;
        (tile, bit)
    }

    /// Whether a cell's bit is set in `tiles`.
    #[inline(always)]
    pub fn is_set(self, tiles: &[u64], cell: Cell) -> bool {
        let (tile, bit) = self.tile_and_bit(cell);
        tiles[tile] >> bit & 1 != 0
    }
}
