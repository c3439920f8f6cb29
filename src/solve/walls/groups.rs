//! Merges the pieces that touch into *groups*, and finds the regions by a BFS over the groups.
//!
//! A [piece](super::pieces) is a connected set of open cells within one tile of 8×8 cells. A BFS over pieces would
//! be slow in a long passage, because each step depends on the step before it. So the pairs of touching pieces are
//! first merged in reading order. If neither piece of a pair has a group, they start a new one. If only one has a
//! group, the other joins it. If both already have groups, a *link* between those groups is recorded for the BFS.
//!
//! ```text
//!   a   b        Each arm of this U is one group, however many tiles it runs through.
//!   a   b        The BFS then needs only one step, over the link between a and b.
//!   a a─b
//! ```
//!
//! So two touching pieces always end up in the same group or in linked groups, and each piece's size is added to
//! exactly one group. Therefore a BFS over the links finds the regions and their sizes.
//!
//! Each piece then gets its region's [label](super::label). A piece that touches no other piece is a *local*
//! region on its own, and needs no group. All the regions that the BFS finds are *spanning* regions: they lie in
//! several tiles. A label consists of a *weight*, which has the same last digit as the region's size, and a
//! *serial number*, which distinguishes the regions of one weight.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::contacts::MAX_CONTACTS;
use super::label::{FIRST_SPANNING_SERIAL, MAX_WEIGHT, WEIGHT_BITS, weight};
use super::pieces::MAX_EDGE_PIECES;
use crate::solve::tiles::{Arena, Layout};

/// A piece is at most a whole tile.
const MAX_PIECE_SIZE: usize = 64;

/// The index of the first group. The array `size_or_group` holds each piece's size until the piece joins a group,
/// and the group's index after that. Indices start above the largest size, so that the two can be told apart.
const FIRST_GROUP: u32 = MAX_PIECE_SIZE as u32 + 1;

/// A grid has at most this many groups for each of its tiles. Each new group uses up two pieces that had no group,
/// and both of them lie on the edge of a tile.
pub(super) const MAX_GROUPS: usize = MAX_EDGE_PIECES / 2;

/// Marks the end of a list of links.
const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Group {
    /// The number of cells in the group. The BFS sets it to 0 when it reaches the group.
    uncounted_cells: u32,
    /// The start of the list of links that leave the group.
    first_link: u32,
}

/// One direction of a link. The two directions are stored side by side, so the reverse of link `i` is link
/// `i ^ 1`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    /// The group that this link leads to.
    to: u32,
    /// The next link that leaves the same group as this one.
    next: u32,
}

pub(super) struct Groups<'a> {
    /// The entries below [`FIRST_GROUP`] are placeholders, and entry `n` has `n` cells. So indexing this array
    /// with a piece's `size_or_group` gives a number of cells, whether or not the piece has a group.
    groups: &'a mut [Group],
    /// The number of entries in use, including the placeholders.
    group_count: usize,
    links: &'a mut [[Link; 2]],
    link_count: usize,
}

/// A summary of the regions that the BFS has found.
#[derive(Clone, Copy)]
pub(super) struct SpanningRegions {
    pub count: usize,
    /// The serial numbers in their labels are all below this.
    pub serial_limit: u32,
}

impl SpanningRegions {
    /// Their labels are all below this.
    pub fn label_limit(self) -> usize {
        (self.serial_limit as usize) << WEIGHT_BITS
    }
}

impl<'a> Groups<'a> {
    /// Bytes for one tile's groups and links. Each group also needs a slot in the BFS queue, and a label.
    pub const BYTES_PER_TILE: usize = MAX_GROUPS * (size_of::<Group>() + 2 * size_of::<u32>())
        + MAX_CONTACTS * size_of::<[Link; 2]>();

    pub fn new(layout: Layout, arena: &mut Arena<'a>) -> Self {
        // `layout.len()` includes the border tiles around the grid, which have no groups. That leaves enough
        // entries for the placeholders.
        let groups = arena.uncleared::<Group>(layout.len() * MAX_GROUPS);
        for (placeholder, size) in groups.iter_mut().zip(0..FIRST_GROUP) {
            placeholder.uncounted_cells = size;
        }
        let links = arena.uncleared(layout.len() * MAX_CONTACTS);
        Self { groups, group_count: FIRST_GROUP as usize, links, link_count: 0 }
    }

    /// Merges two pieces that touch. `first_piece` lies north or west of `second_piece`.
    ///
    /// | Pieces that have a group | What happens |
    /// |---|---|
    /// | Neither | Both pieces join a new group |
    /// | One | The other piece joins that group |
    /// | Both | Their groups are linked, unless they are the same group |
    ///
    /// The code branches on whether the second piece has a group, which is easy to predict, as it usually has
    /// none. Whether the first piece has a group is unpredictable, so both possibilities are handled without a
    /// branch.
    #[inline(always)]
    pub fn merge(&mut self, size_or_group: &mut [u32], first_piece: usize, second_piece: usize) {
        let first = size_or_group[first_piece];
        let second = size_or_group[second_piece];
        let first_has_group = first >= FIRST_GROUP;
        let group = if second < FIRST_GROUP {
            // `second` is a size. Its piece joins the first piece's group, or both pieces join a new group.
            let group = select_unpredictable(first_has_group, first as usize, self.group_count);
            self.group_count += usize::from(!first_has_group);
            // This is the size of the first piece's group. If it has none, a placeholder gives the piece's own
            // size.
            let first_cells = self.groups[first as usize].uncounted_cells;
            self.groups[group].uncounted_cells = first_cells + second;
            group as u32
        } else {
            // `second` is a group. If `first` is a size, its piece joins that group.
            self.groups[second as usize].uncounted_cells +=
                select_unpredictable(first_has_group, 0, first);
            // A link is always written, but it is counted only if it joins two different groups.
            let [to_first, to_second] = &mut self.links[self.link_count];
            to_first.to = first;
            to_second.to = second;
            self.link_count += usize::from(first_has_group & (first != second));
            // Every group's index is above every size, so the larger number is a group. If both are groups then
            // either will do, because they are linked and the cells of both pieces have been counted.
            first.max(second)
        };
        size_or_group[first_piece] = group;
        size_or_group[second_piece] = group;
    }

