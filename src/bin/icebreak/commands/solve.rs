//! `icebreak solve`, which solves inputs, and writes their answer files or prints their answers.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use icebreak::Batch;

use super::planning::{find_inputs, find_tasks, reading_goal};
use super::task_run::{TaskFlags, TaskRun};
use crate::dataset::{
    PatternPair, Request, RunContext, Update, print_answers, refuse_unwritable_output, solve_task,
};
use crate::error::{Fatal, is_stdin};
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::{Goal, with_bar};
use crate::report::{ErrorLog, TaskCommand, print_plan, report_input};

#[derive(Args)]
#[command(after_help = include_str!("help/solve.txt"))]
pub struct Solve {
    /// Input files, or directories to search. Without a path, or with `-`, read standard input and print
    /// the answers
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Write the answer files under DIR instead of beside the inputs
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Print the answers instead of writing files
    #[arg(long, conflicts_with_all = ["output", "json", "ext", "update", "dry_run"])]
    stdout: bool,

    /// Overwrite wrong answer files
    #[arg(long)]
    force: bool,

    /// Skip inputs that are unchanged since the last --update, and overwrite stale answer files, which an earlier
    /// --update found right but which are now wrong
    #[arg(long)]
    update: bool,

    /// List each input and its answer path, without solving or writing anything
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    flags: TaskFlags,
}

impl Solve {
    pub fn run(mut self) -> Result<Exit, Fatal> {
        if self.paths.is_empty() {
            self.paths.push("-".into());
        }
        let patterns = self.flags.patterns()?;
        let reads_stdin = self.paths.iter().any(|path| is_stdin(path));
        if reads_stdin {
            self.refuse_conflicts_with_stdin(&patterns)?;
        }
        self.flags.apply()?;

        let request = self.flags.request(&self.paths, self.output.as_deref(), &patterns);
        if self.stdout || reads_stdin {
            self.print_answers(request)
        } else {
            self.write_files(request)
        }
    }

    /// Fails if the other arguments ask for answer files, which standard input cannot have.
    fn refuse_conflicts_with_stdin(&self, patterns: &[PatternPair]) -> Result<(), Fatal> {
        let needs_a_path = self.output.is_some()
            || self.flags.json
            || self.update
            || self.dry_run
            || !patterns.is_empty();
        if needs_a_path {
            return Err(Fatal::Other(
                "-o, --json, --pair, --update and --dry-run need a PATH, because the answers to standard input \
                 are printed"
                    .into(),
            ));
        }
        if self.paths.len() > 1 && !self.stdout {
            return Err(Fatal::Other("to mix `-` with other paths, add --stdout".into()));
        }
        Ok(())
    }

    fn print_answers(&self, request: Request) -> Result<Exit, Fatal> {
        let mut errors = ErrorLog::default();
        let inputs = find_inputs(request, &mut errors)?;
        let printed = with_bar(reading_goal(inputs.iter()), |tally| {
            let context = RunContext { frame: self.flags.frame(), batch: &Batch::new(), tally };
            print_answers(&inputs, context, |input, outcome| {
                report_input(&input.path, &outcome, &mut errors);
            })
        });
        ignore_closed_pipe(printed)?;
        Ok(errors.finish())
    }

    fn write_files(&self, request: Request) -> Result<Exit, Fatal> {
        let started = Instant::now();
        let mut errors = ErrorLog::default();
        let plan = find_tasks(request, self.dry_run, &mut errors)?;
        if self.dry_run {
            return print_plan(&plan, errors, self.flags.json);
        }
        let tasks = &plan.items;
        if let Some(output) = request.output_directory {
            refuse_unwritable_output(output, tasks)?;
        }

        let mut run = TaskRun::new(TaskCommand::Solve, &self.flags, started, tasks, errors);
        if self.update {
            let goal = Goal::Files("looking for changes");
            let update = with_bar(goal, |tally| Update::new(tasks, self.flags.frame(), tally));
            run.run(update.tasks_to_solve(), |index, context| {
                update.run_task(index, self.force, context)
            });
            update.finish();
        } else {
            let no_record = None;
            run.run(tasks.iter(), |index, context| {
                solve_task(&tasks[index], self.force, no_record, context)
            });
        }
        run.finish()
    }
}
