//! What it means to run a program once, on any system.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use icebreak::Puzzle;
use serde::{Deserialize, Serialize};

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub struct Limits {
    /// Only a run that passes it both in CPU time and by the clock is too slow.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

impl Limits {
    pub fn of_the_contest(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Swan => Self { time: Duration::from_secs(1), memory: 256 * MB },
            Puzzle::Walls => Self { time: Duration::from_secs(2), memory: 512 * MB },
        }
    }

    /// The time by the clock that ends a run, however little it has computed.
    pub fn longest_wait(self) -> Duration {
        3 * self.time + Duration::from_secs(2)
    }
}

/// One run that is to be made.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "nothing can be run there"))]
pub struct Launch<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
    /// With a folder, it also gets a contest's environment. Without, it has ours.
    pub folder: Option<&'a Path>,
    pub input: &'a [u8],
    /// It is stopped if it prints more bytes.
    pub most_output: usize,
}

/// How a run went.
#[derive(Serialize, Deserialize)]
pub struct Execution {
    pub ending: Ending,
    /// By the clock.
    pub time: Duration,
    pub cpu_time: Duration,
    pub memory: u64,
    /// Of a long one, only the start and the end.
    pub stderr: Vec<u8>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(skip)]
    pub has_read_input: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// With the signal's name.
    Killed(String),
    OutOfTime,
    /// It passed the [longest wait](Limits::longest_wait) without using up its CPU time.
    Stalled,
    OutOfMemory,
    TooManyProcesses,
    TooMuchOutput,
}
