//! What a command asks to have planned.

use std::path::{Path, PathBuf};

use super::glob::Glob;
use super::names::PatternPair;

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    /// The files and directories on the command line. A position in this list is called an *argument*.
    pub paths: &'a [PathBuf],
    /// The globs of `--exclude`.
    pub excluded: &'a [Glob],
    /// The directory of `-o`.
    pub output: Option<&'a Path>,
    /// The value of `--ext`.
    pub extension: Option<&'a str>,
    /// The values of `--pair`. If there are any, they replace the rules for names.
    pub patterns: &'a [PatternPair],
    /// Whether the run fails on ignored files, so that all of them must be found, even under `-o`.
    pub is_strict: bool,
}
