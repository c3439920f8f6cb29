//! What must be true of an input before anything that was made of it counts: it has not changed while it
//! was read, and its checksums are right.

use std::fs::File;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use icebreak::{BatchError, Totals};
use same_file::Handle;

use super::stamp::Stamp;
use super::survival::pages_lost;
use crate::compression::Members;
use crate::error::{FileError, RunError, is_stdin};

pub struct Watch<'a> {
    path: &'a Path,
    /// From before the reading. `None` for a pipe or the like.
    stamp: Option<Stamp>,
    pages_lost: usize,
    /// The reader of a compressed file.
    pub(super) members: Option<Members>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(path: &'a Path, stamp: Option<Stamp>) -> Self {
        Self { path, stamp, pages_lost: pages_lost(), members: None }
    }

    pub(in crate::dataset) fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    /// Runs `read`, and fails if the input has changed by its end. Text that changes after it was
    /// checked can make a solver panic, so then that is no bug and gives the same error.
    pub fn over<T>(&self, read: impl FnOnce() -> T) -> Result<T, FileError> {
        let result = panic::catch_unwind(AssertUnwindSafe(read));
        self.ensure_unchanged()?;
        Ok(result.unwrap_or_else(|bug| panic::resume_unwind(bug)))
    }

    /// Tests the checksums that cover the first `bytes` of the text.
    fn verify(&self, bytes: u64) -> Result<(), FileError> {
        let verified = self.members.as_ref().map_or(Ok(()), |members| members.verify(bytes));
        verified.map_err(|error| FileError::read(self.path, error))
    }

    /// The cause of an `error` that has ended the reading. A flipped bit in a compressed file shows as
    /// a fault in the text long before the checksum, and is then reported in the fault's place.
    pub fn blame(&self, error: BatchError) -> FileError {
        match error {
            BatchError::Parse(error) => {
                let invalid = || FileError::Invalid { path: self.path.into(), error: error.into() };
                self.verify(u64::MAX).err().unwrap_or_else(invalid)
            }
            BatchError::Read(error) => FileError::read(self.path, error),
            error => FileError::read(self.path, io::Error::other(error)),
        }
    }

    /// Like [`over`](Self::over), for a batch whose own steps may fail too.
    pub fn over_batch<E: From<FileError>>(
        &self,
        run: impl FnOnce() -> Result<Totals, RunError<E>>,
    ) -> Result<Totals, E> {
        self.over(run)?.or_else(|error| match error {
            RunError::Input(error) => Err(self.blame(error).into()),
            RunError::Step(error) => Err(error),
            RunError::Enough(totals) => Ok(self.verify(totals.bytes).map(|()| totals)?),
        })
    }

    pub fn ensure_unchanged(&self) -> Result<(), FileError> {
        if self.stamp.is_none() {
            return Ok(());
        } else if stamp_of(self.path) != self.stamp {
            return Err(FileError::Changed(self.path.into()));
        } else if pages_lost() != self.pages_lost && !is_stdin(self.path) {
            // The page may have been this file's, lost to a failing disk. A plain read tells.
            let read =
                File::open(self.path).and_then(|mut file| io::copy(&mut file, &mut io::sink()));
            read.map_err(|error| FileError::read(self.path, error))?;
        }
        Ok(())
    }
}

/// Standard input may be a file too.
pub(super) fn stamp_of(path: &Path) -> Option<Stamp> {
    if is_stdin(path) {
        Stamp::of(&Handle::stdin().ok()?.as_file().metadata().ok()?)
    } else {
        Stamp::at(path)
    }
}
