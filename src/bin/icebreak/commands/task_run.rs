//! What `solve` and `check` share: their common flags, and connecting a run of tasks to its report.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use icebreak::Batch;

use super::flags::{Exclude, Quiet, Threads, extension};
use super::planning::reading_goal;
use crate::dataset::{
    Frame, IgnoredFile, Outcome, Pattern, PatternPair, Request, Solving, Task, run_tasks,
};
use crate::error::Fatal;
use crate::exit::Exit;
use crate::output::{is_quiet, set_interruption_message, with_bar};
use crate::parallel;
use crate::report::{ErrorLog, Summary, TaskReport, Verb};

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

    pub fn patterns(&self) -> Result<Vec<PatternPair>, Fatal> {
        let mut pairs = Vec::new();
        for [input, answer] in self.pair.as_chunks().0 {
            if input == answer {
                return Err(Fatal::Other("the two patterns of --pair must differ".into()));
            }
            pairs.push(PatternPair { input: input.clone(), answer: answer.clone() });
        }
        Ok(pairs)
    }

    pub fn request<'a>(
        &'a self,
        paths: &'a [PathBuf],
        output: Option<&'a Path>,
        patterns: &'a [PatternPair],
    ) -> Request<'a> {
        Request { output, extension: self.ext.as_deref(), patterns, ..self.exclude.request(paths) }
    }
}

/// A run over the tasks of a plan, with its progress line, its report and its summary.
pub struct TaskRun<'a> {
    tasks: &'a [Task],
    frame: Frame,
    report: TaskReport,
    /// This is shared with the thread that handles signals.
    summary: Arc<Summary>,
}

impl<'a> TaskRun<'a> {
    /// `started` is when the command began, and `errors` has those of the plan.
    pub fn new(
        verb: Verb,
        flags: &TaskFlags,
        started: Instant,
        tasks: &'a [Task],
        errors: ErrorLog,
    ) -> Self {
        Self {
            tasks,
            frame: flags.frame(),
            report: TaskReport::new(verb, flags.json, tasks.len(), errors),
            summary: Arc::new(Summary::new(verb, started, tasks)),
        }
    }

    /// Does the `work` for each task, given its index. The progress line counts only the tasks `to_solve`.
    pub fn run(
        &mut self,
        to_solve: impl Iterator<Item = &'a Task> + Clone,
        work: impl Fn(usize, Solving) -> Outcome + Sync,
    ) {
        if !is_quiet() {
            let summary = self.summary.clone();
            set_interruption_message(move || format!("Interrupted. {}", summary.line()));
        }
        with_bar(reading_goal(to_solve.map(|task| &task.input)), |tally| {
            let solving = Solving { frame: self.frame, batch: &Batch::new(), tally };
            let work_and_count = |index| {
                let outcome = work(index, solving);
                self.summary.add(&self.tasks[index], &outcome);
                outcome
            };
            run_tasks(self.tasks, work_and_count, |task, outcome| self.report.add(task, &outcome));
        });
    }

    /// Fails the run on each of the `ignored` files that holds a test or an answer, as `--strict` demands.
    pub fn reject_unchecked(&mut self, ignored: &[IgnoredFile]) {
        let examine = |file: &IgnoredFile| file.is_worth_mentioning().then(|| file.unchecked())?;
        for (file, unchecked) in ignored.iter().zip(parallel::map(ignored, 1, examine)) {
            if let Some(unchecked) = unchecked {
                self.report.add_unchecked(&file.path, unchecked);
                self.summary.add_unchecked_file();
            }
        }
    }

    pub fn finish(self) -> Result<Exit, Fatal> {
        let has_tasks = !self.tasks.is_empty();
        self.report.finish(has_tasks.then(|| self.summary.line()))
    }
}
