//! `icebreak check`

use std::path::PathBuf;

use clap::Args;

use super::exit::{Exit, Failure};
use super::files;
use super::flags::{AnswerFormat, Threads};
use super::progress::with_bar;
use super::report::{Report, Verb};
use super::signals::tidy_up_on_signal;
use crate::dataset::{Placement, Run, check_file, pair};
use crate::input::Input;

/// Compare answer files with the right answers, and write nothing
#[derive(Args)]
#[command(
    after_help = "Exit status: 0 when all is well, 1 for bad data or a wrong or missing answer, 2 for bad usage, no inputs or an I/O failure."
)]
pub(super) struct Check {
    /// Input files, or directories to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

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
    pub fn run(self) -> Result<Exit, Failure> {
        if self.paths.iter().any(|path| Input::is_stdin(path)) {
            return Err(Failure::Other(
                "standard input has no answer file to check; give a PATH".into(),
            ));
        }
        let mut report = Report::new(Verb::Check, self.json, self.quiet);
        let workers = self.threads.start()?;
        let (sources, exit) = files::inputs(&self.paths)?;
        let pairs =
            pair(sources, Placement { directory: None, new_extension: self.format.ext.as_deref() });
        tidy_up_on_signal(|| {})?;
        with_bar(files::goal(pairs.iter().map(|pair| &pair.source), self.quiet), |tally| {
            let run = Run { frame: self.format.frame(), workers, tally };
            files::for_each(&pairs, &mut report, |pair| check_file(pair, self.strict, run));
        });
        Ok(exit.max(report.finish()?))
    }
}
