//! `solve` for one task, in three steps.
//!
//! ```text
//!   decide ──────────────────► solve ───────────────────► commit
//!   what may be done to each   the input, once: compare   keep each file, or put
//!   of the task's files        old files, write new ones  the new one in its place
//! ```

mod commit;
mod decide;
mod new_answer;

use self::commit::commit;
use self::decide::{Action, Decision, decide};
use super::outcome::Outcome;
use super::reading::Reading;
use super::record::{Entry, Record};
use super::solving::Solving;
use crate::dataset::plan::Task;
use crate::error::FileError;

/// Writes the task's answer file unless it is right already, and checks its other files. A wrong answer file is
/// overwritten with `force`, or if the `record` of `--update` shows that it is stale.
pub fn solve_task(task: &Task, force: bool, record: Option<&Record>, solving: Solving) -> Outcome {
    Outcome::of(|reading| {
        task.ensure_runnable()?;
        let mut decisions = Vec::with_capacity(task.files.len());
        for file in &task.files {
            let entry = record.map(|record| Entry::new(record, task, file));
            decisions.push(decide(file, force, entry, solving.frame));
        }
        solve(task, &mut decisions, reading, solving)?;
        Ok(decisions.into_iter().map(commit).collect())
    })
}

/// Solves the input, compares the answers with every old file, and writes them to every new one.
fn solve(
    task: &Task,
    decisions: &mut [Decision],
    reading: &mut Reading,
    solving: Solving,
) -> Result<(), FileError> {
    let mut old_files = Vec::new();
    let mut new_files = Vec::new();
    for decision in decisions {
        match &mut decision.action {
            Action::Create { new, .. } => new_files.push(new),
            Action::ReplaceIfWrong { old, new, .. } => {
                old_files.push(old);
                new_files.push(new);
            }
            Action::Compare { old, .. } => old_files.push(old),
            Action::Fail(_) => {}
        }
    }
    let compressions: Vec<_> = new_files.iter().map(|new| new.compression).collect();
    solving.solve(&task.input, reading, old_files, &compressions, |solved| {
        for new in &mut new_files {
            new.write(solved)?;
        }
        Ok(())
    })
}
