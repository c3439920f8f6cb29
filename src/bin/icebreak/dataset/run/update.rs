//! `solve --update`, which solves only the inputs whose files are not on record as right.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::outcome::{Outcome, Status};
use super::record::{Clocks, FileSystems, Record};
use super::solving::Solving;
use super::write::solve_task;
use crate::dataset::compare::Frame;
use crate::dataset::plan::Task;
use crate::output::Tally;
use crate::parallel;

pub struct Update<'a> {
    tasks: &'a [Task],
    /// The record of each directory that holds answer files, by its real path.
    records: HashMap<&'a Path, Record>,
    /// For each task, whether its record proves all its files right.
    is_proven: Vec<bool>,
}

impl<'a> Update<'a> {
    /// Reads the records, and looks up every task in them.
    pub fn new(tasks: &'a [Task], frame: Frame, tally: &Tally) -> Self {
        let file_systems = Arc::new(FileSystems::default());
        let directories: HashSet<&Path> = tasks.iter().map(record_directory).collect();
        let open = |directory| (directory, Record::read(directory, frame, file_systems.clone()));
        let mut records: HashMap<&Path, Record> =
            parallel::map(directories, 1, open).into_iter().collect();

        let is_proven = parallel::map(tasks, 1, |task| {
            tally.add_visited_file();
            task.ensure_not_refused().is_ok() && records[record_directory(task)].proves(task)
        });

        // Reading a clock creates a file, so it is done only where something will be recorded.
        let mut clocks = Clocks::default();
        for index in (0..tasks.len()).filter(|&index| !is_proven[index]) {
            if let Some(record) = records.get_mut(record_directory(&tasks[index])) {
                record.start_run(&mut clocks);
            }
        }
        Self { tasks, records, is_proven }
    }

    /// The tasks whose inputs have to be solved.
    pub fn unproven_tasks(&self) -> impl Iterator<Item = &'a Task> + Clone {
        let unproven = (0..self.tasks.len()).filter(|&index| !self.is_proven[index]);
        unproven.map(|index| &self.tasks[index])
    }

    /// Skips the task with this `index`, or solves it.
    pub fn run_task(&self, index: usize, force: bool, solving: Solving) -> Outcome {
        let task = &self.tasks[index];
        let record = &self.records[record_directory(task)];
        // An earlier round may have overwritten a file that one of this task's symlinks leads to.
        if self.is_proven[index] && (task.round == 0 || record.proves(task)) {
            return Outcome::of(|_| Ok(task.files.iter().map(|_| Status::Skipped).collect()));
        }
        solve_task(task, force, Some(record), solving)
    }

    pub fn finish(self) {
        parallel::map(self.records.values(), 1, Record::compact);
    }
}

/// A record is kept with the answer files, so it does not matter by which path a run reaches them.
fn record_directory(task: &Task) -> &Path {
    task.answer().real_path.parent().expect("a real path is absolute")
}
