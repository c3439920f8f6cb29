//! The walls puzzle: label the regions by BFS, and let each wall add up those beside it.
//!
//! A *region* is a connected set of open cells `0`. A wall `1` gets 1 and the sizes of the different
//! regions beside it, modulo 10, and an open cell gets 0.
//!
//! ```text
//!   0 0 1 0        a a · b        The upper wall joins itself, a and b: 1 + 3 + 1 = 5.
//!   0 1 1 1   →    a · · ·        The wall below a has it on two sides: 1 + 3 = 4.
//! ```
//!
//! A BFS over cells would be one long chain of steps that each wait for the last. So the grid, which
//! is cut into [tiles](super::tiles) of 8×8 cells, is first made smaller by work that does not wait.
//!
//! | File | Job |
//! |---|---|
//! | [`pieces`] | Cuts each tile into its connected parts, and marks every cell with its part |
//! | [`contacts`] | Finds the pairs of pieces that touch across the edge of a tile |
//! | [`groups`] | Merges those pairs, and finds the regions and their sizes by a BFS |
//! | [`label`] | Runs the three steps above over a grid |
//! | [`paint`] | Gives each cell its region's label, which also holds the last digit of its size |
//! | [`digits`] | Lets each wall add up the different labels around it |
//! | [`one_region`] | Takes the place of `paint` and `digits` if there is only one region |
//! | [`regions`](mod@regions) | The labels cell by cell, to be shown; solving does not need them |
//!
//! A label is a *serial number* and a *weight*, which stands for that digit. A *band* is a row of
//! tiles. The answer is right if the neighbours of any one wall have equal labels exactly when they lie in one
//! region. That is less than a label of its own for each region, and keeps labels short:
//!
//! | A region that | Gets its serial number | Which is shown to be enough in |
//! |---|---|---|
//! | is *tiny*: one cell, or two in one tile | from its cell's place | [`pieces`] |
//! | is *local*: any other within one tile | from its piece's place in its band | [`paint`] |
//! | spans several tiles | from the BFS, unique among those of its weight | [`groups`] |

mod contacts;
mod digits;
mod groups;
mod label;
mod one_region;
mod paint;
mod pieces;
mod regions;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};

use self::label::Labelling;
use self::pieces::Marks;
pub use self::regions::Regions;
use crate::case::{BitGrid, Shape};
use crate::solve::tiles::{Arena, Layout, Scratch, pack};

/// The length of the text that [`write_digits`] needs: more than the answer, since the marks lie
/// where the digits will. That saves a byte for each cell.
#[inline(always)]
pub(super) fn text_room(shape: Shape) -> usize {
    Layout::of(shape).len() * size_of::<Marks>()
}

/// Writes the lines of digits over the start of `text`.
pub(super) fn write_digits<S: Simd>(
    simd: S,
    grid: BitGrid,
    scratch: &mut Scratch,
    text: &mut [u8],
) {
    let layout = Layout::of(grid.shape);
    let bytes = layout.len() * (size_of::<u64>() + Labelling::BYTES_PER_TILE);
    let mut arena = Arena::new(scratch, bytes + paint::scratch_bytes(layout));
    let open = arena.zeroed(layout.len());
    pack(simd, grid, open);
    let labelling = Labelling::new(simd, layout, open, text.as_chunks_mut().0, &mut arena);
    match labelling.only_weight().filter(|_| one_region::fits(grid.shape)) {
        Some(weight) => one_region::write(simd, grid, weight, text, arena),
        None => digits::write(simd, layout, labelling, text, arena),
    }
}

/// Labels a grid, and hands the result to `read`.
fn read_labels<S: Simd, T>(
    simd: S,
    grid: BitGrid,
    scratch: &mut Scratch,
    read: fn(BitGrid, &[Marks], Labelling) -> T,
) -> T {
    let layout = Layout::of(grid.shape);
    let bytes_per_tile = size_of::<u64>() + size_of::<Marks>() + Labelling::BYTES_PER_TILE;
    let mut arena = Arena::new(scratch, layout.len() * bytes_per_tile);
    let (open, marks) = (arena.zeroed(layout.len()), arena.stale(layout.len()));
    pack(simd, grid, open);
    let labelling = Labelling::new(simd, layout, open, marks, &mut arena);
    read(grid, marks, labelling)
}

pub(super) fn regions(level: Level, grid: BitGrid, scratch: &mut Scratch) -> Regions {
    dispatch!(level, simd => read_labels(simd, grid, scratch, Regions::new))
}

pub(super) fn region_count(level: Level, grid: BitGrid, scratch: &mut Scratch) -> usize {
    dispatch!(level, simd => read_labels(simd, grid, scratch, regions::count))
}
