//! `solve --update`, which skips the inputs that have not changed since an earlier run.
//!
//! Each directory of answer files has a [`Record`], which is a hidden file that lists the answers that were right.
//! A task is *proven* if the record shows that its files were right, and that neither they nor the input have
//! changed since.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::context::RunContext;
use super::outcome::{Outcome, Status};
use super::record::{Clocks, FileSystems, Record};
use super::write::solve_task;
use crate::dataset::compare::Frame;
use crate::dataset::plan::Task;
use crate::output::Tally;
use crate::parallel;

pub struct Update<'a> {
    tasks: &'a [Task],
    /// The record of each directory that holds answer files, by the directory's absolute path.
    records: HashMap<&'a Path, Record>,
    /// For each task, whether it was proven when the run began.
    is_proven: Vec<bool>,
}

impl<'a> Update<'a> {
    /// Reads the records, and looks up every task in them.
    pub fn new(tasks: &'a [Task], frame: Frame, tally: &Tally) -> Self {
        let file_systems = Arc::new(FileSystems::default());
        let directories: HashSet<&Path> = tasks.iter().map(record_directory).collect();
        let open = |directory| (directory, Record::read(directory, frame, file_systems.clone()));
        let mut records: HashMap<&Path, Record> =
            parallel::map(directories, open).into_iter().collect();

        let is_proven = parallel::map(tasks, |task| {
            tally.add_visited_file();
            task.ensure_not_refused().is_ok() && records[record_directory(task)].proves(task)
        });

        // A record trusts a file's times only if they are from before the run began, so it needs the current time
        // by the clock of its file system. Reading that clock creates a temporary file. So the clock is read only
        // for the records of unproven tasks, which are the records that this run will add to.
        let mut clocks = Clocks::default();
        for index in (0..tasks.len()).filter(|&index| !is_proven[index]) {
            if let Some(record) = records.get_mut(record_directory(&tasks[index])) {
                record.start_run(&mut clocks);
            }
        }
        Self { tasks, records, is_proven }
    }

    /// The tasks whose inputs have to be solved.
    pub fn tasks_to_solve(&self) -> impl Iterator<Item = &'a Task> + Clone {
        let unproven = (0..self.tasks.len()).filter(|&index| !self.is_proven[index]);
        unproven.map(|index| &self.tasks[index])
    }

    /// Skips the task with this `index`, or solves it.
    pub fn run_task(&self, index: usize, force: bool, context: RunContext) -> Outcome {
        let task = &self.tasks[index];
        let record = &self.records[record_directory(task)];
        // Tasks run in phases, starting with phase 0. A task is in a later phase if one of its files is a symlink
        // to an answer file of an earlier phase. This run may have overwritten that answer file by now. So such a
        // task is looked up in the record again.
        if self.is_proven[index] && (task.phase == 0 || record.proves(task)) {
            let statuses = task.files.iter().map(|_| Status::Skipped).collect();
            return Outcome::of(|_| Ok(statuses));
        }
        solve_task(task, force, Some(record), context)
    }

    /// Removes the obsolete lines from the records.
    pub fn finish(self) {
        parallel::map(self.records.values(), Record::compact);
    }
}

/// Returns the directory whose record covers the `task`, which is the directory of its answer file. Symlinks are
/// resolved, so it does not matter by which path a run reaches that directory.
fn record_directory(task: &Task) -> &Path {
    task.answer().real_path.parent().expect("a real path is absolute")
}
