//! Writing a file so that it appears complete or not at all. The text goes to a temporary file in the same
//! directory, which is renamed to its destination at the end. That last step is called *saving* the file.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use super::access::{create_private, create_with_access_of};
use super::close::close;
use super::preallocate::preallocate;
use super::temporary::{Temporary, with_signal_cleanup_blocked};
use crate::compression::{Compression, have_same_text};
use crate::error::FileError;

/// What happened at the destination when a file was saved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    /// There was no file at the destination before.
    Written,
    /// A file with different text was overwritten.
    Replaced,
    /// A file with the same text exists, and was left untouched.
    Unchanged,
    /// A file with different text exists, and was not overwritten.
    Differs,
}

/// Where the permissions of the new file come from.
#[derive(Clone, Copy)]
enum Access {
    /// They are copied from the file that is replaced. If there is no such file, the umask decides.
    LikeOldFile,
    ByUmask,
    /// Only the owner can read and write the file.
    Private,
}

/// A file that is being written. If it is dropped before it is saved, its temporary file is removed.
pub struct PendingFile<'a> {
    pub(super) destination: &'a Path,
    access: Access,
    bytes_written: u64,
    /// The temporary file is created on first use, together with any missing directories above it. So if an input
    /// is found to be invalid before anything is written, no empty directory is left behind.
    temporary: Option<Temporary<NamedTempFile>>,
}

impl<'a> PendingFile<'a> {
    pub fn new(destination: &'a Path) -> Self {
        Self { destination, access: Access::LikeOldFile, bytes_written: 0, temporary: None }
    }

    /// Like [`new`](Self::new), for a `destination` that the caller knows does not exist. This saves the system
    /// call that looks up the old file's permissions.
    pub fn for_missing_destination(destination: &'a Path) -> Self {
        Self { access: Access::ByUmask, ..Self::new(destination) }
    }

    /// Writes and [saves](Self::save) `text`. It is compressed if `destination` ends in `.gz` or `.zst`.
    pub fn save_whole(destination: &Path, text: &[u8], force: bool) -> Result<Saved, FileError> {
        PendingFile::new(destination).write_and_save(text, force)
    }

    /// Like [`save_whole`](Self::save_whole), for a file that only its owner may read.
    pub fn save_secret(destination: &Path, text: &[u8], force: bool) -> Result<Saved, FileError> {
        let file = PendingFile { access: Access::Private, ..PendingFile::new(destination) };
        file.write_and_save(text, force)
    }

    fn write_and_save(mut self, text: &[u8], force: bool) -> Result<Saved, FileError> {
        let compressed = Compression::of(self.destination).compress(text);
        self.write(compressed.as_deref().unwrap_or(text))?;
        self.save(force)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let offset = self.bytes_written;
        self.bytes_written += bytes.len() as u64;
        self.with_file(|mut file| {
            preallocate(file, offset, bytes.len());
            file.write_all(bytes)
        })
    }

    /// Flushes the new file to the disk if the destination exists, so that a power cut cannot lose both the old
    /// text and the new text.
    pub fn sync_if_replacing(&mut self) -> Result<(), FileError> {
        if self.destination.exists() { self.with_file(File::sync_all) } else { Ok(()) }
    }

    /// Moves the file's modification time back very slightly, and returns its metadata.
    ///
    /// `--update` detects an edited answer file by its modification time. But the clock for file times advances
    /// only every few milliseconds. Without this step, an edit just after our last write could leave the time
    /// unchanged.
    pub fn backdate(&mut self) -> Result<Metadata, FileError> {
        /// The smallest difference in file times that every supported system can represent.
        const STEP: Duration = Duration::from_nanos(100);
        self.with_file(|file| {
            let modified = file.metadata()?.modified()?;
            file.set_modified(modified - STEP)?;
            file.metadata()
        })
    }

    /// Renames the file to its destination. An existing file that differs is overwritten only if `force` is set.
    pub fn save(mut self, force: bool) -> Result<Saved, FileError> {
        self.close_and_rename(force).map_err(|error| FileError::write(self.destination, error))
    }

