//! Files that appear whole or not at all. A *draft* is a temporary file that is renamed when it is complete.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

use super::access::{create_like, create_private};
use super::close;
use super::temporary::{Temporary, while_changing};
use crate::compression::{Compression, have_same_text};
use crate::error::FileError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Saved {
    Written,
    Replaced,
    /// The same text was there already.
    Unchanged,
    /// Other text is there, and was kept.
    Differs,
}

/// Who may read the new file.
#[derive(Clone, Copy)]
enum Access {
    /// Those who may read the file that it replaces. If there is none, the umask decides.
    LikeOldFile,
    ByUmask,
    Private,
}

/// A file in the making. If it is dropped, nothing is left of it.
pub struct PendingFile<'a> {
    pub(super) destination: &'a Path,
    access: Access,
    bytes_written: u64,
    /// Made by the first write, so that a bad input leaves not even a folder.
    temporary: Option<Temporary<NamedTempFile>>,
}

impl<'a> PendingFile<'a> {
    pub fn new(destination: &'a Path) -> Self {
        Self { destination, access: Access::LikeOldFile, bytes_written: 0, temporary: None }
    }

    /// For a `destination` that has just been found missing, so that it is not looked for again.
    pub fn of_new_file(destination: &'a Path) -> Self {
        Self { access: Access::ByUmask, ..Self::new(destination) }
    }

    /// Writes and [saves](Self::save) `text`, compressed as the name of `destination` asks.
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
            reserve(file, offset, bytes.len());
            file.write_all(bytes)
        })
    }

    /// If it is to replace a file, puts its text on the disk first, so that a power cut cannot lose both.
    pub fn sync_if_replacing(&mut self) -> Result<(), FileError> {
        if self.destination.exists() { self.with_file(File::sync_all) } else { Ok(()) }
    }

    /// Dates it the least bit earlier. An edit then changes its time even within the same tick of the
    /// clock. Returns its metadata.
    pub fn backdate(&mut self) -> Result<Metadata, FileError> {
        /// The finest step that every system's times can take.
        const STEP: Duration = Duration::from_nanos(100);
        self.with_file(|file| {
            file.set_modified(file.metadata()?.modified()? - STEP)?;
            file.metadata()
        })
    }

    fn with_file<T>(&mut self, work: impl FnOnce(&File) -> io::Result<T>) -> Result<T, FileError> {
        let result = self
            .take_temporary()
            .and_then(|temporary| work(self.temporary.insert(temporary).inner.as_file()));
        result.map_err(|error| FileError::write(self.destination, error))
    }

    /// Puts the file in its place. Only with `force` does it take the place of a different one.
    pub fn save(mut self, force: bool) -> Result<Saved, FileError> {
        self.try_save(force).map_err(|error| FileError::write(self.destination, error))
    }

    fn try_save(&mut self, force: bool) -> io::Result<Saved> {
        let temporary = self.take_temporary()?;
        let (open, file) = temporary.inner.into_parts();
        close(open)?;
        let claimed = while_changing(|| file.persist_noclobber(self.destination));
        claimed.map_or_else(
            |refused| self.look_and_rename(refused.path, force),
            |_| Ok(Saved::Written),
        )
    }

    /// Saves `file` in two steps. That is for a name that is taken, and for file systems that
    /// cannot claim a free name in one step.
    fn look_and_rename(&self, file: TempPath, force: bool) -> io::Result<Saved> {
        let saved = match fs::metadata(self.destination) {
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file"))?,
            Ok(_) if same_text(&file, self.destination)? => return Ok(Saved::Unchanged),
            Ok(_) if !force => return Ok(Saved::Differs),
            Ok(_) => Saved::Replaced,
            Err(_) if self.destination.is_symlink() && force => Saved::Replaced,
            Err(_) if self.destination.is_symlink() => {
                Err(io::Error::other("it is a broken symlink (--force replaces it)"))?
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Saved::Written,
            Err(error) => return Err(error),
        };
        while_changing(|| file.persist(self.destination))?;
        Ok(saved)
    }

    fn take_temporary(&mut self) -> io::Result<Temporary<NamedTempFile>> {
        if let Some(temporary) = self.temporary.take() {
            return Ok(temporary);
        }
        let folder = self.destination.parent().unwrap_or(self.destination);
        // We open the file ourselves: `tempfile` would make it private, and put the hidden name in
        // its errors.
        let create = || {
            tempfile::Builder::new().prefix(".icebreak-").make_in(folder, |path| self.create(path))
        };
        Temporary::new(|| match create() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(folder).and_then(|()| create())
            }
            result => result,
        })
    }

    fn create(&self, path: &Path) -> io::Result<File> {
        match self.access {
            Access::LikeOldFile => match fs::metadata(self.destination) {
                Ok(old) => create_like(&old, self.destination, path),
                Err(_) => File::create_new(path),
            },
            Access::ByUmask => File::create_new(path),
            Access::Private => create_private(path),
        }
    }
}

/// Reserves the disk space for a large write in one call, which the write would otherwise do page by page.
#[cfg(target_os = "linux")]
fn reserve(file: &File, offset: u64, length: usize) {
    use nix::fcntl::{FallocateFlags, fallocate};

    /// For a smaller write, the call costs more than it saves.
    const LEAST_BYTES: usize = 256 << 10;
    if length >= LEAST_BYTES
        && let (Ok(offset), Ok(length)) = (offset.try_into(), length.try_into())
    {
        // Not every file system can do this, and the write itself reports a full disk.
        let _ = fallocate(file, FallocateFlags::FALLOC_FL_KEEP_SIZE, offset, length);
    }
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: u64, _: usize) {}

/// Whether the `temporary` file holds the same text as the one at its `destination`.
fn same_text(temporary: &Path, destination: &Path) -> io::Result<bool> {
    // The temporary file's name does not show how it is compressed.
    let compression = Compression::of(destination);
    let open = |path| File::open(path).map(|file| compression.reader(file));
    have_same_text(open(temporary)?, open(destination)?)
}

#[test]
fn a_file_system_that_cannot_claim_a_name_still_takes_files_and_loses_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ans");
    let save = |text: &str, force| {
        let mut draft = PendingFile::new(&path);
        draft.write(text.as_bytes()).unwrap();
        let file = draft.take_temporary().unwrap().inner.into_temp_path();
        (draft.look_and_rename(file, force).unwrap(), fs::read_to_string(&path).unwrap())
    };
    assert_eq!(save("1", false), (Saved::Written, "1".into()));
    assert_eq!(save("2", false), (Saved::Differs, "1".into()));
    assert_eq!(save("2", true), (Saved::Replaced, "2".into()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
