//! Cuts each [tile](crate::solve::tiles) of 8×8 cells into *pieces*: its connected sets of open cells.
//!
//! A flood fill in one tile is a chain of dependent steps, and the CPU cannot predict its length. So a *block* of
//! sixteen tiles is filled at once, in the lanes of two SIMD vectors. The result is a *mark* for each cell:
//!
//! ```text
//!   9 9 · 2 · 5 6 ·      A wall has 0 (·). A region of one cell has 1 to 4, and the cells of a region of two have
//!   · 9 9 · 3 · · ·      5 to 8. The pieces are numbered from 9, in the order of their first cells.
//! ```
//!
//! A *tiny* region is a *single* cell, or a *pair* of cells in one tile. These are the most common regions. A few
//! shifts find them all at once, so they are not made into pieces.
//!
//! Marks are used to tell whether two neighbours of a wall are in the same region. No two neighbours of a wall are
//! next to each other, so they are never the two cells of one pair. So the cells of a pair need not have the same
//! mark. It is enough that a wall's neighbours in tiny regions all have different marks. This fixed pattern
//! ensures that:
//!
//! ```text
//!   1 1 2 2 1 1      A single has the mark shown at its position, and a cell of a pair has that mark plus 4.
//!   3 4 4 3 3 4      The four neighbours of any cell show four different numbers.
//!   2 2 1 1 2 2      The pattern repeats every four cells, so this also holds across the edges of tiles.
//!   4 3 3 4 4 3
//! ```

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64, u64x2, u64x8};
use fearless_simd_macros::simd;

use crate::solve::arithmetic::{bytes_of_planes, set_bits};
use crate::solve::tiles::tile::{self, EAST_COLUMN};
use crate::solve::tiles::{BLOCK_TILES, Layout, Surroundings, VECTOR_TILES};

/// The mark of each cell of a tile, in reading order.
pub(super) type Marks = [u8; 64];

pub(super) const FIRST_SINGLE_MARK: u8 = 1;
pub(super) const FIRST_PAIR_MARK: u8 = 5;
pub(super) const FIRST_PIECE_MARK: u8 = 9;

const MARK_BITS: usize = 5;

/// Every mark is below this, so a mark can be used as an index into a SIMD vector of 32 bytes.
pub(super) const MARK_LIMIT: usize = 1 << MARK_BITS;
const _: () = assert!(FIRST_PIECE_MARK as usize + MAX_PIECES <= MARK_LIMIT);

/// The most pieces that can touch a tile's edge. The 28 cells of the edge form a ring, and there is a wall between
/// any two pieces on that ring.
pub(super) const MAX_EDGE_PIECES: usize = 14;

/// The most pieces in a tile. Besides the pieces on the edge, there are at most nine *inner* pieces.
///
/// To see this, divide the 6×6 cells inside the edge into nine squares of 2×2. Two pieces can share a square only
/// by lying on a diagonal. So a square holds at most one piece, or else one cell each of two pieces. Give each
/// square one point, which is split between the pieces in it:
///
/// ```text
///   a a     a ·      A piece scores 1 for each square that it has to itself,
///   · a     · b      and ½ for each square that it shares.
/// ```
///
/// An inner piece has at least three cells, or it would be a tiny region. So it has a square to itself, or it
/// shares three squares. Either way it scores at least 1, and all the scores add up to at most 9.
pub(super) const MAX_PIECES: usize = MAX_EDGE_PIECES + 9;

/// The number of words that hold the sizes of one tile's pieces, at one byte for each piece.
const SIZE_WORDS: usize = MAX_PIECES.div_ceil(8);

/// The fixed pattern of marks for tiny regions, reduced to one bit of each mark.
#[derive(Clone, Copy)]
struct TinyPattern {
    /// The cells whose mark has that bit set if they are singles.
    for_singles: u64,
    /// The cells whose mark has that bit set if they are in pairs.
    for_pairs: u64,
}

/// The pattern for each bit of a mark, lowest first. The marks of tiny regions have only four bits.
const TINY_PATTERNS: [TinyPattern; 4] = {
    let mut patterns = [TinyPattern { for_singles: 0, for_pairs: 0 }; 4];
    let mut cell = 0;
    while cell < 64 {
        let (row, column) = (cell / 8, cell % 8);
        // This is the number in the pattern at the top of this file, minus 1.
        let variant: u64 = row % 2 * 2 + (row + column) / 2 % 2;
        let single_mark = FIRST_SINGLE_MARK as u64 + variant;
        let pair_mark = FIRST_PAIR_MARK as u64 + variant;
        let mut bit = 0;
        while bit < patterns.len() {
            patterns[bit].for_singles |= (single_mark >> bit & 1) << cell;
            patterns[bit].for_pairs |= (pair_mark >> bit & 1) << cell;
            bit += 1;
        }
        cell += 1;
    }
    patterns
};

