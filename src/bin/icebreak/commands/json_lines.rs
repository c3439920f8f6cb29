//! The line of JSON that `solve` and `check` print for each file.

use std::path::Path;

use icebreak::ParseError;
use serde_json::{Value, json};

use crate::dataset::{Outcome, Pair, Status};
use crate::escape;

/// The keys that every line starts with.
pub fn of_paths(input: Option<&Path>, answer: Option<&Path>, status: &str) -> Value {
    json!({"input": input.map(escape::json_path), "answer": answer.map(escape::json_path), "status": status})
}

pub fn of_outcome(pair: &Pair, outcome: &Outcome, status: &str) -> Value {
    let mut line = of_paths(Some(&pair.input.path), Some(&pair.answer), status);
    line["cases"] = json!(outcome.cases);
    line["skipped_lines"] = json!(outcome.totals.skipped_lines);
    match &outcome.status {
        Ok(Status::Wrong(differences, _) | Status::Replaced(differences)) => {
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

pub fn of_orphan(answer: &Path, message: &str) -> Value {
    let mut line = of_paths(None, Some(answer), "not-strict");
    (line["cases"], line["skipped_lines"], line["message"]) = (json!(0), json!(0), json!(message));
    line
}
