//! The descendants of this process.
//!
//! Linux hands out process numbers in turn, and says which was the last. So only the numbers that
//! are new since the last look need be read, however many processes the machine has.

use std::fs;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpid};

use super::proc::{self, Process};

pub(super) struct Descendants {
    /// Parents come before their children.
    pub members: Vec<Process>,
    last_number: i32,
    /// A process has its number a moment before it shows, so these get a second look.
    absent: Vec<i32>,
}

impl Descendants {
    /// Those of a process whose only child so far is `child`.
    pub fn starting_with(child: Pid) -> Self {
        Self { members: Vec::new(), last_number: child.as_raw(), absent: vec![child.as_raw()] }
    }

    /// Takes in new processes, and reads the figures of the others afresh.
    pub fn refresh(&mut self) {
        let known = std::mem::take(&mut self.members);
        self.members.extend(known.iter().filter_map(|old| {
            Process::read(old.pid.as_raw()).filter(|new| new.start_time == old.start_time)
        }));
        for number in std::mem::take(&mut self.absent) {
            self.consider(number);
        }
        for number in self.new_numbers() {
            if !self.consider(number) {
                self.absent.push(number);
            }
        }
    }

    /// Kills and reaps them all. Most are in the program's own `group`.
    pub fn kill_all(&mut self, group: Pid) {
        // A whole group dies at once, so even a fork bomb cannot outrun this.
        let _ = killpg(group, Signal::SIGKILL);
        // The children of those that die fall to us, so we have none only when all are gone.
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                self.refresh();
                if self.members.is_empty() {
                    self.consider_every_process();
                }
                for member in &self.members {
                    let _ = killpg(member.pid, Signal::SIGKILL);
                    let _ = kill(member.pid, Signal::SIGKILL);
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    fn new_numbers(&mut self) -> Vec<i32> {
        let Some(last) = proc::last_number() else { return Vec::new() };
        let before = std::mem::replace(&mut self.last_number, last);
        if last >= before {
            (before + 1..=last).collect()
        } else {
            (before + 1..proc::number_limit().unwrap_or(0)).chain(1..=last).collect()
        }
    }

    /// Adds the process of this number if it is one of ours. Returns whether the number is in use.
    fn consider(&mut self, number: i32) -> bool {
        let Some(process) = Process::read(number) else { return false };
        let is_member = |pid| self.members.iter().any(|member| member.pid == pid);
        let is_ours = process.parent == getpid() || is_member(process.parent);
        if is_ours && !process.is_thread && !is_member(process.pid) {
            self.members.push(process);
        }
        true
    }

    /// Some containers do not tell the last number. Nothing may outlive its run even there.
    fn consider_every_process(&mut self) {
        for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
            if let Some(number) = entry.file_name().to_str().and_then(|name| name.parse().ok()) {
                self.consider(number);
            }
        }
    }
}
