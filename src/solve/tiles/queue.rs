//! A queue and a list of `u32` tile indices, whose pushes do not branch.
//!
//! Whether a flood crosses an edge is as good as random, so a push always writes its slot and
//! only then decides whether to keep it. Both borrow their slots, so their counters stay in
//! registers.

use std::hint::select_unpredictable;

use super::Arena;

/// First in, first out, in a ring.
pub(crate) struct Deque<'a> {
    slots: &'a mut [u32],
    head: usize,
    tail: usize,
}

impl<'a> Deque<'a> {
    /// At most, since the ring's length is rounded up to a power of two.
    pub const BYTES_PER_TILE: usize = 2 * size_of::<u32>();

    /// An empty queue that can hold `capacity` tiles at once.
    #[inline(always)]
    pub fn new(arena: &mut Arena<'a>, capacity: usize) -> Self {
        Self { slots: arena.stale((capacity + 1).next_power_of_two()), head: 0, tail: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, tile: usize) {
        self.slots[self.tail & (self.slots.len() - 1)] = tile as u32;
        self.tail += usize::from(wanted);
    }

    /// Like [`Self::push_if`], but an `urgent` tile goes to the front.
    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, urgent: bool, tile: usize) {
        let slot = select_unpredictable(urgent, self.head.wrapping_sub(1), self.tail);
        self.slots[slot & (self.slots.len() - 1)] = tile as u32;
        self.head = self.head.wrapping_sub(usize::from(wanted & urgent));
        self.tail += usize::from(wanted & !urgent);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let tile = self.slots[self.head & (self.slots.len() - 1)];
        self.head = self.head.wrapping_add(1);
        Some(tile as usize)
    }
}

/// Tiles that are collected one by one and taken all at once.
pub(crate) struct List<'a> {
    slots: &'a mut [u32],
    len: usize,
}

impl<'a> List<'a> {
    pub const BYTES_PER_TILE: usize = size_of::<u32>();

    /// An empty list that can hold `capacity` tiles.
    #[inline(always)]
    pub fn new(arena: &mut Arena<'a>, capacity: usize) -> Self {
        Self { slots: arena.stale(capacity + 1), len: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, tile: usize) {
        self.slots[self.len] = tile as u32;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = usize> {
        self.slots[..std::mem::take(&mut self.len)].iter().map(|&tile| tile as usize)
    }
}
