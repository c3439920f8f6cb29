//! The loop over the tasks of a run, each of which is one input with its answer file.

use std::convert::Infallible;

use super::outcome::Outcome;
use crate::dataset::plan::Task;
use crate::parallel::map_and_deliver;

/// Calls `work` with the index of each task, in parallel, and passes the outcomes to `report` in the order of the
/// tasks.
///
/// The tasks must be sorted by their [`round`](Task::round). A round starts only when the previous round is done,
/// so that a task can read a file that an earlier task writes.
pub fn run_tasks(
    tasks: &[Task],
    work: impl Fn(usize) -> Outcome + Sync,
    mut report: impl FnMut(&Task, Outcome) + Send,
) {
    let mut first = 0;
    for round in tasks.chunk_by(|a, b| a.round == b.round) {
        let indices = first..first + round.len();
        let Ok(()) = map_and_deliver(indices, &work, |index, outcome| {
            report(&tasks[index], outcome);
            Ok::<(), Infallible>(())
        });
        first += round.len();
    }
}
