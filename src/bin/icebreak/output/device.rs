//! Paths that are written to where they stand, and never replaced.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use same_file::Handle;

use crate::symlinks::symlink_chain;

/// Opens `path` if it is a pipe or a device, or a file that this process was handed open.
pub(super) fn open(path: &Path) -> io::Result<Option<File>> {
    // Standard error is written to at its own position.
    if let Some(stderr) = Handle::stderr().ok().filter(|stderr| leads_to(path, stderr)) {
        return stderr.as_file().try_clone().map(Some);
    }
    let is_device = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    // Without `append`, a descriptor that is opened anew would write over the start of its file.
    (is_device || names_a_descriptor(path))
        .then(|| File::options().append(true).open(path))
        .transpose()
}

/// Some shells join commands by sockets.
#[cfg(unix)]
pub(super) fn is_pipe(file: &File) -> bool {
    use std::os::unix::fs::FileTypeExt;
    file.metadata().is_ok_and(|found| found.file_type().is_fifo() || found.file_type().is_socket())
}

#[cfg(not(unix))]
pub(super) fn is_pipe(file: &File) -> bool {
    !io::IsTerminal::is_terminal(file)
}

pub(super) fn is_stdout_a_pipe() -> bool {
    Handle::stdout().is_ok_and(|stdout| is_pipe(stdout.as_file()))
}

pub(super) fn is_stdout(path: &Path) -> bool {
    Handle::stdout().is_ok_and(|stdout| leads_to(path, &stdout))
}

fn leads_to(path: &Path, stream: &Handle) -> bool {
    let mut options = File::options();
    // Opening a pipe in the plain way would wait for its other end.
    #[cfg(target_os = "linux")]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_PATH);
    #[cfg(all(unix, not(target_os = "linux")))]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NONBLOCK);
    let opened =
        options.read(true).open(path).or_else(|_| options.read(false).write(true).open(path));
    opened.and_then(Handle::from_file).is_ok_and(|file| file == *stream)
}

/// Whether `path` is one such as `/dev/fd/3`, or a link to that.
fn names_a_descriptor(path: &Path) -> bool {
    symlink_chain(path).filter_map(|hop| hop.parent()?.canonicalize().ok()).any(|folder| {
        folder == *"/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}
