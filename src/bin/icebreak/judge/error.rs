//! What can keep a program from getting any verdict.

use std::io;

use crate::error::FileError;

pub enum JudgeError {
    /// The program could not be started or watched.
    CannotRun(io::Error),
    /// A file of tests could not be read.
    Dataset(FileError),
}
