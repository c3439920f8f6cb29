//! Finds, measures and kills the descendants of this process, by listing `/proc`.
//!
//! This code runs in the supervisor, which starts the judged program and adopts the program's *orphans*, the
//! processes whose parent has exited. So the descendants are exactly the processes of one run. To *reap* a process
//! is to collect its exit status, which removes it from `/proc`.

use std::collections::HashSet;
use std::mem;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpid};
use procfs::process::{Process, Stat, all_processes};

/// The parent ID that `/proc` shows for a process without a parent, such as `init`.
const NO_PARENT: i32 = 0;

pub(super) struct Descendants {
    /// The contents of `/proc/PID/stat` for each descendant, as of the last refresh.
    pub stats: Vec<Stat>,
    /// The program's first process. It leads a process group, and another thread waits for it to exit.
    program: Pid,
    /// The IDs of the processes that are known not to be descendants. A refresh does not read these again.
    unrelated: HashSet<i32>,
}

impl Descendants {
    pub fn new(program: Pid) -> Self {
        Self { stats: Vec::new(), program, unrelated: HashSet::new() }
    }

    /// Lists `/proc` again, and updates `stats`.
    pub fn refresh(&mut self) {
        let undecided = self.read_possible_descendants();
        self.stats.clear();
        self.classify_by_parent(undecided);
    }

    /// Reads the `Stat` of every process that is not known to be unrelated. It also forgets the unrelated
    /// processes that no longer exist.
    fn read_possible_descendants(&mut self) -> Vec<Stat> {
        let previously_unrelated = mem::take(&mut self.unrelated);
        self.unrelated.insert(NO_PARENT);
        let mut stats = Vec::new();
        let Ok(processes) = all_processes() else { return stats };
        for process in processes.flatten() {
            if previously_unrelated.contains(&process.pid) {
                self.unrelated.insert(process.pid);
            } else if let Ok(stat) = process.stat() {
                stats.push(stat);
            }
        }
        stats
    }

    /// Adds each process to `stats` if its parent is this process or a descendant, and to `unrelated` if its
    /// parent is unrelated. A child may be listed before its parent, so this takes several passes.
    ///
    /// If a parent exited while `/proc` was being listed, its child is added to neither collection. The next
    /// refresh reads that child again.
    fn classify_by_parent(&mut self, mut undecided: Vec<Stat>) {
        let mut related = HashSet::from([getpid().as_raw()]);
        loop {
            let count_before_pass = undecided.len();
            for process in mem::take(&mut undecided) {
                if related.contains(&process.ppid) {
                    related.insert(process.pid);
                    self.stats.push(process);
                } else if self.unrelated.contains(&process.ppid) {
                    self.unrelated.insert(process.pid);
                } else {
                    undecided.push(process);
                }
            }
            if undecided.len() == count_before_pass {
                return;
            }
        }
    }

    /// Reaps the adopted orphans that have exited, and removes them from `stats`. Otherwise they would stay in
    /// `/proc` as zombies.
    pub fn reap_orphans(&mut self) {
        for process in mem::take(&mut self.stats) {
            let pid = Pid::from_raw(process.pid);
            let is_orphan = process.ppid == getpid().as_raw() && pid != self.program;
            if is_orphan && is_zombie(&process) {
                let status = waitpid(pid, Some(WaitPidFlag::WNOHANG));
                let is_gone = status != Ok(WaitStatus::StillAlive);
                if is_gone {
                    continue;
                }
            }
            self.stats.push(process);
        }
    }

    /// Kills all the descendants, and waits until they are gone.
    pub fn kill_all(&mut self) {
        // Most descendants are in the program's process group. One signal kills the whole group at the same
        // moment, so even a fork bomb cannot escape it.
        let _ = killpg(self.program, Signal::SIGKILL);
        // The loop ends when `waitpid` fails, which means that the supervisor has no children left. The supervisor
        // adopts every orphan, so it then has no other descendants either.
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                self.kill_each();
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Sends SIGKILL to each descendant, and to any process group that it leads.
    fn kill_each(&mut self) {
        // Since the last refresh, an unrelated process may have exited, and its ID may have gone to a new
        // descendant. Clearing the set makes the refresh read every process, so that no such descendant survives.
        self.unrelated.clear();
        self.refresh();
        for process in &self.stats {
            let pid = Pid::from_raw(process.pid);
            let _ = killpg(pid, Signal::SIGKILL);
            let _ = kill(pid, Signal::SIGKILL);
        }
    }

    /// The total CPU time of the descendants, and of the children that they have reaped.
    pub fn cpu_time(&self) -> Duration {
        let mut ticks = 0;
        for process in &self.stats {
            let own_ticks = process.utime + process.stime;
            let ticks_of_children = (process.cutime + process.cstime).unsigned_abs();
            ticks += own_ticks + ticks_of_children;
        }
        Duration::from_millis(1000 * ticks / procfs::ticks_per_second())
    }
}

/// Opens the directory of a process in `/proc`, to read more than its `Stat`. Returns `None` if it is gone.
pub(super) fn open_process(process: &Stat) -> Option<Process> {
    Process::new(process.pid).ok()
}

/// Whether the process has exited, but its parent has not reaped it yet.
pub(super) fn is_zombie(process: &Stat) -> bool {
    process.state == 'Z'
}
