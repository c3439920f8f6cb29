//! The paths and flags of a command that decide which files are its inputs and answer files.

use std::path::{Path, PathBuf};

use super::glob::Glob;
use super::names::PatternPair;

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The files and directories on the command line.
    pub paths: &'a [PathBuf],
    /// The globs of `--exclude`.
    pub exclude_globs: &'a [Glob],
    /// The directory that was passed to `-o`.
    pub output_directory: Option<&'a Path>,
    /// The value of `--ext`.
    pub extension: Option<&'a str>,
    /// The values of `--pair`. If there are any, files are paired by these patterns instead of by the usual
    /// rules for names.
    pub patterns: &'a [PatternPair],
    /// Whether `--strict` was passed. That flag makes the command fail if a file that holds a test or an answer
    /// belongs to no task. The plan must then find all such files, so it also searches the output directory.
    pub is_strict: bool,
}
