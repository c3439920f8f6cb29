//! Looking up one answer file in the record of `--update`, and adding that file to the record once it is right.
//!
//! A line of the record holds a hash of the file's content. If the input is edited and the answer becomes wrong,
//! that hash lets a later run recognise the file and overwrite it.
//!
//! The line may also hold a *proof*, which lets a later run skip the input. A proof is a hash of the *stamps* of
//! the input and the file, and a stamp is a file's size, times and inode.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use twox_hash::XxHash3_128;

use super::directory_record::{Record, proof};
use super::file::Line;
use crate::dataset::plan::{PairedFile, Task};
use crate::dataset::read::{InputFile, Stamp};
use crate::dataset::run::outcome::WhyNotOverwritten;

pub struct Entry<'a> {
    record: &'a Record,
    input: &'a InputFile,
    file: &'a PairedFile,
    /// The hash that identifies this pair of an input and a file in the record.
    key: u128,
    /// The stamps of the input and of its compressed copies. They are taken before the input is read, so that a
    /// change during the run is noticed. They are `None` for a pipe, about which nothing is recorded.
    input_stamps: Option<Vec<Stamp>>,
    /// The file as it was before it was compared.
    old: Option<Snapshot>,
}

/// The hash of a file's bytes, and the stamp that it had before they were read.
#[derive(Clone, Copy, PartialEq)]
struct Snapshot {
    hash: u128,
    stamp: Stamp,
}

impl<'a> Entry<'a> {
    /// Creates the entry, which hashes the file's current content.
    ///
    /// Call this before the file is opened for comparing, because another run may replace the file at any time. In
    /// the opposite order, this run could compare the old, wrong file but hash the new one. The new file's hash
    /// would not be in the record that this run has loaded, so the run would report that a person had edited the
    /// file.
    pub fn new(record: &'a Record, task: &'a Task, file: &'a PairedFile) -> Self {
        Self {
            record,
            input: &task.input,
            file,
            key: record.key(task, file),
            input_stamps: record.stamps_of(&task.input),
            old: if file.is_present { Snapshot::of(&file.path) } else { None },
        }
    }

    /// Returns the reason not to overwrite the file if it turns out to be wrong, or `None` if it
    /// may be overwritten.
    pub fn why_not_overwritten(&self) -> Option<WhyNotOverwritten> {
        let lines = self.record.lines_of(self.key);
        let is_on_record =
            self.old.is_some_and(|old| lines.iter().any(|line| line.content == old.hash));
        if !is_on_record {
            Some(WhyNotOverwritten::NotOnRecord)
        } else if self.file.is_symlink {
            Some(WhyNotOverwritten::Symlink)
        } else if fs::metadata(&self.file.path).is_ok_and(|meta| meta.permissions().readonly()) {
            Some(WhyNotOverwritten::ReadOnly)
        } else {
            None
        }
    }

    /// Whether the file is still as it was when this entry was made.
    pub fn is_unchanged(&self) -> bool {
        Snapshot::of(&self.file.path) == self.old
    }

    /// Records that the file is right. It had the `compared_stamp` when it was opened for comparing.
    pub fn add_right_file(&self, compared_stamp: Stamp) {
        // If the stamps differ, the bytes that were hashed may not be those that were compared.
        let Some(old) = self.old.filter(|old| old.stamp == compared_stamp) else { return };
        if self.record.is_older_than_the_run(old.stamp) {
            self.add(old.hash, Some(old.stamp));
        } else {
            // The file is so new that it could change again within the same tick of the clock, and keep its stamp.
            // So it gets no proof.
            self.add_content(old.hash);
        }
    }

    /// Records the `hash` of a right answer, without a proof.
    pub fn add_content(&self, hash: u128) {
        self.add(hash, None);
    }

    /// Records a new answer file, which had the `temporary_stamp` before it was renamed. Nothing is recorded
    /// if a different file is now at that path.
    pub fn add_saved_file(&self, hash: u128, temporary_stamp: Stamp) {
        let stamp = Stamp::at(&self.file.path);
        if stamp.is_some_and(|stamp| temporary_stamp.equals_ignoring_ctime(stamp)) {
            self.add(hash, stamp);
        }
    }

    /// Adds a line with this hash of the `content`. The line gets a proof only if there is a `file_stamp`, and if
    /// any future change to the input or the file is sure to change its stamp.
    fn add(&self, content: u128, file_stamp: Option<Stamp>) {
        let Some(input_stamps) = &self.input_stamps else { return };
        let proof = match file_stamp {
            Some(stamp) if self.shows_every_change(input_stamps, stamp) => {
                Some(proof(input_stamps, stamp))
            }
            _ => None,
        };
        self.record.add(Line { key: self.key, content, proof });
    }

    /// Whether any future change to the input or the file is sure to change its stamp. The file systems must keep
    /// reliable times. The input must also be older than the run, because a newer one could change again within
    /// the same tick of the clock, and keep its stamp. The callers have already ruled that out for the file.
    fn shows_every_change(&self, input_stamps: &[Stamp], file_stamp: Stamp) -> bool {
        let file_systems = &self.record.file_systems;
        let is_input_reliable = self.input.paths().zip(input_stamps).all(|(path, &stamp)| {
            self.record.is_older_than_the_run(stamp) && file_systems.is_trusted(path, stamp)
        });
        is_input_reliable && file_systems.is_trusted(&self.file.path, file_stamp)
    }
}

impl Snapshot {
    /// Reads and hashes the file at `path`. Returns `None` unless it is a regular file that can be read.
    fn of(path: &Path) -> Option<Self> {
        const MAX_BUFFER_BYTES: u64 = 64 << 10;
        // The type is checked first, because opening a pipe would block until its other end is opened.
        if !path.is_file() {
            return None;
        }
        let mut file = File::open(path).ok()?;
        let stamp = Stamp::of(&file.metadata().ok()?)?;
        let mut hasher = XxHash3_128::new();
        let mut buffer = vec![0; stamp.size.clamp(1, MAX_BUFFER_BYTES) as usize];
        loop {
            match file.read(&mut buffer).ok()? {
                0 => return Some(Self { hash: hasher.finish_128(), stamp }),
                count => hasher.write(&buffer[..count]),
            }
        }
    }
}
