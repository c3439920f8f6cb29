//! The `icebreak` command. It sees only the library's public API.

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
    judge::supervise_if_asked()
        .unwrap_or_else(|| exit::finish(dataset::survive_changing_inputs(commands::run)))
}
