//! A *task* is one input with its answer file. It is the unit of work that `solve` and `check` run and report.

use std::path::PathBuf;

use crate::dataset::read::InputFile;
use crate::error::{FileError, Refusal};

/// One input, and every file that its answers are written to or compared with.
pub struct Task {
    pub input: InputFile,
    /// The answer file comes first. Any compressed copies of it and any program outputs follow.
    pub files: Vec<PairedFile>,
    /// Tasks run in phases, starting with phase 0. If one of this task's files is a symlink to a file that another
    /// task may write, this task must wait for that one, so it gets a later phase.
    pub phase: usize,
    /// The absolute path of the input, with the symlinks among its directories resolved.
    pub(in crate::dataset) real_input: PathBuf,
    pub(super) is_input_a_symlink: bool,
    /// The index of the first path on the command line that leads to this input.
    pub(super) argument_index: usize,
    /// The reason why this input must not be solved, if there is one.
    pub(super) refusal: Option<Refusal>,
}

/// An answer file or a program's output that belongs to an input.
pub struct PairedFile {
    pub path: PathBuf,
    pub kind: FileKind,
    /// Whether the file existed when its directory was listed.
    pub is_present: bool,
    pub(in crate::dataset) is_symlink: bool,
    /// The absolute path of the file, with the symlinks among its directories resolved.
    pub(in crate::dataset) real_path: PathBuf,
}

#[derive(Clone)]
pub enum FileKind {
    /// The input's answer file, which `solve` may create or overwrite.
    Answer {
        /// Whether the file has the name that an answer gets by default, such as `a.ans` for `a.in`.
        has_default_name: bool,
    },
    /// A program's output, such as `a.out` beside `a.ans`. It is checked but never written.
    ProgramOutput {
        /// The value of `--ext` that would make this file the answer file, if there is such a value.
        ext_flag_to_suggest: Option<String>,
    },
}

impl Task {
    pub fn answer(&self) -> &PairedFile {
        &self.files[0]
    }

    /// Fails if the plan has found a reason why this input must not be solved.
    pub fn ensure_not_refused(&self) -> Result<(), FileError> {
        let Some(reason) = &self.refusal else { return Ok(()) };
        Err(FileError::Refused {
            input: self.input.path.clone(),
            answer: self.answer().path.clone(),
            reason: reason.clone(),
        })
    }

    /// Fails if the task is refused, or if a compressed copy of the input, such as `a.in.gz` beside `a.in`,
    /// differs from it.
    pub fn ensure_runnable(&self) -> Result<(), FileError> {
        self.ensure_not_refused()?;
        self.input.ensure_compressed_copies_match()
    }

    /// Refuses the task, unless it has been refused for another reason already.
    pub(super) fn refuse(&mut self, reason: Refusal) {
        self.refusal.get_or_insert(reason);
    }
}

impl PairedFile {
    pub fn is_answer(&self) -> bool {
        matches!(self.kind, FileKind::Answer { .. })
    }
}
