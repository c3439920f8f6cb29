//! Watches a running program, and stops it when it goes over a limit.
//!
//! This code runs in the supervisor, which is the program's parent process. Every few milliseconds it takes a
//! *sample*: it reads the time and the memory of all the program's processes from `/proc`. To *reap*
//! a process that has exited is to collect its exit status, which removes it from `/proc`.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::Signal;
use nix::sys::stat::fstat;
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

use super::descendants::{Descendants, is_zombie};
use super::memory::PeakMemory;
use super::timer::Timer;
use crate::judge::execution::{Ending, Execution};
use crate::judge::limits::Limits;

const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// This is enough for any launcher script or pipeline, but it stops a fork bomb.
const MAX_LIVING_PROCESSES: usize = 128;
/// This limit also counts zombies, which are processes that have exited but have not been reaped by their parent.
/// It is higher, because zombies are harmless until they use up the machine's process IDs.
const MAX_PROCESSES: usize = 2048;

/// How and when the program's first process exited.
pub(super) struct ProgramExit {
    pub status: ExitStatus,
    pub time: Instant,
}

/// The limits of a running program, and what the program has used so far.
pub(super) struct Monitor {
    limits: Limits,
    max_output_bytes: u64,
    descendants: Descendants,
    timer: Timer,
    peak_memory: PeakMemory,
}

impl Monitor {
    pub fn new(program: Pid, timer: Timer, limits: Limits, max_output_bytes: u64) -> Self {
        Self {
            limits,
            max_output_bytes,
            descendants: Descendants::new(program),
            timer,
            peak_memory: PeakMemory::default(),
        }
    }

    /// Waits until the program exits or must be stopped, and then kills all its processes. The channel `exits`
    /// delivers the exit of the program's first process. In the result, the fields about the standard streams are
    /// left empty.
    pub fn watch(
        mut self,
        exits: &Receiver<ProgramExit>,
        is_asked_to_stop: &AtomicBool,
    ) -> Execution {
        loop {
            if let Ok(exit) = exits.recv_timeout(SAMPLE_INTERVAL) {
                return self.finish(ending_of(exit.status), exit.time);
            }
            let must_stop = is_asked_to_stop.load(Relaxed);
            if let Some(ending) = self.sample_and_check_limits() {
                return self.finish(ending, Instant::now());
            }
            if must_stop {
                return self.finish(Ending::Killed("SIGTERM".into()), Instant::now());
            }
        }
    }

    /// Takes a sample. If the program is over a limit, returns the ending for that limit.
    fn sample_and_check_limits(&mut self) -> Option<Ending> {
        // The total CPU time has two parts: that of the processes which the supervisor has reaped, and that of the
        // processes still in `/proc`. The reaped part is read first. In the other order, a process that is reaped
        // between the two readings would be counted in both parts.
        let reaped_cpu_time = usage_of_reaped_processes().cpu_time;
        self.descendants.refresh();
        self.descendants.reap_orphans();
        if self.has_too_many_processes() {
            return Some(Ending::TooManyProcesses);
        }
        self.timer.sample(&self.descendants);
        let cpu_time = reaped_cpu_time + self.descendants.cpu_time();
        self.peak_memory.sample(&mut self.descendants, self.limits.memory);
        let judged_time = self.timer.judged_time(self.timer.started.elapsed(), cpu_time);

        if self.has_too_much_output() {
            Some(Ending::TooMuchOutput)
        } else if self.peak_memory.bytes > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if judged_time > self.limits.time {
            Some(Ending::OutOfTime)
        } else if self.timer.sleep_time > self.limits.max_sleep() {
            Some(Ending::SleptTooLong)
        } else {
            None
        }
    }

    fn has_too_many_processes(&self) -> bool {
        let processes = &self.descendants.stats;
        let living_count = processes.iter().filter(|process| !is_zombie(process)).count();
        living_count > MAX_LIVING_PROCESSES || processes.len() > MAX_PROCESSES
    }

    /// The program shares this process's standard output, which is a file. So the size of that file is the number
    /// of bytes that the program has printed.
    fn has_too_much_output(&self) -> bool {
        fstat(io::stdout()).is_ok_and(|output| output.st_size as u64 > self.max_output_bytes)
    }

    /// Kills the processes that are left, and works out the final time and memory.
    fn finish(mut self, ending: Ending, end_time: Instant) -> Execution {
        self.descendants.kill_all();
        let usage = usage_of_reaped_processes();
        let memory = self.peak_memory.bytes.max(usage.largest_peak_bytes);
        let clock_time = end_time - self.timer.started;
        // A program that slept too long is reported with the time that it slept.
        let judged_time = match ending {
            Ending::SleptTooLong => self.timer.sleep_time,
            _ => self.timer.judged_time(clock_time, usage.cpu_time),
        };
        Execution {
            ending: self.final_ending(ending, memory, judged_time),
            judged_time,
            clock_time,
            memory,
            stderr: Vec::new(),
            stdout: Vec::new(),
            has_read_input: false,
        }
    }

    /// Checks the limits once more, because the program may have gone over one after the last sample. If several
    /// endings apply, the first one in the order below is returned.
    fn final_ending(&self, ending: Ending, memory: u64, judged_time: Duration) -> Ending {
        if ending == Ending::TooManyProcesses {
            Ending::TooManyProcesses
        } else if memory > self.limits.memory {
            Ending::OutOfMemory
        } else if ending == Ending::SleptTooLong {
            Ending::SleptTooLong
        } else if judged_time > self.limits.time {
            Ending::OutOfTime
        } else {
            ending
        }
    }
}

/// The resources used by the processes that the supervisor has reaped.
struct ReapedUsage {
    /// The sum of their CPU times.
    cpu_time: Duration,
    /// The highest peak of resident memory that any one of them had.
    largest_peak_bytes: u64,
}

fn usage_of_reaped_processes() -> ReapedUsage {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the arguments are valid");
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let kilobytes = usage.max_rss() as u64;
    ReapedUsage {
        cpu_time: Duration::from_micros(microseconds as u64),
        largest_peak_bytes: kilobytes * 1024,
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    if let Some(code) = status.code() {
        return Ending::Exited(code);
    }
    let number = status.signal().unwrap_or(0);
    match Signal::try_from(number) {
        Ok(signal) => Ending::Killed(signal.to_string()),
        Err(_) => Ending::Killed(format!("signal {number}")),
    }
}
