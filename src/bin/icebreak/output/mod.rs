//! The one way to write a file, a device or standard output; the progress bar; and signals.

mod access;
#[cfg(unix)]
mod acl;
mod close;
mod device;
mod messages;
mod pending_file;
mod progress;
mod signals;
mod temporary;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub use self::access::{create_private_directory, make_directory_private};
pub use self::close::{check_stdout, close};
pub(crate) use self::messages::{error, is_quiet, note, set_quiet};
pub use self::pending_file::{PendingFile, Saved};
pub use self::progress::{Goal, Kept, Tally, can_draw, print, print_message, with_bar};
#[cfg(unix)]
pub use self::signals::wait_if_stopping;
pub use self::signals::{clean_up_on_signal, set_interruption_message};
pub use self::temporary::Temporary;
use crate::compression::{Compression, must_be_unpacked};
use crate::error::{Fatal, FileError};
use crate::escape;

/// Where the user has asked a command to write.
pub struct Output<'a> {
    sink: Sink<'a>,
    /// What the path's name asks for. The caller compresses, so that it can do so in parallel.
    pub compression: Compression,
    is_empty: bool,
}

enum Sink<'a> {
    Stdout,
    Device(&'a Path, File),
    File(PendingFile<'a>),
}

impl<'a> Output<'a> {
    /// No path, and `-`, stand for standard output.
    pub fn open(path: Option<&'a Path>) -> Result<Self, FileError> {
        if let Some(path) = path.filter(|path| must_be_unpacked(path)) {
            return Err(FileError::UnwrittenFormat(path.into()));
        }
        let sink = match path.filter(|path| *path != "-" && !device::is_stdout(path)) {
            None => Sink::Stdout,
            Some(path) => {
                device::open(path).map_err(|error| FileError::write(path, error))?.map_or_else(
                    || Sink::File(PendingFile::new(path)),
                    |file| Sink::Device(path, file),
                )
            }
        };
        let compression = path.map_or(Compression::Plain, Compression::of);
        Ok(Self { sink, compression, is_empty: true })
    }

    pub fn write_whole(path: &Path, text: Vec<u8>, force: bool) -> Result<Saved, Fatal> {
        let mut output = Output::open(Some(path))?;
        output.compress_and_write(text)?;
        output.finish(force, || Ok(()))
    }

    /// If it is a file that is still a draft when a signal ends the process, the last line says so, after
    /// the `progress` that is lost.
    pub fn report_interruption(&self, progress: impl Fn() -> String + Send + 'static) {
        if let Sink::File(file) = &self.sink {
            let path = escape::path(file.destination);
            set_interruption_message(move || {
                format!("Interrupted{}; {path} was not written.", progress())
            });
        }
    }

    /// Whether nothing shows at its path until it is finished.
    pub fn is_pending_file(&self) -> bool {
        matches!(self.sink, Sink::File(_))
    }

    /// Whether another program reads it as it comes, and may stop at any time.
    pub fn is_pipe(&self) -> bool {
        match &self.sink {
            Sink::Stdout => device::is_stdout_a_pipe(),
            Sink::Device(_, device) => device::is_pipe(device),
            Sink::File(_) => false,
        }
    }

    pub fn compress_and_write(&mut self, mut text: Vec<u8>) -> Result<(), Fatal> {
        self.compression.compress_in_place(&mut text);
        self.write(&text)
    }

    /// Takes text to which [`compression`](Self::compression) has been applied.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Fatal> {
        self.is_empty &= bytes.is_empty();
        match &mut self.sink {
            Sink::Stdout => print(bytes).map_err(Fatal::Stdout),
            Sink::Device(path, device) => {
                device.write_all(bytes).map_err(|error| FileError::write(path, error).into())
            }
            Sink::File(file) => Ok(file.write(bytes)?),
        }
    }

    /// Puts a file in its place, if a `last_check` passes. Only with `force` does it take the place of a
    /// different one.
    pub fn finish(
        mut self,
        force: bool,
        last_check: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<Saved, Fatal> {
        // A compressed file of no bytes counts as damaged, so it gets one empty part.
        if self.is_empty
            && let Some(nothing) = self.compression.compress(b"")
        {
            self.write(&nothing)?;
        }
        match self.sink {
            Sink::Stdout => Ok(Saved::Written),
            Sink::Device(path, device) => Ok(close(device)
                .map(|()| Saved::Written)
                .map_err(|error| FileError::write(path, error))?),
            Sink::File(mut file) => {
                if force {
                    file.sync_if_replacing()?;
                }
                last_check()?;
                Ok(file
                    .save(force)
                    .inspect(|_| set_interruption_message(|| "Interrupted.".into()))?)
            }
        }
    }
}

/// Prints text with colours. A classic Windows console shows them only through such a stream.
pub fn print_coloured(text: &str) -> io::Result<()> {
    let mut stdout = anstream::AutoStream::always(io::stdout().lock());
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
}
