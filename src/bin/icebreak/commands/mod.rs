//! Parsing the command line, and running the chosen command. Each command has its own file, which defines its
//! flags and calls the code that does the work.

mod check;
mod completions;
mod flags;
mod generate;
mod judge;
mod pick;
mod planning;
mod show;
mod solve;
mod task_run;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Fatal;
use crate::escape;
use crate::exit::Exit;
use crate::output::clean_up_on_signal;

/// A batch solver for two grid puzzles: swans on a melting lake, and breaking walls
#[derive(Parser)]
#[command(name = "icebreak", version, max_term_width = 100, after_help = include_str!("help/icebreak.txt"))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// With `defer`, clap builds the flags of only the chosen command. Building those of every command would make a run
// on a single case take a sixth longer.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve inputs and write their answer files
    Solve(solve::Solve),
    /// Verify answer files, without writing anything
    Check(check::Check),
    /// Generate random cases, a test suite, or a problem package for a contest judge
    Gen(generate::Generate),
    /// Filter, deduplicate and label cases, or convert them to the canonical format
    Pick(pick::Pick),
    /// Draw a case and explain its answer
    Show(show::Show),
    /// Test a solution, and find a small case on which it fails
    Judge(judge::Judge),
    /// Print a shell completion script
    Completions(completions::Completions),
}

/// Parses the arguments of the process, and runs the command that they name.
pub fn run() -> Result<Exit, Fatal> {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => suggest_solve(escape_arguments(error)).exit(),
    };
    clean_up_on_signal(crate::judge::stop_runs)?;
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

/// Escapes the user's arguments in a usage `error`. clap would repeat them unchanged in its message, and a file
/// name can hold an escape sequence that the terminal would act on.
fn escape_arguments(mut error: clap::Error) -> clap::Error {
    let mut escaped_values = Vec::new();
    for (kind, value) in error.context() {
        if let ContextValue::String(text) = value {
            let escaped = escape::bytes(text.as_bytes());
            if escaped != *text {
                escaped_values.push((kind, escaped));
            }
        }
    }
    for (kind, escaped) in escaped_values {
        error.insert(kind, ContextValue::String(escaped));
        // clap's tip is removed, because it may repeat the argument without escaping it.
        error.remove(ContextKind::Suggested);
    }
    error
}

/// Adds a tip to the `error` if an unknown command looks like a path. A user who types `icebreak lake.in` most
/// likely means `icebreak solve lake.in`.
fn suggest_solve(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && (word.contains(['.', '/']) || std::path::Path::new(word).exists())
    {
        let tip = format!("to solve it, run: icebreak solve {}", escape::arguments());
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

#[test]
fn the_flags_are_consistent() {
    Cli::command().debug_assert();
}

/// A command's one-line summary is the doc comment on its variant of [`Command`]. If a struct of flags has a doc
/// comment too, the struct's comment replaces the summary when clap builds the command's flags. This test fails if
/// a struct of flags is given a doc comment.
#[test]
fn each_command_keeps_its_summary() {
    for listed in Cli::command().get_subcommands() {
        let mut built = listed.clone();
        built.build();
        assert!(listed.get_about().is_some());
        assert_eq!(built.get_about(), listed.get_about());
    }
}
