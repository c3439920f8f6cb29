//! Reporting the errors of many files. If the same kind of error occurs in many files, only the first few are
//! reported in full, so that they do not hide the other errors.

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

/// Prints errors, counts them by kind, and keeps track of the exit status.
#[derive(Default)]
pub struct ErrorLog {
    /// The highest exit status of any error so far.
    pub exit: Exit,
    /// The count for each kind of error, in the order in which the kinds first occurred.
    counts: Vec<KindCount>,
}

struct KindCount {
    kind: Kind,
    files: u64,
    /// The first line of the first error of this kind.
    example: String,
}

/// A kind of error. Errors of the same kind are counted together.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// An input has a parse error with this cause.
    Invalid(Discriminant<Cause>),
    /// Any other [`FileError`], with the kind of I/O error if reading or writing failed.
    Failed(Discriminant<FileError>, Option<ErrorKind>),
    /// An input was not solved, because its answer path cannot be used for this reason.
    Refused(Discriminant<Refusal>),
    /// An answer file is wrong.
    WrongAnswer,
    /// A program's output, which is checked beside the answer file, is wrong.
    WrongOutput,
    /// An answer file is missing.
    Missing,
    /// An input or its answer file fails `--strict`.
    NotStrict,
    /// An ignored file fails `--strict`, because it may hold a case or answers.
    Unchecked,
}

impl ErrorLog {
    pub fn report(&mut self, error: &FileError) {
        self.report_with_advice(error, || {});
    }

    /// Prints the `error`. For the first few errors of each kind, it then calls `advise` to print some advice.
    pub(super) fn report_with_advice(&mut self, error: &FileError, advise: impl FnOnce()) {
        self.exit = self.exit.max(Exit::of(error));
        let file_count = self.add_to_count(Kind::of(error), &error.to_string());
        if file_count <= FILES_REPORTED_IN_FULL {
            print_error(error);
            advise();
        } else {
            error!("{error}");
        }
    }

    /// Reports a file that is wrong, is missing or fails `--strict`. For the first few files of each `kind`, this
    /// prints all the lines of `in_full`. For later files, it prints only `in_brief`, which is a single line.
    pub(super) fn reject(&mut self, kind: Kind, in_full: &[String], in_brief: &str) {
        self.exit = self.exit.max(Exit::Rejected);
        let file_count = self.add_to_count(kind, in_brief);
        if file_count <= FILES_REPORTED_IN_FULL {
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

    /// Returns the exit status. If any errors were shortened, it first prints the count for each kind.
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
    fn add_to_count(&mut self, kind: Kind, first_line: &str) -> u64 {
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
            FileError::Read { error: io_error, .. } | FileError::Write { error: io_error, .. } => {
                Self::Failed(discriminant(error), Some(io_error.kind()))
            }
            FileError::Refused { reason, .. } => Self::Refused(discriminant(reason)),
            _ => Self::Failed(discriminant(error), None),
        }
    }
}
