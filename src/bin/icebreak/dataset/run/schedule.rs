//! The loop over the tasks of a run.

use std::convert::Infallible;

use super::outcome::Outcome;
use crate::dataset::plan::Task;
use crate::parallel::map_and_deliver;

/// Does the `work` for each task in parallel, given the task's index. Each outcome goes to `report` as soon as
/// those before it have. A round of tasks starts only when the one before it is done.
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
