//! The command line. Only this module prints or exits.

mod check;
mod exit;
mod files;
mod flags;
mod progress;
mod report;
mod signals;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solve, check, generate, draw and judge two grid puzzles: on which day two swans meet on a
/// melting lake, and how many cells each wall would join if it were broken
#[derive(Parser)]
#[command(name = "icebreak", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Check(check::Check),
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(solve) => solve.run(),
        Command::Check(check) => check.run(),
    };
    exit::finish(result)
}

#[test]
fn the_flags_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
