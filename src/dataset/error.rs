//! Why a file could not be dealt with.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::escape;
use crate::input::{Input, ParseError, ReadError};

#[derive(Debug, Error)]
pub(crate) enum FileError {
    #[error("{}:{error}", input_name(path))]
    Invalid { path: PathBuf, error: Box<ParseError> },
    #[error("{}: cannot read it: {error}", input_name(path))]
    Read { path: PathBuf, error: io::Error },
    #[error("{}: cannot write it: {error}", escape::path(path))]
    Write { path: PathBuf, error: io::Error },
    #[error("{}: not a text file, so it is neither read as an answer nor replaced by one", escape::path(.0))]
    NotText(PathBuf),
    #[error(
        "{}: its answer file {} is also that of {}",
        escape::path(input),
        escape::path(answer),
        escape::path(other)
    )]
    SharedAnswer { input: PathBuf, answer: PathBuf, other: PathBuf },
    #[error("{}: its answer file {} is an input", escape::path(input), escape::path(answer))]
    AnswerIsInput { input: PathBuf, answer: PathBuf },
}

impl FileError {
    pub fn read(path: &Path, error: impl Into<ReadError>) -> Self {
        match error.into() {
            ReadError::Parse(error) => Self::Invalid { path: path.into(), error: error.into() },
            ReadError::Io(error) => Self::Read { path: path.into(), error },
        }
    }

    pub fn write(path: &Path, error: io::Error) -> Self {
        Self::Write { path: path.into(), error }
    }

    /// The fault in the data, if that is what this is.
    pub fn parse_error(&self) -> Option<&ParseError> {
        match self {
            Self::Invalid { error, .. } => Some(error),
            _ => None,
        }
    }
}

/// A path as messages give it.
pub(crate) fn input_name(path: &Path) -> String {
    if Input::is_stdin(path) { "<stdin>".into() } else { escape::path(path) }
}
