//! Jobs that are made in order and pass through stages, some parallel and some in order.
//!
//! ```text
//!   make ─► parallel ─► in order ─► parallel ─► in order ─► …
//! ```
//!
//! A thread takes a job as far as it can. If it is not yet the job's turn, the thread parks it and
//! takes up another. The calling thread *leads*: it alone makes jobs, and it alone ever waits.
//! Threads of the pool *help*, and leave when nothing is ready. So a stage may itself use rayon,
//! and even pick up our helpers while it waits, and nothing deadlocks.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::Scope;

use super::budget::{Budget, Reservation};
use super::lock;

/// Lets the other threads run ahead of a slow job.
const JOBS_PER_THREAD: usize = 4;
/// A helper that takes longer than this to start is busy elsewhere.
const HELPER_START: Duration = Duration::from_millis(2);

type Parallel<'s, Job> = Box<dyn Fn(&mut Job) + Sync + 's>;
type InOrder<'s, Job, E> = Box<dyn FnMut(&mut Job) -> Result<(), Halt<E>> + Send + 's>;

pub(super) enum Stage<'s, Job, E> {
    Parallel(Parallel<'s, Job>),
    InOrder(Mutex<InOrder<'s, Job, E>>),
}

/// An error that ends the run. The jobs before it still pass through all the stages.
pub(super) enum Halt<E> {
    BeforeJob(E),
    AfterJob(E),
}

/// What is known of a job when it has been made.
#[derive(Clone, Copy)]
pub(super) struct Made {
    /// They count against the budget until the job is done.
    pub bytes: usize,
    pub is_last: bool,
}

/// Makes jobs, or fills in those that are done. It gives `None` if it must be asked again.
pub(super) struct Maker<F> {
    pub make: F,
    pub may_block: bool,
}

pub(super) fn run<Job: Default + Send, E: Send>(
    budget: &Budget,
    maker: Maker<impl FnMut(&mut Job) -> Option<Made>>,
    stages: Vec<Stage<Job, E>>,
) -> Result<(), E> {
    // A run that rayon has started on top of another cannot wait for that one's share.
    let own_budget = Budget::default();
    let budget = if budget.is_used_by_this_thread() { &own_budget } else { budget };
    let board = Board {
        parked: Vec::new(),
        spare: Vec::new(),
        turns: vec![0; stages.len()],
        in_flight: 0,
        end: u64::MAX,
        error: None,
        called_helpers: 0,
        working_helpers: 0,
        leader_waits: false,
        has_panicked: false,
    };
    let (board, changed, threads) =
        (Mutex::new(board), Condvar::new(), rayon::current_num_threads());
    let pipeline = Pipeline { stages, budget, board, changed, threads };
    rayon::in_place_scope(|scope| pipeline.lead(maker, scope));
    lock(&pipeline.board).error.take().map_or(Ok(()), Err)
}

struct Pipeline<'p, 'f, Job, E> {
    stages: Vec<Stage<'f, Job, E>>,
    budget: &'p Budget,
    board: Mutex<Board<'p, Job, E>>,
    changed: Condvar,
    threads: usize,
}

struct Board<'p, Job, E> {
    parked: Vec<JobInFlight<'p, Job>>,
    spare: Vec<Job>,
    /// For each stage that goes in order, the job whose turn it is.
    turns: Vec<u64>,
    in_flight: usize,
    /// Jobs from this number on are dropped.
    end: u64,
    error: Option<E>,
    /// Those that have not left, and those of them that have started.
    called_helpers: usize,
    working_helpers: usize,
    leader_waits: bool,
    has_panicked: bool,
}

struct JobInFlight<'p, Job> {
    number: u64,
    stage: usize,
    job: Job,
    _reservation: Reservation<'p>,
}

type Locked<'g, 'p, Job, E> = MutexGuard<'g, Board<'p, Job, E>>;

