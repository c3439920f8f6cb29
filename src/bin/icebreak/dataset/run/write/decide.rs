//! The first step of `solve` for one file: deciding what may be done to it, before its input is solved.

use super::new_answer::NewAnswer;
use crate::dataset::compare::{AnswerFile, Frame, Opened};
use crate::dataset::plan::PairedFile;
use crate::dataset::run::outcome::WhyNotOverwritten;
use crate::dataset::run::record::Entry;
use crate::error::FileError;

pub struct Decision<'a> {
    pub file: &'a PairedFile,
    pub action: Action<'a>,
    /// With `--update`, the file's entry in the *record*, which lists the answers that earlier runs found right.
    pub entry: Option<Entry<'a>>,
}

pub enum Action<'a> {
    /// There is no answer file, though there may be a broken symlink at its path. `may_replace` says whether the
    /// new file may take the place of that symlink, which needs `--force`.
    Create { new: NewAnswer<'a>, may_replace: bool },
    /// The answer file may be overwritten if it is wrong. A difference may not show until the end of the input, so
    /// the new file is written during the comparison, and is discarded if the old file is right.
    ReplaceIfWrong { old: AnswerFile<'a>, new: NewAnswer<'a>, permission: Permission },
    /// The file is only compared. For an answer file, the reason is reported if the file is wrong. A program's
    /// output needs no reason, because `solve` never writes it.
    Compare { old: AnswerFile<'a>, why_not_overwritten: Option<WhyNotOverwritten> },
    /// The file cannot be opened.
    Fail(FileError),
}

/// Why a wrong answer file may be overwritten.
#[derive(Clone, Copy, PartialEq)]
pub enum Permission {
    Forced,
    /// The record of `--update` shows that the file's content was right for an earlier version of the input.
    Stale,
}

pub fn decide<'a>(
    file: &'a PairedFile,
    force: bool,
    entry: Option<Entry<'a>>,
    frame: Frame,
) -> Decision<'a> {
    let action = if file.is_answer() {
        decide_for_answer(file, force, entry.as_ref(), frame)
    } else {
        decide_for_program_output(file, frame)
    };
    Decision { file, action, entry }
}

fn decide_for_answer<'a>(
    file: &'a PairedFile,
    force: bool,
    entry: Option<&Entry>,
    frame: Frame,
) -> Action<'a> {
    let needs_hash = entry.is_some();
    let new_file = || NewAnswer::for_missing_file(&file.path, needs_hash);
    // A file that was missing when the directory was listed is not looked for again. If it has appeared since
    // then, that is noticed when the new file is saved.
    if !file.is_present {
        return Action::Create { new: new_file(), may_replace: false };
    }
    let old = match AnswerFile::open(&file.path, frame) {
        Opened::File(old) => old,
        Opened::Missing(_) => return Action::Create { new: new_file(), may_replace: force },
        Opened::Failed(error) => return Action::Fail(error),
    };
    // Without `--force`, only the record of `--update` can allow a wrong file to be overwritten.
    let objection = match entry {
        Some(entry) => entry.why_not_overwritten(),
        None => Some(WhyNotOverwritten::NotForced),
    };
    if !force && let Some(reason) = objection {
        return Action::Compare { old, why_not_overwritten: Some(reason) };
    }
    let permission = if force { Permission::Forced } else { Permission::Stale };
    Action::ReplaceIfWrong { old, new: NewAnswer::for_old_file(&file.path, needs_hash), permission }
}

fn decide_for_program_output(file: &PairedFile, frame: Frame) -> Action<'_> {
    match AnswerFile::open(&file.path, frame) {
        Opened::File(old) => Action::Compare { old, why_not_overwritten: None },
        Opened::Missing(error) | Opened::Failed(error) => Action::Fail(error),
    }
}
