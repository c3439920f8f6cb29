//! What `/proc` says of processes.

use std::fs;
use std::time::Duration;

use nix::unistd::{Pid, SysconfVar, sysconf};

pub(super) struct Process {
    pub pid: Pid,
    pub parent: Pid,
    /// Tells it from a later one with its number.
    pub start_time: u64,
    /// A further thread of a process has a number too, and shows the figures of the whole.
    pub is_thread: bool,
    /// With that of the children it has waited for.
    pub cpu_time: Duration,
    pub virtual_bytes: u64,
    pub resident_bytes: u64,
}

impl Process {
    pub fn read(number: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{number}/stat")).ok()?;
        // The name, in parentheses, may hold any bytes. The fields after it start with the third.
        let fields = str::from_utf8(&stat[memchr::memrchr(b')', &stat)? + 1..]).ok()?;
        let fields: Vec<&str> = fields.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        let setting = |name| sysconf(name).ok().flatten().map(|value| value as u64);
        Some(Self {
            pid: Pid::from_raw(number),
            parent: Pid::from_raw(field(4)? as i32),
            start_time: field(22)?,
            // Only a thread has no signal to send at its end.
            is_thread: fields.get(38 - 3) == Some(&"-1"),
            cpu_time: Duration::from_millis(1000 * ticks / setting(SysconfVar::CLK_TCK)?),
            virtual_bytes: field(23)?,
            resident_bytes: field(24)? * setting(SysconfVar::PAGE_SIZE)?,
        })
    }

    /// Its resident bytes, with each page divided among those that share it. This is slow to read.
    pub fn proportional_bytes(&self) -> Option<u64> {
        let sums = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.pid)).ok()?;
        let line = sums.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
    }
}

/// The number of the newest process or thread.
pub(super) fn last_number() -> Option<i32> {
    last_word_of("/proc/loadavg").filter(|&number| number > 0)
}

/// Numbers start again when they reach this.
pub(super) fn number_limit() -> Option<i32> {
    last_word_of("/proc/sys/kernel/pid_max")
}

fn last_word_of(path: &str) -> Option<i32> {
    fs::read_to_string(path).ok()?.split_whitespace().next_back()?.parse().ok()
}
