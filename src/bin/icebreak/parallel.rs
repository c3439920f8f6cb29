//! Work on many things at once, such as files, with the results in order.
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
    fn share_out(count: usize, at_once: usize, work: &(dyn Fn(usize) + Sync)) {
        (0..count).into_par_iter().with_min_len(at_once).for_each(work);
    }
    let places: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    share_out(places.len(), at_once, &|nth| {
        let (item, result) = &mut *places[nth].lock();
        *result = item.take().map(&work);
    });
    places.iter().map(|place| place.lock().1.take().expect("all the work is done")).collect()
}

/// Hands the result for each of the `indices` to `deliver` as soon as those before it are done. Its error ends
/// the work.
///
/// No thread waits for another, so results that are early take memory meanwhile.
pub fn in_order<T: Send, E: Send>(
    indices: Range<usize>,
    work: impl Fn(usize) -> T + Sync,
    deliver: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    fn start_in_order(indices: Range<usize>, goes_on: &(dyn Fn(usize) -> bool + Sync)) {
        indices.par_bridge().all(goes_on);
    }
    // The queue has a place for each result from the `next` on.
    let state = Mutex::new((deliver, indices.start, VecDeque::new(), Ok(())));
    start_in_order(indices, &|nth| {
        let result = work(nth);
        let (deliver, next, queue, outcome) = &mut *state.lock();
        queue.resize_with(queue.len().max(nth - *next + 1), || None);
        queue[nth - *next] = Some(result);
        while outcome.is_ok()
            && let Some(Some(result)) = queue.pop_front_if(|place| place.is_some())
        {
            (*outcome, *next) = (deliver(result), *next + 1);
        }
        outcome.is_ok()
    });
    let (.., outcome) = state.into_inner();
    outcome
}
