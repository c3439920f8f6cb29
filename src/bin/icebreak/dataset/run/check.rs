//! Checking the files of one task, without writing anything.

use super::outcome::{Outcome, Status};
use super::reading::Reading;
use super::solving::Solving;
use super::strict::violations;
use crate::dataset::compare::{AnswerFile, Frame, Opened};
use crate::dataset::plan::{PairedFile, Task};
use crate::error::FileError;

/// With `is_strict`, a right answer must also meet the demands of a contest judge.
pub fn check_task(task: &Task, is_strict: bool, solving: Solving) -> Outcome {
    Outcome::of(|reading| {
        task.ensure_runnable()?;
        let mut opened: Vec<Opened> =
            task.files.iter().map(|file| AnswerFile::open(&file.path, solving.frame)).collect();

        let old_files = opened.iter_mut().filter_map(Opened::file).collect();
        solving.solve(&task.input, reading, old_files, &[], |_| Ok(()))?;

        let check = Check { task, reading, is_strict, frame: solving.frame };
        let mut statuses = Vec::with_capacity(task.files.len());
        for (file, opened) in task.files.iter().zip(opened) {
            statuses.push(check.status(file, opened).unwrap_or_else(Status::Failed));
        }
        Ok(statuses)
    })
}

/// A task whose input has been solved.
struct Check<'a> {
    task: &'a Task,
    reading: &'a Reading,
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
        // A contest judge never sees a program's output, so that only has to be right.
        if !self.is_strict || !file.is_answer() {
            return Ok(Status::Right);
        }
        let input = &self.task.input.path;
        let violations =
            violations(input, self.reading, &file.path, differences.is_verbatim, self.frame)?;
        Ok(if violations.is_empty() { Status::Right } else { Status::NotStrict(violations) })
    }
}
