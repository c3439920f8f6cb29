//! What a record knows about one file of a task, and what it learns while the task is solved.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use twox_hash::XxHash3_128;

use super::file::Line;
use super::lines::{Record, proof};
use crate::dataset::plan::{PairedFile, Task};
use crate::dataset::read::{InputFile, Stamp};
use crate::dataset::run::outcome::WhyKept;

pub struct Entry<'a> {
    record: &'a Record,
    input: &'a InputFile,
    file: &'a PairedFile,
    key: u128,
    /// The stamps of the input and its copies. They are taken before the input is read, so that a change
    /// during the run is noticed. They are `None` for a pipe, about which nothing is recorded.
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
    /// Call this before the file is opened for comparing. Then an answer that another run refreshes in
    /// between is found right, and not taken for one that a person has edited.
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

    /// Why the file must not be overwritten if it is wrong. It is `None` if the file would then be stale.
    pub fn why_kept(&self) -> Option<WhyKept> {
        let lines = self.record.lines_of(self.key);
        let is_on_record =
            self.old.is_some_and(|old| lines.iter().any(|line| line.content == old.hash));
        if !is_on_record {
            Some(WhyKept::NotOnRecord)
        } else if self.file.is_symlink {
            Some(WhyKept::Symlink)
        } else if fs::metadata(&self.file.path).is_ok_and(|file| file.permissions().readonly()) {
            Some(WhyKept::ReadOnly)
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
        let is_settled = self.record.is_older_than_the_run(old.stamp);
        self.add(old.hash, is_settled.then_some(old.stamp));
    }

    /// Records the `hash` of a right answer, without a proof.
    pub fn add_content(&self, hash: u128) {
        self.add(hash, None);
    }

    /// Records a new answer file, which had the `temporary_stamp` before it was renamed. It does nothing if
    /// another file is under its name.
    pub fn add_saved_file(&self, hash: u128, temporary_stamp: Stamp) {
        let stamp = Stamp::at(&self.file.path);
        if stamp.is_some_and(|stamp| temporary_stamp.is_renamed_to(stamp)) {
            self.add(hash, stamp);
        }
    }

    /// Adds a line. It has a proof if there is a `file_stamp`, and any change would show in the stamps.
    fn add(&self, content: u128, file_stamp: Option<Stamp>) {
        let Some(input_stamps) = &self.input_stamps else { return };
        let file_stamp = file_stamp.filter(|&stamp| self.shows_every_change(input_stamps, stamp));
        let proof = file_stamp.map(|stamp| proof(input_stamps, stamp));
        self.record.add(Line { key: self.key, content, proof });
    }

    fn shows_every_change(&self, input_stamps: &[Stamp], file_stamp: Stamp) -> bool {
        let file_systems = &self.record.file_systems;
        let is_input_reliable = self.input.paths().zip(input_stamps).all(|(path, &stamp)| {
            self.record.is_older_than_the_run(stamp) && file_systems.is_trusted(path, stamp)
        });
        is_input_reliable && file_systems.is_trusted(&self.file.path, file_stamp)
    }
}

impl Snapshot {
    /// `None` unless `path` leads to a regular file that can be read.
    fn of(path: &Path) -> Option<Self> {
        const LARGEST_BUFFER: u64 = 64 << 10;
        // Opening a pipe would wait for its other end.
        Stamp::at(path)?;
        let mut file = File::open(path).ok()?;
        let stamp = Stamp::of(&file.metadata().ok()?)?;
        let mut hasher = XxHash3_128::new();
        let mut buffer = vec![0; stamp.size.clamp(1, LARGEST_BUFFER) as usize];
        loop {
            match file.read(&mut buffer).ok()? {
                0 => return Some(Self { hash: hasher.finish_128(), stamp }),
                count => hasher.write(&buffer[..count]),
            }
        }
    }
}
