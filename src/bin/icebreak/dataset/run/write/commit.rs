//! Carrying out the decision for one file, after its input has been solved.

use std::io;

use super::decide::{Action, Decision, Permission};
use super::new_answer::NewAnswer;
use crate::dataset::compare::{AnswerFile, Differences};
use crate::dataset::content::holds_nothing_but_answers;
use crate::dataset::plan::{FileKind, PairedFile};
use crate::dataset::run::outcome::{Status, WhyKept};
use crate::dataset::run::record::Entry;
use crate::error::FileError;
use crate::output::Saved;

pub fn commit(decision: Decision) -> Status {
    let target = Target { file: decision.file, entry: decision.entry.as_ref() };
    let result = match decision.action {
        Action::Create { new, may_replace } => {
            target.save(new, Differences::default(), || may_replace)
        }
        Action::ReplaceIfWrong { old, new, permission } => {
            target.replace_if_wrong(old, new, permission)
        }
        Action::Compare { old, why_kept } => target.compare(old, why_kept),
        Action::Fail(error) => Err(error),
    };
    result.unwrap_or_else(Status::Failed)
}

/// The file that a decision is about, with its entry in the record of `--update`.
struct Target<'a> {
    file: &'a PairedFile,
    entry: Option<&'a Entry<'a>>,
}

impl Target<'_> {
    fn compare(&self, old: AnswerFile, why_kept: Option<WhyKept>) -> Result<Status, FileError> {
        let Some(differences) = self.finish_comparing(old)? else { return Ok(Status::Right) };
        // The other reasons advise `--force`, which would not help here.
        let why_kept =
            if self.is_protected(&differences) { Some(WhyKept::NotAnswers) } else { why_kept };
        Ok(Status::Wrong(differences, why_kept))
    }

    fn replace_if_wrong(
        &self,
        old: AnswerFile,
        new: NewAnswer,
        permission: Permission,
    ) -> Result<Status, FileError> {
        let Some(differences) = self.finish_comparing(old)? else { return Ok(Status::Right) };
        match permission {
            Permission::Forced if self.is_protected(&differences) => {
                Ok(Status::Wrong(differences, Some(WhyKept::NotAnswers)))
            }
            Permission::Forced => self.save(new, differences, || true),
            // A person or another run may have changed the file while the input was being solved.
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

    /// Whether a wrong answer file may be a log or a note, which not even `--force` overwrites. A file with
    /// the default answer name is ours whatever it holds, and one that cannot be decompressed holds nothing.
    fn is_protected(&self, differences: &Differences) -> bool {
        matches!(self.file.kind, FileKind::Answer { has_default_name: false })
            && differences.damage.is_none()
            && !holds_nothing_but_answers(&self.file.path)
    }

    /// `differences` are those of the file that the `new` one may replace.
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
