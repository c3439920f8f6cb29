//! The limits on a program's time and memory for one case.

use std::time::Duration;

use icebreak::Puzzle;
use serde::{Deserialize, Serialize};

use crate::contest;

/// The number of bytes in a megabyte.
pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// The limit on the time that the program spends running. Sleeping and waiting for a core do not count.
    pub time: Duration,
    /// The limit on peak resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The limits that the contest, Baekjoon Online Judge, sets for a C program.
    pub fn of_the_contest(puzzle: Puzzle) -> Self {
        Self { time: contest::time_limit(puzzle), memory: contest::memory_limit_mb(puzzle) * MB }
    }

    /// How long a program may sleep, or wait for input, before the judge decides that it hangs.
    pub fn max_sleep(self) -> Duration {
        3 * self.time + Duration::from_secs(2)
    }
}

/// What the command line says about limits. The puzzle decides the defaults, and `--time` and `--memory` override
/// them.
#[derive(Clone, Copy)]
pub struct LimitSettings {
    /// The contest's limits for C. Each language's default limits are computed from these.
    pub default_limits_for_c: Limits,
    /// The value of `--time`.
    pub time: Option<Duration>,
    /// The value of `--memory`, in bytes.
    pub memory: Option<u64>,
}

impl LimitSettings {
    /// Returns the `defaults`, with a limit replaced if its flag was passed.
    pub(super) fn override_defaults(self, defaults: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(defaults.time),
            memory: self.memory.unwrap_or(defaults.memory),
        }
    }
}
