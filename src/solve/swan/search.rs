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
use super::melt::MeltMap;
use crate::case::Cell;
use crate::solve::tiles::{Arena, Deque, Layout, tile};

/// Tiles in a turn of the swan that *leads*, and of the other. One stuck swan is enough to end a
/// day, and the one that was stuck yesterday is likely to be again, so it leads.
const TURNS: [usize; 2] = [256, 32];

pub(super) const BYTES_PER_TILE: usize =
    size_of::<Node>() + 2 * (Deque::BYTES_PER_TILE + Shore::BYTES_PER_TILE);

/// The first day, no earlier than `earliest`, on which the swans can meet.
#[inline(always)]
pub(super) fn meeting_day<S: Simd>(
    simd: S,
    layout: Layout,
    map: MeltMap,
    swans: [Cell; 2],
    earliest: u32,
    mut arena: Arena,
) -> u32 {
    if earliest == 0 && search_day_zero(simd, layout, map, swans, arena.lend()).is_break() {
        return 0;
    }
    search_from(simd, layout, map, swans, earliest.max(1), arena)
}

/// Only on day 0 can a corridor be one cell wide. Those take the most steps, so here a step
/// keeps no account of the ice, and the swans flood their tiles side by side in one vector.
#[inline(always)]
fn search_day_zero<S: Simd>(
    simd: S,
    layout: Layout,
    map: MeltMap,
    swans: [Cell; 2],
    mut arena: Arena,
) -> ControlFlow<Met> {
    let nodes = arena.stale(layout.len());
    for (node, &free) in nodes.iter_mut().zip(map.first_water) {
        *node = Node { free, seeds: [0; 2] };
    }
    let [mut first, mut second] = Front::pair(layout, nodes, swans, &mut arena);
    while let Some((tile, other_tile)) = first.queue.pop().zip(second.queue.pop()) {
        let (node, other) = (nodes[tile], nodes[other_tile]);
        let pieces =
            tile::flood_pair(simd, [node.seeds[0], other.seeds[1]], [node.free, other.free]);
        // If the pieces overlap, the first holds seeds of the second, and they have met.
        first.take(nodes, tile, pieces[0], NO_HEADING)?;
        second.take(nodes, other_tile, pieces[1], NO_HEADING)?;
    }
    Continue(())
}

#[inline(always)]
fn search_from<S: Simd>(
    simd: S,
    layout: Layout,
    map: MeltMap,
    swans: [Cell; 2],
    mut day: u32,
    mut arena: Arena,
) -> u32 {
    let nodes = arena.zeroed::<Node>(layout.len());
    for band in 0..layout.bands {
        for (nth, node) in nodes[layout.band(band)].iter_mut().enumerate() {
            node.free = layout.inside(band, nth);
        }
    }
    let [first, second] = Front::pair(layout, nodes, swans, &mut arena);
    let mut moving = Swan { front: first, shore: Shore::new(layout, &mut arena), goal: swans[1] };
    let mut resting = Swan { front: second, shore: Shore::new(layout, &mut arena), goal: swans[0] };
    let mut turns = TURNS;
    loop {
        match moving.take_turn(simd, layout, map, nodes, day, turns[0]) {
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
        map: MeltMap,
        nodes: &mut [Node],
        day: u32,
        tiles: usize,
    ) -> ControlFlow<Met, Turn> {
        for _ in 0..tiles {
            let Some(tile) = self.front.queue.pop() else { return Continue(Turn::Stuck) };
            let ice = self.front.cross(
                nodes,
                tile,
                map.water_on(simd, day, tile),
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
