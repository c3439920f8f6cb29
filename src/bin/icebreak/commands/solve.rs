//! `icebreak solve`

use std::path::PathBuf;

use clap::Args;
use icebreak::Batch;

use super::dry_run::print_plan;
use super::files;
use super::flags::{AnswerFormat, Exclude, Threads};
use super::report::{FileReport, tell_of_input};
use super::summary::Verb;
use crate::dataset::{
    InputFile, Records, Request, Solving, print_answers, refuse_unwritable_tree, write_answer,
};
use crate::error::{Fatal, is_stdin};
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::{Goal, set_quiet, with_bar};

#[derive(Args)]
#[command(after_help = include_str!("help/solve.txt"))]
pub struct Solve {
    /// Input files, or directories to search. Without a path, or with `-`, read standard input and print
    /// the answers
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    exclude: Exclude,

    /// Write the answer files under DIR instead of beside the inputs
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print the answers instead of writing files
    #[arg(long, conflicts_with_all = ["output", "json", "ext", "update", "dry_run"])]
    stdout: bool,

    /// Overwrite wrong answer files
    #[arg(long)]
    force: bool,

    /// Skip inputs that are unchanged since the last --update, and overwrite answer files that it recorded
    /// and that are now stale
    #[arg(long)]
    update: bool,

    /// List each input and its answer path, without solving or writing anything
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    format: AnswerFormat,

    /// Print a line of JSON with the status of each answer file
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
        if reads_stdin && (self.output.is_some() || self.json || self.update || self.dry_run) {
            return Err(Fatal::Other(
                "-o, --json, --update and --dry-run need a PATH, because the answers to standard input are printed"
                    .into(),
            ));
        }
        if reads_stdin && self.paths.len() > 1 && !self.stdout {
            return Err(Fatal::Other("to mix `-` with other paths, add --stdout".into()));
        }
        set_quiet(self.quiet);
        self.threads.start()?;
        if self.stdout || reads_stdin { self.print_answers() } else { self.write_files() }
    }

    fn print_answers(self) -> Result<Exit, Fatal> {
        let (inputs, mut faults) = files::inputs(self.exclude.request(&self.paths))?;
        let solving = Solving { frame: self.format.frame(), batch: &Batch::new() };
        let report = |input: &InputFile, outcome| tell_of_input(&input.path, &outcome, &mut faults);
        let printed =
            with_bar(files::goal(inputs.iter()), || print_answers(&inputs, solving, report));
        ignore_closed_pipe(printed)?;
        Ok(faults.finish())
    }

    fn write_files(self) -> Result<Exit, Fatal> {
        let mut report = FileReport::new(Verb::Solve, self.json);
        let request = Request {
            output: self.output.as_deref(),
            extension: self.format.ext.as_deref(),
            will_write: !self.dry_run,
            ..self.exclude.request(&self.paths)
        };
        let (plan, faults) = files::pairs(request, !self.dry_run)?;
        if self.dry_run {
            return print_plan(&plan, faults, self.json);
        }
        report.faults = faults;
        let (pairs, frame) = (&plan.inputs, self.format.frame());
        if let Some(tree) = request.output {
            refuse_unwritable_tree(tree, pairs)?;
        }
        let solving = Solving { frame, batch: &Batch::new() };
        if self.update {
            let records =
                with_bar(Goal::Files("looking for changes"), || Records::open(pairs, frame));
            with_bar(files::goal(records.unproven().map(|pair| &pair.input)), || {
                report.for_each(pairs, |nth| records.update(nth, self.force, solving));
            });
            records.finish();
        } else {
            with_bar(files::goal(pairs.iter().map(|pair| &pair.input)), || {
                report.for_each(pairs, |nth| write_answer(&pairs[nth], self.force, None, solving));
            });
        }
        report.finish(pairs)
    }
}
