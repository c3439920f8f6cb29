//! Measures a run's *judged time*, which is compared with the time limit. A busy machine does not make the judged
//! time longer.
//!
//! At any moment, a thread is running, waiting for a core, or asleep. Running counts against the time limit, and
//! sleeping counts against a much longer limit. Waiting for a core counts against neither.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use procfs::process::Task;

use super::descendants::{Descendants, open_process};

pub(super) struct Timer {
    pub started: Instant,
    last_sample: Instant,
    cores: u32,
    /// The total time during which all the threads were asleep.
    pub sleep_time: Duration,
    /// The highest total running time of any one thread.
    max_run_time: Duration,
    /// The highest total time that any one thread has waited for a core.
    max_wait_time: Duration,
}

impl Timer {
    pub fn start() -> Self {
        let cores = available_parallelism().map_or(1, NonZero::get) as u32;
        let now = Instant::now();
        Self {
            started: now,
            last_sample: now,
            cores,
            sleep_time: Duration::ZERO,
            max_run_time: Duration::ZERO,
            max_wait_time: Duration::ZERO,
        }
    }

    /// Reads the state and the times of every thread of the run. If all the threads are asleep, the time since the
    /// last sample counts as sleep.
    ///
    /// Sleep cannot be computed instead by subtracting the running and the waiting from the wall-clock time. A
    /// script may start many short commands, which exit before their times can be read. The time that they spent
    /// waiting for a core would then be mistaken for sleep.
    pub fn sample(&mut self, descendants: &Descendants) {
        let mut is_any_awake = false;
        for process in descendants.stats.iter().filter_map(open_process) {
            let Ok(threads) = process.tasks() else { continue };
            for thread in threads.flatten() {
                is_any_awake |= is_awake(&thread);
                self.record_times_of(&thread);
            }
        }
        let now = Instant::now();
        if !is_any_awake {
            self.sleep_time += now - self.last_sample;
        }
        self.last_sample = now;
    }

    fn record_times_of(&mut self, thread: &Task) {
        let Ok(times) = thread.schedstat() else { return };
        self.max_run_time = self.max_run_time.max(Duration::from_nanos(times.sum_exec_runtime));
        self.max_wait_time = self.max_wait_time.max(Duration::from_nanos(times.run_delay));
    }

    /// Returns the smaller of the CPU time and an estimate of the run's wall-clock time on an idle machine. The
    /// estimate is the smaller one when several threads work in parallel.
    pub fn judged_time(&self, clock_time: Duration, cpu_time: Duration) -> Duration {
        let time_without_waiting = clock_time.saturating_sub(self.max_wait_time);
        // Threads also wait for cores that the program's other threads are using. That waiting would happen on an
        // idle machine too, so `time_without_waiting` can be too low. The estimate therefore has two lower bounds:
        // the running time of the busiest thread, and the CPU time spread evenly over all the cores.
        let min_possible_time = self.max_run_time.max(cpu_time / self.cores);
        let time_on_idle_machine = time_without_waiting.max(min_possible_time).min(clock_time);
        cpu_time.min(time_on_idle_machine)
    }
}

/// Whether the thread is running or waiting for a core. Linux shows both as the state `R`.
fn is_awake(thread: &Task) -> bool {
    thread.stat().is_ok_and(|stat| stat.state == 'R')
}

#[test]
fn waiting_for_a_core_is_not_judged() {
    // The numbers are seconds: the wall-clock time, the CPU time, the longest that one thread ran, the longest
    // that one thread waited for a core, and the expected judged time.
    let runs = [
        ("one thread, busy machine", [40, 4, 4, 36, 4]),
        ("two threads, idle machine", [4, 6, 4, 0, 4]),
        ("two threads, busy machine", [40, 6, 4, 36, 4]),
        ("eight threads on two cores", [4, 8, 1, 3, 4]),
        ("one command after another", [4, 4, 1, 0, 4]),
    ];
    for (description, seconds) in runs {
        let [clock_time, cpu_time, max_run_time, max_wait_time, judged_time] =
            seconds.map(Duration::from_secs);
        let timer = Timer { cores: 2, max_run_time, max_wait_time, ..Timer::start() };
        assert_eq!(timer.judged_time(clock_time, cpu_time), judged_time, "{description}");
    }
}
