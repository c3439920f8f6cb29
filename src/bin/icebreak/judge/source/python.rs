//! The interpreter and the encoding that a Python file asks for in its first lines.

use std::path::Path;

use super::build::BUILD_LIMITS;
use super::languages::{Language, PYPY, PYTHON};
use crate::escape;
use crate::judge::process::{Ending, Launch, MB};
use crate::judge::system;
use crate::output::note;

/// Prints the usual name of the encoding that the source code on standard input declares.
const PRINT_ENCODING: &str = "import codecs, sys, tokenize
encoding, _ = tokenize.detect_encoding(sys.stdin.buffer.readline)
print(codecs.lookup(encoding).name)";

/// PyPy, if the `#!` line asks for it and it is installed.
pub(super) fn interpreter_for(file: &Path, text: &str) -> &'static Language {
    let first_line = text.lines().next().unwrap_or_default();
    if !(first_line.starts_with("#!") && first_line.contains("pypy")) {
        return &PYTHON;
    }
    if which::which(PYPY.tool()).is_ok() {
        return &PYPY;
    }
    note!("{}: `pypy3` is not installed, so `python3` runs it", escape::path(file));
    &PYTHON
}

/// The encoding in which the `interpreter` would read a file that has this `text`. It is `None` if the
/// interpreter fails, which the build then reports.
pub(super) fn source_encoding(interpreter: &Language, text: &str) -> Option<String> {
    // `-I` keeps Python from importing anything from the current directory.
    let command = [interpreter.tool(), "-I", "-c", PRINT_ENCODING].map(Into::into);
    let launch = Launch {
        command: &command,
        limits: BUILD_LIMITS,
        least_stack: 0,
        folder: None,
        input: text.as_bytes(),
        most_output: MB as usize,
    };
    let execution = system::run(&launch).ok().filter(|run| run.ending == Ending::Exited(0))?;
    Some(String::from_utf8_lossy(&execution.stdout).trim().into())
}
