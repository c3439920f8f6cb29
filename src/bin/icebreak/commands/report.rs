//! What became of each file, in words and in JSON.

use std::io;
use std::path::Path;
use std::time::Instant;

use icebreak::{ParseError, Totals};
use indicatif::DecimalBytes;
use serde_json::json;

use crate::dataset::{Outcome, Pair, Status};
use crate::error::{Fatal, input_name};
use crate::escape;
use crate::exit::{Exit, ignore_closed_pipe, say_error};
use crate::output::{Saved, print, say};
use crate::words::counted;

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Solve,
    Check,
}

pub struct FileReport {
    verb: Verb,
    json: bool,
    quiet: bool,
    started: Instant,
    exit: Exit,
    printed: io::Result<()>,
    cases: u64,
    bytes: u64,
    /// How many files had each status, in the order first met.
    statuses: Vec<(&'static str, u64)>,
}

impl FileReport {
    pub fn new(verb: Verb, json: bool, quiet: bool) -> Self {
        let (started, exit) = (Instant::now(), Exit::Fine);
        Self {
            verb,
            json,
            quiet,
            started,
            exit,
            printed: Ok(()),
            cases: 0,
            bytes: 0,
            statuses: Vec::new(),
        }
    }

    pub fn file(&mut self, pair: &Pair, outcome: &Outcome) {
        self.exit = self.exit.max(tell_of_input(&pair.input.path, outcome, self.quiet));
        if let Ok(status) = &outcome.status {
            for message in self.complaints(pair, status) {
                say(format_args!("error: {message}"));
                self.exit = self.exit.max(Exit::Rejected);
            }
        }
        let status = self.status_word(outcome);
        match self.statuses.iter_mut().find(|(word, _)| *word == status) {
            Some((_, count)) => *count += 1,
            None => self.statuses.push((status, 1)),
        }
        self.cases += outcome.cases;
        self.bytes += pair.input.size.unwrap_or(0);
        if self.json && self.printed.is_ok() {
            self.printed = print(format!("{}\n", json_line(pair, outcome, status)).as_bytes());
        }
    }

    /// Prints the summary.
    pub fn finish(self) -> Result<Exit, Fatal> {
        let files: u64 = self.statuses.iter().map(|(_, count)| count).sum();
        if !self.quiet && files > 0 {
            let statuses: Vec<String> =
                self.statuses.iter().map(|(word, count)| format!("{count} {word}")).collect();
            say(format_args!(
                "{} {} in {} ({}) in {:.2} s: {}",
                if self.verb == Verb::Solve { "Solved" } else { "Checked" },
                counted(self.cases, "case"),
                counted(files, "file"),
                DecimalBytes(self.bytes),
                self.started.elapsed().as_secs_f64(),
                statuses.join(", "),
            ));
        }
        ignore_closed_pipe(self.printed)?;
        Ok(self.exit)
    }

    fn complaints(&self, pair: &Pair, status: &Status) -> Vec<String> {
        let answer = || escape::path(&pair.answer);
        match status {
            Status::Written | Status::Replaced | Status::Right => Vec::new(),
            Status::Wrong(differences) if self.verb == Verb::Solve => {
                let first = differences.listed.iter().take(1);
                first
                    .map(|first| {
                        format!("{}: differs at {first}; kept (--force replaces it)", answer())
                    })
                    .collect()
            }
            Status::Wrong(differences) => {
                let unlisted = differences.count - differences.listed.len() as u64;
                let more = (unlisted > 0)
                    .then(|| format!("{}: {}", answer(), counted(unlisted, "more wrong answer")));
                differences
                    .listed
                    .iter()
                    .map(|difference| format!("{}: {difference}", answer()))
                    .chain(more)
                    .collect()
            }
            Status::Missing => vec![format!(
                "{}: its answer file {} is missing",
                escape::path(&pair.input.path),
                answer()
            )],
            Status::NotStrict(breaches) => breaches.clone(),
        }
    }

    fn status_word(&self, outcome: &Outcome) -> &'static str {
        match (&outcome.status, self.verb) {
            (Ok(Status::Written), _) => "written",
            (Ok(Status::Replaced), _) => "replaced",
            (Ok(Status::Right), Verb::Solve) => "unchanged",
            (Ok(Status::Right), Verb::Check) => "ok",
            (Ok(Status::Wrong(_)), _) => "wrong",
            (Ok(Status::Missing), _) => "missing",
            (Ok(Status::NotStrict(_)), _) => "not-strict",
            (Err(error), _) if error.is_bad_data() => "invalid",
            (Err(_), _) => "failed",
        }
    }
}

/// Reports an error, or the titles that were skipped.
pub fn tell_of_input(path: &Path, outcome: &Outcome, quiet: bool) -> Exit {
    if !quiet {
        tell_of_titles(path, outcome.totals);
    }
    outcome.status.as_ref().err().inspect(|error| say_error(error)).map_or(Exit::Fine, Exit::of)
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
