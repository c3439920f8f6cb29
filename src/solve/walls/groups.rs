//! Pieces merged into *groups*, and the BFS that labels the groups.
//!
//! Along a long passage, each step of a BFS waits for the last. So the pieces that touch are first
//! merged in reading order, which has no such chain: a piece in no group joins that of the other.
//! Only if each is in a group already is a *link* left for the BFS.
//!
//! ```text
//!   a   b        Each arm of this U is one group, however many tiles it runs through,
//!   a   b        and the BFS takes one step.
//!   a a─b
//! ```
//!
//! Every contact thus leaves its two pieces in one group or in linked ones, and every piece adds its
//! size to just one group. So a BFS over the links finds the regions, and their sizes.
//!
//! A region's *label* is a serial number, and then its [`weight`] in the lowest four bits. A piece
//! without contacts is a *local* region. It is never searched, and its serial number is 0 until
//! [`paint`](super::paint) lends it one.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::contacts::MOST_CONTACTS;
use super::pieces::MOST_EDGE_PIECES;
use crate::solve::tiles::{Arena, Layout};

/// A piece has one number, `size_or_group`: its size while it is in no group, or else its group's index. So
/// that the two cannot be taken for each other, indices start above the greatest size.
const FIRST_GROUP: u32 = 65;

/// The serial numbers below this belong to tiny regions.
const FIRST_SERIAL: u32 = 4;

/// The most groups for each tile, over a whole grid. A new group takes two pieces that are in none,
/// and both lie on the edge of their tiles.
pub(super) const MOST_GROUPS: usize = MOST_EDGE_PIECES / 2;

const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Group {
    /// Its cells that the search has not yet added to a region.
    uncounted: u32,
    first_link: u32,
}

/// One direction of a link, in a list of those that leave a group. Its reverse lies beside it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    to: u32,
    next: u32,
}

pub(super) struct Groups<'a> {
    groups: &'a mut [Group],
    group_count: usize,
    links: &'a mut [[Link; 2]],
    link_count: usize,
}

impl<'a> Groups<'a> {
    /// Bytes for one tile's groups and links, and for its share of the BFS queue and the labels.
    pub const BYTES_PER_TILE: usize = MOST_GROUPS * (size_of::<Group>() + 2 * size_of::<u32>())
        + MOST_CONTACTS * size_of::<[Link; 2]>();

    pub fn new(layout: Layout, arena: &mut Arena<'a>) -> Self {
        // The empty tiles at the ends leave room for the indices below `FIRST_GROUP`.
        let groups = arena.stale::<Group>(layout.len() * MOST_GROUPS);
        // Those hold their own index, so that one look-up gives the cells of a piece or of its group.
        groups.iter_mut().zip(0..FIRST_GROUP).for_each(|(group, size)| group.uncounted = size);
        let links = arena.stale(layout.len() * MOST_CONTACTS);
        Self { groups, group_count: FIRST_GROUP as usize, links, link_count: 0 }
    }

    /// Merges two pieces that touch. The `first` lies north or west of the `second`.
    ///
    /// | In a group | What is done |
    /// |---|---|
    /// | Neither | A new group gets both their sizes |
    /// | One | The other joins that group, and adds its size |
    /// | Both | Their groups are linked, unless they are the same |
    ///
    /// The second piece is mostly in no group yet, which is worth a branch. Whether the first is in one is as
    /// good as random, so that is not: a link is always written, and counted only if it is needed.
    #[inline(always)]
    pub fn merge(&mut self, size_or_group: &mut [u32], [first, second]: [usize; 2]) {
        let (a, b) = (size_or_group[first], size_or_group[second]);
        let is_first_grouped = a >= FIRST_GROUP;
        let group = if b < FIRST_GROUP {
            let group = select_unpredictable(is_first_grouped, a as usize, self.group_count);
            self.group_count += usize::from(!is_first_grouped);
            self.groups[group].uncounted = self.groups[a as usize].uncounted + b;
            group as u32
        } else {
            self.groups[b as usize].uncounted += select_unpredictable(is_first_grouped, 0, a);
            let [there, back] = &mut self.links[self.link_count];
            (there.to, back.to) = (a, b);
            self.link_count += usize::from(is_first_grouped & (a != b));
            // A piece may change its group for a linked one, since its cells are counted already.
            a.max(b)
        };
        (size_or_group[first], size_or_group[second]) = (group, group);
    }

