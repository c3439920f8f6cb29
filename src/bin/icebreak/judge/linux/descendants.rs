//! The descendants of this process.
//!
//! Linux hands out process numbers in turn, and `/proc/loadavg` says which was the last. So only the
//! numbers that are new since the last look need be read, however many processes the machine has.
//! In some containers that figure is the host's, or always 0. There the new numbers are found by
//! listing `/proc`.

use std::collections::BTreeSet;
use std::mem;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpid};

use super::proc::{self, Process};

pub(super) struct Descendants {
    /// Parents come before their children.
    pub members: Vec<Process>,
    /// The process that we started. It leads a process group, and another thread waits for it.
    child: Pid,
    /// The last number handed out, as of the last look. `None` if `/proc` must be listed.
    last_number: Option<i32>,
    /// What the last listing of `/proc` showed.
    listed: BTreeSet<i32>,
    /// A process has its number a moment before it shows in `/proc`, so these get a second look.
    absent: Vec<i32>,
}

impl Descendants {
    /// `number_before` is what [`proc::last_number`] gave just before `child` was started. It is
    /// trusted only if it lies between our own number and the child's, as a right figure does.
    pub fn new(child: Pid, number_before: Option<i32>) -> Self {
        let possible = getpid().as_raw()..child.as_raw();
        let last_number = number_before.filter(|number| possible.contains(number));
        Self {
            members: Vec::new(),
            child,
            last_number,
            listed: BTreeSet::new(),
            absent: Vec::new(),
        }
    }

    /// Takes in new processes, and reads the figures of the others afresh.
    pub fn refresh(&mut self) {
        let known = mem::take(&mut self.members);
        self.members.extend(known.iter().filter_map(|old| {
            Process::read(old.pid.as_raw()).filter(|new| new.start_time == old.start_time)
        }));
        for number in mem::take(&mut self.absent) {
            self.add_if_ours(number);
        }
        for number in self.new_numbers() {
            if !self.add_if_ours(number) {
                self.absent.push(number);
            }
        }
    }

    /// An orphan becomes our child, and when it ends it stays in `/proc` until we wait for it.
    pub fn reap_orphans(&mut self) {
        self.members.retain(|member| {
            let is_dead_orphan =
                member.has_ended && member.parent == getpid() && member.pid != self.child;
            !is_dead_orphan
                || waitpid(member.pid, Some(WaitPidFlag::WNOHANG)) == Ok(WaitStatus::StillAlive)
        });
    }

    /// Kills them all, and waits until they are gone.
    pub fn kill_all(&mut self) {
        // Most are in the child's group. A group dies at once, so a fork bomb cannot outrun this.
        let _ = killpg(self.child, Signal::SIGKILL);
        // The children of those that die become ours, so we have none only when all are gone.
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                self.refresh();
                if self.members.is_empty() {
                    // A child is alive that we have missed, so the next look is at every process.
                    (self.last_number, self.listed) = (None, BTreeSet::new());
                }
                for member in &self.members {
                    let _ = killpg(member.pid, Signal::SIGKILL);
                    let _ = kill(member.pid, Signal::SIGKILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// The numbers handed out since the last look, oldest first.
    fn new_numbers(&mut self) -> Vec<i32> {
        let before = self.last_number;
        self.last_number = before.and_then(|_| proc::last_number());
        match before.zip(self.last_number) {
            Some((before, last)) if before <= last => (before + 1..=last).collect(),
            Some((before, last)) => {
                (before + 1..proc::number_limit().unwrap_or(0)).chain(1..=last).collect()
            }
            None => {
                let before = mem::replace(&mut self.listed, proc::numbers_in("/proc").collect());
                let mut new: Vec<i32> = self.listed.difference(&before).copied().collect();
                // A descendant has a lower number than the child only if the numbers began again.
                new.sort_by_key(|&number| number < self.child.as_raw());
                new
            }
        }
    }

    /// Adds the process with this number if it is a descendant. Returns whether the number is in use.
    fn add_if_ours(&mut self, number: i32) -> bool {
        let Some(process) = Process::read(number) else { return false };
        let is_member = |pid| self.members.iter().any(|member| member.pid == pid);
        let is_ours = process.parent == getpid() || is_member(process.parent);
        if is_ours && !process.is_thread && !is_member(process.pid) {
            self.members.push(process);
        }
        true
    }
}

#[test]
fn a_child_is_found_whatever_the_last_number_is_said_to_be() {
    let true_number = proc::last_number();
    let mut child = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let pid = Pid::from_raw(child.id() as i32);
    let found = [true_number, Some(0), Some(pid.as_raw() + 3_000_000), None].map(|number| {
        let mut descendants = Descendants::new(pid, number);
        descendants.refresh();
        descendants.members.iter().any(|member| member.pid == pid)
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(found, [true; 4]);
}
