//! An input with all its files, which is the unit that is run and reported.

use std::path::PathBuf;

use crate::dataset::read::InputFile;
use crate::error::{FileError, Refusal};

/// One input, and every file that its answers are written to or compared with.
pub struct Task {
    pub input: InputFile,
    /// The answer file comes first. Any compressed copies of it and any program outputs follow.
    pub files: Vec<PairedFile>,
    /// Tasks run in rising order of their round. A task is in a later round than 0 only if one of its files
    /// is a symlink to a file that another task may write.
    pub round: usize,
    /// The real path of the input's directory entry, which may be a symlink.
    pub(in crate::dataset) real_input: PathBuf,
    pub(super) is_input_a_symlink: bool,
    /// The position on the command line of the first path that asks for this input.
    pub(super) argument: usize,
    pub(super) refusal: Option<Refusal>,
}

pub struct PairedFile {
    pub path: PathBuf,
    pub kind: FileKind,
    /// Whether it existed when its directory was listed.
    pub is_present: bool,
    pub(in crate::dataset) is_symlink: bool,
    /// The real path of its directory entry.
    pub(in crate::dataset) real_path: PathBuf,
}

#[derive(Clone)]
pub enum FileKind {
    /// The input's answer file, which `solve` may create or overwrite.
    Answer { has_default_name: bool },
    /// A program's output, which is checked but never written. If `--ext` can make it the answer, it has
    /// the value to pass.
    ProgramOutput { extension_to_pass: Option<String> },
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

    /// Fails if the task is refused, or if the input's compressed copies differ from it.
    pub fn ensure_runnable(&self) -> Result<(), FileError> {
        self.ensure_not_refused()?;
        self.input.ensure_copies_match()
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
