//! `check` for one task: solving an input and comparing the result with its files, without writing anything.

use super::context::RunContext;
use super::input_info::InputInfo;
use super::outcome::{Outcome, Status};
use super::strict::violations;
use crate::dataset::compare::{AnswerFile, Frame, Opened, Solved};
use crate::dataset::plan::{PairedFile, Task};
use crate::error::FileError;

/// Checks the task's answer file and program outputs. With `is_strict`, the input and the answer file must also be
/// in the exact format that a contest judge expects.
pub fn check_task(task: &Task, is_strict: bool, context: RunContext) -> Outcome {
    Outcome::of(|input_info| {
        task.ensure_runnable()?;
        let mut opened_files: Vec<Opened> =
            task.files.iter().map(|file| AnswerFile::open(&file.path, context.frame)).collect();

        let files_to_compare = opened_files.iter_mut().filter_map(Opened::file).collect();
        let no_compressions = &[];
        let write_nothing = |_: &Solved| Ok(());
        context.solve(&task.input, input_info, files_to_compare, no_compressions, write_nothing)?;

        let check = Check { task, input_info, is_strict, frame: context.frame };
        let mut statuses = Vec::with_capacity(task.files.len());
        for (file, opened) in task.files.iter().zip(opened_files) {
            statuses.push(check.status(file, opened).unwrap_or_else(Status::Failed));
        }
        Ok(statuses)
    })
}

/// What is needed to decide the status of each file, once the task's input has been solved.
struct Check<'a> {
    task: &'a Task,
    input_info: &'a InputInfo,
    is_strict: bool,
    frame: Frame,
}

impl Check<'_> {
    fn status(&self, file: &PairedFile, opened: Opened) -> Result<Status, FileError> {
        let differences = match opened {
            Opened::File(compared) => compared.finish()?,
            Opened::Missing(_) if file.is_answer() => return Ok(Status::Missing),
            Opened::Missing(error) | Opened::Failed(error) => return Err(error),
        };
        if !differences.is_empty() {
            return Ok(Status::Wrong(differences, None));
        }
        // A program's output is not a part of the tests that a contest judge is given, so its format does not
        // matter.
        let format_matters = self.is_strict && file.is_answer();
        if !format_matters {
            return Ok(Status::Right);
        }
        let input = &self.task.input.path;
        let violations =
            violations(input, self.input_info, &file.path, differences.is_verbatim, self.frame)?;
        Ok(if violations.is_empty() { Status::Right } else { Status::NotStrict(violations) })
    }
}
