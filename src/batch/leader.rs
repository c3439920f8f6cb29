//! What the thread that leads a run does next, as a plain function of how things stand.
//!
//! The leader would rather make jobs than work on them, since only it can. The exception is a
//! stream. A read may block for ever, perhaps because the writer waits for our answers, so the
//! leader never reads while a job is ready and no helper is at work.
//!
//! It then has two choices. If it does the job itself, a helper that is on its way finds nothing,
//! and the run stays on one thread. If it waits for that helper, it may wait for ever, since the
//! pool's threads can all be busy, and rayon does not say so. Hence the one timer in a run: the
//! leader waits a moment, and not again until a helper has started.

/// How things stand in a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    pub has_jobs_to_make: bool,
    /// Whether the memory for the next job is reserved.
    pub has_reservation: bool,
    /// Whether making a job may have to wait for a stream.
    pub making_may_block: bool,
    /// Whether a job is parked that could go on.
    pub has_ready_job: bool,
    /// Jobs that have been made and are not done, and how many there may be.
    pub in_flight: usize,
    pub most_in_flight: usize,
    pub helpers: Helpers,
}

/// The threads of the pool that have been asked to help.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helpers {
    /// Helpers that were spawned and have not yet started.
    pub queued: usize,
    /// Helpers that have started and not yet returned. They return only when no job is ready.
    pub working: usize,
    /// Whether the leader has waited in vain since a helper last started.
    pub are_overdue: bool,
}

impl Helpers {
    pub fn one_starts(&mut self) {
        *self = Self { queued: self.queued - 1, working: self.working + 1, are_overdue: false };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    MakeJob,
    /// Wait a moment for a queued helper to start.
    WaitForHelper,
    WorkOnJob,
    /// Wait until a helper has finished a job, or made one ready.
    WaitForJobs,
    /// Wait until another run has given memory back.
    WaitForMemory,
    Finish,
}

impl Situation {
    /// Whether the leader should reserve the memory for another job.
    pub fn has_room(self) -> bool {
        self.has_jobs_to_make && self.in_flight < self.most_in_flight
    }

    pub fn next_action(self) -> Action {
        let Helpers { queued, working, are_overdue } = self.helpers;
        let can_make = self.has_room() && self.has_reservation;
        let would_strand_a_job = self.making_may_block && self.has_ready_job && working == 0;
        if can_make && !would_strand_a_job {
            Action::MakeJob
        } else if can_make && queued > 0 && !are_overdue {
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

    /// Every mix of the flags, with up to two jobs and helpers of each kind.
    fn situations() -> impl Iterator<Item = Situation> {
        let all = (0..32 * 27).map(|code: usize| {
            let (flag, count) = (|bit: u32| code >> bit & 1 == 1, |by: usize| code / 32 / by % 3);
            Situation {
                has_jobs_to_make: flag(0),
                has_reservation: flag(1),
                making_may_block: flag(2),
                has_ready_job: flag(3),
                in_flight: count(1),
                most_in_flight: 2,
                helpers: Helpers { queued: count(3), working: count(9), are_overdue: flag(4) },
            }
        });
        all.filter(|situation| situation.in_flight > 0 || !situation.has_ready_job)
    }

    #[test]
    fn no_action_loses_a_job_or_waits_for_nothing() {
        for now in situations() {
            let is_sound = match now.next_action() {
                Action::MakeJob => {
                    let is_covered = !now.has_ready_job || now.helpers.working > 0;
                    now.has_room() && now.has_reservation && (is_covered || !now.making_may_block)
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
    fn a_stream_gets_its_helpers_back_after_one_was_late() {
        let mut now = Situation {
            has_jobs_to_make: true,
            has_reservation: true,
            making_may_block: true,
            has_ready_job: true,
            in_flight: 1,
            most_in_flight: 8,
            helpers: Helpers { queued: 1, ..Helpers::default() },
        };
        assert_eq!(now.next_action(), Action::WaitForHelper);
        now.helpers.are_overdue = true;
        assert_eq!(now.next_action(), Action::WorkOnJob);

        // The helper comes and goes while the leader is at work, and the next job calls another.
        now.helpers.one_starts();
        now.helpers.working -= 1;
        now.helpers.queued += 1;
        assert_eq!(now.next_action(), Action::WaitForHelper);
        now.helpers.one_starts();
        assert_eq!(now.next_action(), Action::MakeJob);
    }
}
