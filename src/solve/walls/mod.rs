//! The walls puzzle: label the regions by BFS, and let each wall add up those beside it.
//!
//! ```text
//!   0 0 1 0        a a · b        The upper wall joins itself, a and b: 1 + 3 + 1 = 5.
//!   0 1 1 1   →    a · · ·        The wall below a has it on two sides: 1 + 3 = 4.
//! ```
//!
//! A BFS over cells would be one long chain of steps that each wait for the last. So the grid is
//! first made smaller by work that does not wait: cells are gathered into [`pieces`], and pieces
//! that are in [contact](contacts) into [`groups`]. The BFS runs over the groups. Their labels are
//! then [painted](paint) back on the cells, and compared to give the [`digits`].

mod contacts;
mod digits;
mod groups;
mod label;
mod paint;
mod pieces;
mod regions;

use fearless_simd::Simd;

use self::label::Labelling;
use self::pieces::Marks;
pub use self::regions::Regions;
use crate::buffer::Buffer;
use crate::case::{Cell, View};
use crate::solve::tiles::{Arena, Layout, Scratch, pack_walls};

/// The room that [`find_region`] needs.
pub(super) const REGION_BYTES_PER_TILE: usize = size_of::<Marks>() + Labelling::BYTES_PER_TILE;

/// Appends the rows of digits to `text`.
pub(crate) fn write_digits<S: Simd>(
    simd: S,
    view: View,
    scratch: &mut Scratch,
    text: &mut Buffer<u8>,
) {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let bytes = layout.len() * (size_of::<u64>() + Labelling::BYTES_PER_TILE);
    let mut arena = Arena::new(scratch, bytes + paint::scratch_bytes(layout));
    let open = arena.zeroed(layout.len());
    pack_walls(simd, view, open);
    // The marks lie where the digits will, which saves a byte for each cell.
    let start = text.len();
    let room = text.append(layout.len() * size_of::<Marks>());
    let labelling = Labelling::new(simd, layout, open, room.as_chunks_mut().0, &mut arena);
    digits::write(simd, layout, labelling, room, arena);
    text.truncate(start + layout.rows * (layout.columns + 1));
}

pub(crate) fn regions<S: Simd>(simd: S, view: View, scratch: &mut Scratch) -> Regions {
    let layout = Layout::new(view.shape.rows, view.shape.columns);
    let mut arena = Arena::new(scratch, layout.len() * (size_of::<u64>() + REGION_BYTES_PER_TILE));
    let (open, marks) = (arena.zeroed(layout.len()), arena.stale(layout.len()));
    pack_walls(simd, view, open);
    let labelling = Labelling::new(simd, layout, open, marks, &mut arena);
    Regions::new(layout, open, marks, labelling)
}

/// Sets `region` to the region of `open` cells that holds `cell`, which must span several tiles.
pub(super) fn find_region<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    cell: Cell,
    region: &mut [u64],
    mut arena: Arena,
) {
    let marks = arena.stale(layout.len());
    let labelling = Labelling::new(simd, layout, open, marks, &mut arena);
    let piece = labelling.piece(layout, marks, cell).expect("the region is no speck");
    labelling.select(simd, layout, marks, labelling.labels[piece], region, arena);
}
