//! A program that is ready to be judged, and how it is run on one test.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use icebreak::Puzzle;
use tempfile::TempDir;

use super::execution::{Ending, Execution, Launch};
use super::languages::Language;
use super::limits::Limits;
use super::system;
use super::test_set::Test;
use super::trial::Trial;
use crate::error::Fatal;
use crate::escape;
use crate::output::Temporary;

/// The limit on a program's output is twice the length of the answer, plus this many bytes.
const EXTRA_OUTPUT_BYTES: usize = 1 << 20;

pub struct Program {
    /// The executable, followed by its arguments.
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub kind: ProgramKind,
}

/// What the user passed to `icebreak judge`.
pub enum ProgramKind {
    /// A command after `--`.
    Command,
    /// An executable file.
    Executable,
    /// A source file. The directory holds the built program, and is removed when this value is dropped.
    Built { _directory: Temporary<TempDir> },
}

impl Program {
    /// Whether each run gets a new temporary directory as its working directory. A command that was passed after
    /// `--` runs in the current directory instead, because its arguments may name files there.
    pub(super) fn has_directory_for_each_run(&self) -> bool {
        match self.kind {
            ProgramKind::Command => false,
            ProgramKind::Executable | ProgramKind::Built { .. } => true,
        }
    }

    /// Whether the program is run by the standard Python interpreter, as opposed to PyPy or anything else.
    pub(super) fn runs_in_cpython(&self) -> bool {
        let name = self.executable().file_name().unwrap_or_default();
        match self.kind {
            // The user's own executable is not an interpreter, whatever its name is.
            ProgramKind::Executable => false,
            ProgramKind::Command | ProgramKind::Built { .. } => {
                name.as_encoded_bytes().starts_with(b"python")
            }
        }
    }

    pub(super) fn run_test(&self, test: Test) -> Result<Trial, Fatal> {
        self.run_test_with_limits(test, self.limits)
    }

    pub(super) fn run_test_with_limits(&self, test: Test, limits: Limits) -> Result<Trial, Fatal> {
        let input = test.case.to_string();
        let expected = icebreak::solve(&test.case).to_string();
        let max_output_bytes = 2 * expected.len() + EXTRA_OUTPUT_BYTES;
        let mut execution = self
            .execute(input.as_bytes(), limits, max_output_bytes)
            .map_err(|error| self.cannot_run(&error, test.case.puzzle()))?;
        if matches!(self.kind, ProgramKind::Built { .. }) && is_java_heap_full(&execution) {
            execution.ending = Ending::OutOfMemory;
        }
        Ok(Trial::new(test, expected, execution))
    }

    fn execute(
        &self,
        input: &[u8],
        limits: Limits,
        max_output_bytes: usize,
    ) -> io::Result<Execution> {
        let directory =
            if self.has_directory_for_each_run() { Some(create_run_directory()?) } else { None };
        system::run(&Launch {
            command: &self.command,
            limits,
            // Contest judges let the stack grow to the memory limit.
            min_stack_bytes: limits.memory,
            directory: directory.as_ref().map(|directory| directory.inner.path()),
            input,
            max_output_bytes,
        })
    }

    fn executable(&self) -> &Path {
        Path::new(&self.command[0])
    }

    fn cannot_run(&self, error: &io::Error, puzzle: Puzzle) -> Fatal {
        let name = escape::path(self.executable());
        let mut message = format!("cannot run `{name}`: {error}");
        if let ProgramKind::Command = self.kind
            && let Some(hint) = hint_for_command(self.executable(), puzzle)
        {
            message += &format!("; {hint}");
        }
        Fatal::Other(message)
    }
}

/// Returns advice if `path`, the first word after `--`, looks like a common mistake in typing the command.
fn hint_for_command(path: &Path, puzzle: Puzzle) -> Option<String> {
    let name = escape::path(path);
    let bytes = path.as_os_str().as_encoded_bytes();
    // An example is `-- "python3 solution.py"`, where the quotes make the whole command one word.
    let is_several_words = name.contains(' ') && !path.exists();
    if is_several_words {
        Some("there is no shell, so pass the program and its arguments as separate words".into())
    } else if Language::of(path).is_some() {
        let file = escape::shell_word(bytes);
        Some(format!("pass a source file without `--`: icebreak judge {puzzle} {file}"))
    } else if path.is_file() && !name.contains('/') {
        let relative = escape::shell_word(&[b"./", bytes].concat());
        Some(format!("to run a program in this directory, write `{relative}`"))
    } else {
        None
    }
}

/// Whether a Java program ran out of memory. The judge gives Java a heap that is smaller than the memory limit, so
/// the heap fills up before the limit is reached. The judge also passes `-XX:+ExitOnOutOfMemoryError`, which makes
/// Java print this message and exit with this status when that happens.
fn is_java_heap_full(execution: &Execution) -> bool {
    const STATUS: i32 = 3;
    const MESSAGE: &[u8] = b"Terminating due to java.lang.OutOfMemoryError";
    let has_message = |text| memchr::memmem::find(text, MESSAGE).is_some();
    execution.ending == Ending::Exited(STATUS)
        && (has_message(&execution.stdout) || has_message(&execution.stderr))
}

/// Creates the working directory for one run. Many programs that the contest accepted open `dev/stdin`, without
/// the leading slash. So the directory has a symlink at that path, which leads to `/dev/stdin`.
fn create_run_directory() -> io::Result<Temporary<TempDir>> {
    let directory = Temporary::directory()?;
    #[cfg(unix)]
    {
        let dev = directory.inner.path().join("dev");
        std::fs::create_dir(&dev)?;
        std::os::unix::fs::symlink("/dev/stdin", dev.join("stdin"))?;
    }
    Ok(directory)
}
