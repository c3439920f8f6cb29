//! Reporting the errors of many files, so that the repeats of one cause do not bury another.

use std::io::ErrorKind;
use std::mem::{Discriminant, discriminant};

use icebreak::Cause;
use indicatif::HumanCount;

use crate::error::{FileError, Refusal};
use crate::exit::{Exit, print_error};
use crate::output::{error, print_message};
use crate::words::counted;

/// After this many files with one kind of error, each further file gets a single line.
const FILES_REPORTED_IN_FULL: u64 = 3;

/// Prints errors, counts them by kind, and keeps the exit status that they add up to.
#[derive(Default)]
pub struct ErrorLog {
    pub exit: Exit,
    /// These are in the order in which each kind first occurred.
    counts: Vec<KindCount>,
}

struct KindCount {
    kind: Kind,
    files: u64,
    /// The first line of the first error of this kind.
    example: String,
}

/// What the errors with one cause have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Invalid(Discriminant<Cause>),
    Failed(Discriminant<FileError>, Option<ErrorKind>),
    Refused(Discriminant<Refusal>),
    WrongAnswer,
    WrongOutput,
    Missing,
    NotStrict,
    Unchecked,
}

impl ErrorLog {
    pub fn report(&mut self, error: &FileError) {
        self.report_with_advice(error, || {});
    }

    /// Calls `advise` after the error, unless there have been many of its kind.
    pub(super) fn report_with_advice(&mut self, error: &FileError, advise: impl FnOnce()) {
        self.exit = self.exit.max(Exit::of(error));
        if self.count(Kind::of(error), &error.to_string()) <= FILES_REPORTED_IN_FULL {
            print_error(error);
            advise();
        } else {
            error!("{error}");
        }
    }

    /// Reports a file that is not as it should be, with the lines `in_full` or the one line `in_brief`.
    pub(super) fn reject(&mut self, kind: Kind, in_full: &[String], in_brief: &str) {
        self.exit = self.exit.max(Exit::Rejected);
        if self.count(kind, in_brief) <= FILES_REPORTED_IN_FULL {
            for line in in_full {
                error!("{line}");
            }
        } else {
            error!("{in_brief}");
        }
    }

    /// Like [`reject`](Self::reject), for a `message` of one line.
    pub(super) fn reject_briefly(&mut self, kind: Kind, message: &str) {
        self.reject(kind, &[message.into()], message);
    }

    /// Prints the count for each kind, if there were too many errors to take in at a glance.
    pub fn finish(&self) -> Exit {
        if self.counts.iter().any(|count| count.files > FILES_REPORTED_IN_FULL) {
            for KindCount { files, example, .. } in &self.counts {
                let files = counted(HumanCount(*files), "file");
                print_message(format_args!("{files} had an error like: {example}"));
            }
        }
        self.exit
    }

    /// Counts one more file with this `kind` of error, and returns how many there have been.
    fn count(&mut self, kind: Kind, first_line: &str) -> u64 {
        let Some(count) = self.counts.iter_mut().find(|count| count.kind == kind) else {
            self.counts.push(KindCount { kind, files: 1, example: first_line.into() });
            return 1;
        };
        count.files += 1;
        count.files
    }
}

impl Kind {
    fn of(error: &FileError) -> Self {
        match error {
            FileError::Invalid { error, .. } => Self::Invalid(discriminant(error.cause())),
            FileError::Read { error: cause, .. } | FileError::Write { error: cause, .. } => {
                Self::Failed(discriminant(error), Some(cause.kind()))
            }
            FileError::Refused { reason, .. } => Self::Refused(discriminant(reason)),
            _ => Self::Failed(discriminant(error), None),
        }
    }
}
