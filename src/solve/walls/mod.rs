//! The walls puzzle: a BFS labels the regions, and then each wall adds up the regions beside it.
//!
//! A *region* is a connected set of open cells `0`. The answer for a wall `1` is 1 plus the sizes of the different
//! regions beside it, modulo 10. The answer for an open cell is 0.
//!
//! ```text
//!   0 0 1 0        a a · b        The upper wall counts itself and regions a and b: 1 + 3 + 1 = 5.
//!   0 1 1 1   →    a · · ·        The first lower wall touches region a twice, but counts it once: 1 + 3 = 4.
//! ```
//!
//! A BFS over single cells is slow, because each step depends on the step before it. So the grid is cut into
//! [tiles](super::tiles) of 8×8 cells, and independent steps first reduce it to a much smaller graph.
//!
//! | File | Job |
//! |---|---|
//! | [`pieces`] | Cuts each tile into connected *pieces*, and gives each cell a *mark* that identifies its piece |
//! | [`contacts`] | Finds the pairs of pieces that touch across the edge of a tile |
//! | [`groups`] | Merges those pairs, and finds the regions and their sizes by a BFS |
//! | [`labelling`] | Runs the three steps above over a grid |
//! | [`label`] | Defines a region's *label*, which identifies it, and its *weight*, which stands for its size |
//! | [`paint`] | Gives each cell its region's label |
//! | [`digits`] | Computes each wall's digit from the labels around it |
//! | [`one_region`] | Replaces `paint` and `digits` if there is only one region |
//! | [`regions`](mod@regions) | Numbers and counts the regions; solving does not need this |

mod contacts;
mod digits;
mod groups;
mod label;
mod labelling;
mod one_region;
mod paint;
mod pieces;
mod regions;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};

use self::labelling::Labelling;
use self::pieces::Marks;
pub use self::regions::Regions;
use crate::case::{BitGrid, Shape};
use crate::solve::tiles::{Arena, Layout, Scratch, pack};

/// The length of the `text` that [`write_digits`] needs. It is longer than the answer, because `text` holds the
/// marks of all tiles until the digits overwrite them. Sharing the buffer saves a byte for each cell.
#[inline(always)]
pub(super) fn text_capacity(shape: Shape) -> usize {
    Layout::of(shape).len() * size_of::<Marks>()
}

/// Solves `grid`, and writes the answer's lines of digits to the start of `text`.
pub(super) fn write_digits<S: Simd>(
    simd: S,
    grid: BitGrid,
    scratch: &mut Scratch,
    text: &mut [u8],
) {
    let layout = Layout::of(grid.shape);
    let bytes_per_tile = size_of::<u64>() + Labelling::BYTES_PER_TILE;
    let mut arena =
        Arena::new(scratch, layout.len() * bytes_per_tile + paint::bytes_needed(layout));
    let open = arena.zeroed(layout.len());
    pack(simd, grid, open);
    let (marks, _) = text.as_chunks_mut();
    let labelling = Labelling::new(simd, layout, open, marks, &mut arena);
    match labelling.weight_of_only_region() {
        Some(weight) if one_region::supports(grid.shape) => {
            one_region::write(simd, grid, weight, text, arena)
        }
        _ => digits::write(simd, layout, labelling, text, arena),
    }
}

/// Labels a grid, and calls `read` with the result.
fn with_labelling<S: Simd, T>(
    simd: S,
    grid: BitGrid,
    scratch: &mut Scratch,
    read: fn(BitGrid, &[Marks], Labelling) -> T,
) -> T {
    let layout = Layout::of(grid.shape);
    let bytes_per_tile = size_of::<u64>() + size_of::<Marks>() + Labelling::BYTES_PER_TILE;
    let mut arena = Arena::new(scratch, layout.len() * bytes_per_tile);
    let open = arena.zeroed(layout.len());
    let marks = arena.uncleared(layout.len());
    pack(simd, grid, open);
    let labelling = Labelling::new(simd, layout, open, marks, &mut arena);
    read(grid, marks, labelling)
}

pub(super) fn regions(level: Level, grid: BitGrid, scratch: &mut Scratch) -> Regions {
    dispatch!(level, simd => with_labelling(simd, grid, scratch, Regions::new))
}

pub(super) fn region_count(level: Level, grid: BitGrid, scratch: &mut Scratch) -> usize {
    dispatch!(level, simd => with_labelling(simd, grid, scratch, regions::count))
}
