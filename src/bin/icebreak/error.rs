//! The errors that a command can report, with their messages.

use std::io;
use std::path::{Path, PathBuf};

use icebreak::{BatchError, ParseError, Totals};
use thiserror::Error;

use crate::compression::{Compression, is_damage, is_window_too_large};
use crate::escape;

/// An error that concerns one file. A command that works on many files can report it and continue.
#[derive(Debug, Error)]
pub enum FileError {
    #[error("{}:{error}", input_name(path))]
    Invalid { path: PathBuf, error: Box<ParseError> },
    #[error("{}: cannot read it: {error}", input_name(path))]
    Read { path: PathBuf, error: io::Error },
    #[error(
        "{}: damaged, cut short, or not compressed as its name says: {error}",
        escape::path(path)
    )]
    Damaged { path: PathBuf, error: io::Error },
    #[error("{}: it changed while it was read", input_name(.0))]
    Changed(PathBuf),
    #[error("{}: unpack it first; icebreak reads .gz and .zst files, but no archives or other compression formats", escape::path(.0))]
    Archive(PathBuf),
    #[error(
        "{}: its zstd window is over the limit of 128 MiB; decompress it with `zstd -d --long=31`",
        escape::path(.0)
    )]
    WindowTooLarge(PathBuf),
    #[error("{}: icebreak writes .gz and .zst files, but no archives or other compression formats", escape::path(.0))]
    UnsupportedOutputFormat(PathBuf),
    #[error("{}: cannot write it: {error}", escape::path(path))]
    Write { path: PathBuf, error: io::Error },
    #[error("{}: not a text file, so it cannot be an answer and is never overwritten; move or delete it", escape::path(.0))]
    NotText(PathBuf),
    #[error("{}: its answer file {} {reason}", escape::path(input), escape::path(answer))]
    Refused { input: PathBuf, answer: PathBuf, reason: Refusal },
    /// Two files count as one input, as `a.in` and `a.in.gz` do, but they hold different text.
    #[error(
        "{}: it differs from {}, but the two count as one input; delete, rename or --exclude one of them",
        escape::path(copy),
        escape::path(input)
    )]
    CopyDiffers { input: PathBuf, copy: PathBuf },
    #[error("{}: this answer file has no input; if the input has another name, pass --pair", escape::path(.0))]
    AnswerWithoutInput(PathBuf),
}

/// Why icebreak refuses to work on an input. The answer file of a refused input is neither read nor written. Each
/// message continues the sentence "its answer file PATH ...".
#[derive(Clone, Debug, Error)]
pub enum Refusal {
    #[error("is also the answer file of {}; {}", escape::path(other_input), advice_for_clash(parent.as_deref()))]
    SharedWith {
        other_input: PathBuf,
        /// A directory that the message suggests passing instead, if that would help. In `solve x y -o DIR`, both
        /// `x/a.in` and `y/a.in` get `DIR/a.ans`. Passing their parent gives `DIR/x/a.ans` and `DIR/y/a.ans`.
        parent: Option<PathBuf>,
    },
    #[error("is an input; rename one of the two files")]
    AnswerIsInput,
    #[error("exists and is not a text file; move or delete it")]
    AnswerIsNotText,
    #[error("is excluded; to leave the test out, --exclude the input")]
    Excluded,
    /// The answer files of the neighbouring inputs are named after a pattern, but that pattern gives this input no
    /// usable name.
    #[error(
        "cannot be named like those of the similar inputs; pass --pair, or move the input to another directory"
    )]
    UnlikeOtherAnswers,
    /// Two tasks each have a symlink to a file of the other, so neither task can be done first.
    #[error(
        "cannot be checked, because symlinks lead from this input's files to another's and back"
    )]
    SymlinkCycle,
}

fn advice_for_clash(parent: Option<&Path>) -> String {
    match parent {
        Some(parent) => format!(
            "pass the directory {} instead, so that -o keeps the paths below it",
            escape::path(parent)
        ),
        None => "rename one of the two inputs, or --exclude it".into(),
    }
}

impl FileError {
    /// Classifies an `error` that occurred while the file at `path` was read or decompressed.
    pub fn read(path: &Path, error: io::Error) -> Self {
        if is_window_too_large(&error) {
            Self::WindowTooLarge(path.into())
        } else if is_damage(Compression::of(path), &error) {
            Self::Damaged { path: path.into(), error }
        } else {
            Self::Read { path: path.into(), error }
        }
    }

    pub fn write(path: &Path, error: io::Error) -> Self {
        Self::Write { path: path.into(), error }
    }

    /// Returns whether the error was caused by a file's content, and not by the system or the command line.
    pub fn is_bad_data(&self) -> bool {
        matches!(
            self,
            Self::Invalid { .. }
                | Self::Damaged { .. }
                | Self::Archive(_)
                | Self::WindowTooLarge(_)
        )
    }

    pub fn parse_error(&self) -> Option<&ParseError> {
        match self {
            Self::Invalid { error, .. } => Some(error),
            _ => None,
        }
    }
}

/// Why a `Batch` stopped before the end of its input. A `Batch` cuts the input into chunks of cases, and passes
/// each chunk through the steps that the command gives it.
pub enum RunError<E> {
    /// The input could not be read or parsed.
    Input(BatchError),
    /// A step has failed.
    Step(E),
    /// Nothing failed, but a step needs no more cases, and returning an error is its only way to stop the batch.
    /// The totals say how much was read up to that point.
    Enough(Totals),
}

impl<E> From<BatchError> for RunError<E> {
    fn from(error: BatchError) -> Self {
        Self::Input(error)
    }
}

/// An error that ends the whole command.
#[derive(Debug, Error)]
pub enum Fatal {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot write to standard output: {0}")]
    Stdout(io::Error),
    /// An existing file differs from what the command would write, and `--force` was not passed.
    #[error("{0}")]
    NotOverwritten(String),
    #[error("{0}")]
    Other(String),
}

impl Fatal {
    /// Returns whether the program that reads standard output has closed the pipe, as `head` does when it has
    /// enough lines. That does not count as a failure.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Stdout(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Returns the name by which messages refer to an input.
pub fn input_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { escape::path(path) }
}
