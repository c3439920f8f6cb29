//! The time that a run is judged by, which does not grow when the machine is busy.
//!
//! At any moment a thread is running, or waiting for a core, or asleep. Running counts against the
//! time limit, and sleep against a much longer one. Waiting for a core counts against neither.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use super::descendants::Descendants;

pub(super) struct Timer {
    pub started: Instant,
    last_look: Instant,
    cores: u32,
    /// The time in which no thread was running or waiting for a core.
    pub asleep: Duration,
    /// The longest that any one thread has run.
    longest_run: Duration,
    /// The longest that any one thread has waited for a core, in all.
    longest_wait: Duration,
}

impl Timer {
    pub fn start() -> Self {
        let cores = available_parallelism().map_or(1, NonZero::get) as u32;
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self {
            started: now,
            last_look: now,
            cores,
            asleep: zero,
            longest_run: zero,
            longest_wait: zero,
        }
    }

    /// Sleep is sampled, and not taken as the clock's time less the waits. A script may start many
    /// commands that wait for a core and are gone before their waits can be read.
    pub fn look_at(&mut self, descendants: &Descendants) {
        let mut is_asleep = true;
        for thread in
            descendants.processes().flat_map(|(_, process)| process.tasks()).flatten().flatten()
        {
            // This state is for running, and for waiting for a core.
            is_asleep &= !thread.stat().is_ok_and(|stat| stat.state == 'R');
            if let Ok(times) = thread.schedstat() {
                self.longest_run =
                    self.longest_run.max(Duration::from_nanos(times.sum_exec_runtime));
                self.longest_wait = self.longest_wait.max(Duration::from_nanos(times.run_delay));
            }
        }
        let before = std::mem::replace(&mut self.last_look, Instant::now());
        if is_asleep {
            self.asleep += self.last_look - before;
        }
    }

    /// The CPU time, or the time that the run would have taken on an idle machine if that is less,
    /// as it is where threads work side by side.
    pub fn judged_time(&self, clock_time: Duration, cpu_time: Duration) -> Duration {
        // Some of the waiting is for the program's own threads, and would remain on an idle machine.
        // So the estimate is no less than the work itself needs on this many cores.
        let least = self.longest_run.max(cpu_time / self.cores);
        let when_idle = clock_time.saturating_sub(self.longest_wait).max(least);
        when_idle.min(cpu_time).min(clock_time)
    }
}

#[test]
fn waiting_for_a_core_is_not_judged() {
    // Seconds: by the clock, of CPU, the longest run and wait of a thread, and what is judged.
    let runs = [
        ("one thread, busy machine", [40, 4, 4, 36, 4]),
        ("two threads, idle machine", [4, 6, 4, 0, 4]),
        ("two threads, busy machine", [40, 6, 4, 36, 4]),
        ("eight threads on two cores", [4, 8, 1, 3, 4]),
        ("one command after another", [4, 4, 1, 0, 4]),
    ];
    for (run, seconds) in runs {
        let [clock, cpu, longest_run, longest_wait, judged] = seconds.map(Duration::from_secs);
        let timer = Timer { cores: 2, longest_run, longest_wait, ..Timer::start() };
        assert_eq!(timer.judged_time(clock, cpu), judged, "{run}");
    }
}
