//! The `icebreak` command. It uses only the library's public API.

mod commands;
mod compression;
mod contest;
mod dataset;
mod error;
mod escape;
mod exit;
mod judge;
mod output;
mod package;
mod parallel;
mod pick;
mod report;
mod show;
mod symlinks;
mod words;

use std::process::ExitCode;

fn main() -> ExitCode {
    // `judge` starts copies of this executable to supervise the programs that it tests.
    if let Some(exit_code) = judge::supervise_if_asked() {
        return exit_code;
    }
    // An input that is truncated while it is memory-mapped must cause an error message, and not a crash.
    let result = dataset::survive_changing_inputs(commands::run);
    exit::finish(result)
}
