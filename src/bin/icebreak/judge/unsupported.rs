//! Systems on which we cannot keep a program in bounds. Only `judge` is lost there.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use super::process::{Execution, Launch};

pub(super) fn run(_: &Launch) -> io::Result<Execution> {
    Err(io::Error::new(ErrorKind::Unsupported, "`judge` needs Linux"))
}

pub fn stop_runs() {}

pub(super) fn largest_stack() -> u64 {
    u64::MAX
}

pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}
