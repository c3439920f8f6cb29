//! Closing a file that was written. NFS and disk quotas report a failed write only then, and dropping a
//! file ignores that error.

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

/// Closes a copy of standard output, which reports what closing standard output itself would.
pub fn check_stdout() -> io::Result<()> {
    let copy = same_file::Handle::stdout().and_then(|stdout| stdout.as_file().try_clone());
    copy.map_or(Ok(()), close)
}
