//! `icebreak solve`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::exit::{Exit, Failure};
use super::files;
use super::flags::{AnswerFormat, Threads};
use super::progress::{print, with_bar};
use super::report::{Report, Verb, tell_of_input};
use super::signals::tidy_up_on_signal;
use crate::dataset::{Placement, Run, pair, print_all, solve_file};
use crate::input::Input;

/// Solve inputs and write their answer files
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 when all is well, 1 for bad data or a differing answer, 2 for bad usage, no inputs or an I/O failure."
)]
pub(super) struct Solve {
    /// Files, or directories to search. With none, or `-`, read standard input and print the answers
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Write the answer files under DIR, not beside the inputs
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print the answers and write no file
    #[arg(long, conflicts_with_all = ["output", "json", "ext"])]
    stdout: bool,

    /// Replace answer files that differ
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    format: AnswerFormat,

    /// Print one line of JSON for each file, with its status
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,

    /// Show only errors
    #[arg(short, long)]
    quiet: bool,
}

impl Solve {
    pub fn run(mut self) -> Result<Exit, Failure> {
        if self.paths.is_empty() {
            self.paths.push("-".into());
        }
        let reads_stdin = self.paths.iter().any(|path| Input::is_stdin(path));
        if reads_stdin && (self.output.is_some() || self.json) {
            return Err(Failure::Other(
                "the answers to standard input are printed; -o and --json need a PATH".into(),
            ));
        }
        if reads_stdin && self.paths.len() > 1 && !self.stdout {
            return Err(Failure::Other("to mix `-` with other paths, add --stdout".into()));
        }
        if self.stdout || reads_stdin {
            self.print_answers(reads_stdin)
        } else {
            self.write_files()
        }
    }

    fn print_answers(self, reads_stdin: bool) -> Result<Exit, Failure> {
        let workers = self.threads.start()?;
        let (sources, mut exit) = files::inputs(&self.paths)?;
        let is_typed = reads_stdin && io::stdin().is_terminal();
        if io::stderr().is_terminal() {
            tidy_up_on_signal(|| {})?;
        }
        let printed = with_bar(files::goal(sources.iter(), self.quiet || is_typed), |tally| {
            print_all(
                &sources,
                Run { frame: self.format.frame(), workers, tally },
                print,
                |source, outcome| {
                    exit = exit.max(tell_of_input(&source.path, &outcome, self.quiet));
                },
            )
        });
        super::exit::ignore_closed_pipe(printed)?;
        Ok(exit)
    }

    fn write_files(self) -> Result<Exit, Failure> {
        let mut report = Report::new(Verb::Solve, self.json, self.quiet);
        let workers = self.threads.start()?;
        let (sources, exit) = files::inputs(&self.paths)?;
        let pairs = pair(
            sources,
            Placement {
                directory: self.output.as_deref(),
                new_extension: self.format.ext.as_deref(),
            },
        );
        tidy_up_on_signal(|| {})?;
        with_bar(files::goal(pairs.iter().map(|pair| &pair.source), self.quiet), |tally| {
            let run = Run { frame: self.format.frame(), workers, tally };
            files::for_each(&pairs, &mut report, |pair| solve_file(pair, self.force, run));
        });
        Ok(exit.max(report.finish()?))
    }
}
