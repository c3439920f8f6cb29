//! The destination of a command's output, which is a regular file, a device or standard output.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::close::close;
use super::device;
use super::pending_file::{PendingFile, Saved};
use super::progress::print;
use super::signals::set_interruption_message;
use crate::compression::{Compression, is_unsupported_format};
use crate::error::{Fatal, FileError};
use crate::escape;

/// An open output. The caller writes to it any number of times, and then calls [`finish`](Self::finish).
pub struct Output<'a> {
    destination: Destination<'a>,
    /// The compression that the path's extension asks for. The caller applies it, so that it can compress several
    /// parts in parallel.
    pub compression: Compression,
    /// Whether no bytes have been written yet.
    is_empty: bool,
}

enum Destination<'a> {
    Stdout,
    /// A device, a pipe or an open file descriptor, which is written directly.
    Device(&'a Path, File),
    /// A regular file, which is written under a temporary name and renamed at the end.
    File(PendingFile<'a>),
}

impl<'a> Destination<'a> {
    fn open(path: &'a Path) -> Result<Self, FileError> {
        if is_unsupported_format(path) {
            return Err(FileError::UnsupportedOutputFormat(path.into()));
        }
        if path == "-" || device::is_stdout(path) {
            return Ok(Self::Stdout);
        }
        match device::open(path) {
            Ok(Some(device)) => Ok(Self::Device(path, device)),
            Ok(None) => Ok(Self::File(PendingFile::new(path))),
            Err(error) => Err(FileError::write(path, error)),
        }
    }
}

impl<'a> Output<'a> {
    /// Opens the output at `path`. Both `None` and `-` mean standard output.
    pub fn open(path: Option<&'a Path>) -> Result<Self, FileError> {
        let destination = match path {
            Some(path) => Destination::open(path)?,
            None => Destination::Stdout,
        };
        let compression = path.map_or(Compression::Plain, Compression::of);
        Ok(Self { destination, compression, is_empty: true })
    }

    /// Opens the output at `path`, writes all of `text` to it, and finishes it.
    pub fn write_whole(path: &Path, text: Vec<u8>, force: bool) -> Result<Saved, Fatal> {
        let mut output = Output::open(Some(path))?;
        output.compress_and_write(text)?;
        output.finish(force, || Ok(()))
    }

    /// Sets the message to print if a signal ends the process before the file is saved. `describe_progress`
    /// returns words to follow "Interrupted", such as " with 5 cases kept". This does nothing unless the output is
    /// a regular file.
    pub fn set_interruption_message(
        &self,
        describe_progress: impl Fn() -> String + Send + 'static,
    ) {
        if let Destination::File(file) = &self.destination {
            let path = escape::path(file.destination);
            set_interruption_message(move || {
                format!("Interrupted{}; {path} was not written.", describe_progress())
            });
        }
    }

    /// Returns whether the output is a regular file, which appears at its path only when it is finished.
    pub fn is_pending_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    /// Returns whether the output is a pipe, whose reader may stop reading at any time.
    pub fn is_pipe(&self) -> bool {
        match &self.destination {
            Destination::Stdout => device::is_stdout_a_pipe(),
            Destination::Device(_, device) => device::is_pipe(device),
            Destination::File(_) => false,
        }
    }

    pub fn compress_and_write(&mut self, mut text: Vec<u8>) -> Result<(), Fatal> {
        self.compression.compress_in_place(&mut text);
        self.write(&text)
    }

    /// Writes `bytes` to which the caller has already applied [`compression`](Self::compression).
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Fatal> {
        if !bytes.is_empty() {
            self.is_empty = false;
        }
        match &mut self.destination {
            Destination::Stdout => print(bytes).map_err(Fatal::Stdout)?,
            Destination::Device(path, device) => {
                device.write_all(bytes).map_err(|error| FileError::write(path, error))?;
            }
            Destination::File(file) => file.write(bytes)?,
        }
        Ok(())
    }

    /// Completes the output. For a regular file, this calls `last_check` and, if that succeeds, renames the
    /// temporary file to the output's path. An existing file that differs is overwritten only if `force` is set.
    pub fn finish(
        mut self,
        force: bool,
        last_check: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<Saved, Fatal> {
        // A file of zero bytes is not valid gzip or zstd, so the compressed form of an empty text is written.
        if self.is_empty
            && let Some(compressed) = self.compression.compress(b"")
        {
            self.write(&compressed)?;
        }
        match self.destination {
            Destination::Stdout => Ok(Saved::Written),
            Destination::Device(path, device) => {
                close(device).map_err(|error| FileError::write(path, error))?;
                Ok(Saved::Written)
            }
            Destination::File(mut file) => {
                if force {
                    file.sync_if_replacing()?;
                }
                last_check()?;
                let saved = file.save(force)?;
                // From now on, the message must not say that the file was not written.
                set_interruption_message(|| "Interrupted.".into());
                Ok(saved)
            }
        }
    }
}
