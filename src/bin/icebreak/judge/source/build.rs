//! Building a copy of a source file in a temporary folder, so nothing is left beside the original.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use super::java;
use super::languages::Language;
use crate::judge::process::{Ending, Execution, Launch, Limits, MB};
use crate::judge::program::Program;
use crate::judge::trial::Trial;
use crate::judge::{sanitizers, system};
use crate::output::{Temporary, close};

pub(super) const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4096 * MB };
/// What Java's virtual machine needs beside its heap.
const JAVA_OVERHEAD: u64 = 64 * MB;

pub(super) struct SourceFile {
    pub language: &'static Language,
    text: Vec<u8>,
    /// The name of the copy.
    file: String,
    /// The class to run, in Java.
    class: String,
    /// The dialect that was tried last, which after a successful build is the file's own.
    dialect: &'static str,
    limits: Limits,
}

impl SourceFile {
    pub fn new(original: &Path, language: &'static Language, text: &[u8], limits: Limits) -> Self {
        let extension = original.extension().unwrap_or_default();
        let own = language.extensions.iter().find(|own| extension.eq_ignore_ascii_case(own));
        let extension = *own.unwrap_or(&language.extensions[0]);
        let java::Names { file, class } = match extension {
            "java" => java::names(&String::from_utf8_lossy(text)),
            _ => java::Names { file: format!("main.{extension}"), class: String::new() },
        };
        Self { language, text: text.into(), file, class, dialect: "", limits }
    }

    /// The program, or else the compiler's errors. The outer error is that there is no compiler.
    pub fn build(&mut self) -> io::Result<Result<Program, Vec<u8>>> {
        let mut errors = Vec::new();
        for dialect in self.language.dialects {
            self.dialect = dialect;
            let (folder, execution) = self.compile(self.language.build)?;
            match execution.ending {
                Ending::Exited(0) => {
                    return Ok(Ok(self.program(self.language.run, self.limits, folder)));
                }
                Ending::Exited(_) | Ending::Killed(_) => {
                    errors.push([execution.stderr, execution.stdout].concat());
                }
                _ => {
                    let stopped = b"The compiler needed too much time or memory, and was stopped.";
                    return Ok(Err(stopped.into()));
                }
            }
        }
        // The dialect with the fewest errors is most likely the one that the author meant.
        Ok(Err(errors.into_iter().min_by_key(Vec::len).unwrap_or_default()))
    }

    /// Builds the program again with sanitizers, and runs it on the case that it `failed`. `None`
    /// if they find nothing, or the compiler has none.
    pub fn sanitizer_finding(&self, failed: &Trial) -> Option<String> {
        if !self.language.has_sanitizers {
            return None;
        }
        let build = format!("{} {}", self.language.build, sanitizers::BUILD_FLAGS);
        let (folder, _) =
            self.compile(&build).ok().filter(|(_, run)| run.ending == Ending::Exited(0))?;
        let run = format!("{} {}", sanitizers::LAUNCHER, self.language.run);
        let program = self.program(&run, sanitizers::limits(self.limits), folder);
        let trial = program.attempt(failed.test.clone()).ok()?;
        sanitizers::first_finding(&trial.execution.stderr, &self.file)
    }

    fn compile(&self, command: &str) -> io::Result<(Temporary<TempDir>, Execution)> {
        let folder = Temporary::directory()?;
        let mut copy = File::create(folder.inner.path().join(&self.file))?;
        copy.write_all(&self.text).and_then(|()| close(copy))?;
        let execution = system::run(&Launch {
            command: &self.fill_in(command, folder.inner.path()),
            limits: BUILD_LIMITS,
            // Each thread reserves a whole stack, so a raised limit can keep a tool from starting.
            least_stack: 0,
            folder: Some(folder.inner.path()),
            input: b"",
            most_output: MB as usize,
        })?;
        Ok((folder, execution))
    }

    fn program(&self, command: &str, limits: Limits, built: Temporary<TempDir>) -> Program {
        let command = self.fill_in(command, built.inner.path());
        Program { command, limits, is_submitted: true, build: Some(built) }
    }

    /// The words of one of the language's commands. `{folder}` can only start a word.
    fn fill_in(&self, command: &str, folder: &Path) -> Vec<OsString> {
        let heap = self.limits.memory.saturating_sub(JAVA_OVERHEAD).max(self.limits.memory / 2);
        let fill_word = |word: &str| {
            let word = word
                .replace("{dialect}", self.dialect)
                .replace("{heap}", &heap.div_ceil(MB).to_string())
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
