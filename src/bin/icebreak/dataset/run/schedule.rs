//! The loop over the tasks of a run, each of which is one input with its answer file.

use std::convert::Infallible;

use super::outcome::Outcome;
use crate::dataset::plan::Task;
use crate::parallel::map_and_deliver;

/// Calls `work` with the index of each task, in parallel, and passes the outcomes to `report` in the order of the
/// tasks.
///
/// The tasks must be sorted by their [`phase`](Task::phase). A phase starts only when the previous phase is done,
/// so that a task can read a file that an earlier task writes.
pub fn run_tasks(
    tasks: &[Task],
    work: impl Fn(usize) -> Outcome + Sync,
    mut report: impl FnMut(&Task, Outcome) + Send,
) {
    let mut first = 0;
    for phase in tasks.chunk_by(|a, b| a.phase == b.phase) {
        let indices = first..first + phase.len();
        let Ok(()) = map_and_deliver(indices, &work, |index, outcome| {
            report(&tasks[index], outcome);
            Ok::<(), Infallible>(())
        });
        first += phase.len();
    }
}
