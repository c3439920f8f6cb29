//! Reading a pipe or a terminal without blocking for long when no data arrives.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, poll};

use crate::output::wait_if_stopping;

/// How long a read waits for data.
const TIMEOUT_MILLISECONDS: u8 = 50;

/// A pipe or terminal whose `read` fails with `Interrupted` if no data arrives in time. That gives the caller a
/// chance to answer the cases that it has already read, or to stop if an error has occurred meanwhile.
pub struct Stream(File);

/// Opens standard input. The stream reads the file descriptor directly, because `poll` would not see any data that
/// was waiting in the buffer of `io::Stdin`.
pub fn stdin() -> io::Result<Stream> {
    let descriptor = io::stdin().as_fd().try_clone_to_owned()?;
    Ok(from_file(descriptor.into()))
}

pub fn from_file(file: File) -> Stream {
    // This enlarges the pipe, which holds only 64 kB by default. The program that fills the pipe sleeps whenever
    // it is full, and waking that program takes longer than solving 64 kB of cases. If the call fails, as it does
    // for a terminal, reading still works.
    #[cfg(target_os = "linux")]
    {
        const PIPE_CAPACITY: i32 = 1 << 20;
        let _ = nix::fcntl::fcntl(&file, nix::fcntl::FcntlArg::F_SETPIPE_SZ(PIPE_CAPACITY));
    }
    Stream(file)
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut descriptors = [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)];
        let ready_count = poll(&mut descriptors, TIMEOUT_MILLISECONDS)?;
        if ready_count == 0 {
            return Err(ErrorKind::Interrupted.into());
        }
        let bytes_read = self.0.read(buffer)?;
        // Ctrl-C also kills the program that writes to the pipe. The read then returns 0, just as it does at the
        // real end of the input. A partial input must not be mistaken for a whole one, so this thread blocks here
        // if a signal is about to end the process.
        wait_if_stopping();
        Ok(bytes_read)
    }
}
