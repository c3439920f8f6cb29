//! What `/proc` says of processes.

use std::fs;
use std::time::Duration;

use nix::unistd::{Pid, SysconfVar, sysconf};

pub(super) struct Process {
    pub pid: Pid,
    pub parent: Pid,
    /// Tells this process from a later one with the same number.
    pub start_time: u64,
    /// It has exited, and its parent has not yet waited for it.
    pub has_ended: bool,
    /// Each further thread of a process has a number too, and shows the figures of the whole.
    pub is_thread: bool,
    /// Its own CPU time, and that of the children that it has waited for.
    pub cpu_time: Duration,
    pub virtual_bytes: u64,
    pub resident_bytes: u64,
}

pub(super) struct Thread {
    /// It is running, or waiting for a core.
    pub is_runnable: bool,
    /// How long it has run. Zero if the system does not say.
    pub run_time: Duration,
    /// How long it has waited for a core. Zero if the system does not say.
    pub wait_time: Duration,
}

impl Process {
    pub fn read(number: i32) -> Option<Self> {
        let stat = stat_after_name(&format!("/proc/{number}"))?;
        let fields: Vec<&str> = stat.split_whitespace().collect();
        // The fields have the numbers of proc_pid_stat(5), where the name is the second.
        let text = |field: usize| fields.get(field - 3).copied();
        let value = |field| text(field)?.parse::<u64>().ok();
        let ticks = (14..=17).map(value).sum::<Option<u64>>()?;
        let setting = |name| sysconf(name).ok().flatten().map(|value| value as u64);
        Some(Self {
            pid: Pid::from_raw(number),
            parent: Pid::from_raw(value(4)? as i32),
            start_time: value(22)?,
            has_ended: text(3)? == "Z",
            // Only a thread has no signal to send to its parent when it ends.
            is_thread: text(38) == Some("-1"),
            cpu_time: Duration::from_millis(1000 * ticks / setting(SysconfVar::CLK_TCK)?),
            virtual_bytes: value(23)?,
            resident_bytes: value(24)? * setting(SysconfVar::PAGE_SIZE)?,
        })
    }

    pub fn threads(&self) -> impl Iterator<Item = Thread> {
        let tasks = format!("/proc/{}/task", self.pid);
        numbers_in(&tasks).filter_map(move |number| {
            let folder = format!("{tasks}/{number}");
            let is_runnable = stat_after_name(&folder)?.trim_start().starts_with('R');
            let schedstat = fs::read_to_string(folder + "/schedstat").unwrap_or_default();
            let mut nanoseconds = schedstat.split_whitespace().flat_map(str::parse);
            let mut next_time = || Duration::from_nanos(nanoseconds.next().unwrap_or(0));
            Some(Thread { is_runnable, run_time: next_time(), wait_time: next_time() })
        })
    }

    /// Its resident bytes, with each page divided among those that share it. This is slow to read.
    pub fn proportional_bytes(&self) -> Option<u64> {
        let sums = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.pid)).ok()?;
        let line = sums.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
    }
}

/// The file `stat` in a folder, from after the command's name. That name, in parentheses, may hold
/// any bytes.
fn stat_after_name(folder: &str) -> Option<String> {
    let mut stat = fs::read(format!("{folder}/stat")).ok()?;
    String::from_utf8(stat.split_off(memchr::memrchr(b')', &stat)? + 1)).ok()
}

/// The names in a folder that are numbers: processes in `/proc`, or threads in a `task` folder.
pub(super) fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The number of the newest process or thread, as the system gives it.
pub(super) fn last_number() -> Option<i32> {
    last_word_of("/proc/loadavg")
}

/// Process numbers begin again when they reach this.
pub(super) fn number_limit() -> Option<i32> {
    last_word_of("/proc/sys/kernel/pid_max")
}

fn last_word_of(path: &str) -> Option<i32> {
    fs::read_to_string(path).ok()?.split_whitespace().next_back()?.parse().ok()
}
