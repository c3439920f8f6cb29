//! BFS labelling: one region at a time, a piece of a tile at a time.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use super::pieces::{Block, Numbering};
use crate::solve::tiles::{Arena, BLOCK, Deque, Layout, List, tile};

/// What the labelling knows of one tile. It lies together, so that reaching a tile fetches all
/// that crossing it will need.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// The pieces with doors that no region has taken.
    free: u64,
    /// The cells of the current region, and their neighbours.
    reached: u64,
    numbering: Numbering,
}

pub(super) const BYTES_PER_TILE: usize =
    size_of::<Node>() + Deque::BYTES_PER_TILE + List::BYTES_PER_TILE;

/// Finds every region among the `open` cells.
///
/// `found` is called once for each tile that a region lies in or beside, with the region's
/// number, its size, the tile, and the cells of it that are in or beside the region.
#[inline(always)]
pub(super) fn label<S: Simd>(
    simd: S,
    layout: Layout,
    open: &[u64],
    mut arena: Arena,
    mut found: impl FnMut(u32, u32, usize, u64),
) {
    let nodes = arena.bordered::<Node>(layout);
    let mut region = 0;
    for first in layout.interior().step_by(BLOCK) {
        let mut block = Block::new(simd, layout, open, first);
        let (with_doors, numberings) = block.cut_open_pieces();
        for (nth, node) in nodes[first..first + BLOCK].iter_mut().enumerate() {
            *node = Node { free: with_doors[nth], reached: 0, numbering: numberings[nth] };
        }
        block.cut_closed_pieces(
            #[inline(always)]
            |nth, piece| {
                found(region, piece.count_ones(), first + nth, tile::grow(piece));
                for (next, cells) in layout.around(first + nth).into_iter().zip(tile::spill(piece))
                {
                    found(region, piece.count_ones(), next, cells);
                }
                region += 1;
            },
        );
    }

    let mut queue = Deque::new(&mut arena, layout.len());
    let mut touched = List::new(&mut arena, layout.len());
    for start in layout.interior() {
        while let free @ 1.. = nodes[start].free {
            nodes[start].reached = free & free.wrapping_neg();
            touched.push_if(true, start);
            let size = flood_region(layout, start, nodes, &mut queue, &mut touched);
            for tile in touched.drain() {
                found(region, size, tile, std::mem::take(&mut nodes[tile].reached));
            }
            region += 1;
        }
    }
}

/// Floods the region that has been reached in `tile`, and returns its size.
///
/// A tile is in the queue exactly while it has free cells that are reached, so it needs no flag.
#[inline(always)]
fn flood_region(
    layout: Layout,
    mut tile: usize,
    nodes: &mut [Node],
    queue: &mut Deque,
    touched: &mut List,
) -> u32 {
    let mut size = 0;
    loop {
        let node = &mut nodes[tile];
        let piece = node.numbering.piece(node.free, node.reached & node.free);
        node.free &= !piece;
        queue.push_if(node.reached & node.free != 0, tile);
        node.reached |= tile::grow(piece);
        size += piece.count_ones();

        for (next, cells) in layout.around(tile).into_iter().zip(tile::spill(piece)) {
            let node = &mut nodes[next];
            queue.push_if((cells & node.free != 0) & (node.reached & node.free == 0), next);
            touched.push_if((cells != 0) & (node.reached == 0), next);
            node.reached |= cells;
        }
        match queue.pop() {
            Some(next) => tile = next,
            None => return size,
        }
    }
}
