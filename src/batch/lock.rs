//! Locking, for all of a batch.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic stops the run and is raised to its caller, so a poisoned lock has nothing to add.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
