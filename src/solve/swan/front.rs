//! The flood that spreads from one swan.

use std::ops::ControlFlow::{self, Break, Continue};

use bytemuck::{Pod, Zeroable};

use crate::case::Cell;
use crate::solve::tiles::{Arena, Deque, Layout, List, tile};

/// What the search knows of one tile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// Cells that may be flooded and have not been.
    pub free: u64,
    /// For each swan, the free cells beside its flood. A tile is queued exactly while it has some.
    pub seeds: [u64; 2],
}

/// For the north, west, east and south, whether a step that way is taken before all others.
pub(super) type Heading = [bool; 4];
pub(super) const NO_HEADING: Heading = [false; 4];

/// The floods have met: one took a cell that the other was about to.
pub(super) struct Met;

/// The tiles that a flood has entered and not crossed.
pub(super) struct Front<'a> {
    is_second: bool,
    layout: Layout,
    pub queue: Deque<'a>,
}

impl<'a> Front<'a> {
    /// A front for each swan.
    #[inline(always)]
    pub fn pair(
        layout: Layout,
        nodes: &mut [Node],
        swans: [Cell; 2],
        arena: &mut Arena<'a>,
    ) -> [Self; 2] {
        let mut fronts = [
            Self { is_second: false, layout, queue: Deque::new(arena, layout.len()) },
            Self { is_second: true, layout, queue: Deque::new(arena, layout.len()) },
        ];
        for (front, swan) in fronts.iter_mut().zip(swans) {
            let (tile, bit) = layout.locate(swan);
            front.enter(nodes, tile, 1 << bit, false);
        }
        fronts
    }

    /// Floods the `water` of a tile from the queue, and returns the ice that stopped it there.
    #[inline(always)]
    pub fn cross(
        &mut self,
        nodes: &mut [Node],
        tile: usize,
        water: u64,
        heading: Heading,
    ) -> ControlFlow<Met, u64> {
        let (seeds, open) =
            (nodes[tile].seeds[usize::from(self.is_second)], nodes[tile].free & water);
        let piece = if open == u64::MAX { open } else { tile::flood(seeds & water, open) };
        self.take(nodes, tile, piece, heading)
    }

    /// Like [`Self::cross`], for a `piece` that has been flooded already.
    #[inline(always)]
    pub fn take(
        &mut self,
        nodes: &mut [Node],
        tile: usize,
        piece: u64,
        heading: Heading,
    ) -> ControlFlow<Met, u64> {
        let node = &mut nodes[tile];
        let seeds = std::mem::take(&mut node.seeds[usize::from(self.is_second)]);
        if piece & node.seeds[usize::from(!self.is_second)] != 0 {
            return Break(Met);
        }
        node.free &= !piece;
        let ice = (seeds | tile::grow(piece)) & node.free;
        let (around, spill) = (self.layout.around(tile), tile::spill(piece));
        for way in 0..4 {
            self.enter(nodes, around[way], spill[way], heading[way]);
        }
        Continue(ice)
    }

    #[inline(always)]
    fn enter(&mut self, nodes: &mut [Node], tile: usize, cells: u64, urgent: bool) {
        let Node { free, seeds } = &mut nodes[tile];
        let seeds = &mut seeds[usize::from(self.is_second)];
        self.queue.insert_if((cells & *free != 0) & (*seeds == 0), urgent, tile);
        *seeds |= cells & *free;
    }
}

/// The ice that has stopped a flood today.
pub(super) struct Shore<'a> {
    ice: &'a mut [u64],
    tiles: List<'a>,
}

impl<'a> Shore<'a> {
    pub const BYTES_PER_TILE: usize = size_of::<u64>() + List::BYTES_PER_TILE;

    #[inline(always)]
    pub fn new(layout: Layout, arena: &mut Arena<'a>) -> Self {
        Self { ice: arena.zeroed(layout.len()), tiles: List::new(arena, layout.len()) }
    }

    #[inline(always)]
    pub fn add(&mut self, tile: usize, ice: u64) {
        self.tiles.push_if((ice != 0) & (self.ice[tile] == 0), tile);
        self.ice[tile] |= ice;
    }

    /// A night passes, and the flood may enter all of it.
    #[inline(always)]
    pub fn melt(&mut self, front: &mut Front, nodes: &mut [Node]) {
        for tile in self.tiles.drain() {
            front.enter(nodes, tile, std::mem::take(&mut self.ice[tile]), false);
        }
    }
}
