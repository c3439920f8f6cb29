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

// Only the chosen command's flags are built: all of them would add a sixth to a run on one case.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve inputs and write their answer files
    Solve(solve::Solve),
    /// Compare answer files with the right answers, and write nothing
    Check(check::Check),
    /// Generate cases from a seed, or a test set or a whole problem package for a judge
    Gen(generate::Generate),
    /// Print the cases that pass some filters, in the clean format
    Pick(pick::Pick),
    /// Draw a case with the working behind its answer
    Show(show::Show),
    /// Judge solutions by the contest's rules, and find the smallest case that breaks one
    Judge(judge::Judge),
    /// Print a script that teaches a shell to complete these commands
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

/// A doc comment on a group of flags would take the summary's place once the flags are built.
#[test]
fn each_command_keeps_its_summary() {
    for listed in Cli::command().get_subcommands() {
        let mut built = listed.clone();
        built.build();
        assert!(listed.get_about().is_some());
        assert_eq!(built.get_about(), listed.get_about());
    }
}
