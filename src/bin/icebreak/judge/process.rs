//! What it means to run a program once, on any system.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy)]
pub struct Limits {
    /// By the clock on the wall.
    pub time: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

pub struct Program {
    pub command: Vec<OsString>,
    pub limits: Limits,
}

/// How a run went.
#[derive(Serialize, Deserialize)]
pub struct Execution {
    pub ending: Ending,
    pub time: Duration,
    pub memory: u64,
    /// Only the end of it.
    pub stderr: Vec<u8>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// With the signal's name.
    Killed(String),
    OutOfTime,
    OutOfMemory,
    TooManyProcesses,
    TooMuchOutput,
}
