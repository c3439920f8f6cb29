//! `solve` for one task, which is an input with its answer file and any program outputs. There are three steps:
//!
//! ```text
//!   decide ───────────────────► solve ─────────────────────► commit
//!   chooses what may be done    solves the input, compares   keeps each old file, or
//!   to each of the files        old files, writes new ones   renames the new one over it
//! ```

mod commit;
mod decide;
mod new_answer;

use self::commit::commit;
use self::decide::{Action, Decision, decide};
use super::context::RunContext;
use super::input_info::InputInfo;
use super::outcome::Outcome;
use super::record::{Entry, Record};
use crate::dataset::plan::Task;
use crate::error::FileError;

/// Writes the task's answer file unless it is right already, and checks its other files. A wrong answer file is
/// overwritten only if `force` is set, or if the `record` of `--update` shows that the file is *stale*: its
/// content was right for an earlier version of the input.
pub fn solve_task(
    task: &Task,
    force: bool,
    record: Option<&Record>,
    context: RunContext,
) -> Outcome {
    Outcome::of(|input_info| {
        task.ensure_runnable()?;
        let mut decisions = Vec::with_capacity(task.files.len());
        for file in &task.files {
            let entry = record.map(|record| Entry::new(record, task, file));
            decisions.push(decide(file, force, entry, context.frame));
        }
        solve(task, &mut decisions, input_info, context)?;
        let mut statuses = Vec::with_capacity(decisions.len());
        for decision in decisions {
            statuses.push(commit(decision));
        }
        Ok(statuses)
    })
}

/// Solves the input, compares the answers with each file that exists, and writes them to each temporary file.
fn solve(
    task: &Task,
    decisions: &mut [Decision],
    input_info: &mut InputInfo,
    context: RunContext,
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
    context.solve(&task.input, input_info, old_files, &compressions, |solved| {
        for new in &mut new_files {
            new.write(solved)?;
        }
        Ok(())
    })
}
