//! Files that appear whole or not at all: written under a hidden name, and then renamed.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock};

use tempfile::NamedTempFile;

use crate::dataset::FileError;
use crate::parallel::lock;

/// The temporary files that exist now.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
/// Shared while a draft is made or renamed, so that [`abandon_drafts`] misses none.
static GATE: RwLock<()> = RwLock::new(());

/// Removes every temporary file and lets no thread make another. The process must end next.
#[cfg(unix)]
pub fn abandon_drafts() {
    std::mem::forget(GATE.write());
    for path in lock(&DRAFTS).iter() {
        let _ = fs::remove_file(path);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Saved {
    Written,
    Replaced,
    /// The same bytes were there already.
    Unchanged,
    /// Other bytes are there, and were kept.
    Differs,
}

/// A file in the making. If it is dropped, nothing is left of it.
pub struct Draft<'a> {
    destination: &'a Path,
    /// Made by the first write, so that a bad input leaves not even a folder.
    temporary: Option<(NamedTempFile, Registration)>,
}

struct Registration(PathBuf);

impl Drop for Registration {
    fn drop(&mut self) {
        lock(&DRAFTS).remove(&self.0);
    }
}

impl<'a> Draft<'a> {
    pub fn new(destination: &'a Path) -> Self {
        Self { destination, temporary: None }
    }

    pub fn save_whole(destination: &Path, bytes: &[u8], force: bool) -> Result<Saved, FileError> {
        let mut draft = Draft::new(destination);
        draft.write(bytes)?;
        draft.save(force)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        let written = self
            .take_temporary()
            .and_then(|temporary| self.temporary.insert(temporary).0.as_file().write_all(bytes));
        written.map_err(|error| FileError::write(self.destination, error))
    }

    /// Puts the file in its place. Only with `force` does it take the place of a different one.
    pub fn save(mut self, force: bool) -> Result<Saved, FileError> {
        self.try_save(force).map_err(|error| FileError::write(self.destination, error))
    }

    fn try_save(&mut self, force: bool) -> io::Result<Saved> {
        let (file, _registration) = self.take_temporary()?;
        let claimed = {
            let _open = GATE.read();
            file.persist_noclobber(self.destination)
        };
        let file = match claimed {
            Ok(_) => return Ok(Saved::Written),
            Err(refused) if refused.error.kind() == ErrorKind::AlreadyExists => refused.file,
            Err(refused) => return Err(refused.error),
        };
        if !fs::metadata(self.destination)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if same_bytes(file.path(), self.destination)? {
            return Ok(Saved::Unchanged);
        }
        if !force {
            return Ok(Saved::Differs);
        }
        let _open = GATE.read();
        file.persist(self.destination)?;
        Ok(Saved::Replaced)
    }

    fn take_temporary(&mut self) -> io::Result<(NamedTempFile, Registration)> {
        if let Some(temporary) = self.temporary.take() {
            return Ok(temporary);
        }
        let folder = self.destination.parent().unwrap_or(self.destination);
        // Opened by hand, the file gets ordinary permissions and its errors name no hidden path.
        let create = || {
            tempfile::Builder::new()
                .prefix(".icebreak-")
                .make_in(folder, |path| File::create_new(path))
        };
        let _open = GATE.read();
        let file = match create() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::create_dir_all(folder).and_then(|()| create())
            }
            result => result,
        }?;
        let path = file.path().to_owned();
        lock(&DRAFTS).insert(path.clone());
        Ok((file, Registration(path)))
    }
}

fn same_bytes(first: &Path, second: &Path) -> io::Result<bool> {
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(64 << 10, file));
    let (mut first, mut second) = (open(first)?, open(second)?);
    loop {
        let (ours, theirs) = (first.fill_buf()?, second.fill_buf()?);
        let shared = ours.len().min(theirs.len());
        if shared == 0 || ours[..shared] != theirs[..shared] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        first.consume(shared);
        second.consume(shared);
    }
}