impl<'p, Job: Default + Send, E: Send> Pipeline<'p, '_, Job, E> {
    fn lead<'s>(
        &'s self,
        mut maker: Maker<impl FnMut(&mut Job) -> Option<Made>>,
        scope: &Scope<'s>,
    ) {
        let _at_work = self.start_work();
        // A job that has been made, and waits for its share of the budget.
        let mut unfunded: Option<(Job, Made)> = None;
        let (mut number, mut has_all, mut trusts_helpers) = (0, false, true);
        let mut board = lock(&self.board);
        while !board.has_panicked {
            if number >= board.end {
                (has_all, unfunded) = (true, None);
            }
            if let Some((_, made)) = unfunded
                && let Some(_reservation) = self.budget.try_reserve(made.bytes)
                && let Some((job, _)) = unfunded.take()
            {
                board.parked.push(JobInFlight { number, stage: 0, job, _reservation });
                board.in_flight += 1;
                (number, has_all) = (number + 1, made.is_last);
                self.call_helpers(&mut board, usize::from(has_all), scope);
            }

            let has_room = !has_all && unfunded.is_none() && board.in_flight < self.window();
            // Jobs that are ready must not wait for a stream that has paused.
            let would_strand_jobs = maker.may_block
                && board.working_helpers == 0
                && self.ready(&board).next().is_some();
            trusts_helpers |= board.working_helpers > 0;
            if has_room && !would_strand_jobs {
                let mut job = board.spare.pop().unwrap_or_default();
                drop(board);
                unfunded = (maker.make)(&mut job).map(|made| (job, made));
            } else if has_room && board.called_helpers > 0 && trusts_helpers {
                trusts_helpers = !self.wait(board, HELPER_START);
            } else if let Some(flight) = self.take_ready(&mut board) {
                drop(board);
                self.advance(flight, scope);
            } else if board.in_flight > 0 {
                self.wait(board, Duration::MAX);
            } else if let Some((_, made)) = unfunded {
                drop(board);
                self.budget.wait_for_room(made.bytes);
            } else {
                return;
            }
            board = lock(&self.board);
        }
    }

    fn help<'s>(&'s self, scope: &Scope<'s>) {
        let _at_work = self.start_work();
        let mut board = lock(&self.board);
        board.working_helpers += 1;
        self.wake_leader(&board);
        while let Some(flight) = self.take_ready(&mut board) {
            drop(board);
            self.advance(flight, scope);
            board = lock(&self.board);
        }
        board.working_helpers -= 1;
        board.called_helpers -= 1;
    }

    /// Takes a job through its stages, until it is done or must wait for its turn.
    fn advance<'s>(&'s self, mut flight: JobInFlight<'p, Job>, scope: &Scope<'s>) {
        while let Some(stage) = self.stages.get(flight.stage) {
            let mut board = lock(&self.board);
            if flight.number >= board.end {
                break;
            } else if !self.is_ready(&board, &flight) {
                return board.parked.push(flight);
            }
            drop(board);
            match stage {
                Stage::Parallel(work) => work(&mut flight.job),
                Stage::InOrder(work) => {
                    let result = lock(work)(&mut flight.job);
                    self.end_turn(&flight, result, scope);
                }
            }
            flight.stage += 1;
        }
        let JobInFlight { job, _reservation, .. } = flight;
        drop(_reservation);
        let mut board = lock(&self.board);
        board.spare.push(job);
        board.in_flight -= 1;
        self.wake_leader(&board);
    }

    fn end_turn<'s>(
        &'s self,
        flight: &JobInFlight<Job>,
        result: Result<(), Halt<E>>,
        scope: &Scope<'s>,
    ) {
        let mut board = lock(&self.board);
        board.turns[flight.stage] += 1;
        if let Err(halt) = result {
            let (end, error) = match halt {
                Halt::BeforeJob(error) => (flight.number, error),
                Halt::AfterJob(error) => (flight.number + 1, error),
            };
            // The earliest error wins, so the outcome does not depend on timing.
            if flight.number < board.end {
                (board.end, board.error) = (end, Some(error));
            }
        }
        self.call_helpers(&mut board, 0, scope);
        self.wake_leader(&board);
    }

    fn window(&self) -> usize {
        if self.threads == 1 { 1 } else { self.threads * JOBS_PER_THREAD }
    }

    fn is_ready(&self, board: &Board<Job, E>, flight: &JobInFlight<Job>) -> bool {
        matches!(self.stages[flight.stage], Stage::Parallel(_))
            || board.turns[flight.stage] == flight.number
            || flight.number >= board.end
    }

    /// The parked jobs that can go on: each one's number, and its place among the parked.
    fn ready(&self, board: &Board<Job, E>) -> impl Iterator<Item = (u64, usize)> {
        let ready = board.parked.iter().zip(0..).filter(|(flight, _)| self.is_ready(board, flight));
        ready.map(|(flight, nth)| (flight.number, nth))
    }

    fn take_ready(&self, board: &mut Board<'p, Job, E>) -> Option<JobInFlight<'p, Job>> {
        let (_, oldest) = self.ready(board).min()?;
        Some(board.parked.swap_remove(oldest))
    }

    /// Calls a helper for each ready job that has none coming, but for those that are `kept`.
    fn call_helpers<'s>(&'s self, board: &mut Board<Job, E>, kept: usize, scope: &Scope<'s>) {
        let (coming, free) =
            (board.called_helpers - board.working_helpers, self.threads - 1 - board.called_helpers);
        for _ in 0..self.ready(board).skip(coming + kept).take(free).count() {
            board.called_helpers += 1;
            scope.spawn(|scope| self.help(scope));
        }
    }

    /// Returns whether the time ran out.
    fn wait(&self, mut board: Locked<'_, 'p, Job, E>, time: Duration) -> bool {
        board.leader_waits = true;
        let (mut board, waited) =
            self.changed.wait_timeout(board, time).unwrap_or_else(PoisonError::into_inner);
        board.leader_waits = false;
        waited.timed_out()
    }

    fn wake_leader(&self, board: &Board<Job, E>) {
        if board.leader_waits {
            self.changed.notify_one();
        }
    }

    /// While the result lives, this thread uses the budget, and its panic stops the others.
    fn start_work(&self) -> impl Sized {
        let stop_all = scopeguard::guard_on_unwind((), |()| {
            let mut board = lock(&self.board);
            (board.end, board.has_panicked) = (0, true);
            self.wake_leader(&board);
        });
        (self.budget.enter(), stop_all)
    }
}
