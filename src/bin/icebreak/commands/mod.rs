//! The command line: one file for each command, with its flags and its wiring.

mod check;
mod completions;
mod dry_run;
mod faults;
mod files;
mod flags;
mod generate;
mod json_lines;
mod judge;
mod pick;
mod report;
mod show;
mod solve;
mod strays;
mod summary;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Fatal;
use crate::exit::Exit;
use crate::output::tidy_up_on_signal;

/// Solve, check, generate, filter, draw and judge two grid puzzles: on which day two swans meet on
/// a melting lake, and how many cells each wall would join if it were broken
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
    Gen(generate::Generate),
    Pick(pick::Pick),
    Show(show::Show),
    Judge(judge::Judge),
    Completions(completions::Completions),
}

/// Runs the command that the process was given.
pub fn run() -> Result<Exit, Fatal> {
    let command = Cli::parse().command;
    tidy_up_on_signal(crate::judge::stop_runs)?;
    match command {
        Command::Solve(solve) => solve.run(),
        Command::Check(check) => check.run(),
        Command::Gen(generate) => generate.run(),
        Command::Pick(pick) => pick.run(),
        Command::Show(show) => show.run(),
        Command::Judge(judge) => judge.run(),
        Command::Completions(completions) => completions.run(Cli::command()),
    }
}

#[test]
fn the_flags_are_consistent() {
    Cli::command().debug_assert();
}
