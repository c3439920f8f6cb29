//! Jobs that are made in order and pass through stages, some parallel and some in order.
//!
//! ```text
//!   make ─► parallel ─► in order ─► parallel ─► in order ─► …
//! ```
//!
//! A thread takes a job as far as it can. If it is not yet the job's turn, the thread parks it and
//! takes up another. The calling thread is the [`leader`](super::leader): it alone makes jobs, and
//! it alone ever waits. Threads of the pool are *helpers*, and leave when nothing is ready. So a
//! stage may itself use rayon, and even pick up our helpers while it waits.

use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use rayon::Scope;

use super::budget::{Budget, Reservation};
use super::leader::{Action, Helpers, Situation};
use super::source::{Job, Source};
use super::stages::{Halt, Stages};

/// Lets the other threads run ahead of a slow job.
const JOBS_PER_THREAD: usize = 4;
/// A helper that takes longer than this to start is busy elsewhere.
const HELPER_START: Duration = Duration::from_millis(2);

pub(super) fn run<'a, T: Default + Send, E: Send>(
    budget: &Budget,
    source: impl Source<'a>,
    stages: Stages<T, E>,
) -> Result<(), E> {
    // A run that rayon has started on top of another cannot wait for that one's share.
    let own_budget = Budget::new(budget.most_bytes);
    let shared_budget = budget;
    let budget = if budget.is_used_by_this_thread() { &own_budget } else { budget };
    let state = Mutex::new(Shared {
        parked: Vec::new(),
        spare: Vec::new(),
        turns: vec![0; stages.len()],
        in_flight: 0,
        end: u64::MAX,
        error: None,
        helpers: Helpers::default(),
        has_panicked: false,
    });
    let (changed, threads) = (Condvar::new(), rayon::current_num_threads());
    let pipeline = Pipeline { stages, budget, shared_budget, state, changed, threads };
    rayon::in_place_scope(|scope| pipeline.lead(source, scope));
    pipeline.state.lock().error.take().map_or(Ok(()), Err)
}

struct Pipeline<'a, 'b, 's, 'u, T, E> {
    stages: Stages<'s, 'u, T, E>,
    budget: &'b Budget,
    /// The batch's budget. It is another than `budget` in a run that lies on top of one of the batch.
    shared_budget: &'b Budget,
    state: Mutex<Shared<'a, 'b, T, E>>,
    /// Wakes the leader.
    changed: Condvar,
    threads: usize,
}

struct Shared<'a, 'b, T, E> {
    /// Jobs that no thread is working on.
    parked: Vec<JobInFlight<'a, 'b, T>>,
    /// Jobs that are done, kept for their buffers.
    #[allow(clippy::vec_box, reason = "a job stays in its box")]
    spare: Vec<Box<Job<'a, T>>>,
    /// For each stage that goes in order, the number of the job whose turn it is.
    turns: Vec<u64>,
    in_flight: usize,
    /// Jobs from this number on are dropped, because of an error or a panic.
    end: u64,
    error: Option<E>,
    helpers: Helpers,
    has_panicked: bool,
}

struct JobInFlight<'a, 'b, T> {
    number: u64,
    /// The stage that it goes through next.
    stage: usize,
    /// It is large, and is moved at every stage.
    job: Box<Job<'a, T>>,
    reservation: Reservation<'b>,
}

