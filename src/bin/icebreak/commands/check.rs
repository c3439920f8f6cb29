//! `icebreak check`

use std::path::PathBuf;

use clap::Args;
use icebreak::Batch;

use super::files;
use super::flags::{AnswerFormat, Exclude, Threads};
use super::report::FileReport;
use super::summary::Verb;
use crate::dataset::{Placement, Solving, check_answer};
use crate::error::{Fatal, is_stdin};
use crate::exit::Exit;
use crate::output::with_bar;

/// Compare answer files with the right answers, and write nothing
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 when all is well, 1 for bad data or a wrong or missing answer, 2 for bad usage, no inputs or an I/O failure."
)]
pub struct Check {
    /// Input files, or directories to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    exclude: Exclude,

    /// Also demand what a judge does: one case in a file, the contest's sizes, and the clean format
    #[arg(long)]
    strict: bool,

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

impl Check {
    pub fn run(self) -> Result<Exit, Fatal> {
        if self.paths.iter().any(|path| is_stdin(path)) {
            return Err(Fatal::Other(
                "standard input has no answer file to check; give a PATH".into(),
            ));
        }
        let mut report = FileReport::new(Verb::Check, self.json, self.quiet);
        self.threads.start()?;
        let placement = Placement { directory: None, new_extension: self.format.ext.as_deref() };
        let (pairs, exit) = files::pairs(&self.paths, &self.exclude, placement, self.quiet)?;
        with_bar(files::goal(pairs.iter().map(|pair| &pair.input), self.quiet), |tally| {
            let solving = Solving { frame: self.format.frame(), batch: &Batch::new(), tally };
            report.for_each(&pairs, |pair| check_answer(pair, self.strict, solving));
        });
        Ok(exit.max(report.finish(&pairs)?))
    }
}
