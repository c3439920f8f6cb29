//! The last step of making a plan, which finds the problems that file names alone do not show.
//!
//! It follows symlinks, and *refuses* the tasks whose files clash. A refused task is reported as an error instead
//! of being solved. This step adds no files to the plan, and writes nothing.

mod clashes;
mod letter_case;
mod symlinks;

use self::clashes::{advise_parent_directory, refuse_clashes};
use self::letter_case::ignores_case;
use self::symlinks::{assign_phases, drop_linked_repeats};
use super::exclusions::Exclusions;
use super::order::sort_by_argument_and_path;
use super::real_paths::RealPaths;
use super::request::Request;
use super::task::Task;
use crate::error::Refusal;

/// Prepares the `tasks` to be run, and sorts them in the order in which they will be reported.
pub fn resolve(
    tasks: &mut Vec<Task>,
    request: Request,
    exclusions: &mut Exclusions,
    real_paths: &mut RealPaths,
) {
    sort_by_argument_and_path(tasks, |task| (task.argument_index, &task.input.path));
    refuse_excluded_answers(tasks, exclusions);
    drop_linked_repeats(tasks, real_paths);
    refuse_clashes(tasks, real_paths, ignores_case);
    if request.output_directory.is_some() {
        // If two directories are passed, both put their answers directly under the output directory, so answers
        // with the same name clash. Passing the parent of both would keep them apart, and the error suggests that.
        advise_parent_directory(tasks, request.paths);
    }
    // A task with a symlink to another task's answer file must run after that task, in a later phase.
    assign_phases(tasks, real_paths);
}

/// Refuses each task that would create an excluded file. This reason replaces any other reason for refusing the
/// task, because the user's own `--exclude` is the most helpful explanation.
fn refuse_excluded_answers(tasks: &mut [Task], exclusions: &mut Exclusions) {
    for task in tasks {
        let answer = task.answer();
        if !answer.is_present && exclusions.excludes(&answer.path, answer.is_symlink) {
            task.refusal = Some(Refusal::Excluded);
        }
    }
}
