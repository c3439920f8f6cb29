//! Systems on which we cannot keep a program in bounds. Only `judge` is lost there.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use super::process::{Execution, Limits};

pub(super) fn run(_: &[OsString], _: Limits, _: &[u8], _: usize) -> io::Result<Execution> {
    Err(io::Error::new(ErrorKind::Unsupported, "`judge` needs Linux"))
}

pub fn stop_all() {}

pub fn serve_as_warden() -> Option<ExitCode> {
    None
}
