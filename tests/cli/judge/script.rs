//! A helper that judges a shell script.

use crate::helpers::{Directory, LAKE, Run};

/// Judges `script` on some `copies` of a lake whose answer is 2. Two cases run at a time.
pub fn judge_script(flags: &str, copies: usize, script: &str) -> Run {
    let directory = Directory::new(&[("a.in", &LAKE.repeat(copies))]);
    judge_script_in(&directory, flags, script)
}

/// Judges `script` on the lakes in the directory's `a.in`. Two cases run at a time.
pub fn judge_script_in(directory: &Directory, flags: &str, script: &str) -> Run {
    let mut command = directory.command(&format!("judge swan --tests a.in {flags} -- sh -c"));
    Run::of(command.arg(script).env("RAYON_NUM_THREADS", "2"))
}
