//! `icebreak solve --dry-run`, which prints the plan instead of running it.

use super::error_log::ErrorLog;
use super::json_lines;
use crate::dataset::{IgnoredFile, PairedFile, Plan, Task};
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::print;

/// The status of an ignored file, which is neither an input nor an answer. Scripts rely on this spelling.
const IGNORED: &str = "passed-over";
/// Each status is padded to the length of the longest, so that the paths after it line up.
const STATUS_WIDTH: usize = IGNORED.len();

/// Prints a line for each answer file, program output and ignored file of the `plan`.
pub fn print_plan(plan: &Plan<Task>, mut errors: ErrorLog, is_json: bool) -> Result<Exit, Fatal> {
    let mut text = String::new();
    for task in &plan.items {
        let error = task.ensure_runnable().err();
        if let Some(error) = &error {
            errors.report(error);
        }
        for file in &task.files {
            text += &paired_line(task, file, error.as_ref(), is_json);
        }
    }
    for file in &plan.ignored {
        text += &ignored_line(file, is_json);
    }
    ignore_closed_pipe(print(text.as_bytes()))?;
    Ok(errors.finish())
}

fn paired_line(task: &Task, file: &PairedFile, error: Option<&FileError>, is_json: bool) -> String {
    let status = match error {
        Some(_) => "failed",
        None if file.is_present => "present",
        None => "missing",
    };
    if is_json {
        let mut line = json_lines::of_file(task, file, status);
        if let Some(error) = error {
            line["message"] = error.to_string().into();
        }
        return format!("{line}\n");
    }
    let input = escape::path(&task.input.path);
    let remark = if file.is_answer() { "" } else { " (a program's output)" };
    format!("{status:STATUS_WIDTH$} {input} -> {}{remark}\n", escape::path(&file.path))
}

fn ignored_line(file: &IgnoredFile, is_json: bool) -> String {
    if is_json {
        format!("{}\n", json_lines::of_paths(Some(&file.path), None, IGNORED))
    } else {
        format!("{IGNORED} {}\n", escape::path(&file.path))
    }
}
