//! Builds a source file. A copy is built in a temporary directory, so nothing is left beside the original.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use super::java;
use crate::judge::execution::{Ending, Execution, Launch};
use crate::judge::languages::Language;
use crate::judge::limits::{Limits, MB};
use crate::judge::program::{Program, ProgramKind};
use crate::judge::test_set::Test;
use crate::judge::{sanitizers, system};
use crate::output::{Temporary, close};

/// The limits for a compiler, or for another tool that the build needs.
const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(60), memory: 4096 * MB };
/// The memory that Java's virtual machine needs in addition to its heap.
const JAVA_OVERHEAD: u64 = 64 * MB;

/// The result of building a source file.
pub enum Build {
    Succeeded(Program),
    /// The file does not compile, and `errors` is what the compiler printed.
    Failed {
        errors: Vec<u8>,
    },
}

pub(super) struct SourceFile {
    pub language: &'static Language,
    code: Vec<u8>,
    /// The file name of the copy that is built.
    copy_name: String,
    /// The class to run. It is empty unless the language is Java.
    java_class: String,
    /// The compiler's flag for a version of the language, such as `-std=gnu11`. After a successful build, it is
    /// the flag that worked.
    standard: &'static str,
    /// The limits for running the built program.
    limits: Limits,
}

impl SourceFile {
    pub fn new(original: &Path, language: &'static Language, code: &[u8], limits: Limits) -> Self {
        let extension = extension_for_copy(original, language);
        let mut source = Self {
            language,
            code: code.into(),
            copy_name: format!("main.{extension}"),
            java_class: String::new(),
            standard: "",
            limits,
        };
        if extension == "java" {
            let names = java::names(&String::from_utf8_lossy(code));
            source.copy_name = names.file;
            source.java_class = names.class;
        }
        source
    }

    /// Tries each standard (version) of the language until the file builds. Returns an error only if the compiler
    /// cannot be run at all.
    pub fn build(&mut self) -> io::Result<Build> {
        let mut errors_of_each_standard = Vec::new();
        for standard in self.language.standards {
            self.standard = standard;
            let directory = Temporary::directory()?;
            let compilation = self.compile(self.language.build_command, directory.inner.path())?;
            match compilation.ending {
                Ending::Exited(0) => {
                    let program = self.program(self.language.run_command, self.limits, directory);
                    return Ok(Build::Succeeded(program));
                }
                Ending::Exited(_) | Ending::Killed(_) => {
                    errors_of_each_standard.push([compilation.stderr, compilation.stdout].concat());
                }
                _ => {
                    let message = b"The compiler needed too much time or memory, and was stopped.";
                    return Ok(Build::Failed { errors: message.into() });
                }
            }
        }
        // The file builds under no standard. The author most likely meant the one that gives the shortest list of
        // errors, so that list is reported.
        let errors = errors_of_each_standard.into_iter().min_by_key(Vec::len).unwrap_or_default();
        Ok(Build::Failed { errors })
    }

    /// Builds the program again with the compiler's sanitizers, runs it on the `test`, and returns the first error
    /// that they find. Returns `None` if they find nothing, or if the compiler has no sanitizers.
    pub fn sanitizer_finding(&self, test: &Test) -> Option<String> {
        if !self.language.has_sanitizers {
            return None;
        }
        let build_command = format!("{} {}", self.language.build_command, sanitizers::BUILD_FLAGS);
        let directory = Temporary::directory().ok()?;
        let compilation = self.compile(&build_command, directory.inner.path()).ok()?;
        if compilation.ending != Ending::Exited(0) {
            return None;
        }
        let run_command = format!("{} {}", sanitizers::COMMAND_PREFIX, self.language.run_command);
        let program = self.program(&run_command, sanitizers::raise_limits(self.limits), directory);
        let trial = program.run_test(test.clone()).ok()?;
        sanitizers::first_finding(&trial.execution.stderr, &self.copy_name)
    }

    /// Copies the code into the `directory`, and runs the `build_command` there.
    fn compile(&self, build_command: &str, directory: &Path) -> io::Result<Execution> {
        let mut copy = File::create(directory.join(&self.copy_name))?;
        copy.write_all(&self.code)?;
        close(copy)?;
        let command = self.expand_command(build_command, directory);
        run_tool(&command, Some(directory), b"")
    }

    /// The program that has been built in the `directory`.
    fn program(&self, run_command: &str, limits: Limits, directory: Temporary<TempDir>) -> Program {
        let command = self.expand_command(run_command, directory.inner.path());
        Program { command, limits, kind: ProgramKind::Built { _directory: directory } }
    }

    /// Splits one of a [`Language`]'s commands into words, and fills in its placeholders.
    fn expand_command(&self, template: &str, directory: &Path) -> Vec<OsString> {
        template.split(' ').map(|word| self.expand_word(word, directory)).collect()
    }

    fn expand_word(&self, word: &str, directory: &Path) -> OsString {
        let filled_in = word
            .replace("{standard}", self.standard)
            .replace("{heap}", &self.java_heap_mb().to_string())
            .replace("{file}", &self.copy_name)
            .replace("{class}", &self.java_class);
        // A path need not be UTF-8, so `replace` cannot insert it. `{directory}` always starts a word.
        let Some(rest) = filled_in.strip_prefix("{directory}") else { return filled_in.into() };
        let mut expanded = OsString::from(directory);
        expanded.push(rest);
        expanded
    }

    /// The size of Java's heap. It is the memory limit minus the virtual machine's own needs, but at least half of
    /// the limit.
    fn java_heap_mb(&self) -> u64 {
        let memory = self.limits.memory;
        let heap = memory.saturating_sub(JAVA_OVERHEAD).max(memory / 2);
        heap.div_ceil(MB)
    }
}

/// Runs a compiler or another tool of the build, in the `directory` or else in the current directory.
pub(super) fn run_tool(
    command: &[OsString],
    directory: Option<&Path>,
    input: &[u8],
) -> io::Result<Execution> {
    system::run(&Launch {
        command,
        limits: TOOL_LIMITS,
        // A judged program gets a higher limit on its stack, but a tool does not. Each thread reserves a whole
        // stack, so a high limit could keep a tool with many threads from starting.
        min_stack_bytes: 0,
        directory,
        input,
        max_output_bytes: MB as usize,
    })
}

/// The extension of the `original` file, spelled as the language's tools expect. For example, `.CPP` gives `cpp`.
fn extension_for_copy(original: &Path, language: &Language) -> &'static str {
    let extension = original.extension().unwrap_or_default();
    let matching = language.extensions.iter().find(|known| extension.eq_ignore_ascii_case(known));
    matching.unwrap_or(&language.extensions[0])
}
