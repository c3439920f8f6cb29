//! Reporting the errors of many files, so that the repeats of one cause do not bury another.

use std::io::ErrorKind;
use std::mem::{Discriminant, discriminant};
use std::path::Path;

use icebreak::Cause;
use indicatif::HumanCount;

use crate::error::{FileError, Refusal, is_stdin};
use crate::escape;
use crate::exit::{Exit, say_error};
use crate::output::{error, note, say};
use crate::words::counted;

/// After this many files with one cause, each gets a single line.
const TOLD_IN_FULL: u64 = 3;

#[derive(Default)]
pub struct Faults {
    pub exit: Exit,
    /// In the order in which they were first met.
    causes: Vec<CauseCount>,
}

struct CauseCount {
    kind: FaultKind,
    files: u64,
    /// The first line that the first of them got.
    example: String,
}

/// What files with one cause have in common.
#[derive(Clone, Copy, PartialEq)]
pub enum FaultKind {
    Invalid(Discriminant<Cause>),
    Failed(Discriminant<FileError>, Option<ErrorKind>),
    Refused(Discriminant<Refusal>),
    Wrong,
    Missing,
    NotStrict,
    Orphan,
}

impl Faults {
    /// Returns whether it was told in full.
    pub fn tell_of_error(&mut self, error: &FileError) -> bool {
        let kind = match error {
            FileError::Invalid { error, .. } => FaultKind::Invalid(discriminant(error.cause())),
            FileError::Read { error: cause, .. } | FileError::Write { error: cause, .. } => {
                FaultKind::Failed(discriminant(error), Some(cause.kind()))
            }
            FileError::Refused { reason, .. } => FaultKind::Refused(discriminant(reason)),
            _ => FaultKind::Failed(discriminant(error), None),
        };
        self.exit = self.exit.max(Exit::of(error));
        let is_in_full = self.count(kind, &error.to_string());
        if is_in_full {
            say_error(error)
        } else {
            error!("{error}")
        }
        is_in_full
    }

    /// Tells of an answer file that is not as it should be: `in_full`, or else `in_brief`.
    pub fn tell(&mut self, kind: FaultKind, in_full: &[String], in_brief: &str) {
        self.exit = self.exit.max(Exit::Rejected);
        if self.count(kind, in_brief) {
            in_full.iter().for_each(|line| error!("{line}"));
        } else {
            error!("{in_brief}");
        }
    }

    /// Gives the count for each cause, if there were too many files to take in at a glance.
    pub fn finish(&self) -> Exit {
        if self.causes.iter().any(|cause| cause.files > TOLD_IN_FULL) {
            for CauseCount { files, example, .. } in &self.causes {
                say(format_args!(
                    "{} had an error like: {example}",
                    counted(HumanCount(*files), "file")
                ));
            }
        }
        self.exit
    }

    /// Returns whether this file is among the first of its kind.
    fn count(&mut self, kind: FaultKind, line: &str) -> bool {
        let Some(cause) = self.causes.iter_mut().find(|cause| cause.kind == kind) else {
            self.causes.push(CauseCount { kind, files: 1, example: line.into() });
            return true;
        };
        cause.files += 1;
        cause.files <= TOLD_IN_FULL
    }
}

/// Suggests the command that skips invalid cases. It cannot get past a line that is too long, and
/// would keep both sides of a merge conflict.
pub fn point_to_skip_bad(error: &FileError) {
    if let FileError::Invalid { path, error } = error
        && error.case().is_some()
        && !matches!(error.cause(), Cause::ConflictMarker | Cause::LineTooLong)
    {
        let is_like_a_flag =
            path.as_os_str().as_encoded_bytes().starts_with(b"-") && !is_stdin(path);
        let path = if is_like_a_flag { &Path::new(".").join(path) } else { path };
        let file = escape::shell_word(path.as_os_str().as_encoded_bytes());
        note!("to list every error and keep the good cases, run: icebreak pick --skip-bad {file}");
    }
}
