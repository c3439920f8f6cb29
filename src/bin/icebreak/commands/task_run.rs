//! The code that `solve` and `check` share: their common flags, and running their tasks with a progress line and a
//! report. A *task* is one input with its answer file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use icebreak::Batch;

use super::flags::{Exclude, Quiet, Threads, extension};
use super::planning::reading_goal;
use crate::dataset::{
    Frame, IgnoredFile, Outcome, Pattern, PatternPair, Request, RunContext, Task, run_tasks,
};
use crate::error::Fatal;
use crate::exit::Exit;
use crate::output::{is_quiet, set_interruption_message, with_bar};
use crate::parallel;
use crate::report::{ErrorLog, Summary, TaskCommand, TaskReport};

#[derive(Args)]
pub struct TaskFlags {
    #[command(flatten)]
    exclude: Exclude,

    /// Pair files by these two patterns instead of by their names, as in --pair 'in/*.in' 'out/*.txt'; can be
    /// repeated
    #[arg(long, num_args = 2, value_names = ["INPUT", "ANSWER"], conflicts_with = "ext")]
    pair: Vec<Pattern>,

    /// Read and write only NAME.EXT as the answer file, instead of NAME.ans
    #[arg(long, value_parser = extension)]
    ext: Option<String>,

    /// How to separate the answers when a file has several cases [default: no separator]
    #[arg(long, value_name = "STYLE")]
    frame: Option<Frame>,

    /// Print a line of JSON with the status of each answer file
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl TaskFlags {
    /// Applies the flags that concern the whole process.
    pub fn apply(&self) -> Result<(), Fatal> {
        self.quiet.apply();
        self.threads.start()
    }

    pub fn frame(&self) -> Frame {
        self.frame.unwrap_or(Frame::Bare)
    }

    /// Returns the two patterns of each `--pair`.
    pub fn patterns(&self) -> Result<Vec<PatternPair>, Fatal> {
        // clap collects the values of all `--pair` flags in one flat list.
        let (values_by_flag, _) = self.pair.as_chunks();
        let mut pairs = Vec::new();
        for [input, answer] in values_by_flag {
            if input == answer {
                return Err(Fatal::Other("the two patterns of --pair must differ".into()));
            }
            pairs.push(PatternPair { input: input.clone(), answer: answer.clone() });
        }
        Ok(pairs)
    }

    /// Returns a request to find the tasks among `paths`. `output_directory` is the directory that was passed to
    /// `-o`.
    pub fn request<'a>(
        &'a self,
        paths: &'a [PathBuf],
        output_directory: Option<&'a Path>,
        patterns: &'a [PatternPair],
    ) -> Request<'a> {
        let extension = self.ext.as_deref();
        Request { output_directory, extension, patterns, ..self.exclude.request(paths) }
    }
}

/// A run over the tasks of a plan, with its progress line, its report and its summary.
pub struct TaskRun<'a> {
    tasks: &'a [Task],
    frame: Frame,
    report: TaskReport,
    /// The summary is shared with the thread that handles signals, which prints it if the run is interrupted.
    summary: Arc<Summary>,
}

impl<'a> TaskRun<'a> {
    /// `started` is when the command began, and `errors` holds any errors from finding the tasks.
    pub fn new(
        command: TaskCommand,
        flags: &TaskFlags,
        started: Instant,
        tasks: &'a [Task],
        errors: ErrorLog,
    ) -> Self {
        Self {
            tasks,
            frame: flags.frame(),
            report: TaskReport::new(command, flags.json, tasks.len(), errors),
            summary: Arc::new(Summary::new(command, started, tasks)),
        }
    }

    /// Calls `work` with the index of every task, and reports the outcomes. `to_solve` is used only for the
    /// progress line, and lists the tasks whose inputs will be read. Tasks that `--update` will skip are left out
    /// of that list.
    pub fn run(
        &mut self,
        to_solve: impl Iterator<Item = &'a Task> + Clone,
        work: impl Fn(usize, RunContext) -> Outcome + Sync,
    ) {
        if !is_quiet() {
            let summary = self.summary.clone();
            set_interruption_message(move || format!("Interrupted. {}", summary.line()));
        }
        let goal = reading_goal(to_solve.map(|task| &task.input));
        with_bar(goal, |tally| {
            let context = RunContext { frame: self.frame, batch: &Batch::new(), tally };
            let work_and_count = |index| {
                let outcome = work(index, context);
                self.summary.add(&self.tasks[index], &outcome);
                outcome
            };
            run_tasks(self.tasks, work_and_count, |task, outcome| self.report.add(task, &outcome));
        });
    }

    /// Reports a failure for each `ignored` file that holds a test or an answer, as `--strict` demands.
    pub fn reject_ignored_tests_and_answers(&mut self, ignored: &[IgnoredFile]) {
        let examine = |file: &IgnoredFile| {
            if file.is_worth_mentioning() { file.reason_to_check() } else { None }
        };
        let findings = parallel::map(ignored, examine);
        for (file, reason) in ignored.iter().zip(findings) {
            if let Some(reason) = reason {
                self.report.add_unchecked(&file.path, reason);
                self.summary.add_unchecked_file();
            }
        }
    }

    /// Ends the report, with the summary if there were any tasks, and returns the exit status.
    pub fn finish(self) -> Result<Exit, Fatal> {
        let summary = if self.tasks.is_empty() { None } else { Some(self.summary.line()) };
        self.report.finish(summary)
    }
}