/// One word for each tile of a block. Each of the two vectors holds *half* of the block.
type BlockWords<S> = [u64x8<S>; 2];

/// The pieces of a block of tiles.
pub(super) struct Block<S: Simd> {
    /// The marks as *bit planes*: `planes[bit]` has the cells whose mark has that bit set.
    planes: [BlockWords<S>; MARK_BITS],
    /// The number of cells in each piece. For each tile, the size of piece `n` is byte `n % 8` of that tile's word
    /// in `sizes[n / 8]`.
    sizes: [BlockWords<S>; SIZE_WORDS],
    /// The number of pieces in each tile.
    counts: BlockWords<S>,
    /// The greatest of the `counts`.
    max_count: usize,
    pub has_tiny_regions: bool,
}

impl<S: Simd> Block<S> {
    /// Finds the tiny regions and the pieces of the block that starts at `first_tile`.
    #[simd]
    pub fn cut(simd: S, layout: Layout, open: &[u64], first_tile: usize) -> Self {
        let zeros = [u64x8::splat(simd, 0); 2];
        // These are the open cells that have no mark yet.
        let mut unmarked = zeros;
        let mut planes = [zeros; MARK_BITS];

        let surroundings = Surroundings::new(layout, open, first_tile, 2);
        let mut tiny_cells = u64x8::splat(simd, 0);
        for half in 0..2 {
            let (own, neighbours) = surroundings.load(simd, half);
            let TinyRegions { singles, pairs } = find_tiny_regions(own, neighbours);
            unmarked[half] = own ^ singles ^ pairs;
            tiny_cells |= singles | pairs;
            for (plane, pattern) in planes.iter_mut().zip(TINY_PATTERNS) {
                plane[half] = singles & pattern.for_singles | pairs & pattern.for_pairs;
            }
        }
        let has_tiny_regions = !tiny_cells.simd_eq(0).all_true();

        // Each round takes one piece from every tile that still has unmarked cells.
        let mut sizes = [zeros; SIZE_WORDS];
        let mut counts = zeros;
        let mut round = 0;
        while !(unmarked[0] | unmarked[1]).simd_eq(0).all_true() {
            let pieces = first_pieces(simd, unmarked);
            for half in 0..2 {
                unmarked[half] ^= pieces[half];
                let size = pieces[half].count_ones();
                // This adds 1 for a size from 1 to 64, and 0 for a tile that has run out of pieces.
                counts[half] += (size + 63) >> 6;
                sizes[round / 8][half] |= size << (round % 8 * 8) as u32;
            }
            let mark = round as u64 + u64::from(FIRST_PIECE_MARK);
            for bit in set_bits(mark) {
                planes[bit] = [planes[bit][0] | pieces[0], planes[bit][1] | pieces[1]];
            }
            round += 1;
        }
        assert!(round <= MAX_PIECES);
        Self { planes, sizes, counts, max_count: round, has_tiny_regions }
    }

    /// Whether the block holds anything besides walls and tiny regions.
    #[inline(always)]
    pub fn has_pieces(&self) -> bool {
        self.max_count > 0
    }

    /// Converts the bit planes to one byte for each cell, and writes the block's tiles to the start of `marks`.
    #[simd]
    pub fn write_marks(&self, simd: S, marks: &mut [Marks]) {
        let [ones, twos, fours, eights, sixteens] = &self.planes;
        for (half, half_marks) in marks[..BLOCK_TILES].chunks_exact_mut(VECTOR_TILES).enumerate() {
            let low_planes = [
                ones[half].bitcast(),
                twos[half].bitcast(),
                fours[half].bitcast(),
                eights[half].bitcast(),
            ];
            for (tile_marks, bytes) in half_marks.iter_mut().zip(bytes_of_planes(low_planes)) {
                bytes.store_slice(tile_marks);
            }
        }
        // The highest plane is empty unless some tile has so many pieces that its marks reach 16.
        if self.max_count + usize::from(FIRST_PIECE_MARK) > 16 {
            for (tile, tile_marks) in marks[..BLOCK_TILES].iter_mut().enumerate() {
                let has_sixteen = mask8x64::from_bitmask(simd, word_of_tile(sixteens, tile));
                let low_bits = u8x64::from_slice(simd, tile_marks);
                has_sixteen.select(low_bits + 16, low_bits).store_slice(tile_marks);
            }
        }
    }

