//! `icebreak solve`

use std::path::PathBuf;

use clap::Args;
use icebreak::Batch;

use super::files;
use super::flags::{AnswerFormat, Exclude, Threads};
use super::report::{FileReport, tell_of_input};
use super::summary::Verb;
use crate::dataset::{
    Placement, Solving, mark_up_to_date, print_answers, update_answer, write_answer,
};
use crate::error::{Fatal, is_stdin};
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::with_bar;

/// Solve inputs and write their answer files
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 when all is well, 1 for bad data or a differing answer, 2 for bad usage, no inputs or an I/O failure."
)]
pub struct Solve {
    /// Files, or directories to search. With none, or `-`, read standard input and print the
    /// answers
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    exclude: Exclude,

    /// Write the answer files under DIR, not beside the inputs
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print the answers and write no file
    #[arg(long, conflicts_with_all = ["output", "json", "ext", "update"])]
    stdout: bool,

    /// Replace answer files that differ
    #[arg(long)]
    force: bool,

    /// Skip each input whose answer file is newer, and replace or touch the older ones
    #[arg(long)]
    update: bool,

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
    pub fn run(mut self) -> Result<Exit, Fatal> {
        if self.paths.is_empty() {
            self.paths.push("-".into());
        }
        let reads_stdin = self.paths.iter().any(|path| is_stdin(path));
        if reads_stdin && (self.output.is_some() || self.json || self.update) {
            return Err(Fatal::Other(
                "the answers to standard input are printed; -o, --json and --update need a PATH"
                    .into(),
            ));
        }
        if reads_stdin && self.paths.len() > 1 && !self.stdout {
            return Err(Fatal::Other("to mix `-` with other paths, add --stdout".into()));
        }
        if self.stdout || reads_stdin { self.print_answers() } else { self.write_files() }
    }

    fn print_answers(self) -> Result<Exit, Fatal> {
        self.threads.start()?;
        let (inputs, mut exit) = files::inputs_except(&self.paths, &self.exclude, self.quiet)?;
        let printed = with_bar(files::goal(inputs.iter(), self.quiet), |tally| {
            print_answers(
                &inputs,
                Solving { frame: self.format.frame(), batch: &Batch::new(), tally },
                |input, outcome| {
                    exit = exit.max(tell_of_input(&input.path, &outcome, self.quiet));
                },
            )
        });
        ignore_closed_pipe(printed)?;
        Ok(exit)
    }

    fn write_files(self) -> Result<Exit, Fatal> {
        let mut report = FileReport::new(Verb::Solve, self.json, self.quiet);
        self.threads.start()?;
        let placement = Placement {
            directory: self.output.as_deref(),
            new_extension: self.format.ext.as_deref(),
        };
        let (mut pairs, exit) = files::pairs(&self.paths, &self.exclude, placement, self.quiet)?;
        if self.update {
            let goal = files::goal_without_total("comparing times", self.quiet);
            with_bar(goal, |tally| mark_up_to_date(&mut pairs, tally));
        }
        let to_read = pairs.iter().filter(|pair| !pair.is_up_to_date).map(|pair| &pair.input);
        with_bar(files::goal(to_read, self.quiet), |tally| {
            let solving = Solving { frame: self.format.frame(), batch: &Batch::new(), tally };
            if self.update {
                report.for_each(&pairs, |pair| update_answer(pair, solving));
            } else {
                report.for_each(&pairs, |pair| write_answer(pair, self.force, solving));
            }
        });
        Ok(exit.max(report.finish(&pairs)?))
    }
}
