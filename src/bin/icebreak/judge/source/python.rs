//! Finds the interpreter and the encoding that a Python file asks for in its first lines.

use std::ffi::OsString;
use std::path::Path;

use super::build::run_tool;
use crate::escape;
use crate::judge::execution::Ending;
use crate::judge::languages::{Language, PYPY, PYTHON};
use crate::output::note;

/// A Python script that reads source code from standard input, and prints the standard name of its encoding.
const PRINT_ENCODING: &str = "import codecs, sys, tokenize
encoding, _ = tokenize.detect_encoding(sys.stdin.buffer.readline)
print(codecs.lookup(encoding).name)";

/// Returns PyPy if the `#!` line of the `code` asks for it and it is installed, and the usual Python otherwise.
pub(super) fn choose_interpreter(file: &Path, code: &str) -> &'static Language {
    let first_line = code.lines().next().unwrap_or_default();
    let asks_for_pypy = first_line.starts_with("#!") && first_line.contains("pypy");
    if !asks_for_pypy {
        return &PYTHON;
    }
    if which::which(PYPY.tool()).is_ok() {
        return &PYPY;
    }
    note!("{}: `pypy3` is not installed, so `python3` runs it", escape::path(file));
    &PYTHON
}

/// Asks the `interpreter` whether the `code` declares an encoding other than UTF-8, as in `# coding: cp949`.
///
/// If the interpreter fails, the result is `false`. The build runs the same interpreter afterwards, so the failure
/// is reported then.
pub(super) fn declares_other_encoding(interpreter: &Language, code: &str) -> bool {
    // `-I` keeps Python from importing anything from the current directory.
    let command = [interpreter.tool(), "-I", "-c", PRINT_ENCODING].map(OsString::from);
    let Ok(execution) = run_tool(&command, None, code.as_bytes()) else { return false };
    let encoding = String::from_utf8_lossy(&execution.stdout);
    execution.ending == Ending::Exited(0) && encoding.trim() != "utf-8"
}
