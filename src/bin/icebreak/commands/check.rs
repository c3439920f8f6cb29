//! `icebreak check`

use std::path::PathBuf;

use clap::Args;
use icebreak::Batch;

use super::files;
use super::flags::{AnswerFormat, Exclude, Threads};
use super::report::FileReport;
use super::summary::Verb;
use crate::dataset::{Found, Request, Solving, check_answer};
use crate::error::{Fatal, FileError, is_stdin};
use crate::exit::Exit;
use crate::output::{set_quiet, with_bar};

#[derive(Args)]
#[command(after_help = include_str!("help/check.txt"))]
pub struct Check {
    /// Input files, or directories to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    exclude: Exclude,

    /// Check the answer files under DIR, as `solve -o DIR` wrote them
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Also require what a contest judge expects: one case in each file, sizes within the contest's limits,
    /// the canonical format, and an input for every answer file
    #[arg(long)]
    strict: bool,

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

impl Check {
    pub fn run(self) -> Result<Exit, Fatal> {
        if self.paths.iter().any(|path| is_stdin(path)) {
            return Err(Fatal::Other(
                "standard input has no answer file to check; pass a file or a directory".into(),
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
            tree.read_dir().map_err(|error| FileError::read(tree, error))?;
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
