//! Paths that are written to where they stand, and never replaced.

use std::fs::{self, File};
use std::io;
use std::iter::successors;
use std::path::Path;

/// Opens `path` if it is a pipe or a device, or a file that this process was handed open.
pub(super) fn open(path: &Path) -> io::Result<Option<File>> {
    if let Some(stderr) = standard_stream_at(path, io::stderr()) {
        return Ok(Some(stderr));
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

pub(super) fn is_stdout(path: &Path) -> bool {
    standard_stream_at(path, io::stdout()).is_some()
}

/// The `stream` itself, with its position, if `path` leads to its file.
#[cfg(unix)]
fn standard_stream_at(path: &Path, stream: impl std::os::fd::AsFd) -> Option<File> {
    use std::os::unix::fs::MetadataExt;

    let stream = File::from(stream.as_fd().try_clone_to_owned().ok()?);
    let (ours, theirs) = (stream.metadata().ok()?, fs::metadata(path).ok()?);
    ((ours.dev(), ours.ino()) == (theirs.dev(), theirs.ino())).then_some(stream)
}

#[cfg(not(unix))]
fn standard_stream_at<Stream>(_: &Path, _: Stream) -> Option<File> {
    None
}

/// Whether `path` is one such as `/dev/fd/3`, or a link to that.
fn names_a_descriptor(path: &Path) -> bool {
    const MOST_LINKS: usize = 40;
    let follow = |link: &std::path::PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    successors(Some(path.into()), follow)
        .take(MOST_LINKS)
        .filter_map(|hop| hop.parent()?.canonicalize().ok())
        .any(|folder| {
            folder == *"/dev/fd" || (folder.starts_with("/proc") && folder.ends_with("fd"))
        })
}
