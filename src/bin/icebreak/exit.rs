//! How a command ends.

use std::io;
use std::process::ExitCode;

use crate::error::{Fatal, FileError};
use crate::output::{check_stdout, error, print_message};

/// The exit status. Of several, the greatest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    /// Bad data, a differing answer, or a verdict other than AC.
    Rejected = 1,
    /// Bad usage, no inputs, or an I/O failure.
    Error = 2,
}

impl Exit {
    pub fn of(error: &FileError) -> Self {
        if error.is_bad_data() { Self::Rejected } else { Self::Error }
    }
}

impl Fatal {
    /// Says what went wrong, and gives the exit status for it.
    pub fn report(self) -> Exit {
        match self {
            Self::File(error) => {
                print_error(&error);
                Exit::of(&error)
            }
            _ if self.is_closed_pipe() => Exit::Success,
            _ => {
                error!("{self}");
                if matches!(self, Self::NotOverwritten(_)) { Exit::Rejected } else { Exit::Error }
            }
        }
    }
}

/// The result of printing, in which a [closed pipe](Fatal::is_closed_pipe) is no failure.
pub fn ignore_closed_pipe(result: io::Result<()>) -> Result<(), Fatal> {
    match result.map_err(Fatal::Stdout) {
        Err(fatal) if fatal.is_closed_pipe() => Ok(()),
        result => result,
    }
}

/// Says the error, and under it the faulty line if there is one.
pub fn print_error(error: &FileError) {
    error!("{error}");
    for line in error.parse_error().map_or("", |error| error.excerpt()).lines() {
        print_message(format_args!("    {line}"));
    }
}

pub fn finish(result: Result<Exit, Fatal>) -> ExitCode {
    let result = result.and_then(|exit| check_stdout().map(|()| exit).map_err(Fatal::Stdout));
    ExitCode::from(result.unwrap_or_else(Fatal::report) as u8)
}