    /// Finds the regions, and replaces each piece's entry in `size_or_group` with the label of its region.
    pub fn label_pieces(self, size_or_group: &mut [u32], mut arena: Arena) -> SpanningRegions {
        // This is the number of tiles that the arrays were allocated for.
        let tiles = self.links.len() / MAX_CONTACTS;
        assert!(self.group_count <= tiles * MAX_GROUPS && self.link_count <= tiles * MAX_CONTACTS);
        let groups = &mut self.groups[..self.group_count];
        let links = self.links[..self.link_count].as_flattened_mut();
        build_link_lists(groups, links);

        let queue = arena.uncleared::<u32>(groups.len());
        let group_labels = arena.uncleared::<u32>(groups.len());
        let mut serials = Serials::START;
        for start in FIRST_GROUP as usize..groups.len() {
            match groups[start] {
                // An earlier search has reached this group.
                Group { uncounted_cells: 0, .. } => {}
                // A group without links is a whole region.
                Group { first_link: NO_LINK, uncounted_cells: size } => {
                    group_labels[start] = serials.new_label(size);
                }
                _ => {
                    let region = search_region(start, groups, links, queue);
                    let label = serials.new_label(region.size);
                    for &group in region.groups {
                        group_labels[group as usize] = label;
                    }
                }
            }
        }

        // A piece whose entry is still a size has joined no group, so it is a local region. No group's index is as
        // low as a size, so `group_labels` can hold the label for each size too. Then one look-up works for every
        // piece.
        group_labels[1..FIRST_GROUP as usize].copy_from_slice(&LOCAL_LABELS);
        for entry in size_or_group {
            *entry = group_labels[*entry as usize];
        }
        serials.summary()
    }
}

/// Gives each group a list of the links that leave it.
#[inline(always)]
fn build_link_lists(groups: &mut [Group], links: &mut [Link]) {
    for group in groups.iter_mut() {
        group.first_link = NO_LINK;
    }
    for link in 0..links.len() {
        // A link leaves the group that its reverse leads to.
        let from = &mut groups[links[link ^ 1].to as usize];
        links[link].next = from.first_link;
        from.first_link = link as u32;
    }
}

/// A region that the BFS has found.
struct Region<'q> {
    /// The number of cells.
    size: u32,
    groups: &'q [u32],
}

/// Runs the BFS from the group `start`.
#[inline]
fn search_region<'q>(
    start: usize,
    groups: &mut [Group],
    links: &[Link],
    queue: &'q mut [u32],
) -> Region<'q> {
    let mut size = std::mem::take(&mut groups[start].uncounted_cells);
    queue[0] = start as u32;
    let mut head = 0;
    let mut tail = 1;
    while head < tail {
        let mut link = groups[queue[head] as usize].first_link;
        head += 1;
        // `NO_LINK` is out of bounds, so it ends this loop.
        while let Some(&Link { to, next }) = links.get(link as usize) {
            let cells = std::mem::take(&mut groups[to as usize].uncounted_cells);
            size += cells;
            // To avoid a branch, the group is always written to the queue, but kept only if it was not reached
            // before.
            queue[tail] = to;
            tail += usize::from(cells != 0);
            link = next;
        }
    }
    Region { size, groups: &queue[..tail] }
}

/// Hands out serial numbers. Each weight is numbered separately, since labels with different weights differ
/// anyway.
struct Serials {
    next_by_weight: [u32; MAX_WEIGHT as usize + 1],
}

impl Serials {
    const START: Self = Self { next_by_weight: [FIRST_SPANNING_SERIAL; MAX_WEIGHT as usize + 1] };

    /// Returns an unused label for a region of `size` cells.
    #[inline(always)]
    fn new_label(&mut self, size: u32) -> u32 {
        let weight = weight(size);
        let serial = self.next_by_weight[weight as usize];
        self.next_by_weight[weight as usize] += 1;
        serial << WEIGHT_BITS | weight
    }

    #[inline(always)]
    fn summary(self) -> SpanningRegions {
        let counts = self.next_by_weight.iter().map(|next| (next - FIRST_SPANNING_SERIAL) as usize);
        SpanningRegions {
            count: counts.sum(),
            serial_limit: self.next_by_weight.into_iter().fold(0, u32::max),
        }
    }
}

/// The labels of local regions, for the sizes from 1 up. Their serial number is 0, so each label is just a weight.
const LOCAL_LABELS: [u32; MAX_PIECE_SIZE] = {
    let mut labels = [0; MAX_PIECE_SIZE];
    let mut size = 1;
    while size <= MAX_PIECE_SIZE {
        labels[size - 1] = weight(size as u32);
        size += 1;
    }
    labels
};
