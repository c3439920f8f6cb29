//! The memory limit of a [`Batch`](crate::Batch), which is shared by all the inputs that it runs at once.
//!
//! Bytes are reserved before a chunk of cases is read, and are released when the work on that chunk is done.

use std::thread::{self, ThreadId};

use parking_lot::{Condvar, Mutex};

use crate::input::MAX_CHUNK_BYTES;

#[derive(Debug)]
pub(super) struct Budget {
    pub max_bytes: usize,
    usage: Mutex<Usage>,
    /// This is notified whenever a reservation is released.
    released: Condvar,
}

#[derive(Debug, Default)]
struct Usage {
    reserved_bytes: usize,
    /// The threads that are working for the batch, with one entry for each run that a thread is in.
    ///
    /// This detects a *nested* run, which the caller's code starts from inside another run of the same batch. A
    /// nested run must not wait for memory, because the outer run cannot release any until the nested one returns.
    threads: Vec<ThreadId>,
}

/// Some bytes of the budget, which are released when this is dropped.
pub(super) struct Reservation<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Default for Budget {
    /// A budget for two cases of the largest size, which is some hundreds of cases of contest size.
    fn default() -> Self {
        Self::new(2 * MAX_CHUNK_BYTES)
    }
}

impl Budget {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, usage: Mutex::default(), released: Condvar::new() }
    }

    /// Reserves `bytes` if they are available now.
    pub fn try_reserve(&self, bytes: usize) -> Option<Reservation<'_>> {
        let mut usage = self.usage.lock();
        if !self.is_available(&usage, bytes) {
            return None;
        }
        usage.reserved_bytes += bytes;
        Some(Reservation { budget: self, bytes })
    }

    /// Waits until `bytes` are available, and reserves them.
    pub fn reserve(&self, bytes: usize) -> Reservation<'_> {
        let mut usage = self.usage.lock();
        self.released.wait_while(&mut usage, |usage| !self.is_available(usage, bytes));
        usage.reserved_bytes += bytes;
        Reservation { budget: self, bytes }
    }

    /// Grows the `existing` reservation, or a new one, to at least `bytes`.
    ///
    /// The caller is using that memory already, so waiting would save nothing. This method therefore never waits,
    /// and may exceed the budget. Later reservations then have to wait.
    pub fn top_up<'a>(
        &'a self,
        existing: Option<Reservation<'a>>,
        bytes: usize,
    ) -> Reservation<'a> {
        let mut reservation = existing.unwrap_or_else(|| Reservation { budget: self, bytes: 0 });
        let extra_bytes = bytes.saturating_sub(reservation.bytes);
        self.usage.lock().reserved_bytes += extra_bytes;
        reservation.bytes += extra_bytes;
        reservation
    }

    /// Whether `bytes` can be reserved now. If nothing is reserved, any request is granted, because a chunk that
    /// is larger than the whole budget would otherwise wait for ever.
    fn is_available(&self, usage: &Usage, bytes: usize) -> bool {
        usage.reserved_bytes == 0 || usage.reserved_bytes + bytes <= self.max_bytes
    }

    /// Lists this thread as working for the batch, until the returned guard is dropped.
    pub fn register_this_thread(&self) -> impl Drop {
        let this_thread = thread::current().id();
        self.usage.lock().threads.push(this_thread);
        scopeguard::guard((), move |()| {
            let mut usage = self.usage.lock();
            if let Some(index) = usage.threads.iter().position(|&id| id == this_thread) {
                usage.threads.swap_remove(index);
            }
        })
    }

    pub fn is_used_by_this_thread(&self) -> bool {
        self.usage.lock().threads.contains(&thread::current().id())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.usage.lock().reserved_bytes -= self.bytes;
        self.budget.released.notify_all();
    }
}
