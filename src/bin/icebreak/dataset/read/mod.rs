//! Opening an input, counting its progress, and noticing if it changes while it is being read.
//!
//! Large inputs are memory-mapped, so another program can change their text in the middle of a run. `sigbus` and
//! `panics` keep such a change from crashing the process, and `watch` then reports the change as an error.

mod input_file;
mod meter;
mod open;
mod panics;
#[cfg(unix)]
mod sigbus;
mod stamp;
#[cfg(unix)]
mod stream;
#[cfg(test)]
mod tests;
mod watch;

pub use self::input_file::InputFile;
pub use self::open::{open_input, open_metered};
pub use self::panics::survive_changing_inputs;
pub(super) use self::stamp::Stamp;
pub use self::watch::Watch;

/// Only Unix has the signal SIGBUS, so other systems need no handler.
#[cfg(not(unix))]
mod sigbus {
    pub fn install_handler() {}

    pub fn lost_page_count() -> usize {
        0
    }
}

/// On systems other than Unix, pipes and terminals are read with ordinary blocking reads.
#[cfg(not(unix))]
mod stream {
    use std::fs::File;
    use std::io;

    pub fn stdin() -> io::Result<io::Stdin> {
        Ok(io::stdin())
    }

    pub fn from_file(file: File) -> File {
        file
    }
}