    /// Appends the size of each piece to `sizes`, which holds `piece_count` sizes so far, and returns the new
    /// count. Writes the index of each tile's first piece to `piece_starts`.
    #[simd]
    pub fn append_sizes(
        &self,
        simd: S,
        sizes: &mut [u32],
        mut piece_count: usize,
        piece_starts: &mut [u32],
    ) -> usize {
        let words_used = self.max_count.div_ceil(8);
        for (tile, piece_start) in piece_starts[..BLOCK_TILES].iter_mut().enumerate() {
            // Sizes are written eight at a time. The next tile overwrites any that lie beyond this tile's last
            // piece.
            let (outputs, _) = sizes[piece_count..][..8 * SIZE_WORDS].as_chunks_mut::<8>();
            for (output, words) in outputs.iter_mut().zip(&self.sizes).take(words_used) {
                // The word's eight bytes are widened to 16 bits each, and then to 32.
                let bytes: u8x16<S> = u64x2::splat(simd, word_of_tile(words, tile)).bitcast();
                let (widened, _) = bytes.widen();
                let (first_four, last_four) = widened.widen();
                first_four.combine(last_four).store_slice(output);
            }
            *piece_start = piece_count as u32;
            piece_count += word_of_tile(&self.counts, tile) as usize;
        }
        piece_count
    }
}

#[inline(always)]
fn word_of_tile<S: Simd>(words: &BlockWords<S>, tile: usize) -> u64 {
    words[tile / VECTOR_TILES][tile % VECTOR_TILES]
}

/// The cells of the tiny regions in a vector of tiles.
struct TinyRegions<S: Simd> {
    singles: u64x8<S>,
    pairs: u64x8<S>,
}

/// `open` is a vector of tiles, and `neighbours` has the tiles to their north, west, east and south.
#[inline(always)]
fn find_tiny_regions<S: Simd>(open: u64x8<S>, neighbours: [u64x8<S>; 4]) -> TinyRegions<S> {
    // Each of these four sets has the cells whose neighbour in one direction is open.
    let [a, b, c, d] = tile::step_with_neighbours(open, neighbours);
    let has_open_neighbour = a | b | c | d;
    let has_two_open_neighbours = a & b | c & d | (a | b) & (c | d);
    // A dead end has at most one open neighbour. So two dead ends side by side are a whole region.
    let dead_ends = open & !has_two_open_neighbours;
    TinyRegions {
        singles: open & !has_open_neighbour,
        pairs: dead_ends & tile::union(tile::step_within(dead_ends)),
    }
}

/// For each tile, returns the piece that holds the first of its `open` cells.
#[inline(always)]
fn first_pieces<S: Simd>(simd: S, open: BlockWords<S>) -> BlockWords<S> {
    let mut pieces = [start_piece(open[0]), start_piece(open[1])];
    loop {
        // Each piece grows twice. The pieces are complete if the second time adds nothing.
        let mut added = u64x8::splat(simd, 0);
        for (piece, open) in pieces.iter_mut().zip(open) {
            let grown_once = grow(*piece, open);
            *piece = grow(grown_once, open);
            added |= *piece ^ grown_once;
        }
        if added.simd_eq(0).all_true() {
            return pieces;
        }
    }
}

/// Starts at the first of the `open` cells, and fills as far as possible east, then south, and then west. That
/// covers a whole straight passage or bend, for which [`grow`] would need one call for each cell.
#[inline(always)]
fn start_piece<S: Simd>(open: u64x8<S>) -> u64x8<S> {
    let first_cell = open & !(open - 1);
    let mut cells = fill_east(first_cell, open);
    // The fill jumps by 1, 2 and 4 cells. The landings are the cells that the next jump can reach without passing
    // a wall.
    let mut south_landings = open;
    for shift in [8, 16, 32] {
        cells |= cells << shift & south_landings;
        south_landings &= south_landings << shift;
    }
    let mut west_landings = open & !EAST_COLUMN;
    for shift in [1, 2, 4] {
        cells |= cells >> shift & west_landings;
        west_landings &= west_landings >> shift;
    }
    cells
}

/// Extends `cells` over the `open` cells: one step south, one step west, all the way east, and one step north.
#[inline(always)]
fn grow<S: Simd>(mut cells: u64x8<S>, open: u64x8<S>) -> u64x8<S> {
    cells |= (cells << 8) & open;
    cells |= (cells >> 1) & (open & !EAST_COLUMN);
    cells = fill_east(cells, open);
    cells | (cells >> 8) & open
}

/// Extends `cells` east as far as the `open` cells go.
#[inline(always)]
fn fill_east<S: Simd>(cells: u64x8<S>, open: u64x8<S>) -> u64x8<S> {
    // Each row is a byte. Adding a cell's bit to its row starts a carry, which clears the open cells up to the
    // next wall. So the cells to fill are the open cells that are 0 in the sum.
    let sum = cells.bitcast::<u8x64<S>>() + open.bitcast::<u8x64<S>>();
    let cleared = open & !sum.bitcast::<u64x8<S>>();
    cells | cleared
}
