//! One directory's record during a run: the lines that it had at the start, and adding new ones.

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
    frame: Frame,
    /// The lines that the file had when the run began, by their keys.
    lines: HashMap<u128, Vec<Line>>,
    pub(super) file_systems: Arc<FileSystems>,
    start: RunStart,
    has_grown: AtomicBool,
}

/// When the run began, by the clock of the record's file system.
enum RunStart {
    NotRead,
    /// The clock cannot be read, because no file can be created there.
    Unknown,
    At(Stamp),
}

impl Record {
    /// A record that is missing or unreadable is empty.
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

    /// Notes the time. Call it before any file is read, or else no proof can be recorded.
    pub fn start_run(&mut self, clocks: &mut Clocks) {
        if matches!(self.start, RunStart::NotRead) {
            self.start = clocks.now_in(&self.directory).map_or(RunStart::Unknown, RunStart::At);
        }
    }

    /// Whether all the task's files were right, and neither they nor the input have changed since.
    pub fn proves(&self, task: &Task) -> bool {
        task.files.iter().all(|file| {
            let lines = self.lines_of(self.key(task, file));
            if !lines.is_empty()
                && let Some(input_stamps) = self.stamps_of(&task.input)
                && let Some(file_stamp) = self.file_systems.current_stamp(&file.path)
            {
                let proof = proof(&input_stamps, file_stamp);
                return lines.iter().any(|line| line.proof == Some(proof));
            }
            false
        })
    }

    /// Drops the lines that this run has made obsolete.
    pub fn compact(&self) {
        if self.has_grown.load(Relaxed) {
            // A record that stays long only costs time.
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

    /// Whether a file is older than the run, so that any change to it from now on will show in its `stamp`.
    pub(super) fn is_older_than_the_run(&self, stamp: Stamp) -> bool {
        matches!(self.start, RunStart::At(start) if stamp.is_older_than(start))
    }

    /// A record that cannot be written is left as it is. That only costs time in the next run.
    pub(super) fn add(&self, line: Line) {
        if self.file.append(line).is_ok() {
            self.has_grown.store(true, Relaxed);
        }
    }
}

pub(super) fn proof(input_stamps: &[Stamp], file_stamp: Stamp) -> u128 {
    let stamps = input_stamps.iter().chain([&file_stamp]);
    let text: String = stamps.map(|stamp| stamp.lasting_text()).collect();
    XxHash3_128::oneshot(text.as_bytes())
}
