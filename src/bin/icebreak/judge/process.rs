//! What it means to run a program once, on any system.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use icebreak::Puzzle;
use serde::{Deserialize, Serialize};

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// The most [`Execution::judged_time`].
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

    /// How long a program may sleep, or wait for input, before it is taken to hang.
    pub fn longest_sleep(self) -> Duration {
        3 * self.time + Duration::from_secs(2)
    }
}

/// One run that is to be made.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "nothing can be run there"))]
pub struct Launch<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
    /// The limit on the stack is raised to this many bytes, as far as the system allows.
    pub least_stack: u64,
    /// The folder in which a submission is built or run. `None` for the user's own command, which
    /// runs in ours.
    pub folder: Option<&'a Path>,
    pub input: &'a [u8],
    /// The program is stopped if it prints more bytes than this.
    pub most_output: usize,
}

/// How a run went.
#[derive(Serialize, Deserialize)]
pub struct Execution {
    pub ending: Ending,
    /// The time that was held against the limit. Waiting for a core is no part of it.
    pub judged_time: Duration,
    pub clock_time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Standard error, or only its start and end if it is long.
    pub stderr: Vec<u8>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    #[serde(skip)]
    pub has_read_input: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By the signal of this name.
    Killed(String),
    OutOfTime,
    /// It slept for more than the [longest sleep](Limits::longest_sleep).
    Stalled,
    OutOfMemory,
    TooManyProcesses,
    TooMuchOutput,
}
