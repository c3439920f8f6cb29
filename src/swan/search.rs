//! The bottleneck BFS: the first day on which water joins the swans.
//!
//! Each swan floods the water that it can reach today, a tile at a time and in turn with the
//! other. If either runs out of water, they cannot meet today. Neighbouring cells melt at most one
//! day apart, so all the ice that stopped a flood is water tomorrow, and it goes on from there.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;

use super::melt::Thaw;
use crate::grid::{Buffer, Cell, Layout, List, Queue, tile};

/// What the search knows of one tile. The pairs have one entry for each swan.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// Cells of the lake that neither swan has flooded.
    free: u64,
    /// The cells that a swan has flooded, and their neighbours.
    reached: [u64; 2],
    queued: [u16; 2],
    waiting: [u16; 2],
}

#[derive(Default)]
pub(super) struct Search {
    nodes: Buffer<Node>,
    today: [Buffer<u32>; 2],
    tomorrow: [Buffer<u32>; 2],
}

impl Search {
    /// The first day, no earlier than `day`, on which the swans can meet.
    #[inline(always)]
    pub fn meeting_day<S: Simd>(
        &mut self,
        simd: S,
        layout: Layout,
        thaw: Thaw,
        swans: [Cell; 2],
        mut day: u32,
    ) -> u32 {
        let nodes = self.nodes.zeroed(layout.len());
        for band in 0..layout.bands {
            for (nth, node) in nodes[layout.band(band)].iter_mut().enumerate() {
                node.free = layout.inside(band, nth);
            }
        }
        let ([today_0, today_1], [tomorrow_0, tomorrow_1]) = (&mut self.today, &mut self.tomorrow);
        let mut first = Front::<0>::new(layout, nodes, swans[0], today_0, tomorrow_0);
        let mut second = Front::<1>::new(layout, nodes, swans[1], today_1, tomorrow_1);
        loop {
            let mut step = first.advance(simd, layout, thaw, day, nodes);
            if step == Step::Advanced {
                step = second.advance(simd, layout, thaw, day, nodes);
            }
            match step {
                Step::Advanced => {}
                Step::Met => return day,
                Step::Stuck => {
                    day += 1;
                    first.wake(nodes);
                    second.wake(nodes);
                }
            }
        }
    }
}

#[derive(PartialEq)]
enum Step {
    Advanced,
    Met,
    Stuck,
}

/// The edge of one swan's flood.
struct Front<'a, const SWAN: usize> {
    today: Queue<'a>,
    /// Tiles in which ice stopped the flood.
    tomorrow: List<'a>,
}

impl<'a, const SWAN: usize> Front<'a, SWAN> {
    #[inline(always)]
    fn new(
        layout: Layout,
        nodes: &mut [Node],
        swan: Cell,
        today: &'a mut Buffer<u32>,
        tomorrow: &'a mut Buffer<u32>,
    ) -> Self {
        let mut front = Self {
            today: Queue::new(today, layout.len()),
            tomorrow: List::new(tomorrow, layout.len()),
        };
        let (tile, bit) = layout.locate(swan);
        front.reach(tile, &mut nodes[tile], 1 << bit);
        front
    }

    /// Floods the next tile.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        layout: Layout,
        thaw: Thaw,
        day: u32,
        nodes: &mut [Node],
    ) -> Step {
        let Some(tile) = self.today.pop() else { return Step::Stuck };
        let node = &mut nodes[tile];
        let water = thaw.water_on(simd, day, tile) & node.free;
        let piece = tile::flood(node.reached[SWAN] & water, water);
        if piece & node.reached[1 - SWAN] != 0 {
            return Step::Met;
        }
        node.free &= !piece;
        node.reached[SWAN] |= tile::grow(piece);
        node.queued[SWAN] = 0;

        let stopped = u16::from(node.reached[SWAN] & node.free != 0);
        self.tomorrow.push_if(stopped > node.waiting[SWAN], tile);
        node.waiting[SWAN] |= stopped;

        for (next, cells) in layout.around(tile).into_iter().zip(tile::spill(piece)) {
            self.reach(next, &mut nodes[next], cells);
        }
        Step::Advanced
    }

    /// Marks cells as reached, and queues their tile if that is news to it.
    #[inline(always)]
    fn reach(&mut self, tile: usize, node: &mut Node, cells: u64) {
        let news = u16::from(cells & node.free & !node.reached[SWAN] != 0);
        node.reached[SWAN] |= cells;
        self.today.push_if(news > node.queued[SWAN], tile);
        node.queued[SWAN] |= news;
    }

    /// Begins a new day.
    #[inline(always)]
    fn wake(&mut self, nodes: &mut [Node]) {
        for tile in self.tomorrow.drain() {
            let node = &mut nodes[tile];
            self.today.push_if(node.queued[SWAN] == 0, tile);
            node.queued[SWAN] = 1;
            node.waiting[SWAN] = 0;
        }
    }
}