impl<'a, 'b, T: Default + Send, E: Send> Pipeline<'a, 'b, '_, '_, T, E> {
    fn lead<'p>(&'p self, mut source: impl Source<'a>, scope: &Scope<'p>) {
        let _at_work = self.start_work();
        let (mut number, mut has_made_all, mut reservation) = (0, false, None);
        let mut state = self.state.lock();
        while !state.has_panicked {
            let mut situation = Situation {
                has_jobs_to_make: !has_made_all && number < state.end,
                has_reservation: reservation.is_some(),
                making_may_block: source.may_block(),
                has_ready_job: self.ready(&state).next().is_some(),
                in_flight: state.in_flight,
                most_in_flight: if self.threads == 1 { 1 } else { self.threads * JOBS_PER_THREAD },
                helpers: state.helpers,
            };
            if situation.has_room() && reservation.is_none() {
                reservation = self.budget.try_reserve(source.bytes_needed());
                situation.has_reservation = reservation.is_some();
            }
            match situation.next_action() {
                Action::MakeJob => {
                    let mut job = state.spare.pop().unwrap_or_default();
                    let made = MutexGuard::unlocked(&mut state, || source.make(&mut job));
                    let Some(made) = made else { continue };
                    // A case's share goes with the job that completes it, and so solves it.
                    let share = reservation.take_if(|_| !made.may_end_within_a_case);
                    let reservation = self.budget.top_up(share, made.bytes);
                    state.parked.push(JobInFlight { number, stage: 0, job, reservation });
                    state.in_flight += 1;
                    (number, has_made_all) = (number + 1, made.is_last);
                    // With no more to make, the leader takes one job itself.
                    self.call_helpers(&mut state, usize::from(has_made_all), scope);
                }
                Action::WaitForHelper => {
                    let has_timed_out = self.changed.wait_for(&mut state, HELPER_START).timed_out();
                    state.helpers.are_overdue = has_timed_out && state.helpers.queued > 0;
                }
                Action::WorkOnJob => {
                    let flight = self.take_ready(&mut state).expect("a job is ready");
                    MutexGuard::unlocked(&mut state, || self.advance(flight, scope));
                }
                Action::WaitForJobs => self.changed.wait(&mut state),
                Action::WaitForMemory => {
                    let reserve = || self.budget.reserve(source.bytes_needed());
                    reservation = Some(MutexGuard::unlocked(&mut state, reserve));
                }
                Action::Finish => return,
            }
        }
    }

    fn help<'p>(&'p self, scope: &Scope<'p>) {
        let _at_work = self.start_work();
        let mut state = self.state.lock();
        state.helpers.one_starts();
        self.changed.notify_one();
        while let Some(flight) = self.take_ready(&mut state) {
            MutexGuard::unlocked(&mut state, || self.advance(flight, scope));
        }
        state.helpers.working -= 1;
    }

    /// Takes a job through its stages, until it is done or must wait for its turn.
    fn advance<'p>(&'p self, mut flight: JobInFlight<'a, 'b, T>, scope: &Scope<'p>) {
        while flight.stage < self.stages.len() {
            let mut state = self.state.lock();
            if flight.number >= state.end {
                break;
            } else if !self.is_ready(&state, &flight) {
                return state.parked.push(flight);
            }
            drop(state);
            let result = self.stages.run(flight.stage, &mut flight.job);
            if self.stages.is_in_order(flight.stage) {
                self.end_turn(&flight, result, scope);
            }
            flight.stage += 1;
        }
        let JobInFlight { mut job, reservation, .. } = flight;
        self.stages.tidy_up(&mut job);
        drop(reservation);
        let mut state = self.state.lock();
        state.spare.push(job);
        state.in_flight -= 1;
        self.changed.notify_one();
    }

    /// Lets the next job into a stage that goes in order.
    fn end_turn<'p>(
        &'p self,
        flight: &JobInFlight<T>,
        result: Result<(), Halt<E>>,
        scope: &Scope<'p>,
    ) {
        let mut state = self.state.lock();
        state.turns[flight.stage] += 1;
        // The earliest error wins, so the outcome does not depend on timing.
        if let Err(Halt { error, spares_its_job }) = result
            && flight.number < state.end
        {
            (state.end, state.error) = (flight.number + u64::from(spares_its_job), Some(error));
        }
        self.call_helpers(&mut state, 0, scope);
        self.changed.notify_one();
    }

    /// Whether a job can go through its next stage now, or be dropped.
    fn is_ready(&self, state: &Shared<T, E>, flight: &JobInFlight<T>) -> bool {
        !self.stages.is_in_order(flight.stage)
            || state.turns[flight.stage] == flight.number
            || flight.number >= state.end
    }

    /// The parked jobs that can go on: each one's number, and its index among the parked.
    fn ready(&self, state: &Shared<T, E>) -> impl Iterator<Item = (u64, usize)> {
        let ready = state.parked.iter().zip(0..).filter(|(flight, _)| self.is_ready(state, flight));
        ready.map(|(flight, nth)| (flight.number, nth))
    }

    fn take_ready(&self, state: &mut Shared<'a, 'b, T, E>) -> Option<JobInFlight<'a, 'b, T>> {
        let (_, oldest) = self.ready(state).min()?;
        Some(state.parked.swap_remove(oldest))
    }

    /// Spawns a helper for each ready job that has none queued, as far as there are threads. It
    /// leaves `jobs_kept` of them to the caller.
    fn call_helpers<'p>(&'p self, state: &mut Shared<T, E>, jobs_kept: usize, scope: &Scope<'p>) {
        let Helpers { queued, working, .. } = state.helpers;
        let free_threads = self.threads - 1 - queued - working;
        for _ in 0..self.ready(state).skip(queued + jobs_kept).take(free_threads).count() {
            state.helpers.queued += 1;
            scope.spawn(|scope| self.help(scope));
        }
    }

    /// While the result lives, this thread uses the budget, and its panic stops the others.
    fn start_work(&self) -> impl Sized {
        let stop_all = scopeguard::guard_on_unwind((), |()| {
            let mut state = self.state.lock();
            (state.end, state.has_panicked) = (0, true);
            state.parked.clear();
            self.changed.notify_one();
        });
        (self.shared_budget.enter(), stop_all)
    }
}
