//! The record of one directory, in which `--update` looks up and adds the answer files that are right.
//!
//! A *stamp* is a file's size, times and inode. A *proof* is a hash of the stamps that an input and its answer
//! file had when the answer was right. If their current stamps give the same hash, neither file has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashMap;
use twox_hash::XxHash3_128;

use super::file::{Line, RecordFile};
use super::file_systems::{Clocks, FileSystems};
use super::key::key;
use crate::dataset::compare::Frame;
use crate::dataset::plan::{PairedFile, Task};
use crate::dataset::read::{InputFile, Stamp};

pub struct Record {
    directory: PathBuf,
    file: RecordFile,
    /// The value of `--frame`. Lines that were recorded with another value do not apply.
    frame: Frame,
    /// The lines that the file had when the run began, by the key that identifies their input and answer file.
    lines: HashMap<u128, Vec<Line>>,
    pub(super) file_systems: Arc<FileSystems>,
    start: RunStart,
    /// Whether this run has added any lines.
    has_grown: AtomicBool,
}

/// When the run began, by the clock of the record's file system.
enum RunStart {
    /// The clock has not been read yet.
    NotRead,
    /// The clock cannot be read, because that needs a temporary file and the directory is not writable.
    Unknown,
    /// The stamp of a temporary file that was written when the run began.
    At(Stamp),
}

impl Record {
    /// Reads the record of a `directory`. A record that is missing or unreadable is treated as empty.
    pub fn read(directory: &Path, frame: Frame, file_systems: Arc<FileSystems>) -> Self {
        let file = RecordFile::in_directory(directory);
        let mut lines: HashMap<u128, Vec<Line>> = HashMap::default();
        for line in file.read().unwrap_or_default() {
            lines.entry(line.key).or_default().push(line);
        }
        Self {
            directory: directory.into(),
            file,
            frame,
            lines,
            file_systems,
            start: RunStart::NotRead,
            has_grown: AtomicBool::new(false),
        }
    }

    /// Notes when the run began. Call this before any input is read. A proof is recorded only for an input that is
    /// known to be older than the run, so without this call there are no new proofs.
    pub fn start_run(&mut self, clocks: &mut Clocks) {
        if matches!(self.start, RunStart::NotRead) {
            self.start = clocks.now_in(&self.directory).map_or(RunStart::Unknown, RunStart::At);
        }
    }

    /// Whether all the task's files were right, and neither they nor the input have changed since.
    pub fn proves(&self, task: &Task) -> bool {
        task.files.iter().all(|file| self.proves_file(task, file))
    }

    fn proves_file(&self, task: &Task, file: &PairedFile) -> bool {
        let lines = self.lines_of(self.key(task, file));
        if lines.is_empty() {
            return false;
        }
        let Some(input_stamps) = self.stamps_of(&task.input) else { return false };
        let Some(file_stamp) = self.file_systems.current_stamp(&file.path) else { return false };
        let current_proof = proof(&input_stamps, file_stamp);
        lines.iter().any(|line| line.proof == Some(current_proof))
    }

    /// Drops the lines that this run has made obsolete.
    pub fn compact(&self) {
        if self.has_grown.load(Relaxed) {
            // An error is ignored, because the obsolete lines only make the record slower to read.
            let _ = self.file.compact();
        }
    }

    pub(super) fn key(&self, task: &Task, file: &PairedFile) -> u128 {
        key(&self.directory, &task.real_input, &file.real_path, self.frame)
    }

    pub(super) fn lines_of(&self, key: u128) -> &[Line] {
        self.lines.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The stamps of an input and of its compressed copies. It is `None` unless all are regular files.
    pub(super) fn stamps_of(&self, input: &InputFile) -> Option<Vec<Stamp>> {
        input.paths().map(|path| self.file_systems.current_stamp(path)).collect()
    }

    /// Whether the file with this `stamp` was last changed before the run began. If it was, the file system's
    /// clock has ticked since then, so any further change will give the file a different stamp.
    pub(super) fn is_older_than_the_run(&self, stamp: Stamp) -> bool {
        matches!(self.start, RunStart::At(start) if stamp.is_older_than(start))
    }

    /// Appends a `line`. An error is ignored, because the next run will then simply solve the input again.
    pub(super) fn add(&self, line: Line) {
        if self.file.append(line).is_ok() {
            self.has_grown.store(true, Relaxed);
        }
    }
}

pub(super) fn proof(input_stamps: &[Stamp], file_stamp: Stamp) -> u128 {
    let stamps = input_stamps.iter().chain([&file_stamp]);
    let text: String = stamps.map(|stamp| stamp.persistent_text()).collect();
    XxHash3_128::oneshot(text.as_bytes())
}
