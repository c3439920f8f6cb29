//! `icebreak check`

use std::path::PathBuf;

use clap::Args;
use icebreak::Batch;

use super::files;
use super::flags::{AnswerFormat, Exclude, Threads};
use super::report::FileReport;
use super::summary::Verb;
use crate::dataset::{Found, Request, Solving, check_answer, refuse_unreadable_tree};
use crate::error::{Fatal, is_stdin};
use crate::exit::Exit;
use crate::output::{set_quiet, with_bar};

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

    /// Check the answer files under DIR, as `solve -o DIR` wrote them
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Also demand what a judge does: one case in a file, the contest's sizes, the clean format, and
    /// no answer without an input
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
        set_quiet(self.quiet);
        let mut report = FileReport::new(Verb::Check, self.json);
        self.threads.start()?;
        let request = Request {
            output: self.output.as_deref(),
            extension: self.format.ext.as_deref(),
            lists_orphans: self.strict,
            ..self.exclude.request(&self.paths)
        };
        if let Some(tree) = request.output {
            refuse_unreadable_tree(tree)?;
        }
        let (Found { inputs: pairs, orphans, .. }, faults) = files::pairs(request, true)?;
        report.faults = faults;
        with_bar(files::goal(pairs.iter().map(|pair| &pair.input)), || {
            let solving = Solving { frame: self.format.frame(), batch: &Batch::new() };
            report.for_each(&pairs, |nth| check_answer(&pairs[nth], self.strict, solving));
        });
        orphans.iter().for_each(|answer| report.tell_of_orphan(answer));
        report.finish(&pairs)
    }
}
