//! The bottleneck BFS: the first day on which water joins the swans.
//!
//! Each swan floods the water that it can reach today, a tile at a time. If either runs out of
//! water, they cannot meet today. Neighbouring cells melt at most one day apart, so all the ice
//! that stopped a flood is water tomorrow, and it goes on from there.
//!
//! The order in which tiles are crossed cannot change the answer, so it is chosen for speed.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;

use super::front::{Front, Heading, Met, NO_HEADING, Node, Shore};
use super::melt::Thaw;
use crate::grid::{Buffer, Cell, Layout};

/// Tiles in a turn of the swan that *leads*, and of the other. One stuck swan is enough to end a
/// day, and the one that was stuck yesterday is likely to be again, so it leads.
const TURNS: [usize; 2] = [256, 32];

#[derive(Default)]
pub(super) struct Search {
    nodes: Buffer<Node>,
    queues: [Buffer<u32>; 2],
    shores: [(Buffer<u64>, Buffer<u32>); 2],
}

impl Search {
    /// The first day, no earlier than `earliest`, on which the swans can meet.
    #[inline(always)]
    pub fn meeting_day<S: Simd>(
        &mut self,
        simd: S,
        layout: Layout,
        thaw: Thaw,
        swans: [Cell; 2],
        earliest: u32,
    ) -> u32 {
        if earliest == 0 && self.search_day_zero(layout, thaw, swans).is_break() {
            return 0;
        }
        self.search_from(simd, layout, thaw, swans, earliest.max(1))
    }

    /// Only on day 0 can a corridor be one cell wide. Those take the most steps, so here a step
    /// keeps no account of the ice, and the swans step in turn, which the processor overlaps.
    #[inline(always)]
    fn search_day_zero(
        &mut self,
        layout: Layout,
        thaw: Thaw,
        swans: [Cell; 2],
    ) -> ControlFlow<Met> {
        let nodes = self.nodes.reuse(layout.len());
        for (node, &free) in nodes.iter_mut().zip(thaw.first_water) {
            *node = Node { free, seeds: [0; 2] };
        }
        let [mut first, mut second] = Front::pair(layout, nodes, swans, &mut self.queues);
        while let Some((tile, other_tile)) = first.queue.pop().zip(second.queue.pop()) {
            first.cross(nodes, tile, u64::MAX, NO_HEADING)?;
            second.cross(nodes, other_tile, u64::MAX, NO_HEADING)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn search_from<S: Simd>(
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
        let [first, second] = Front::pair(layout, nodes, swans, &mut self.queues);
        let [first_shore, second_shore] = &mut self.shores;
        let mut moving =
            Swan { front: first, shore: Shore::new(layout, first_shore), goal: swans[1] };
        let mut resting =
            Swan { front: second, shore: Shore::new(layout, second_shore), goal: swans[0] };
        let mut turns = TURNS;
        loop {
            match moving.take_turn(simd, layout, thaw, nodes, day, turns[0]) {
                Break(Met) => return day,
                Continue(Turn::Over) => {
                    std::mem::swap(&mut moving, &mut resting);
                    turns.reverse();
                }
                Continue(Turn::Stuck) => {
                    day += 1;
                    moving.shore.melt(&mut moving.front, nodes);
                    resting.shore.melt(&mut resting.front, nodes);
                    turns = TURNS;
                }
            }
        }
    }
}

enum Turn {
    Over,
    /// The swan has run out of water.
    Stuck,
}

struct Swan<'a> {
    front: Front<'a>,
    shore: Shore<'a>,
    /// The other swan.
    goal: Cell,
}

impl Swan<'_> {
    /// Crosses up to so many `tiles`.
    #[inline(always)]
    fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        layout: Layout,
        thaw: Thaw,
        nodes: &mut [Node],
        day: u32,
        tiles: usize,
    ) -> ControlFlow<Met, Turn> {
        for _ in 0..tiles {
            let Some(tile) = self.front.queue.pop() else { return Continue(Turn::Stuck) };
            let ice = self.front.cross(
                nodes,
                tile,
                thaw.water_on(simd, day, tile),
                heading(layout, tile, self.goal),
            )?;
            self.shore.add(tile, ice);
        }
        Continue(Turn::Over)
    }
}

/// Steps towards the goal go first, so on the last day a swan crosses the lake without filling it.
#[inline(always)]
fn heading(layout: Layout, tile: usize, (row, column): Cell) -> Heading {
    let band = layout.band(row / 8);
    let (nth, goal_nth) = (tile as u32 % layout.stride() as u32 - 1, column as u32 / 8);
    [tile >= band.end, nth > goal_nth, nth < goal_nth, tile < band.start]
}
