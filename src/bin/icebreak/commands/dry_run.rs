//! `icebreak solve --dry-run`: the plan, printed in place of being run.

use std::fmt::Write;
use std::path::Path;

use super::faults::Faults;
use super::json_lines;
use crate::dataset::{Found, Pair};
use crate::error::Fatal;
use crate::escape;
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::print;

pub fn print_plan(plan: &Found<Pair>, mut faults: Faults, json: bool) -> Result<Exit, Fatal> {
    let mut text = String::new();
    let mut add = |input: &Path, answer: Option<&Path>, status: &str, message: Option<String>| {
        let _ = if json {
            let mut line = json_lines::of_paths(Some(input), answer, status);
            if let Some(message) = message {
                line["message"] = message.into();
            }
            writeln!(text, "{line}")
        } else {
            let answer =
                answer.map_or(String::new(), |answer| format!(" -> {}", escape::path(answer)));
            writeln!(text, "{status:11} {}{answer}", escape::path(input))
        };
    };
    for pair in &plan.inputs {
        let clash = pair.ensure_usable().err().inspect(|clash| _ = faults.tell_of_error(clash));
        let status = match clash {
            Some(_) => "failed",
            None if pair.is_answer_present => "present",
            None => "missing",
        };
        add(&pair.input.path, Some(&pair.answer), status, clash.map(|clash| clash.to_string()));
    }
    plan.ignored.iter().for_each(|path| add(path, None, "passed-over", None));
    ignore_closed_pipe(print(text.as_bytes()))?;
    Ok(faults.finish())
}
