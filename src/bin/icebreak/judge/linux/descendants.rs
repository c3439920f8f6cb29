//! The descendants of this process, found by listing `/proc`.

use std::collections::HashSet;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpid};
use procfs::process::{Process, Stat, all_processes};

pub(super) struct Descendants {
    /// As of the last look.
    pub members: Vec<Stat>,
    /// The process that we started. It leads a process group, and another thread waits for it.
    child: Pid,
    /// The processes that are known to be no descendants, and so are not read again.
    strangers: HashSet<i32>,
}

impl Descendants {
    pub fn new(child: Pid) -> Self {
        Self { members: Vec::new(), child, strangers: HashSet::new() }
    }

    /// A process is a descendant if its parent is, and a stranger if its parent is. One whose parent has
    /// ended during the look is neither, and is read again at the next.
    pub fn refresh(&mut self) {
        let (known, mut unknown) = (std::mem::take(&mut self.strangers), Vec::new());
        // The first processes have the parent 0.
        self.strangers.insert(0);
        for process in all_processes().into_iter().flatten().flatten() {
            if known.contains(&process.pid) {
                self.strangers.insert(process.pid);
            } else {
                unknown.extend(process.stat());
            }
        }
        self.members.clear();
        let (mut family, mut left) = (HashSet::from([getpid().as_raw()]), usize::MAX);
        while unknown.len() < std::mem::replace(&mut left, unknown.len()) {
            for process in std::mem::take(&mut unknown) {
                if family.contains(&process.ppid) {
                    family.insert(process.pid);
                    self.members.push(process);
                } else if self.strangers.contains(&process.ppid) {
                    self.strangers.insert(process.pid);
                } else {
                    unknown.push(process);
                }
            }
        }
    }

    /// An orphan becomes our child, and when it ends it stays in `/proc` until we wait for it.
    pub fn reap_orphans(&mut self) {
        self.members.retain(|member| {
            let pid = Pid::from_raw(member.pid);
            let is_dead_orphan =
                has_ended(member) && member.ppid == getpid().as_raw() && pid != self.child;
            !is_dead_orphan
                || waitpid(pid, Some(WaitPidFlag::WNOHANG)) == Ok(WaitStatus::StillAlive)
        });
    }

    /// Kills them all, and waits until they are gone.
    pub fn kill_all(&mut self) {
        // Most are in the child's group. A group dies at once, so a fork bomb cannot outrun this.
        let _ = killpg(self.child, Signal::SIGKILL);
        // The children of those that die become ours, so we have none only when all are gone.
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                // A stranger's number may have gone to a new process since the last look.
                self.strangers.clear();
                self.refresh();
                for pid in self.members.iter().map(|member| Pid::from_raw(member.pid)) {
                    let _ = killpg(pid, Signal::SIGKILL);
                    let _ = kill(pid, Signal::SIGKILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Their CPU time, with that of the children that they have waited for.
    pub fn cpu_time(&self) -> Duration {
        let ticks = |member: &Stat| {
            member.utime + member.stime + (member.cutime + member.cstime).unsigned_abs()
        };
        Duration::from_millis(
            1000 * self.members.iter().map(ticks).sum::<u64>() / procfs::ticks_per_second(),
        )
    }

    /// Those that still exist, to be asked for more than their `Stat`.
    pub fn processes(&self) -> impl Iterator<Item = (&Stat, Process)> {
        self.members.iter().filter_map(|member| Some((member, Process::new(member.pid).ok()?)))
    }
}

/// Whether it has exited, and its parent has not yet waited for it.
pub(super) fn has_ended(process: &Stat) -> bool {
    process.state == 'Z'
}
