//! The queue of the [flood](super::flood): a deque of tile indices that holds each tile at most once.
//!
//! The CPU cannot predict whether a flood will enter a neighbouring tile. So a push has no branches: it always
//! writes the tile to a free slot, and moves the head or the tail over that slot only if the tile is to be queued.

use std::hint::select_unpredictable;

use crate::solve::tiles::{Arena, Layout};

pub(super) struct Deque<'a> {
    /// A ring buffer, whose length is a power of two. It has a slot for every tile, including those of the empty
    /// border around the lake. Those are never queued, so there is always a free slot.
    slots: &'a mut [u32],
    /// The index of the front tile's slot, modulo the number of slots.
    head: usize,
    /// The index of the slot after the back tile, modulo the number of slots.
    tail: usize,
    /// For each tile, 1 if it is in the deque and 0 if not.
    is_queued: &'a mut [u8],
}

impl<'a> Deque<'a> {
    #[inline(always)]
    pub fn new(layout: Layout, arena: &mut Arena<'a>) -> Self {
        let slots = arena.uncleared(layout.len().next_power_of_two());
        let is_queued = arena.zeroed(layout.len());
        Self { slots, head: 0, tail: 0, is_queued }
    }

    /// Adds `tile` at the back, unless it is already queued.
    #[inline(always)]
    pub fn push_back(&mut self, tile: usize) {
        let is_wanted = true;
        let is_urgent = false;
        self.push_if(is_wanted, is_urgent, tile);
    }

    /// Adds `tile` if `is_wanted`, unless it is already queued. It goes to the front if `is_urgent`, and otherwise
    /// to the back.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, is_urgent: bool, tile: usize) {
        let is_added = is_wanted & (self.is_queued[tile] == 0);
        self.is_queued[tile] |= u8::from(is_wanted);
        let slot = select_unpredictable(is_urgent, self.head.wrapping_sub(1), self.tail);
        self.slots[slot & (self.slots.len() - 1)] = tile as u32;
        self.head = self.head.wrapping_sub(usize::from(is_added & is_urgent));
        self.tail += usize::from(is_added & !is_urgent);
    }

    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let tile = self.slots[self.head & (self.slots.len() - 1)] as usize;
        self.head = self.head.wrapping_add(1);
        self.is_queued[tile] = 0;
        Some(tile)
    }
}
