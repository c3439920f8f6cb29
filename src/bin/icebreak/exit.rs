//! Exit statuses, and the reporting of the errors that cause them.

use std::io;
use std::process::ExitCode;

use crate::error::{Fatal, FileError};
use crate::output::{check_stdout, error, print_message};

/// An exit status. If several apply, the command exits with the greatest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    /// An input is invalid, a file differs from what it should contain, or a judged program was not accepted.
    Rejected = 1,
    /// The command line is wrong, there are no inputs, or reading or writing failed.
    Error = 2,
}

impl Exit {
    pub fn of(error: &FileError) -> Self {
        if error.is_bad_data() { Self::Rejected } else { Self::Error }
    }
}

impl Fatal {
    /// Prints the error, and returns the exit status for it. A closed pipe is not printed, and counts as success.
    pub fn report(self) -> Exit {
        if self.is_closed_pipe() {
            return Exit::Success;
        }
        match &self {
            Self::File(error) => {
                print_error(error);
                Exit::of(error)
            }
            Self::NotOverwritten(_) => {
                error!("{self}");
                Exit::Rejected
            }
            Self::Stdout(_) | Self::Other(_) => {
                error!("{self}");
                Exit::Error
            }
        }
    }
}

/// Turns an error from printing to standard output into a `Fatal`, unless it only means that the reader has closed
/// the pipe.
pub fn ignore_closed_pipe(result: io::Result<()>) -> Result<(), Fatal> {
    match result.map_err(Fatal::Stdout) {
        Err(fatal) if fatal.is_closed_pipe() => Ok(()),
        result => result,
    }
}

/// Prints the `error`. A parse error is followed by the line of the input in which it was found.
pub fn print_error(error: &FileError) {
    error!("{error}");
    if let Some(parse_error) = error.parse_error() {
        for line in parse_error.excerpt().lines() {
            print_message(format_args!("    {line}"));
        }
    }
}

/// Turns the `result` of a command into the process's exit code, and prints its error if it has one.
pub fn finish(result: Result<Exit, Fatal>) -> ExitCode {
    let exit = match result {
        // Some write errors appear only when standard output is closed.
        Ok(exit) => match check_stdout() {
            Ok(()) => exit,
            Err(error) => Fatal::Stdout(error).report(),
        },
        Err(fatal) => fatal.report(),
    };
    ExitCode::from(exit as u8)
}
