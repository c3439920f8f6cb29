//! Takes jobs through their stages on several threads. A *job* is one chunk of cases, and a *run* is one pass of
//! a [`Batch`](crate::Batch) over all its jobs. The cases are read from an input, or generated at random.
//!
//! ```text
//!   make ─► parallel stage ─► in-order stage ─► parallel stage ─► in-order stage ─► …
//! ```
//!
//! Jobs are numbered as they are made. A parallel stage runs on many jobs at once, and an in-order stage takes
//! one job at a time, by number. A thread takes a job through as many stages as it can. If the job reaches an
//! in-order stage before its turn, the thread *parks* it in a shared list and takes another. A parked job is
//! *ready* when it can continue.
//!
//! The calling thread is the [*leader*](super::leader). Only the leader makes jobs, and only the leader ever
//! waits. A *helper* is a task on the rayon pool that works on ready jobs, and returns as soon as there are none.
//!
//! Helpers must not wait, because a stage may use rayon itself. While that stage waits for its own rayon tasks,
//! rayon may start a helper on the same thread, and the stage cannot resume until the helper returns. If the
//! helper waited for the stage's job to finish, the two would deadlock.

use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use rayon::Scope;

use super::budget::{Budget, Reservation};
use super::leader::{Action, Helpers, Situation};
use super::source::{Job, Source};
use super::stages::{StageError, Stages};

/// The limit on unfinished jobs, for each thread. It is above 1 so that threads can run ahead of a slow job.
const MAX_JOBS_PER_THREAD: usize = 4;
/// If a helper takes longer than this to start, the pool is taken to be busy with other work.
const HELPER_START_TIMEOUT: Duration = Duration::from_millis(2);

/// Takes every job of `source` through the `stages`. Returns the error of the earliest job that fails.
pub(super) fn run<'input, T: Default + Send, E: Send>(
    batch_budget: &Budget,
    source: impl Source<'input>,
    stages: Stages<T, E>,
) -> Result<(), E> {
    // This run is nested if the thread is already inside another run of the same batch. The outer run cannot
    // release its memory until this one returns, so waiting for that memory would be a deadlock.
    let is_nested = batch_budget.is_used_by_this_thread();
    let separate_budget = Budget::new(batch_budget.max_bytes);
    let state = State {
        parked: Vec::new(),
        spare_jobs: Vec::new(),
        next_in_turn: vec![0; stages.len()],
        in_flight: 0,
        first_cancelled: u64::MAX,
        error: None,
        helpers: Helpers::default(),
        has_panicked: false,
    };
    let pipeline = Pipeline {
        stages,
        budget: if is_nested { &separate_budget } else { batch_budget },
        batch_budget,
        state: Mutex::new(state),
        state_changed: Condvar::new(),
        threads: rayon::current_num_threads(),
    };
    rayon::in_place_scope(|scope| pipeline.lead(source, scope));
    match pipeline.state.lock().error.take() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// `T` is the type of the results that the caller's steps pass on to one another, and `E` is their error.
struct Pipeline<'input, 'budget, 'stages, 'steps, T, E> {
    stages: Stages<'stages, 'steps, T, E>,
    /// The budget from which this run reserves memory. Unless the run is nested, it is `batch_budget`.
    budget: &'budget Budget,
    /// The budget that the batch's runs share. Each thread registers with it, so that nested runs are detected.
    batch_budget: &'budget Budget,
    state: Mutex<State<'input, 'budget, T, E>>,
    /// The leader waits on this for a change of `state`.
    state_changed: Condvar,
    threads: usize,
}

/// The state that the leader and the helpers share.
struct State<'input, 'budget, T, E> {
    /// Unfinished jobs that no thread is working on.
    parked: Vec<JobInFlight<'input, 'budget, T>>,
    /// Finished jobs, which are kept so that their buffers can be reused.
    #[allow(clippy::vec_box, reason = "the box is reused too")]
    spare_jobs: Vec<Box<Job<'input, T>>>,
    /// For each in-order stage, the number of the job whose turn it is. The index is the number of the stage.
    next_in_turn: Vec<u64>,
    /// The number of jobs that have been made and are not finished.
    in_flight: usize,
    /// After an error or a panic, the jobs from this number on skip their remaining stages.
    first_cancelled: u64,
    error: Option<E>,
    helpers: Helpers,
    has_panicked: bool,
}

/// A job that has been made and is not finished.
struct JobInFlight<'input, 'budget, T> {
    number: u64,
    next_stage: usize,
    /// The job is boxed because it is large, and is often moved between threads.
    contents: Box<Job<'input, T>>,
    reservation: Reservation<'budget>,
}

/// What the leader knows about the next job to be made.
#[derive(Default)]
struct NextJob<'budget> {
    number: u64,
    /// Whether the source has made its last job already.
    is_past_end: bool,
    reservation: Option<Reservation<'budget>>,
}

