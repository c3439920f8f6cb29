//! Decides what the leader does next, as a pure function of the state of the run.
//!
//! The *leader* is the thread that started the run. It cuts the input into *jobs* of one chunk each, and spawns
//! *helpers* on the rayon pool to work on them. A job is *ready* if it can continue and no thread has taken it.
//!
//! The leader prefers making jobs to working on them, because no other thread can make them. The exception is a
//! stream. A read may block for ever, for example if the program that writes the stream is waiting for our
//! answers. A ready job must not be left undone during such a read, so the leader never reads a stream while a job
//! is ready and no helper is working.
//!
//! If a helper has been spawned for that job but has not started, the leader has two choices, and neither is
//! always right:
//!
//! - It can do the job itself. But if it always does, every helper finds no work when it starts, and the whole run
//!   stays on one thread.
//! - It can wait for the helper to start. That may take for ever, because all of the pool's threads may be busy,
//!   and rayon does not report this.
//!
//! So the leader waits with a short timeout, which is the only timer in a run. After a timeout it does the jobs
//! itself, and does not wait again until a helper has started.

/// The facts about a run on which the leader's next action depends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    pub has_jobs_to_make: bool,
    /// Whether the memory for the next job is reserved.
    pub has_reservation: bool,
    /// Whether making a job may have to wait for a stream.
    pub making_may_block: bool,
    pub has_ready_job: bool,
    /// The number of jobs that have been made and are not finished.
    pub in_flight: usize,
    pub max_in_flight: usize,
    pub helpers: Helpers,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helpers {
    /// The number of helpers that were spawned and have not yet started.
    pub queued: usize,
    /// The number of helpers that have started and not yet returned. They return only when no job is ready.
    pub working: usize,
    /// Whether the leader's wait for a helper timed out, and no helper has started since.
    pub are_overdue: bool,
}

impl Helpers {
    /// Records that a queued helper has started.
    pub fn record_start(&mut self) {
        self.queued -= 1;
        self.working += 1;
        self.are_overdue = false;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    MakeJob,
    /// Wait, with a timeout, for a queued helper to start.
    WaitForHelper,
    WorkOnJob,
    /// Wait until a helper has finished a job, or made one ready.
    WaitForJobs,
    /// Wait until another run of the same batch has released memory.
    WaitForMemory,
    Finish,
}

impl Situation {
    /// Whether the leader should make another job, provided that it can reserve the memory.
    pub fn wants_another_job(self) -> bool {
        self.has_jobs_to_make && self.in_flight < self.max_in_flight
    }

    pub fn next_action(self) -> Action {
        let Helpers { queued, working, are_overdue } = self.helpers;
        let can_make_job = self.wants_another_job() && self.has_reservation;
        let read_could_stall_a_job = self.making_may_block && self.has_ready_job && working == 0;
        if can_make_job && !read_could_stall_a_job {
            Action::MakeJob
        } else if can_make_job && queued > 0 && !are_overdue {
            Action::WaitForHelper
        } else if self.has_ready_job {
            Action::WorkOnJob
        } else if self.in_flight > 0 {
            Action::WaitForJobs
        } else if self.has_jobs_to_make {
            Action::WaitForMemory
        } else {
            Action::Finish
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every state of the helpers, with up to two queued and two working.
    fn helper_states() -> Vec<Helpers> {
        let mut states = Vec::new();
        for queued in 0..=2 {
            for working in 0..=2 {
                for are_overdue in [false, true] {
                    states.push(Helpers { queued, working, are_overdue });
                }
            }
        }
        states
    }

    /// Every situation with up to two jobs in flight.
    fn situations() -> Vec<Situation> {
        let mut situations = Vec::new();
        for helpers in helper_states() {
            for in_flight in 0..=2 {
                for flags in 0..=0b1111 {
                    situations.push(Situation {
                        has_jobs_to_make: flags & 0b0001 != 0,
                        has_reservation: flags & 0b0010 != 0,
                        making_may_block: flags & 0b0100 != 0,
                        has_ready_job: flags & 0b1000 != 0,
                        in_flight,
                        max_in_flight: 2,
                        helpers,
                    });
                }
            }
        }
        // A job can be ready only if it is in flight.
        situations.retain(|situation| situation.in_flight > 0 || !situation.has_ready_job);
        situations
    }

    #[test]
    fn no_action_loses_a_job_or_waits_for_nothing() {
        for now in situations() {
            let is_sound = match now.next_action() {
                Action::MakeJob => {
                    let is_safe_to_block = !now.has_ready_job || now.helpers.working > 0;
                    now.wants_another_job()
                        && now.has_reservation
                        && (is_safe_to_block || !now.making_may_block)
                }
                Action::WaitForHelper => now.helpers.queued > 0 && !now.helpers.are_overdue,
                Action::WorkOnJob => now.has_ready_job,
                Action::WaitForJobs => now.in_flight > 0 && !now.has_ready_job,
                Action::WaitForMemory => now.in_flight == 0 && !now.has_reservation,
                Action::Finish => now.in_flight == 0 && !now.has_jobs_to_make,
            };
            assert!(is_sound, "{:?} in {now:?}", now.next_action());
        }
    }

    #[test]
    fn a_stream_uses_helpers_again_after_one_was_late() {
        let mut now = Situation {
            has_jobs_to_make: true,
            has_reservation: true,
            making_may_block: true,
            has_ready_job: true,
            in_flight: 1,
            max_in_flight: 8,
            helpers: Helpers { queued: 1, ..Helpers::default() },
        };
        assert_eq!(now.next_action(), Action::WaitForHelper);
        now.helpers.are_overdue = true;
        assert_eq!(now.next_action(), Action::WorkOnJob);

        // The late helper starts and returns while the leader is working. Another is spawned for the next job.
        now.helpers.record_start();
        now.helpers.working -= 1;
        now.helpers.queued += 1;
        assert_eq!(now.next_action(), Action::WaitForHelper);
        now.helpers.record_start();
        assert_eq!(now.next_action(), Action::MakeJob);
    }
}
