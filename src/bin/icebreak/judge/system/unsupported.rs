//! Stand-ins for the functions of `linux/`, for the systems on which icebreak cannot limit a program's time and
//! memory. On those systems, judging a program gives an error, and every other command works as usual.

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use crate::judge::execution::{Execution, Launch};

pub fn run(_: &Launch) -> io::Result<Execution> {
    Err(io::Error::new(ErrorKind::Unsupported, "`judge` needs Linux"))
}

pub fn stop_runs() {}

pub fn max_stack_bytes() -> u64 {
    u64::MAX
}

pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}