impl<'input, 'budget, T: Default + Send, E: Send> Pipeline<'input, 'budget, '_, '_, T, E> {
    /// The leader's loop. It returns when every job is finished, or when another thread has panicked.
    fn lead<'scope>(&'scope self, mut source: impl Source<'input>, scope: &Scope<'scope>) {
        let _guards = self.register_thread();
        let mut next = NextJob::default();
        let mut state = self.state.lock();
        while !state.has_panicked {
            let mut situation = self.situation(&state, &next, source.may_block());
            if situation.wants_another_job() && next.reservation.is_none() {
                next.reservation = self.budget.try_reserve(source.bytes_needed());
                situation.has_reservation = next.reservation.is_some();
            }
            match situation.next_action() {
                Action::MakeJob => self.make_job(&mut state, &mut source, &mut next, scope),
                Action::WaitForHelper => {
                    let wait = self.state_changed.wait_for(&mut state, HELPER_START_TIMEOUT);
                    state.helpers.are_overdue = wait.timed_out() && state.helpers.queued > 0;
                }
                Action::WorkOnJob => {
                    let job = self.take_oldest_ready_job(&mut state).expect("a job is ready");
                    MutexGuard::unlocked(&mut state, || self.advance(job, scope));
                }
                Action::WaitForJobs => self.state_changed.wait(&mut state),
                Action::WaitForMemory => {
                    let reserve = || self.budget.reserve(source.bytes_needed());
                    next.reservation = Some(MutexGuard::unlocked(&mut state, reserve));
                }
                Action::Finish => return,
            }
        }
    }

    fn situation(&self, state: &State<T, E>, next: &NextJob, making_may_block: bool) -> Situation {
        Situation {
            has_jobs_to_make: !next.is_past_end && next.number < state.first_cancelled,
            has_reservation: next.reservation.is_some(),
            making_may_block,
            has_ready_job: self.ready_indices(state).next().is_some(),
            in_flight: state.in_flight,
            max_in_flight: if self.threads == 1 { 1 } else { self.threads * MAX_JOBS_PER_THREAD },
            helpers: state.helpers,
        }
    }

    /// Makes the next job and parks it. The lock is released while the source is read.
    fn make_job<'scope>(
        &'scope self,
        state: &mut MutexGuard<State<'input, 'budget, T, E>>,
        source: &mut impl Source<'input>,
        next: &mut NextJob<'budget>,
        scope: &Scope<'scope>,
    ) {
        let mut contents = state.spare_jobs.pop().unwrap_or_default();
        let info = MutexGuard::unlocked(state, || source.make_job(&mut contents));
        // If a read was interrupted, there is no job yet, and the leader's loop tries again.
        let Some(info) = info else { return };

        // A chunk can end in the middle of a case, for example if a stream pauses. The case is then solved by the
        // job that gets its last row. So the memory reserved for the case stays in `next` until that job is made.
        let reserved = if info.may_end_within_a_case { None } else { next.reservation.take() };
        let reservation = self.budget.top_up(reserved, info.bytes);
        state.parked.push(JobInFlight {
            number: next.number,
            next_stage: 0,
            contents,
            reservation,
        });
        state.in_flight += 1;
        next.number += 1;
        next.is_past_end = info.is_last;

        // When there are no more jobs to make, the leader is free to work on one itself.
        let jobs_for_leader = if info.is_last { 1 } else { 0 };
        self.spawn_helpers(state, jobs_for_leader, scope);
    }

    /// A helper's loop. It returns when no job is ready.
    fn help<'scope>(&'scope self, scope: &Scope<'scope>) {
        let _guards = self.register_thread();
        let mut state = self.state.lock();
        state.helpers.record_start();
        self.state_changed.notify_one();
        while let Some(job) = self.take_oldest_ready_job(&mut state) {
            MutexGuard::unlocked(&mut state, || self.advance(job, scope));
        }
        state.helpers.working -= 1;
    }

    /// Takes a job through its stages, until it is finished or has to be parked.
    fn advance<'scope>(
        &'scope self,
        mut job: JobInFlight<'input, 'budget, T>,
        scope: &Scope<'scope>,
    ) {
        while job.next_stage < self.stages.len() {
            let mut state = self.state.lock();
            if job.number >= state.first_cancelled {
                break;
            }
            if !self.is_ready(&state, &job) {
                state.parked.push(job);
                return;
            }
            drop(state);

            let result = self.stages.run(job.next_stage, &mut job.contents);
            // Only an in-order stage can fail.
            if self.stages.is_in_order(job.next_stage) {
                self.end_turn(&job, result, scope);
            }
            job.next_stage += 1;
        }
        self.finish(job);
    }

    /// Records the `result` of the in-order stage that `job` has just run, and lets the next job into that stage.
    fn end_turn<'scope>(
        &'scope self,
        job: &JobInFlight<T>,
        result: Result<(), StageError<E>>,
        scope: &Scope<'scope>,
    ) {
        let mut state = self.state.lock();
        state.next_in_turn[job.next_stage] += 1;
        // If several jobs fail, the error of the earliest is kept, so the outcome does not depend on timing.
        if let Err(StageError { error, is_input_error }) = result
            && job.number < state.first_cancelled
        {
            // All later jobs are cancelled. If reading or parsing the input failed, this job is not cancelled,
            // because its chunk may hold valid cases before the error, and those must still be delivered.
            state.first_cancelled = if is_input_error { job.number + 1 } else { job.number };
            state.error = Some(error);
        }
        let jobs_for_leader = 0;
        self.spawn_helpers(&mut state, jobs_for_leader, scope);
        self.state_changed.notify_one();
    }

    /// Releases a job's reservation, and keeps its buffers for a later job.
    fn finish(&self, job: JobInFlight<'input, 'budget, T>) {
        let JobInFlight { mut contents, reservation, .. } = job;
        self.stages.reset(&mut contents);
        drop(reservation);
        let mut state = self.state.lock();
        state.spare_jobs.push(contents);
        state.in_flight -= 1;
        self.state_changed.notify_one();
    }

    /// Whether a job can continue now. A cancelled job is always ready, because it needs no more turns.
    fn is_ready(&self, state: &State<T, E>, job: &JobInFlight<T>) -> bool {
        !self.stages.is_in_order(job.next_stage)
            || state.next_in_turn[job.next_stage] == job.number
            || job.number >= state.first_cancelled
    }

    /// The indices in `state.parked` of the jobs that are ready.
    fn ready_indices(&self, state: &State<T, E>) -> impl Iterator<Item = usize> {
        (0..state.parked.len()).filter(|&index| self.is_ready(state, &state.parked[index]))
    }

    fn take_oldest_ready_job(
        &self,
        state: &mut State<'input, 'budget, T, E>,
    ) -> Option<JobInFlight<'input, 'budget, T>> {
        let oldest = self.ready_indices(state).min_by_key(|&index| state.parked[index].number)?;
        Some(state.parked.swap_remove(oldest))
    }

    /// Spawns a helper for each ready job that no thread is about to take, up to the number of free threads. Each
    /// queued helper is about to take one job, and the leader is about to take `jobs_for_leader`.
    fn spawn_helpers<'scope>(
        &'scope self,
        state: &mut State<T, E>,
        jobs_for_leader: usize,
        scope: &Scope<'scope>,
    ) {
        let Helpers { queued, working, .. } = state.helpers;
        // The leader counts as one of the threads.
        let free_threads = self.threads - 1 - queued - working;
        let unclaimed_jobs = self.ready_indices(state).skip(queued + jobs_for_leader);
        let new_helpers = unclaimed_jobs.take(free_threads).count();
        for _ in 0..new_helpers {
            state.helpers.queued += 1;
            scope.spawn(|scope| self.help(scope));
        }
    }

    /// Returns two guards, which a thread holds while it works for this run. One registers the thread as a user
    /// of the batch's budget. The other cancels every job if the thread panics.
    fn register_thread(&self) -> impl Sized {
        let cancel_on_panic = scopeguard::guard_on_unwind((), |()| {
            let mut state = self.state.lock();
            state.first_cancelled = 0;
            state.has_panicked = true;
            state.parked.clear();
            self.state_changed.notify_one();
        });
        (self.batch_budget.register_this_thread(), cancel_on_panic)
    }
}
