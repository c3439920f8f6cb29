//! A new answer file while it is being written, under a temporary name.

use std::path::Path;

use twox_hash::XxHash3_128;

use crate::compression::Compression;
use crate::dataset::compare::Solved;
use crate::dataset::read::Stamp;
use crate::dataset::run::record::Entry;
use crate::error::FileError;
use crate::output::{PendingFile, Saved};

pub struct NewAnswer<'a> {
    pub compression: Compression,
    state: State<'a>,
    /// With `--update`, this hashes the bytes of the file. The hash goes in the *record*, from which a later run
    /// learns that this content was right.
    hasher: Option<Box<XxHash3_128>>,
}

enum State<'a> {
    /// There is no other answer file, so a failed write is an error at once.
    Needed(PendingFile<'a>),
    /// There is an old answer file. If that turns out to be right, this new file is not needed.
    Spare(PendingFile<'a>),
    /// A spare file could not be written. That matters only if the old file is wrong.
    Failed(FileError),
}

impl<'a> NewAnswer<'a> {
    pub fn for_missing_file(path: &'a Path, needs_hash: bool) -> Self {
        Self::new(path, State::Needed(PendingFile::for_missing_destination(path)), needs_hash)
    }

    pub fn for_old_file(path: &'a Path, needs_hash: bool) -> Self {
        Self::new(path, State::Spare(PendingFile::new(path)), needs_hash)
    }

    fn new(path: &Path, state: State<'a>, needs_hash: bool) -> Self {
        let hasher = if needs_hash { Some(Box::default()) } else { None };
        Self { compression: Compression::of(path), state, hasher }
    }

    /// Appends the next chunk's answers to the file.
    pub fn write(&mut self, solved: &Solved) -> Result<(), FileError> {
        let bytes = solved.bytes_for(self.compression);
        if let Some(hasher) = &mut self.hasher {
            hasher.write(bytes);
        }
        match &mut self.state {
            State::Needed(file) => file.write(bytes)?,
            State::Spare(file) => {
                if let Err(error) = file.write(bytes) {
                    self.state = State::Failed(error);
                }
            }
            State::Failed(_) => {}
        }
        Ok(())
    }

    /// Renames the file to its final name, and adds it to the record if it has an `entry` there. An existing file
    /// is overwritten only if `may_replace` returns true. That function is called just before the rename.
    pub fn save(
        self,
        entry: Option<&Entry>,
        may_replace: impl FnOnce() -> bool,
    ) -> Result<Saved, FileError> {
        let mut file = match self.state {
            State::Needed(file) | State::Spare(file) => file,
            State::Failed(error) => return Err(error),
        };
        let (Some(entry), Some(hasher)) = (entry, self.hasher) else {
            return file.save(may_replace());
        };
        let hash = hasher.finish_128();
        // The hash is recorded first, so that a later run recognises the file even if this run is killed right
        // after the rename.
        entry.add_content(hash);
        // `--update` notices an edit by the file's mtime, but the clock advances in ticks. The mtime is set back a
        // little, so that even an edit within the current tick will change it.
        let stamp = file.backdate().ok().and_then(|metadata| Stamp::of(&metadata));
        let saved = file.save(may_replace())?;
        if let Some(stamp) = stamp {
            entry.add_saved_file(hash, stamp);
        }
        Ok(saved)
    }
}
