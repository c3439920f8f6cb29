//! Pipes and terminals, read so that a pause in them holds nothing up.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;

use nix::poll::{PollFd, PollFlags, poll};

use crate::output::wait_if_stopping;

/// A pipe or terminal whose `read` returns `Interrupted` when nothing has come for a while. The
/// batch can then answer the cases that it has, or end if it has failed meanwhile.
pub struct Stream(File);

/// Standard input without the standard library's buffer, which `poll` cannot see.
pub fn stdin() -> io::Result<Stream> {
    Ok(from_file(io::stdin().as_fd().try_clone_to_owned()?.into()))
}

pub fn from_file(file: File) -> Stream {
    // With the default of 64 kB, waking the writer costs more than solving what it wrote.
    #[cfg(target_os = "linux")]
    let _ = nix::fcntl::fcntl(&file, nix::fcntl::FcntlArg::F_SETPIPE_SZ(1 << 20));
    Stream(file)
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const PAUSE_MILLISECONDS: u8 = 50;
        match poll(&mut [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)], PAUSE_MILLISECONDS)? {
            0 => Err(ErrorKind::Interrupted.into()),
            // Ctrl-C also ends the program that writes to a pipe, which must not pass for the end of the input.
            _ => self.0.read(buffer).inspect(|_| wait_if_stopping()),
        }
    }
}
