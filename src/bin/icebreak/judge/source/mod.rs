//! From a file that someone has handed in to a program that can be run.

mod find;
mod java;
mod languages;

use std::ffi::OsString;
use std::path::{self, Path};
use std::time::Duration;
use std::{fs, io};

pub use self::find::source_files;
use self::languages::LANGUAGES;
pub use self::languages::Language;
use super::process::{Ending, Launch, Limits, MB};
use super::program::{ChosenLimits, Program};
use super::scratch::ScratchFolder;
use super::system;
use crate::dataset::FileError;
use crate::escape;
use crate::exit::Fatal;

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4096 * MB };
/// What Java's virtual machine needs beside its heap.
const JAVA_OVERHEAD: u64 = 64 * MB;

pub struct Submission<'a> {
    pub file: &'a Path,
    /// `None` for an executable.
    pub language: Option<&'static Language>,
    pub limits: Limits,
    /// Or else what the compiler said.
    pub program: Result<Program, Vec<u8>>,
}

impl<'a> Submission<'a> {
    /// Builds a copy in a temporary folder, so nothing is left beside the file.
    pub fn build(file: &'a Path, chosen: ChosenLimits) -> Result<Self, Fatal> {
        let unreadable = |error| FileError::read(file, error);
        let Some(language) = Language::of(file) else {
            if !is_executable(file) {
                return Err(unknown_kind(file));
            }
            let limits = chosen.over(chosen.contest);
            let command = vec![path::absolute(file).map_err(unreadable)?.into()];
            let program = Program::submitted(command, limits, None);
            return Ok(Self { file, language: None, limits, program: Ok(program) });
        };
        let limits = chosen.over(language.limits(chosen.contest));
        // Bytes that are no UTF-8 stand in comments, and some compilers refuse them even there.
        let bytes = fs::read(file).map_err(unreadable)?;
        let source = without_coding_line(&encoding_rs::UTF_8.decode(&bytes).0);
        let blanks = Blanks::new(file, &source, limits);
        let program = compile(language, &source, &blanks).map_err(|error| {
            let tool = language.build.split(' ').next().unwrap_or_default();
            Fatal::Other(format!("{}: cannot build it with `{tool}`: {error}", escape::path(file)))
        })?;
        let program = program.map(|folder| {
            Program::submitted(blanks.fill(language.run, folder.path()), limits, Some(folder))
        });
        Ok(Self { file, language: Some(language), limits, program })
    }

    pub fn language_name(&self) -> &'static str {
        self.language.map_or("executable", |language| language.name)
    }
}

/// The folder with the result, or the compiler's complaints.
fn compile(
    language: &Language,
    source: &str,
    blanks: &Blanks,
) -> io::Result<Result<ScratchFolder, Vec<u8>>> {
    let folder = ScratchFolder::new()?;
    fs::write(folder.path().join(&blanks.file), source)?;
    let execution = system::run(&Launch {
        command: &blanks.fill(language.build, folder.path()),
        limits: BUILD_LIMITS,
        folder: Some(folder.path()),
        input: b"",
        most_output: MB as usize,
    })?;
    Ok(match execution.ending {
        Ending::Exited(0) => Ok(folder),
        Ending::Exited(_) | Ending::Killed(_) => Err([execution.stderr, execution.stdout].concat()),
        _ => Err(b"The compiler needed too much time or memory, and was stopped.".into()),
    })
}

/// What stands for `{file}`, `{class}` and `{heap}` in a language's commands.
struct Blanks {
    file: String,
    class: String,
    heap_megabytes: u64,
}

impl Blanks {
    fn new(original: &Path, source: &str, limits: Limits) -> Self {
        let extension = original.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let java::Names { file, class } = match extension.as_str() {
            "java" => java::names(source),
            _ => java::Names { file: format!("main.{extension}"), class: String::new() },
        };
        let heap = limits.memory.saturating_sub(JAVA_OVERHEAD).max(limits.memory / 2);
        Self { file, class, heap_megabytes: heap.div_ceil(MB) }
    }

    /// The words of a command, any of which may start with `{folder}`.
    fn fill(&self, command: &str, folder: &Path) -> Vec<OsString> {
        let fill_word = |word: &str| {
            let word = word
                .replace("{heap}", &self.heap_megabytes.to_string())
                .replace("{file}", &self.file)
                .replace("{class}", &self.class);
            match word.strip_prefix("{folder}") {
                Some(rest) => [folder.as_os_str(), rest.as_ref()].into_iter().collect(),
                None => word.into(),
            }
        };
        command.split(' ').map(fill_word).collect()
    }
}

/// The copy is UTF-8, whatever a comment in Python's first two lines says of the original.
fn without_coding_line(source: &str) -> String {
    let declares = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = source.split_inclusive('\n').enumerate();
    lines.map(|(nth, line)| if nth < 2 && declares(line) { "\n" } else { line }).collect()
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
    let known: Vec<&str> = LANGUAGES.iter().map(|language| language.extensions[0]).collect();
    Fatal::Other(format!(
        "{}: neither an executable nor a source file (.{}); any other command goes after `--`",
        escape::path(file),
        known.join(", ."),
    ))
}
