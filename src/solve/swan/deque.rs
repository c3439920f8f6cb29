//! A deque of `u32` tile indices that holds each at most once, and whose pushes do not branch.
//!
//! Whether a flood crosses an edge is as good as random, so a push always writes its slot and
//! only then decides whether to keep it.

use std::hint::select_unpredictable;

use crate::solve::tiles::{Arena, Layout};

pub(super) struct Deque<'a> {
    /// A ring, whose length is a power of two. The border is never queued, so a slot is always free.
    slots: &'a mut [u32],
    head: usize,
    tail: usize,
    /// For each tile, 1 while it is in the ring.
    is_waiting: &'a mut [u8],
}

impl<'a> Deque<'a> {
    #[inline(always)]
    pub fn new(layout: Layout, arena: &mut Arena<'a>) -> Self {
        let slots = arena.stale(layout.len().next_power_of_two());
        Self { slots, head: 0, tail: 0, is_waiting: arena.zeroed(layout.len()) }
    }

    /// Queues `tile` if it is `wanted` and not waiting already. An `urgent` tile goes to the front,
    /// and any other to the back.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, urgent: bool, tile: usize) {
        let is_new = wanted & (self.is_waiting[tile] == 0);
        self.is_waiting[tile] |= u8::from(wanted);
        let slot = select_unpredictable(urgent, self.head.wrapping_sub(1), self.tail);
        self.slots[slot & (self.slots.len() - 1)] = tile as u32;
        self.head = self.head.wrapping_sub(usize::from(is_new & urgent));
        self.tail += usize::from(is_new & !urgent);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let tile = self.slots[self.head & (self.slots.len() - 1)] as usize;
        self.head = self.head.wrapping_add(1);
        self.is_waiting[tile] = 0;
        Some(tile)
    }
}
