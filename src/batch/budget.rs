//! A bound on the bytes in flight, over all the runs of one batch.

use std::thread::{self, ThreadId};

use parking_lot::{Condvar, Mutex};

use crate::input::LONGEST_CHUNK;

#[derive(Debug)]
pub(super) struct Budget {
    pub most_bytes: usize,
    ledger: Mutex<Ledger>,
    released: Condvar,
}

#[derive(Debug, Default)]
struct Ledger {
    reserved: usize,
    /// The threads that are at work on jobs which draw on the budget.
    users: Vec<ThreadId>,
}

/// A share of the budget, given back when dropped.
pub(super) struct Reservation<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Default for Budget {
    /// Two of the largest cases, or some hundreds of the contest's.
    fn default() -> Self {
        Self::new(2 * LONGEST_CHUNK)
    }
}

impl Budget {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, ledger: Mutex::default(), released: Condvar::new() }
    }

    pub fn try_reserve(&self, bytes: usize) -> Option<Reservation<'_>> {
        let mut ledger = self.ledger.lock();
        self.has_room(&ledger, bytes).then(|| self.take(&mut ledger, bytes))
    }

    /// Waits until other runs have left room for `bytes`.
    pub fn reserve(&self, bytes: usize) -> Reservation<'_> {
        let mut ledger = self.ledger.lock();
        self.released.wait_while(&mut ledger, |ledger| !self.has_room(ledger, bytes));
        self.take(&mut ledger, bytes)
    }

    /// A reservation of at least `bytes`, with any that was `held` as a part of it. It is for memory
    /// that is in use already, so it may overdraw the budget, and later reservations then wait.
    pub fn top_up<'a>(&'a self, held: Option<Reservation<'a>>, bytes: usize) -> Reservation<'a> {
        let mut held = held.unwrap_or_else(|| Reservation { budget: self, bytes: 0 });
        let more = bytes.saturating_sub(held.bytes);
        self.ledger.lock().reserved += more;
        held.bytes += more;
        held
    }

    /// An unused budget has room for anything, so that no job is too large ever to run.
    fn has_room(&self, ledger: &Ledger, bytes: usize) -> bool {
        ledger.reserved == 0 || ledger.reserved + bytes <= self.most_bytes
    }

    fn take(&self, ledger: &mut Ledger, bytes: usize) -> Reservation<'_> {
        ledger.reserved += bytes;
        Reservation { budget: self, bytes }
    }

    /// Counts this thread as a user until the result is dropped.
    pub fn enter(&self) -> impl Drop {
        let id = thread::current().id();
        self.ledger.lock().users.push(id);
        scopeguard::guard((), move |()| {
            let users = &mut self.ledger.lock().users;
            users.iter().position(|&user| user == id).map(|nth| users.swap_remove(nth));
        })
    }

    pub fn is_used_by_this_thread(&self) -> bool {
        self.ledger.lock().users.contains(&thread::current().id())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.ledger.lock().reserved -= self.bytes;
        self.budget.released.notify_all();
    }
}
