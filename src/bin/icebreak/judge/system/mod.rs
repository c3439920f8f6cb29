//! Running a command within limits on its time and memory. This is the only part of the judge that depends on the
//! operating system, and it works only on Linux.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod unsupported;

#[cfg(target_os = "linux")]
pub use self::linux::{max_stack_bytes, run, stop_runs, supervise_if_asked};
#[cfg(not(target_os = "linux"))]
pub use self::unsupported::{max_stack_bytes, run, stop_runs, supervise_if_asked};
