//! Working on many things at once, such as files, with the results in order.
//!
//! Rayon is given the work as a `dyn Fn` of an index. Otherwise its code would be compiled anew for each caller.

use std::collections::VecDeque;
use std::ops::Range;

use parking_lot::Mutex;
use rayon::prelude::*;

/// The result of `work` for each of the `items`. A thread takes at least `at_once` of them.
pub fn map<Item: Send, T: Send>(
    items: impl IntoIterator<Item = Item>,
    at_once: usize,
    work: impl Fn(Item) -> T + Sync,
) -> Vec<T> {
    struct Slot<Item, T> {
        item: Option<Item>,
        result: Option<T>,
    }
    let new_slot = |item| Mutex::new(Slot { item: Some(item), result: None });
    let slots: Vec<_> = items.into_iter().map(new_slot).collect();
    for_each_index(slots.len(), at_once, &|index| {
        let mut slot = slots[index].lock();
        slot.result = slot.item.take().map(&work);
    });
    slots.into_iter().map(|slot| slot.into_inner().result.expect("all the work is done")).collect()
}

/// Whether `test` holds for any index below `count`. It stops at the first that it finds.
pub fn any(count: usize, test: &(dyn Fn(usize) -> bool + Sync)) -> bool {
    !while_true(0..count, &|index| !test(index))
}

/// Does the `work` for each of the `indices`, and hands each result to `deliver` as soon as those before it
/// have been delivered. An error from `deliver` ends the work.
///
/// No thread waits for another, so results that are early take memory meanwhile.
pub fn map_and_deliver<T: Send, E: Send>(
    indices: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    deliver: impl FnMut(usize, T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let delivery = Mutex::new(Delivery {
        deliver,
        next_index: indices.start,
        waiting: VecDeque::new(),
        outcome: Ok(()),
    });
    while_true(indices, &|index| {
        let result = work(index);
        let mut delivery = delivery.lock();
        delivery.add(index, result);
        delivery.outcome.is_ok()
    });
    delivery.into_inner().outcome
}

struct Delivery<D, T, E> {
    deliver: D,
    next_index: usize,
    /// There is a slot for each result from the `next_index` on.
    waiting: VecDeque<Option<T>>,
    outcome: Result<(), E>,
}

impl<D: FnMut(usize, T) -> Result<(), E>, T, E> Delivery<D, T, E> {
    /// Adds a result, and delivers all those that no longer wait for an earlier one.
    fn add(&mut self, index: usize, result: T) {
        let slot = index - self.next_index;
        if slot >= self.waiting.len() {
            self.waiting.resize_with(slot + 1, || None);
        }
        self.waiting[slot] = Some(result);
        while self.outcome.is_ok()
            && let Some(Some(result)) = self.waiting.pop_front_if(|slot| slot.is_some())
        {
            self.outcome = (self.deliver)(self.next_index, result);
            self.next_index += 1;
        }
    }
}

fn for_each_index(count: usize, at_once: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_min_len(at_once).for_each(work);
}

/// Starts the `work` for the `indices` in their order, until it returns `false`. Returns whether it never did.
fn while_true(indices: Range<usize>, work: &(dyn Fn(usize) -> bool + Sync)) -> bool {
    indices.par_bridge().all(work)
}
