//! Work on many things at once, such as files, with the results in order.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// Hands each result to `deliver` as soon as those before it are done. Its error ends the work.
///
/// No thread waits for another, so results that are early take memory meanwhile.
pub fn in_order<Item: Send, T: Send, E: Send>(
    items: impl Iterator<Item = Item> + Send,
    work: impl Fn(Item) -> T + Sync,
    deliver: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let state = Mutex::new((deliver, 0, BTreeMap::new()));
    items.enumerate().par_bridge().try_for_each(|(nth, item)| {
        let result = work(item);
        let (deliver, next, early) = &mut *lock(&state);
        early.insert(nth, result);
        while let Some(result) = early.remove(next) {
            deliver(result)?;
            *next += 1;
        }
        Ok(())
    })
}

/// Locks even a poisoned mutex: the panic that poisoned it is already ending the process.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
