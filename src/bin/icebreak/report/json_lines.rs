//! The line of JSON that `solve` and `check` print for each file.

use std::path::Path;

use icebreak::ParseError;
use serde_json::{Value, json};

use crate::dataset::{FileKind, Outcome, PairedFile, ReasonToCheck, Status, Task};
use crate::error::FileError;
use crate::escape;

/// Returns an object with the keys that every line starts with.
pub fn of_paths(input: Option<&Path>, answer: Option<&Path>, status: &str) -> Value {
    json!({
        "input": input.map(escape::json_path),
        "answer": answer.map(escape::json_path),
        "status": status,
    })
}

/// Returns an object with the first keys of a line about an answer file or a program's output.
pub fn of_file(task: &Task, file: &PairedFile, status: &str) -> Value {
    let mut line = of_paths(Some(&task.input.path), Some(&file.path), status);
    line["kind"] = json!(match file.kind {
        FileKind::Answer { .. } => "answer",
        FileKind::ProgramOutput { .. } => "output",
    });
    line
}

/// Returns the line for `task.files[index]`, after the task has been run.
pub fn of_outcome(task: &Task, index: usize, outcome: &Outcome, status: &str) -> Value {
    let mut line = of_file(task, &task.files[index], status);
    line["cases"] = json!(outcome.input_info.cases);
    line["skipped_lines"] = json!(outcome.input_info.totals.skipped_lines);
    match outcome.status_of(index) {
        Ok(Status::Wrong(differences, _) | Status::Replaced(differences)) => {
            line["wrong_cases"] = json!(differences.count);
            line["differences"] = json!(differences.listed);
            if let Some(damage) = &differences.damage {
                line["message"] = json!(damage.to_string());
            }
        }
        Ok(Status::NotStrict(violations)) => line["message"] = json!(violations.join("\n")),
        Ok(Status::Failed(error)) | Err(error) => add_error(&mut line, error),
        Ok(Status::Written | Status::Skipped | Status::Right | Status::Missing) => {}
    }
    line
}

/// Returns the line for an ignored file on which `--strict` fails, because it may hold a case or answers that were
/// left unchecked.
pub fn of_unchecked(path: &Path, reason: ReasonToCheck, status: &str, message: &str) -> Value {
    let mut line = match reason {
        ReasonToCheck::Answers => of_paths(None, Some(path), status),
        ReasonToCheck::Case | ReasonToCheck::Compressed | ReasonToCheck::Unreadable => {
            of_paths(Some(path), None, status)
        }
    };
    line["cases"] = json!(0);
    line["skipped_lines"] = json!(0);
    line["message"] = json!(message);
    line
}

fn add_error(line: &mut Value, error: &FileError) {
    line["message"] = json!(error.to_string());
    if error.is_bad_data() {
        let parse_error = error.parse_error();
        line["line"] = json!(parse_error.map(ParseError::line));
        line["column"] = json!(parse_error.map(ParseError::column));
        line["case"] = json!(parse_error.map(ParseError::case));
    }
}
