//! Reporting the result for each file in a run of `solve` or `check`, as messages and as JSON.

use std::io;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use serde_json::Value;

use super::error_log::{ErrorLog, Kind};
use super::ignored::unchecked_message;
use super::json_lines;
use super::notices::report_input;
use super::summary::{NOT_STRICT, TaskCommand};
use super::wrong_file::WrongFileMessages;
use crate::dataset::{
    Differences, Frame, Outcome, PairedFile, ReasonToCheck, Status, Task, WhyNotOverwritten,
};
use crate::error::Fatal;
use crate::escape;
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::{error, is_quiet, note, print, print_message};
use crate::words::counted;

pub struct TaskReport {
    command: TaskCommand,
    is_json: bool,
    /// Whether to print a message even for an answer file that is right. `solve` prints one if it has a single
    /// input.
    reports_right_answers: bool,
    errors: ErrorLog,
    other_frame: Option<AnswersInOtherFrame>,
    /// This is `Ok` until printing a line of JSON fails. It then holds that error, and no more JSON is printed.
    json_result: io::Result<()>,
}

/// The answer files that seem to be written with another value of `--frame` than this run has. That flag chooses
/// how the answers in a file are separated. A single error covers all of these files.
struct AnswersInOtherFrame {
    first_path: PathBuf,
    /// The value of `--frame` that the first file seems to be written with.
    frame: Frame,
    count: u64,
}

impl TaskReport {
    /// Starts the report for `task_count` tasks. `errors` holds any errors that occurred while finding the inputs.
    pub fn new(command: TaskCommand, is_json: bool, task_count: usize, errors: ErrorLog) -> Self {
        let reports_right_answers = command == TaskCommand::Solve && task_count == 1 && !is_quiet();
        Self {
            command,
            is_json,
            reports_right_answers,
            errors,
            other_frame: None,
            json_result: Ok(()),
        }
    }

    /// Reports the `outcome` of one task, which is an input with its answer file and any program outputs.
    pub fn add(&mut self, task: &Task, outcome: &Outcome) {
        report_input(&task.input.path, outcome, &mut self.errors);
        for (index, file) in task.files.iter().enumerate() {
            let status = outcome.status_of(index);
            if let Ok(status) = status {
                self.report_file(task, file, status);
            }
            let status_word = self.command.status_word(status);
            self.print_json(|| json_lines::of_outcome(task, index, outcome, status_word));
        }
    }

    /// Reports an ignored file that may hold a case or answers. `check --strict` fails if such a file is left
    /// unchecked.
    pub fn add_unchecked(&mut self, path: &Path, reason: ReasonToCheck) {
        let message = unchecked_message(path, reason);
        self.errors.reject_briefly(Kind::Unchecked, &message);
        self.print_json(|| json_lines::of_unchecked(path, reason, NOT_STRICT, &message));
    }

    /// Prints the errors that are about many files at once, and then the `summary`, if there is one.
    pub fn finish(mut self, summary: Option<String>) -> Result<Exit, Fatal> {
        self.report_other_frame();
        let exit = self.errors.finish();
        if let Some(summary) = summary
            && !is_quiet()
        {
            print_message(summary);
        }
        ignore_closed_pipe(self.json_result)?;
        Ok(exit)
    }

    fn report_file(&mut self, task: &Task, file: &PairedFile, status: &Status) {
        let name = || escape::path(&file.path);
        match status {
            Status::Written if self.reports_right_answers => {
                print_message(format!("Wrote {}", name()))
            }
            Status::Skipped | Status::Right if self.reports_right_answers => {
                print_message(format!("{} is already right", name()));
            }
            Status::Written | Status::Skipped | Status::Right => {}
            Status::Replaced(differences) => {
                note!("{}; replaced", differences.first_message(&name()))
            }
            Status::Wrong(differences, why_not_overwritten) => {
                self.report_wrong(file, differences, *why_not_overwritten)
            }
            Status::Missing => {
                let input = escape::path(&task.input.path);
                let message = format!("{input}: its answer file {} is missing", name());
                self.errors.reject_briefly(Kind::Missing, &message);
            }
            Status::NotStrict(violations) => {
                self.errors.reject(Kind::NotStrict, violations, &violations[0]);
            }
            Status::Failed(error) => self.errors.report(error),
        }
    }

    fn report_wrong(
        &mut self,
        file: &PairedFile,
        differences: &Differences,
        why_not_overwritten: Option<WhyNotOverwritten>,
    ) {
        // An answer file that seems to use another `--frame` is only counted here. `report_other_frame` prints one
        // error for all such files at the end.
        if let Some(frame) = differences.other_frame
            && file.is_answer()
        {
            match &mut self.other_frame {
                Some(answers) => answers.count += 1,
                None => {
                    let first_path = file.path.clone();
                    self.other_frame = Some(AnswersInOtherFrame { first_path, frame, count: 1 });
                }
            }
            return;
        }
        let messages = match self.command {
            TaskCommand::Solve => {
                WrongFileMessages::for_solve(file, differences, why_not_overwritten)
            }
            TaskCommand::Check => WrongFileMessages::for_check(file, differences),
        };
        let kind = if file.is_answer() { Kind::WrongAnswer } else { Kind::WrongOutput };
        self.errors.reject(kind, &messages.in_full, &messages.in_brief);
    }

    fn report_other_frame(&mut self) {
        let Some(AnswersInOtherFrame { first_path, frame, count }) = &self.other_frame else {
            return;
        };
        let mut names = escape::path(first_path);
        if *count > 1 {
            names += &format!(" and {}", counted(HumanCount(count - 1), "more file"));
        }
        let cause = match frame {
            Frame::Case => "the answers follow `Case #k:`, so pass --frame case",
            Frame::Bare | Frame::Blank => {
                "the answers have no `Case #k:`, so do not pass --frame case"
            }
        };
        let remedy = match self.command {
            TaskCommand::Solve => "; not overwritten (--force replaces them)",
            TaskCommand::Check => "",
        };
        error!("{names}: {cause}{remedy}");
        self.errors.exit = self.errors.exit.max(Exit::Rejected);
    }

    fn print_json(&mut self, line: impl FnOnce() -> Value) {
        if self.is_json && self.json_result.is_ok() {
            self.json_result = print(format!("{}\n", line()).as_bytes());
        }
    }
}
