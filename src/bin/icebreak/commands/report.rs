//! What became of each file, in words and in JSON.

use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::sync::Arc;

use icebreak::{ParseError, Totals};
use serde_json::json;

use super::hint::point_to_skip_bad;
use super::summary::{Summary, Verb};
use crate::dataset::{Differences, Outcome, Pair, Status};
use crate::error::{Fatal, input_name};
use crate::escape;
use crate::exit::{Exit, ignore_closed_pipe, say_error};
use crate::output::{Saved, print, say, say_on_signal};
use crate::parallel::in_order;
use crate::words::counted;

/// The report of one run of `solve` or `check` over answer files.
pub struct FileReport {
    verb: Verb,
    json: bool,
    quiet: bool,
    exit: Exit,
    /// The first failure to print JSON, after which no more is printed.
    printed: io::Result<()>,
    summary: Arc<Summary>,
}

impl FileReport {
    /// The summary's time counts from here.
    pub fn new(verb: Verb, json: bool, quiet: bool) -> Self {
        let summary = Summary::start(verb).into();
        Self { verb, json, quiet, exit: Exit::Fine, printed: Ok(()), summary }
    }

    /// Works on the files in parallel, and reports each as soon as those before it are done.
    pub fn for_each(&mut self, pairs: &[Pair], work: impl Fn(&Pair) -> Outcome + Sync) {
        let (summary, files) = (self.summary.clone(), pairs.len());
        if !self.quiet {
            let summary = summary.clone();
            say_on_signal(move || format!("Interrupted. {}", summary.line(files)));
        }
        let work_and_count = |(nth, pair)| {
            let outcome = work(pair);
            summary.add(nth, pair, &outcome);
            (pair, outcome)
        };
        let Ok(()) = in_order(pairs.iter().enumerate(), work_and_count, |(pair, outcome)| {
            self.tell_of_file(pair, &outcome);
            Ok::<(), Infallible>(())
        });
    }

    /// Prints the summary of a run over `pairs`.
    pub fn finish(self, pairs: &[Pair]) -> Result<Exit, Fatal> {
        if !self.quiet && !pairs.is_empty() {
            say(self.summary.line(pairs.len()));
        }
        ignore_closed_pipe(self.printed)?;
        Ok(self.exit)
    }

    fn tell_of_file(&mut self, pair: &Pair, outcome: &Outcome) {
        self.exit = self.exit.max(tell_of_input(&pair.input.path, outcome, self.quiet));
        if let Ok(status) = &outcome.status {
            for message in self.complaints(pair, status) {
                say(format_args!("error: {message}"));
                self.exit = self.exit.max(Exit::Rejected);
            }
        }
        if self.json && self.printed.is_ok() {
            let line = json_line(pair, outcome, self.verb.status_word(outcome));
            self.printed = print(format!("{line}\n").as_bytes());
        }
    }

    fn complaints(&self, pair: &Pair, status: &Status) -> Vec<String> {
        let answer = || escape::path(&pair.answer);
        match status {
            Status::Written | Status::Replaced | Status::Skipped | Status::Right => Vec::new(),
            Status::Wrong(differences) if self.verb == Verb::Solve => {
                let first = differences.listed.first();
                let why = (differences.damage.as_ref().map(ToString::to_string))
                    .or(first.map(|first| format!("{}: differs at {first}", answer())));
                why.iter().map(|why| format!("{why}; kept (--force replaces it)")).collect()
            }
            Status::Wrong(differences) => list_differences(&answer(), differences),
            Status::Missing => vec![format!(
                "{}: its answer file {} is missing",
                escape::path(&pair.input.path),
                answer()
            )],
            Status::NotStrict(breaches) => breaches.clone(),
        }
    }
}

fn list_differences(answer: &str, differences: &Differences) -> Vec<String> {
    if let Some(damage) = &differences.damage {
        return vec![damage.to_string()];
    }
    let unlisted = differences.count - differences.listed.len() as u64;
    let more = (unlisted > 0).then(|| counted(unlisted, "more wrong answer"));
    let lines = differences.listed.iter().map(ToString::to_string).chain(more);
    lines.map(|line| format!("{answer}: {line}")).collect()
}

/// Reports an error, or the titles that were skipped.
pub fn tell_of_input(path: &Path, outcome: &Outcome, quiet: bool) -> Exit {
    if !quiet {
        tell_of_titles(path, outcome.totals);
    }
    let Err(error) = &outcome.status else { return Exit::Fine };
    say_error(error);
    if !quiet {
        point_to_skip_bad(error);
    }
    Exit::of(error)
}

pub fn tell_of_titles(path: &Path, totals: Totals) {
    let Some(line) = totals.first_skipped_line else { return };
    let skipped = match totals.skipped_lines {
        1 => "a title or ruler".into(),
        count => format!("{count} titles or rulers, the first here"),
    };
    say(format_args!("note: {}:{line}: skipped {skipped}", input_name(path)));
}

/// Reports a file that was kept because it differs from what a command made.
pub fn tell_of_saved(path: &Path, saved: Saved) -> Exit {
    if saved != Saved::Differs {
        return Exit::Fine;
    }
    let name = escape::path(path);
    say(format_args!("error: {name}: differs from the new contents; kept (--force replaces it)"));
    Exit::Rejected
}

fn json_line(pair: &Pair, outcome: &Outcome, status: &str) -> serde_json::Value {
    let mut line = json!({
        "input": pair.input.path.to_string_lossy(),
        "answer": pair.answer.to_string_lossy(),
        "status": status,
        "cases": outcome.cases,
        "skipped_lines": outcome.totals.skipped_lines,
    });
    match &outcome.status {
        Ok(Status::Wrong(differences)) => {
            line["wrong_cases"] = json!(differences.count);
            line["differences"] = json!(differences.listed);
            if let Some(damage) = &differences.damage {
                line["message"] = json!(damage.to_string());
            }
        }
        Ok(Status::NotStrict(breaches)) => line["message"] = json!(breaches.join("\n")),
        Ok(_) => {}
        Err(error) => {
            line["message"] = json!(error.to_string());
            if error.is_bad_data() {
                let place = error.parse_error();
                line["line"] = json!(place.map(ParseError::line));
                line["column"] = json!(place.map(ParseError::column));
                line["case"] = json!(place.map(ParseError::case));
            }
        }
    }
    line
}