    /// Finds the regions, and puts each piece's label in the place of its size or group. Returns a
    /// number above every serial number, and how many regions were searched.
    pub fn label(self, size_or_group: &mut [u32], mut arena: Arena) -> (u32, usize) {
        let tiles = self.links.len() / MOST_CONTACTS;
        assert!(
            self.group_count <= tiles * MOST_GROUPS && self.link_count <= tiles * MOST_CONTACTS
        );
        let groups = &mut self.groups[..self.group_count];
        let links = self.links[..self.link_count].as_flattened_mut();
        // Each group gets a list of the links that leave it. A link leaves where its reverse ends.
        groups.iter_mut().for_each(|group| group.first_link = NO_LINK);
        for link in 0..links.len() {
            let from = &mut groups[links[link ^ 1].to as usize];
            links[link].next = std::mem::replace(&mut from.first_link, link as u32);
        }

        let (queue, labels) = (arena.stale::<u32>(groups.len()), arena.stale::<u32>(groups.len()));
        // Each weight has serial numbers of its own, since labels of different weights differ anyway.
        let mut serials = [FIRST_SERIAL; 11];
        let mut new_label = |size| {
            let serial = &mut serials[weight(size) as usize];
            *serial += 1;
            (*serial - 1) << 4 | weight(size)
        };
        for start in FIRST_GROUP as usize..groups.len() {
            match groups[start] {
                Group { uncounted: 0, .. } => {}
                Group { first_link: NO_LINK, uncounted: size } => labels[start] = new_label(size),
                _ => {
                    let (size, members) = search(start, groups, links, queue);
                    let label = new_label(size);
                    members.iter().for_each(|&group| labels[group as usize] = label);
                }
            }
        }

        // The indices below the first group's are sizes. They get the labels of local regions, so that
        // one look-up serves every piece.
        labels[1..FIRST_GROUP as usize].copy_from_slice(&LOCAL_WEIGHTS);
        size_or_group.iter_mut().for_each(|piece| *piece = labels[*piece as usize]);
        let searched = serials.iter().map(|serial| (serial - FIRST_SERIAL) as usize).sum();
        (serials.into_iter().fold(0, u32::max), searched)
    }
}

/// The BFS: the size of the region that holds the group `start`, and its groups.
#[inline]
fn search<'q>(
    start: usize,
    groups: &mut [Group],
    links: &[Link],
    queue: &'q mut [u32],
) -> (u32, &'q [u32]) {
    let mut size = std::mem::take(&mut groups[start].uncounted);
    queue[0] = start as u32;
    let (mut head, mut tail) = (0, 1);
    while head < tail {
        let mut link = groups[queue[head] as usize].first_link;
        head += 1;
        while let Some(&Link { to, next }) = links.get(link as usize) {
            let cells = std::mem::take(&mut groups[to as usize].uncounted);
            size += cells;
            // A group that was reached before has no cells left, and its slot is written again.
            queue[tail] = to;
            tail += usize::from(cells != 0);
            link = next;
        }
    }
    (size, &queue[..tail])
}

/// What a region adds to a wall beside it: the last digit of its size, but 10 for 0, so that only
/// walls weigh nothing.
#[inline]
const fn weight(size: u32) -> u32 {
    (size - 1) % 10 + 1
}

/// The weights of the sizes from 1 to 64.
const LOCAL_WEIGHTS: [u32; 64] = {
    let (mut weights, mut size) = ([0; 64], 1);
    while size <= 64 {
        weights[size as usize - 1] = weight(size);
        size += 1;
    }
    weights
};

/// Whether a label is that of a local region.
#[inline(always)]
pub(super) fn is_local(label: u32) -> bool {
    label >> 4 == 0
}
