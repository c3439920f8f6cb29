//! Jobs that are made in order, done in parallel and delivered in order, in bounded memory.
//!
//! Every worker runs the same loop, so there is no thread that only feeds the others:
//!
//! ```text
//!   fill (one at a time) ─► work (all at once) ─► park ─► deliver (one at a time, oldest first)
//! ```
//!
//! A worker waits only for jobs that another is already doing, so it cannot deadlock as long as
//! `work` starts no parallel work of its own.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::budget::Reservation;

/// Lets the other workers run ahead of a slow job.
const JOBS_PER_WORKER: usize = 4;
/// A job of more cells is dropped with its buffers, and not used again.
const MOST_CELLS_RECYCLED: usize = 1 << 22;

/// What `fill` says of the job that it made.
pub(crate) struct Filled {
    /// They count against the budget until the job is delivered.
    pub cells: usize,
    pub is_last: bool,
}

/// Runs jobs on up to `workers` threads of the current pool, until the last is delivered or
/// `deliver` fails. `fill` may be handed a job that was delivered before.
pub(crate) fn in_order<Job: Default + Send, E: Send>(
    workers: usize,
    fill: impl FnMut(&mut Job) -> Filled + Send,
    work: impl Fn(&mut Job) + Sync,
    deliver: impl FnMut(&mut Job) -> Result<(), E> + Send,
) -> Result<(), E> {
    let pipeline = Pipeline {
        source: Mutex::new(Source { fill, filled: 0, is_empty: false }),
        work,
        deliver: Mutex::new(deliver),
        line: Mutex::new(Line {
            delivered: 0,
            parked: BTreeMap::new(),
            spare: Vec::new(),
            stopped: false,
            error: None,
        }),
        moved: Condvar::new(),
        window: workers * JOBS_PER_WORKER,
    };
    let first = pipeline.take();
    if workers == 1 || lock(&pipeline.source).is_empty {
        pipeline.run(first);
    } else {
        rayon::in_place_scope(|scope| {
            for _ in 1..workers {
                scope.spawn(|_| pipeline.run(None));
            }
            pipeline.run(first);
        });
    }
    lock(&pipeline.line).error.take().map_or(Ok(()), Err)
}

/// A panic stops the pipeline and is raised by the scope, so a poisoned lock has nothing to add.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Pipeline<Job, E, Fill, Work, Deliver> {
    source: Mutex<Source<Fill>>,
    work: Work,
    deliver: Mutex<Deliver>,
    line: Mutex<Line<Job, E>>,
    moved: Condvar,
    window: usize,
}

struct Source<Fill> {
    fill: Fill,
    filled: usize,
    is_empty: bool,
}

struct Line<Job, E> {
    delivered: usize,
    parked: BTreeMap<usize, Ticket<Job>>,
    spare: Vec<Job>,
    stopped: bool,
    error: Option<E>,
}

impl<Job, E> Line<Job, E> {
    fn stop(&mut self) {
        self.stopped = true;
        // A worker may be waiting for their part of the budget.
        self.parked.clear();
    }
}

struct Ticket<Job> {
    number: usize,
    job: Job,
    reservation: Reservation,
}

impl<Job, E, Fill, Work, Deliver> Pipeline<Job, E, Fill, Work, Deliver>
where
    Job: Default,
    Fill: FnMut(&mut Job) -> Filled,
    Work: Fn(&mut Job),
    Deliver: FnMut(&mut Job) -> Result<(), E>,
{
    fn run(&self, mut first: Option<Ticket<Job>>) {
        let _guard = scopeguard::guard_on_unwind((), |()| {
            lock(&self.line).stop();
            self.moved.notify_all();
        });
        while let Some(mut ticket) = first.take().or_else(|| self.take()) {
            (self.work)(&mut ticket.job);
            self.park(ticket);
        }
    }

    fn take(&self) -> Option<Ticket<Job>> {
        let mut source = lock(&self.source);
        if source.is_empty {
            return None;
        }
        let number = source.filled;
        let is_full =
            |line: &mut Line<Job, E>| !line.stopped && number - line.delivered >= self.window;
        let mut line = self
            .moved
            .wait_while(lock(&self.line), is_full)
            .unwrap_or_else(PoisonError::into_inner);
        if line.stopped {
            return None;
        }
        let mut job = line.spare.pop().unwrap_or_default();
        drop(line);

        let Filled { cells, is_last } = (source.fill)(&mut job);
        source.filled += 1;
        source.is_empty = is_last;
        Some(Ticket { number, job, reservation: Reservation::wait_for(cells) })
    }

    /// Parks a finished job. Whoever finds the oldest job there delivers it, and those after it.
    fn park(&self, ticket: Ticket<Job>) {
        let mut line = lock(&self.line);
        if line.stopped {
            return;
        }
        line.parked.insert(ticket.number, ticket);
        loop {
            let oldest = line.delivered;
            let Some(Ticket { mut job, reservation, .. }) = line.parked.remove(&oldest) else {
                return;
            };
            drop(line);
            let result = lock(&self.deliver)(&mut job);
            let spare = (reservation.cells() <= MOST_CELLS_RECYCLED).then_some(job);
            drop(reservation);

            line = lock(&self.line);
            line.delivered += 1;
            line.spare.extend(spare);
            if let Err(error) = result {
                line.error = Some(error);
                line.stop();
            }
            self.moved.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    /// Counts to 1000 on eight threads, and returns what was delivered.
    fn count(cells: usize, work: impl Fn(usize) + Sync, fail_at: usize) -> (Vec<usize>, usize) {
        let (in_flight, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let (mut next, mut delivered) = (0, Vec::new());
        let fill = |job: &mut usize| {
            (*job, next) = (next, next + 1);
            most.fetch_max(in_flight.fetch_add(1, SeqCst) + 1, SeqCst);
            Filled { cells, is_last: next == 1000 }
        };
        let deliver = |job: &mut usize| {
            in_flight.fetch_sub(1, SeqCst);
            delivered.push(*job);
            if *job == fail_at { Err(()) } else { Ok(()) }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        let _ = pool.install(|| in_order(8, fill, |job| work(*job), deliver));
        (delivered, most.into_inner())
    }

    fn dawdle(job: usize) {
        std::thread::sleep(std::time::Duration::from_micros(if job.is_multiple_of(100) {
            3000
        } else {
            0
        }));
    }

    #[test]
    fn delivers_in_order_within_the_window() {
        let (delivered, most) = count(1, dawdle, usize::MAX);
        assert_eq!(delivered, Vec::from_iter(0..1000));
        assert!(most <= 8 * JOBS_PER_WORKER);
    }

    #[test]
    fn the_largest_jobs_run_two_at_a_time_and_stop_at_an_error() {
        let (delivered, most) = count(crate::MAX_SIDE.pow(2), dawdle, 500);
        assert_eq!(delivered, Vec::from_iter(0..=500));
        assert!(most <= 3, "two run, and one waits for the budget");
    }

    #[test]
    #[should_panic = "job 7"]
    fn a_panic_is_raised_and_hangs_nobody() {
        count(1, |job| assert!(job != 7, "job 7"), usize::MAX);
    }
}
