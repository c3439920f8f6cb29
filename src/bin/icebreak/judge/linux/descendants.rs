//! The descendants of this process.

use std::fs;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, SysconfVar, getpid, sysconf};

pub(super) struct Member {
    pid: Pid,
    parent: Pid,
    pub resident_bytes: u64,
}

pub(super) fn members() -> Vec<Member> {
    let page = sysconf(SysconfVar::PAGE_SIZE).ok().flatten().map_or(4096, |size| size as u64);
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others: Vec<Member> =
        entries.filter_map(|entry| read(entry.file_name().to_str()?.parse().ok()?, page)).collect();
    let (mut members, mut parents) = (Vec::new(), vec![getpid()]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.parent == parent) {
            parents.push(child.pid);
            members.push(child);
        }
    }
    members
}

fn read(pid: i32, page: u64) -> Option<Member> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The name, in parentheses, may hold any bytes. The fields after it start with the third.
    let fields: Vec<&str> = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..])
        .ok()?
        .split_whitespace()
        .collect();
    let field = |number: usize| fields.get(number - 3);
    Some(Member {
        pid: Pid::from_raw(pid),
        parent: Pid::from_raw(field(4)?.parse().ok()?),
        resident_bytes: field(24)?.parse::<u64>().ok()? * page,
    })
}

/// Kills and reaps them all. Most are in the program's own `group`.
pub(super) fn kill_all(group: Pid) {
    // A whole group dies at once, so even a fork bomb cannot outrun this.
    let _ = killpg(group, Signal::SIGKILL);
    // The children of those that die fall to us, so we have none only when all are gone.
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            for member in members() {
                let _ = killpg(member.pid, Signal::SIGKILL);
                let _ = kill(member.pid, Signal::SIGKILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
