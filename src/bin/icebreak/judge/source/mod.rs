//! From a file that someone has handed in to a program that can be run.

mod build;
mod find;
mod java;
mod languages;
mod neighbours;
mod python;

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use self::build::SourceFile;
pub use self::find::source_files;
pub use self::languages::Language;
use self::languages::PYTHON;
use self::neighbours::missing_neighbour;
use super::judgement::Judgement;
use super::process::Limits;
use super::program::{ChosenLimits, Program};
use crate::error::{Fatal, FileError};
use crate::escape;

pub struct Submission<'a> {
    /// `None` for a command.
    pub file: Option<&'a Path>,
    /// `None` for a command or an executable.
    source: Option<SourceFile>,
    /// Whether the source file has bytes that are not UTF-8.
    pub(super) is_in_other_encoding: bool,
    pub limits: Limits,
    /// The program, or else the compiler's errors.
    pub program: Result<Program, Vec<u8>>,
}

impl<'a> Submission<'a> {
    /// A command that needs no build. `file` is the executable, if one was handed in.
    pub fn of_command(
        command: Vec<OsString>,
        file: Option<&'a Path>,
        chosen: ChosenLimits,
    ) -> Self {
        let limits = chosen.or(chosen.contest);
        let program = Ok(Program { command, limits, is_submitted: file.is_some(), build: None });
        Self { file, source: None, is_in_other_encoding: false, limits, program }
    }

    pub fn build(file: &'a Path, chosen: ChosenLimits) -> Result<Self, Fatal> {
        let unreadable = |error| FileError::read(file, error);
        let Some(mut language) = Language::of(file) else {
            if !is_executable(file) {
                return Err(unknown_kind(file));
            }
            let command = vec![path::absolute(file).map_err(unreadable)?.into()];
            return Ok(Self::of_command(command, Some(file), chosen));
        };
        // Comments are often in an older encoding, and some compilers refuse such bytes even there.
        let bytes = fs::read(file).map_err(unreadable)?;
        let (text, _, is_in_other_encoding) = encoding_rs::UTF_8.decode(&bytes);
        let mut copy = text.as_bytes();
        if language.name == PYTHON.name {
            language = python::interpreter_for(file, &text);
            // Python decodes the original bytes itself if the file declares their encoding.
            if is_in_other_encoding
                && python::source_encoding(language, &text).is_some_and(|name| name != "utf-8")
            {
                copy = &bytes;
            }
        }
        let limits = chosen.or(language.limits(chosen.contest));
        let mut source = SourceFile::new(file, language, copy, limits);
        let program = source.build().map_err(|error| {
            let (file, tool) = (escape::path(file), language.tool());
            Fatal::Other(format!("{file}: cannot build it with `{tool}`: {error}"))
        })?;
        Ok(Self { file: Some(file), source: Some(source), is_in_other_encoding, limits, program })
    }

    /// `None` for an executable.
    pub fn language(&self) -> Option<&'static str> {
        Some(self.source.as_ref()?.language.name)
    }

    pub fn language_or_executable(&self) -> &'static str {
        self.language().unwrap_or("executable")
    }

    /// A file beside the source file that the `errors` of its build or its run call missing.
    pub(super) fn neighbour_named_in(&self, errors: &[u8]) -> Option<PathBuf> {
        missing_neighbour(self.file?, self.source.as_ref()?.language, errors)
    }

    /// Lets `run` judge the program, unless it failed to build. For C or C++, it then adds what the
    /// sanitizers find on the failing case. `total` is the number of tests.
    pub fn judge(
        &self,
        total: u64,
        run: impl FnOnce(&Program) -> Result<Judgement, Fatal>,
    ) -> Result<Judgement, Fatal> {
        let mut judgement = match &self.program {
            Ok(program) => run(program)?,
            Err(errors) => {
                Judgement { total, build_errors: Some(errors.clone()), ..Judgement::default() }
            }
        };
        if let (Some(source), Some(failure)) = (&self.source, &mut judgement.failure) {
            failure.sanitizer_finding = source.sanitizer_finding(&failure.trial);
        }
        Ok(judgement)
    }
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    nix::unistd::access(file, nix::unistd::AccessFlags::X_OK).is_ok()
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    true
}

fn unknown_kind(file: &Path) -> Fatal {
    Fatal::Other(format!(
        "{}: neither an executable nor a source file ({}); any other command goes after `--`",
        escape::path(file),
        Language::usual_extensions(),
    ))
}
