//! A bound on the bytes in flight, over all the runs of one batch.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread::{self, ThreadId};

use super::lock;
use crate::input::LONGEST_CHUNK;

/// Two of the largest cases, or some hundreds of the contest's.
pub(super) const MOST_BYTES: usize = 2 * LONGEST_CHUNK;

#[derive(Debug, Default)]
pub(super) struct Budget {
    ledger: Mutex<Ledger>,
    released: Condvar,
}

#[derive(Debug, Default)]
struct Ledger {
    reserved: usize,
    waiters: usize,
    /// The threads that are at work on jobs which draw on it.
    users: Vec<ThreadId>,
}

/// A share of the budget, given back when dropped.
pub(super) struct Reservation<'a>(&'a Budget, usize);

impl Budget {
    pub fn try_reserve(&self, bytes: usize) -> Option<Reservation<'_>> {
        let mut ledger = lock(&self.ledger);
        (ledger.reserved + bytes <= MOST_BYTES).then(|| {
            ledger.reserved += bytes;
            Reservation(self, bytes)
        })
    }

    /// Waits until another run has left room for so many bytes.
    pub fn wait_for_room(&self, bytes: usize) {
        let mut ledger = lock(&self.ledger);
        ledger.waiters += 1;
        let waited =
            self.released.wait_while(ledger, |ledger| ledger.reserved + bytes > MOST_BYTES);
        waited.unwrap_or_else(PoisonError::into_inner).waiters -= 1;
    }

    /// Counts this thread as a user until the result is dropped.
    pub fn enter(&self) -> impl Drop {
        let id = thread::current().id();
        lock(&self.ledger).users.push(id);
        scopeguard::guard((), move |()| {
            let users = &mut lock(&self.ledger).users;
            users.iter().position(|&user| user == id).map(|nth| users.swap_remove(nth));
        })
    }

    pub fn is_used_by_this_thread(&self) -> bool {
        lock(&self.ledger).users.contains(&thread::current().id())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut ledger = lock(&self.0.ledger);
        ledger.reserved -= self.1;
        if ledger.waiters > 0 {
            self.0.released.notify_all();
        }
    }
}
