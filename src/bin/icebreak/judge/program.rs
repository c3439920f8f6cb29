//! A command that can be run on a test, and its limits.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use icebreak::Puzzle;
use tempfile::TempDir;

use super::process::{Ending, Execution, Launch, Limits};
use super::source::Language;
use super::system;
use super::test_set::Test;
use super::trial::Trial;
use crate::error::Fatal;
use crate::escape;
use crate::output::Temporary;

/// A program may print twice the answer's length and this many bytes more.
const SPARE_OUTPUT: usize = 1 << 20;

/// The contest's limits for C, and what the user wants in place of any language's.
#[derive(Clone, Copy)]
pub struct ChosenLimits {
    pub contest: Limits,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl ChosenLimits {
    /// The user's limits, and `default` where they gave none.
    pub(super) fn or(self, default: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(default.time),
            memory: self.memory.unwrap_or(default.memory),
        }
    }
}

pub struct Program {
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// A submission runs in a folder of its own. A command may name files in ours.
    pub(super) is_submitted: bool,
    /// The folder with the built program, which must last as long as this does.
    pub(super) build: Option<Temporary<TempDir>>,
}

impl Program {
    pub(super) fn is_cpython(&self) -> bool {
        let tool = Path::new(&self.command[0]).file_name().unwrap_or_default();
        tool.as_encoded_bytes().starts_with(b"python")
            && (self.build.is_some() || !self.is_submitted)
    }

    pub(super) fn attempt(&self, test: Test) -> Result<Trial, Fatal> {
        self.attempt_within(self.limits, test)
    }

    pub(super) fn attempt_within(&self, limits: Limits, test: Test) -> Result<Trial, Fatal> {
        let expected = icebreak::solve(&test.case).to_string();
        let run =
            self.run(limits, test.case.to_string().as_bytes(), 2 * expected.len() + SPARE_OUTPUT);
        let execution = run.map_err(|error| self.cannot_run(&error, test.case.puzzle()))?;
        Ok(Trial::new(test, expected, execution))
    }

    /// Adds a hint if the user's command looks like a common slip.
    fn cannot_run(&self, error: &io::Error, puzzle: Puzzle) -> Fatal {
        let path = Path::new(&self.command[0]);
        let name = escape::path(path);
        let hint = if self.is_submitted {
            String::new()
        } else if Language::of(path).is_some() && (path.exists() || !name.contains(' ')) {
            let file = escape::shell_word(path.as_os_str().as_encoded_bytes());
            format!("; pass a source file without `--`: icebreak judge {puzzle} {file}")
        } else if path.is_file() && !name.contains('/') {
            let relative =
                escape::shell_word(&[b"./", path.as_os_str().as_encoded_bytes()].concat());
            format!("; to run a program in this directory, write `{relative}`")
        } else if !path.exists() && name.contains(' ') {
            "; there is no shell, so pass the program and its arguments as separate words".into()
        } else {
            String::new()
        };
        Fatal::Other(format!("cannot run `{name}`: {error}{hint}"))
    }

    fn run(&self, limits: Limits, input: &[u8], most_output: usize) -> io::Result<Execution> {
        let scratch = self.is_submitted.then(Temporary::directory).transpose()?;
        let folder = scratch.as_ref().map(|folder| folder.inner.path());
        #[cfg(unix)]
        folder.map(add_relative_stdin).transpose()?;
        // Contest judges let the stack take all of the memory limit.
        let (command, least_stack) = (&self.command, limits.memory);
        let mut execution =
            system::run(&Launch { command, limits, least_stack, folder, input, most_output })?;
        // Java is given a heap within the memory limit. When that is full, in any thread, it says this
        // and exits.
        let says_so = |text| {
            memchr::memmem::find(text, b"Terminating due to java.lang.OutOfMemoryError").is_some()
        };
        if self.build.is_some()
            && execution.ending == Ending::Exited(3)
            && (says_so(&execution.stdout) || says_so(&execution.stderr))
        {
            execution.ending = Ending::OutOfMemory;
        }
        Ok(execution)
    }
}

/// Many accepted programs read `dev/stdin`, without the leading slash, which worked on the contest's judge.
#[cfg(unix)]
fn add_relative_stdin(folder: &Path) -> io::Result<()> {
    std::fs::create_dir(folder.join("dev"))?;
    std::os::unix::fs::symlink("/dev/stdin", folder.join("dev/stdin"))
}
