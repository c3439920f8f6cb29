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

/// Opens standard input. This bypasses the standard library's buffer, because `poll` cannot see the data in it.
pub fn stdin() -> io::Result<Stream> {
    let descriptor = io::stdin().as_fd().try_clone_to_owned()?;
    Ok(from_file(descriptor.into()))
}

pub fn from_file(file: File) -> Stream {
    // A pipe holds 64 kB by default. At that size, waking the writer for more takes longer than solving the cases.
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
        // Ctrl-C also kills the program that writes to the pipe, which looks like the end of the input. So after
        // such a signal, this thread waits for the process to exit instead of returning an incomplete input.
        wait_if_stopping();
        Ok(bytes_read)
    }
}
