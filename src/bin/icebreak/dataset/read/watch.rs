//! Checking that an input was read correctly: the file did not change meanwhile, and if it is compressed, its
//! checksums are right.

use std::fs::File;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use icebreak::{BatchError, Totals};

use super::sigbus::lost_page_count;
use super::stamp::Stamp;
use crate::compression::Decompressor;
use crate::error::{FileError, RunError, is_stdin};

/// Remembers the state of an input when it was opened, so that a later change can be detected.
pub struct Watch<'a> {
    path: &'a Path,
    /// The file's size, times and inode, taken before it was read. It is `None` for a pipe or a device.
    stamp: Option<Stamp>,
    /// The [`lost_page_count`] when the input was opened. A *lost page* is a page of a memory-mapped file that
    /// could not be read, and was replaced with zeros.
    lost_pages_at_start: usize,
    /// For a compressed input, a second handle on its decompressor, which is used to verify the checksums.
    pub(super) decompressor: Option<Decompressor>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(path: &'a Path, stamp: Option<Stamp>) -> Self {
        Self { path, stamp, lost_pages_at_start: lost_page_count(), decompressor: None }
    }

    /// The size of the input when it was opened, or `None` for a pipe or a device.
    pub(in crate::dataset) fn file_size(&self) -> Option<u64> {
        self.stamp.map(|stamp| stamp.size)
    }

    /// Runs `read`, and then fails if the input has changed.
    ///
    /// A solver may panic if the text changes after the parser has checked it. So if `read` panics and the input
    /// has changed, the change is reported instead of the panic.
    pub fn run_checked<T>(&self, read: impl FnOnce() -> T) -> Result<T, FileError> {
        let result = panic::catch_unwind(AssertUnwindSafe(read));
        self.ensure_unchanged()?;
        match result {
            Ok(value) => Ok(value),
            Err(payload) => panic::resume_unwind(payload),
        }
    }

    /// Like [`run_checked`](Self::run_checked), for a function that runs a `Batch` on the input. A batch passes
    /// each chunk of cases through a list of steps, and `E` is the type of error that those steps return.
    pub fn run_batch_checked<E: From<FileError>>(
        &self,
        run: impl FnOnce() -> Result<Totals, RunError<E>>,
    ) -> Result<Totals, E> {
        match self.run_checked(run)? {
            Ok(totals) => Ok(totals),
            Err(RunError::Input(error)) => Err(self.root_cause(error).into()),
            Err(RunError::Step(error)) => Err(error),
            Err(RunError::Enough(totals)) => {
                // A step stopped the batch early. In a compressed file, a checksum comes after the text that it
                // covers, so the last cases that were used may not have been verified yet.
                self.verify_checksums(totals.bytes)?;
                Ok(totals)
            }
        }
    }

    /// Returns the error to report for an `error` that ended the reading of the input.
    ///
    /// A flipped bit in a compressed file can cause a parse error long before the checksum is reached. So after a
    /// parse error the checksums are verified, and a wrong checksum is reported instead of the parse error.
    pub fn root_cause(&self, error: BatchError) -> FileError {
        const ALL_TEXT_READ_SO_FAR: u64 = u64::MAX;
        match error {
            BatchError::Parse(error) => match self.verify_checksums(ALL_TEXT_READ_SO_FAR) {
                Ok(()) => FileError::Invalid { path: self.path.into(), error: error.into() },
                Err(checksum_error) => checksum_error,
            },
            BatchError::Read(error) => FileError::read(self.path, error),
            error => FileError::read(self.path, io::Error::other(error)),
        }
    }

    /// Fails if the input has changed since it was opened, or if a part of it could not be read from the disk.
    pub fn ensure_unchanged(&self) -> Result<(), FileError> {
        if self.stamp.is_none() {
            return Ok(());
        }
        // Standard input has a stamp too if it is redirected from a file.
        let current_stamp =
            if is_stdin(self.path) { Stamp::of_stdin() } else { Stamp::at(self.path) };
        if current_stamp != self.stamp {
            return Err(FileError::Changed(self.path.into()));
        }
        if lost_page_count() != self.lost_pages_at_start && !is_stdin(self.path) {
            // A page has been lost, perhaps because of a failing disk. All inputs share one count, so the page may
            // belong to another input. To find out, this file is read again with ordinary reads, which return an
            // error if a part of it is unreadable.
            read_and_discard(self.path).map_err(|error| FileError::read(self.path, error))?;
        }
        Ok(())
    }

    /// If the input is compressed, verifies the checksums that cover the first `bytes` of its text.
    fn verify_checksums(&self, bytes: u64) -> Result<(), FileError> {
        let Some(decompressor) = &self.decompressor else { return Ok(()) };
        decompressor.verify(bytes).map_err(|error| FileError::read(self.path, error))
    }
}

fn read_and_discard(path: &Path) -> io::Result<()> {
    let mut file = File::open(path)?;
    io::copy(&mut file, &mut io::sink())?;
    Ok(())
}
