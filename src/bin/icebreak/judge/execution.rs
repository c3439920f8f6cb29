//! The request for one run of a command, and the result of that run. [`system`](super::system) does the running.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::limits::Limits;

/// A request to run a command once.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux can run a command"))]
pub struct Launch<'a> {
    /// The executable, followed by its arguments.
    pub command: &'a [OsString],
    pub limits: Limits,
    /// If the limit on the stack is lower than this many bytes, it is raised, as far as the system allows.
    pub min_stack_bytes: u64,
    /// The temporary directory in which a submitted file is built or run. With `None`, the command runs in the
    /// current directory.
    pub directory: Option<&'a Path>,
    /// The contents of standard input.
    pub input: &'a [u8],
    /// The command is stopped if it prints more bytes than this.
    pub max_output_bytes: usize,
}

/// The result of running a command once.
///
/// The supervisor, which is the process that watches the command, sends this to the judge as JSON. The two fields
/// that are left out of the JSON are filled in by the judge, which holds the command's input and output.
#[derive(Serialize, Deserialize)]
pub struct Execution {
    pub ending: Ending,
    /// The time that is compared with the time limit. It leaves out the time spent waiting for a core.
    pub judged_time: Duration,
    /// The wall-clock time from the start of the run to its end.
    pub clock_time: Duration,
    /// The peak resident memory, in bytes.
    pub memory: u64,
    /// Standard error, or only its start and end if it is long.
    pub stderr: Vec<u8>,
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// Whether the command read any of its standard input.
    #[serde(skip)]
    pub has_read_input: bool,
}

/// Why a run ended.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// The command exited with this status.
    Exited(i32),
    /// The command was killed by the signal with this name.
    Killed(String),
    OutOfTime,
    /// The command slept for longer than [`Limits::max_sleep`].
    SleptTooLong,
    OutOfMemory,
    TooManyProcesses,
    TooMuchOutput,
}
