//! Turns a *submission* into a program that can be run. A submission is what the user asks to have judged: a
//! source file, an executable, or a command after `--`.

mod build;
mod find;
mod java;
mod java_tokens;
mod needed_file;
mod python;

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

pub use self::build::Build;
use self::build::SourceFile;
pub use self::find::source_files;
use self::needed_file::find_needed_file;
use super::languages::{Language, PYTHON};
use super::limits::{LimitSettings, Limits};
use super::program::{Program, ProgramKind};
use super::test_set::Test;
use crate::error::{Fatal, FileError};
use crate::escape;

pub struct Submission<'a> {
    /// The path of the source file or the executable. It is `None` for a command.
    pub file: Option<&'a Path>,
    /// The code and its language. It is `None` for a command or an executable.
    source: Option<SourceFile>,
    /// Whether the source file has bytes that are not UTF-8.
    pub(super) has_invalid_utf_8: bool,
    pub limits: Limits,
    /// A command or an executable needs no build, and counts as built successfully.
    pub(super) build: Build,
}

impl<'a> Submission<'a> {
    pub fn of_command(command: Vec<OsString>, limit_settings: LimitSettings) -> Self {
        Self::without_source(None, command, ProgramKind::Command, limit_settings)
    }

    /// Builds a source file, or takes an executable as it is. A source file that does not compile still gives a
    /// submission, which holds the compiler's errors.
    pub fn of_file(file: &'a Path, limit_settings: LimitSettings) -> Result<Self, Fatal> {
        match Language::of(file) {
            Some(language) => Self::of_source_file(file, language, limit_settings),
            None if is_executable(file) => Self::of_executable(file, limit_settings),
            None => Err(Fatal::Other(format!(
                "{}: neither an executable nor a source file ({}); any other command goes after `--`",
                escape::path(file),
                Language::usual_extensions(),
            ))),
        }
    }

    fn of_executable(file: &'a Path, limit_settings: LimitSettings) -> Result<Self, Fatal> {
        // The path must be absolute, because the program runs in another directory.
        let absolute = path::absolute(file).map_err(|error| FileError::read(file, error))?;
        Ok(Self::without_source(
            Some(file),
            vec![absolute.into()],
            ProgramKind::Executable,
            limit_settings,
        ))
    }

    fn without_source(
        file: Option<&'a Path>,
        command: Vec<OsString>,
        kind: ProgramKind,
        limit_settings: LimitSettings,
    ) -> Self {
        // The program's language is unknown, so it gets the same default limits as C.
        let limits = limit_settings.override_defaults(limit_settings.default_limits_for_c);
        let build = Build::Succeeded(Program { command, limits, kind });
        Self { file, source: None, has_invalid_utf_8: false, limits, build }
    }

    fn of_source_file(
        file: &'a Path,
        mut language: &'static Language,
        limit_settings: LimitSettings,
    ) -> Result<Self, Fatal> {
        let bytes = fs::read(file).map_err(|error| FileError::read(file, error))?;
        // Comments are often in an older encoding, and some compilers refuse such bytes even in a comment. So
        // `decode` replaces the bytes that are not UTF-8 with U+FFFD before the build.
        let (text, _, has_invalid_utf_8) = encoding_rs::UTF_8.decode(&bytes);
        let mut code = text.as_bytes();
        if language.name == PYTHON.name {
            language = python::choose_interpreter(file, &text);
            // A Python file can declare its encoding. Python then decodes the file itself, so it must get the
            // original bytes.
            if has_invalid_utf_8 && python::declares_other_encoding(language, &text) {
                code = &bytes;
            }
        }
        let default_limits = language.limits(limit_settings.default_limits_for_c);
        let limits = limit_settings.override_defaults(default_limits);
        let mut source = SourceFile::new(file, language, code, limits);
        let build = source.build().map_err(|error| {
            let name = escape::path(file);
            let tool = language.tool();
            Fatal::Other(format!("{name}: cannot build it with `{tool}`: {error}"))
        })?;
        Ok(Self { file: Some(file), source: Some(source), has_invalid_utf_8, limits, build })
    }

    /// The name of the source file's language. It is `None` for a command or an executable.
    pub fn language(&self) -> Option<&'static str> {
        self.source.as_ref().map(|source| source.language.name)
    }

    pub fn language_or_executable(&self) -> &'static str {
        self.language().unwrap_or("executable")
    }

    /// Whether the program is run by the standard Python interpreter.
    pub(super) fn runs_in_cpython(&self) -> bool {
        match &self.build {
            Build::Succeeded(program) => program.runs_in_cpython(),
            Build::Failed { .. } => false,
        }
    }

    /// Looks for another file that the program needs, such as a header or a module.
    ///
    /// The judge copies only the source file to a temporary directory, and builds it there. So the `errors` of the
    /// build or of a run report any other file as missing. If such a file exists beside the original source file,
    /// this returns its path.
    pub(super) fn needed_file_named_in(&self, errors: &[u8]) -> Option<PathBuf> {
        let source = self.source.as_ref()?;
        find_needed_file(self.file?, source.language, errors)
    }

    /// For a C or C++ source file, returns the first error that the compiler's sanitizers find on this `test`.
    pub(super) fn sanitizer_finding(&self, test: &Test) -> Option<String> {
        self.source.as_ref()?.sanitizer_finding(test)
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