    fn close_and_rename(&mut self, force: bool) -> io::Result<Saved> {
        let temporary = self.take_or_create_temporary()?;
        let (file, path) = temporary.inner.into_parts();
        close(file)?;
        match with_signal_cleanup_blocked(|| path.persist_noclobber(self.destination)) {
            Ok(()) => Ok(Saved::Written),
            // Either the destination exists, or the file system has no atomic way to rename without overwriting.
            Err(error) => self.check_and_rename(error.path, force),
        }
    }

    /// Renames the `temporary` file to the destination if nothing is there, or if `force` allows what is there to
    /// be replaced. A file that has the same text is left untouched.
    fn check_and_rename(&self, temporary: TempPath, force: bool) -> io::Result<Saved> {
        let saved = match fs::metadata(self.destination) {
            Ok(metadata) => {
                if !metadata.is_file() {
                    return Err(io::Error::other("it is not a regular file"));
                }
                if has_same_text_as_destination(&temporary, self.destination)? {
                    return Ok(Saved::Unchanged);
                }
                if !force {
                    return Ok(Saved::Differs);
                }
                Saved::Replaced
            }
            // `metadata` follows symlinks, so if it fails for a symlink, the target cannot be reached.
            Err(_) if self.destination.is_symlink() => {
                if !force {
                    return Err(io::Error::other("it is a broken symlink (--force replaces it)"));
                }
                Saved::Replaced
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Saved::Written,
            Err(error) => return Err(error),
        };
        with_signal_cleanup_blocked(|| temporary.persist(self.destination))?;
        Ok(saved)
    }

    /// Runs `work` on the temporary file, which is created first if necessary.
    fn with_file<T>(&mut self, work: impl FnOnce(&File) -> io::Result<T>) -> Result<T, FileError> {
        let write_error = |error| FileError::write(self.destination, error);
        let temporary = self.take_or_create_temporary().map_err(write_error)?;
        let result = work(temporary.inner.as_file());
        self.temporary = Some(temporary);
        result.map_err(write_error)
    }

    fn take_or_create_temporary(&mut self) -> io::Result<Temporary<NamedTempFile>> {
        match self.temporary.take() {
            Some(temporary) => Ok(temporary),
            None => Temporary::new(|| self.create_beside_destination()),
        }
    }

    /// Creates a file with a random name in the destination's directory, which is created too if it is missing.
    fn create_beside_destination(&self) -> io::Result<NamedTempFile> {
        let directory = self.destination.parent().unwrap_or(self.destination);
        match self.create_in(directory) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(directory)?;
                self.create_in(directory)
            }
            result => result,
        }
    }

    fn create_in(&self, directory: &Path) -> io::Result<NamedTempFile> {
        // `tempfile` only chooses the name. If it created the file too, it would make the file private, and its
        // error messages would show the temporary name.
        tempfile::Builder::new()
            .prefix(".icebreak-")
            .make_in(directory, |path| self.create_at(path))
    }

    fn create_at(&self, path: &Path) -> io::Result<File> {
        match self.access {
            Access::LikeOldFile => match fs::metadata(self.destination) {
                Ok(old) => create_with_access_of(&old, self.destination, path),
                Err(_) => File::create_new(path),
            },
            Access::ByUmask => File::create_new(path),
            Access::Private => create_private(path),
        }
    }
}

fn has_same_text_as_destination(temporary: &Path, destination: &Path) -> io::Result<bool> {
    // The temporary file is compressed like the destination, but its name has no extension to show that.
    let compression = Compression::of(destination);
    let new_text = compression.reader(File::open(temporary)?);
    let old_text = compression.reader(File::open(destination)?);
    have_same_text(new_text, old_text)
}

#[test]
fn saving_without_an_atomic_rename_overwrites_only_with_force() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.ans");
    let save = |text: &str, force| {
        let mut file = PendingFile::new(&path);
        file.write(text.as_bytes()).unwrap();
        let temporary = file.take_or_create_temporary().unwrap().inner.into_temp_path();
        file.check_and_rename(temporary, force).unwrap()
    };
    let saved_text = || fs::read_to_string(&path).unwrap();

    assert_eq!(save("1", false), Saved::Written);
    assert_eq!(saved_text(), "1");
    assert_eq!(save("2", false), Saved::Differs);
    assert_eq!(saved_text(), "1");
    assert_eq!(save("2", true), Saved::Replaced);
    assert_eq!(saved_text(), "2");
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}
