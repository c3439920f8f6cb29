//! Recognising and opening the outputs that must be written directly, and never replaced by a new file. These are
//! devices, pipes, and open file descriptors such as `/dev/fd/3`.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use same_file::Handle;

use crate::symlinks::symlink_chain;

/// Opens `path` for writing if it is a device, a pipe or an open file descriptor. Otherwise returns `None`.
pub(super) fn open(path: &Path) -> io::Result<Option<File>> {
    // If `path` is the file that standard error goes to, opening it again would give it a second file position,
    // and the output and the messages could overwrite each other. A duplicate of the descriptor shares one
    // position.
    if let Ok(stderr) = Handle::stderr()
        && is_same_file(path, &stderr)
    {
        let duplicate = stderr.as_file().try_clone()?;
        return Ok(Some(duplicate));
    }
    if !is_special_file(path) && !names_a_descriptor(path) {
        return Ok(None);
    }
    // Opening a path such as `/dev/fd/3` can start again at position 0 of the descriptor's file. `append` keeps
    // what that file already holds from being overwritten.
    let file = File::options().append(true).open(path)?;
    Ok(Some(file))
}

/// A socket counts as a pipe, because some shells connect the commands of a pipeline with sockets.
#[cfg(unix)]
pub(super) fn is_pipe(file: &File) -> bool {
    use std::os::unix::fs::FileTypeExt;
    let Ok(metadata) = file.metadata() else { return false };
    metadata.file_type().is_fifo() || metadata.file_type().is_socket()
}

/// On other systems, anything but a terminal is assumed to be a pipe.
#[cfg(not(unix))]
pub(super) fn is_pipe(file: &File) -> bool {
    !io::IsTerminal::is_terminal(file)
}

pub(super) fn is_stdout_a_pipe() -> bool {
    Handle::stdout().is_ok_and(|stdout| is_pipe(stdout.as_file()))
}

pub(super) fn is_stdout(path: &Path) -> bool {
    Handle::stdout().is_ok_and(|stdout| is_same_file(path, &stdout))
}

fn is_same_file(path: &Path, stream: &Handle) -> bool {
    let Ok(file) = open_without_blocking(path) else { return false };
    Handle::from_file(file).is_ok_and(|handle| handle == *stream)
}

/// Opens `path` so that its identity can be compared. It is opened for reading, or for writing if that fails.
fn open_without_blocking(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // Without these flags, opening a pipe would wait until its other end is opened too.
    #[cfg(target_os = "linux")]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_PATH);
    #[cfg(all(unix, not(target_os = "linux")))]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NONBLOCK);
    match options.read(true).open(path) {
        Ok(file) => Ok(file),
        Err(_) => options.read(false).write(true).open(path),
    }
}

/// Returns whether `path` exists and is neither a regular file nor a directory.
fn is_special_file(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Returns whether `path` is like `/dev/fd/3` or `/proc/self/fd/3`, or is a symlink to such a path.
fn names_a_descriptor(path: &Path) -> bool {
    symlink_chain(path).any(|step| step.parent().is_some_and(is_directory_of_descriptors))
}

fn is_directory_of_descriptors(directory: &Path) -> bool {
    let Ok(directory) = directory.canonicalize() else { return false };
    directory == *"/dev/fd" || (directory.starts_with("/proc") && directory.ends_with("fd"))
}
