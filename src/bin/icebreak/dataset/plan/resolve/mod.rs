//! Step 3 of a plan: what names alone cannot show. It follows symlinks, and refuses the tasks whose files
//! clash. It lists nothing new for the plan, and writes nothing.

mod clashes;
mod letter_case;
mod symlinks;

use self::clashes::{advise_parent_directory, refuse_clashes};
use self::letter_case::ignores_case;
use self::symlinks::{assign_rounds, drop_linked_repeats};
use super::exclusions::Exclusions;
use super::order::sort_by_argument_and_path;
use super::real_paths::RealPaths;
use super::request::Request;
use super::task::Task;
use crate::error::Refusal;

/// Leaves the `tasks` ready to run, in the order in which they are to be reported.
pub fn resolve(
    tasks: &mut Vec<Task>,
    request: Request,
    exclusions: &mut Exclusions,
    real_paths: &mut RealPaths,
) {
    sort_by_argument_and_path(tasks, |task| (task.argument, &task.input.path));
    refuse_excluded_answers(tasks, exclusions);
    drop_linked_repeats(tasks, real_paths);
    refuse_clashes(tasks, real_paths, ignores_case);
    if request.output.is_some() {
        advise_parent_directory(tasks, request.paths);
    }
    assign_rounds(tasks, real_paths);
}

/// An excluded file is never written. This reason replaces any other, because it is what the user did.
fn refuse_excluded_answers(tasks: &mut [Task], exclusions: &mut Exclusions) {
    for task in tasks {
        if !task.answer().is_present && exclusions.excludes(&task.answer().path, false) {
            task.refusal = Some(Refusal::Excluded);
        }
    }
}
