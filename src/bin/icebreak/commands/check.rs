//! `icebreak check`, which compares answer files with the right answers, and writes nothing.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::planning::find_tasks;
use super::task_run::{TaskFlags, TaskRun};
use crate::dataset::{Request, check_task};
use crate::error::{Fatal, FileError, is_stdin};
use crate::exit::Exit;
use crate::report::{ErrorLog, TaskCommand};

#[derive(Args)]
#[command(after_help = include_str!("help/check.txt"))]
pub struct Check {
    /// Input files, answer files, or directories to search
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// Check the answer files under DIR, as `solve -o DIR` wrote them
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Also require what a contest judge expects: one case in each file, sizes within the contest's limits,
    /// the canonical format, and no ignored file that holds a case or answers
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    flags: TaskFlags,
}

impl Check {
    pub fn run(self) -> Result<Exit, Fatal> {
        let started = Instant::now();
        if self.paths.iter().any(|path| is_stdin(path)) {
            return Err(Fatal::Other(
                "standard input has no answer file to check; pass a file or a directory".into(),
            ));
        }
        if let Some(output) = &self.output {
            // This only tests that the directory can be read. If it cannot, one error here is better than an error
            // about a missing answer file for each input.
            output.read_dir().map_err(|error| FileError::read(output, error))?;
        }
        self.flags.apply()?;

        let patterns = self.flags.patterns()?;
        let request = self.flags.request(&self.paths, self.output.as_deref(), &patterns);
        let request = Request { is_strict: self.strict, ..request };
        let mut errors = ErrorLog::default();
        let is_dry_run = false;
        let plan = find_tasks(request, is_dry_run, &mut errors)?;

        let tasks = &plan.items;
        let mut run = TaskRun::new(TaskCommand::Check, &self.flags, started, tasks, errors);
        run.run(tasks.iter(), |index, context| check_task(&tasks[index], self.strict, context));
        if self.strict {
            run.reject_ignored_tests_and_answers(&plan.ignored);
        }
        run.finish()
    }
}
