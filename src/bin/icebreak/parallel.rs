//! Running a function in parallel on many items, such as files, and getting the results in order.
//!
//! Rayon is always given the work as a `dyn Fn` that takes an index. If it were given each caller's own closure,
//! its generic code would be compiled again for every caller.

use std::collections::VecDeque;
use std::ops::Range;

use parking_lot::Mutex;
use rayon::prelude::*;

/// Returns the result of `work` for each of the `items`.
pub fn map<Item: Send, T: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> T + Sync,
) -> Vec<T> {
    map_in_jobs_of(1, items, work)
}

/// Like [`map`], for items that are too quick to hand out singly. A thread takes at least `min_items_per_job`
/// items at a time.
pub fn map_in_jobs_of<Item: Send, T: Send>(
    min_items_per_job: usize,
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> T + Sync,
) -> Vec<T> {
    /// Holds an item until a thread takes it, and then holds the item's result.
    struct Slot<Item, T> {
        item: Option<Item>,
        result: Option<T>,
    }
    let new_slot = |item| Mutex::new(Slot { item: Some(item), result: None });
    let slots: Vec<_> = items.into_iter().map(new_slot).collect();
    for_each_index(slots.len(), min_items_per_job, &|index| {
        let mut slot = slots[index].lock();
        let item = slot.item.take().expect("each index is visited once");
        slot.result = Some(work(item));
    });
    slots.into_iter().map(|slot| slot.into_inner().result.expect("all the work is done")).collect()
}

/// Returns whether `test` is true for any index below `count`. The search stops when one is found.
pub fn any(count: usize, test: &(dyn Fn(usize) -> bool + Sync)) -> bool {
    let all_are_false = run_while_true(0..count, &|index| !test(index));
    !all_are_false
}

/// Runs `work` on the `indices` in parallel, and passes the results to `deliver` in order, each as early as
/// possible. If `deliver` returns an error, no more work is started.
///
/// If a result is ready before an earlier one, its thread does not wait, but stores it and takes more work. So any
/// number of results may be held in memory.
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
    run_while_true(indices, &|index| {
        let result = work(index);
        let mut delivery = delivery.lock();
        delivery.add(index, result);
        delivery.outcome.is_ok()
    });
    delivery.into_inner().outcome
}

/// Receives results in any order, and passes them to `deliver` in the order of their indices.
struct Delivery<D, T, E> {
    deliver: D,
    /// The index of the next result to deliver.
    next_index: usize,
    /// One slot for each index from `next_index` on. A slot is `None` until its result arrives.
    waiting: VecDeque<Option<T>>,
    /// What `deliver` last returned. Nothing is delivered after an error.
    outcome: Result<(), E>,
}

impl<D: FnMut(usize, T) -> Result<(), E>, T, E> Delivery<D, T, E> {
    /// Stores a result, and then delivers results until it reaches one that has not arrived.
    fn add(&mut self, index: usize, result: T) {
        let slot = index - self.next_index;
        if slot >= self.waiting.len() {
            self.waiting.resize_with(slot + 1, || None);
        }
        self.waiting[slot] = Some(result);
        while self.outcome.is_ok() {
            let Some(next_result) = self.take_next_result() else { break };
            self.outcome = (self.deliver)(self.next_index, next_result);
            self.next_index += 1;
        }
    }

    /// Removes the first slot and returns its result, if that result has arrived.
    fn take_next_result(&mut self) -> Option<T> {
        self.waiting.pop_front_if(|slot| slot.is_some()).flatten()
    }
}

fn for_each_index(count: usize, min_items_per_job: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_min_len(min_items_per_job).for_each(work);
}

/// Runs `work` in parallel, starting the `indices` in ascending order, and stops once a call returns `false`.
/// Returns `true` if every call returned `true`.
fn run_while_true(indices: Range<usize>, work: &(dyn Fn(usize) -> bool + Sync)) -> bool {
    indices.par_bridge().all(work)
}
