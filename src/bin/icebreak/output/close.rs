//! Closing a file and checking for an error. With NFS or disk quotas, a failed write may be reported only when
//! the file is closed, and dropping a `File` would ignore that error.

use std::fs::File;
use std::io;

#[cfg(unix)]
pub fn close(file: File) -> io::Result<()> {
    Ok(nix::unistd::close(file)?)
}

#[cfg(not(unix))]
pub fn close(_: File) -> io::Result<()> {
    Ok(())
}

/// Returns the error that closing standard output would give. It closes a duplicate of the descriptor, which
/// reports the same errors and leaves standard output open.
pub fn check_stdout() -> io::Result<()> {
    if let Ok(stdout) = same_file::Handle::stdout()
        && let Ok(duplicate) = stdout.as_file().try_clone()
    {
        close(duplicate)?;
    }
    Ok(())
}
