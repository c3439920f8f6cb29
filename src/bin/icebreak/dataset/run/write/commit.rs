//! The last step of `solve` for one file: once the input is solved, keeping the old file or saving the new one.

use std::io;

use super::decide::{Action, Decision, Permission};
use super::new_answer::NewAnswer;
use crate::dataset::compare::{AnswerFile, Differences};
use crate::dataset::content::holds_nothing_but_answers;
use crate::dataset::plan::{FileKind, PairedFile};
use crate::dataset::run::outcome::{Status, WhyNotOverwritten};
use crate::dataset::run::record::Entry;
use crate::error::FileError;
use crate::output::Saved;

/// Carries out the `decision` that was made before the input was solved, and returns the file's status.
pub fn commit(decision: Decision) -> Status {
    let target = Target { file: decision.file, entry: decision.entry.as_ref() };
    let result = match decision.action {
        Action::Create { new, may_replace } => {
            target.save(new, Differences::default(), || may_replace)
        }
        Action::ReplaceIfWrong { old, new, permission } => {
            target.replace_if_wrong(old, new, permission)
        }
        Action::Compare { old, why_not_overwritten } => target.compare(old, why_not_overwritten),
        Action::Fail(error) => Err(error),
    };
    result.unwrap_or_else(Status::Failed)
}

/// The file that a decision is about. With `--update`, it has an entry in the *record*, where answers that are
/// right are noted for later runs.
struct Target<'a> {
    file: &'a PairedFile,
    entry: Option<&'a Entry<'a>>,
}

impl Target<'_> {
    fn compare(
        &self,
        old: AnswerFile,
        why_not_overwritten: Option<WhyNotOverwritten>,
    ) -> Result<Status, FileError> {
        let Some(differences) = self.finish_comparing(old)? else { return Ok(Status::Right) };
        // The message for a wrong file usually suggests `--force`. That would not help if the file may be a log or
        // a note, so such a file gets a message of its own.
        let why_not_overwritten = if self.may_be_a_log_or_note(&differences) {
            Some(WhyNotOverwritten::NotAnswers)
        } else {
            why_not_overwritten
        };
        Ok(Status::Wrong(differences, why_not_overwritten))
    }

    fn replace_if_wrong(
        &self,
        old: AnswerFile,
        new: NewAnswer,
        permission: Permission,
    ) -> Result<Status, FileError> {
        let Some(differences) = self.finish_comparing(old)? else { return Ok(Status::Right) };
        match permission {
            Permission::Forced if self.may_be_a_log_or_note(&differences) => {
                Ok(Status::Wrong(differences, Some(WhyNotOverwritten::NotAnswers)))
            }
            Permission::Forced => self.save(new, differences, || true),
            // A file is *stale* if it was right for an earlier version of the input. A person or another run may
            // have changed it while the input was being solved, so it is replaced only if it is unchanged.
            Permission::Stale => {
                self.save(new, differences, || self.entry.is_some_and(Entry::is_unchanged))
            }
        }
    }

    /// Returns the differences if the `old` file is wrong. A right one is added to the record.
    fn finish_comparing(&self, old: AnswerFile) -> Result<Option<Differences>, FileError> {
        let stamp = old.stamp;
        let differences = old.finish()?;
        if !differences.is_empty() {
            return Ok(Some(differences));
        }
        if let Some(entry) = self.entry {
            entry.add_right_file(stamp);
        }
        Ok(None)
    }

    /// Whether a wrong answer file may really be a log or a note, which not even `--force` overwrites.
    ///
    /// Two kinds of file never count as such. One is a file with the default answer name, such as `a.ans` for
    /// `a.in`. The other is a damaged compressed file, whose text is lost already.
    fn may_be_a_log_or_note(&self, differences: &Differences) -> bool {
        matches!(self.file.kind, FileKind::Answer { has_default_name: false })
            && differences.damage.is_none()
            && !holds_nothing_but_answers(&self.file.path)
    }

    /// Saves the `new` file. An existing file is overwritten only if `may_replace` returns true. `differences`
    /// says how that existing file was wrong, and is returned in the status if the file is replaced.
    fn save(
        &self,
        new: NewAnswer,
        differences: Differences,
        may_replace: impl FnOnce() -> bool,
    ) -> Result<Status, FileError> {
        match new.save(self.entry, may_replace)? {
            Saved::Written => Ok(Status::Written),
            Saved::Replaced => Ok(Status::Replaced(differences)),
            Saved::Unchanged => Ok(Status::Right),
            Saved::Differs => {
                let error = io::Error::other("another program wrote it meanwhile");
                Err(FileError::write(&self.file.path, error))
            }
        }
    }
}
