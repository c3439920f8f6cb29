//! The report on one judged program, as text or as a line of JSON.

use std::path::Path;

use serde_json::{Value, json};

use super::evidence::{compiler_errors_block, failure_blocks, is_printable};
use super::explain::explain_failure;
use super::judgement::{Failure, Judgement, RunTimes};
use super::limits::{Limits, MB};
use super::notes;
use super::source::Submission;
use super::trial::Verdict;
use crate::escape;
use crate::words::counted;

pub struct VerdictReport<'a> {
    pub judgement: &'a Judgement,
    pub submission: &'a Submission<'a>,
    /// The file in which the failing case was saved.
    pub saved_path: Option<&'a Path>,
    /// When several programs are judged, the JSON lists the verdict on each of these tests. Otherwise this is
    /// `None`.
    pub test_names: Option<&'a [String]>,
}

impl VerdictReport<'_> {
    pub fn text(&self) -> String {
        let verdict = self.judgement.verdict();
        let headline = format!("{verdict}: {}", verdict.meaning());
        if let Some(failure) = &self.judgement.failure {
            self.failure_text(&headline, failure)
        } else if let Some(errors) = &self.judgement.build_errors {
            self.failed_build_text(&headline, errors)
        } else {
            self.success_text(&headline)
        }
    }

    pub fn json(&self) -> String {
        let Self { judgement, submission, .. } = *self;
        let slowest_run = &judgement.slowest_run;
        let failure = judgement.failure.as_ref();
        let failed_trial = failure.map(|failure| &failure.trial);
        let stderr = match failed_trial {
            Some(trial) => Some(&trial.execution.stderr),
            None => judgement.build_errors.as_ref(),
        };
        let object = json!({
            "file": submission.file.map(escape::json_path),
            "language": submission.file.map(|_| submission.language_or_executable()),
            "verdict": judgement.verdict().to_string(),
            "cases": judgement.run_count,
            "passed": judgement.passed_count,
            "total": judgement.test_count,
            "slowest_case": slowest_run.test_name,
            "slowest_seconds": slowest_run.clock_time.as_secs_f64(),
            "judged_seconds": slowest_run.judged_time.as_secs_f64(),
            "peak_memory_bytes": judgement.peak_memory,
            "time_limit_seconds": submission.limits.time.as_secs_f64(),
            "memory_limit_bytes": submission.limits.memory,
            "name": failed_trial.map(|trial| &trial.test.name),
            "case": failed_trial.map(|trial| trial.test.case.to_string()),
            "expected": failed_trial.map(|trial| &trial.expected),
            "output": failed_trial.map(|trial| String::from_utf8_lossy(&trial.execution.stdout)),
            "stderr": stderr.map(|stderr| String::from_utf8_lossy(stderr)),
            "explanation": failure.map(|failure| self.explanation(failure)),
            "mistake": judgement.mistake.map(|mistake| mistake.name),
            "notes": self.notes(),
            "saved": self.saved_path.map(escape::json_path),
            "repeat": escape::command_line(),
            "tests": self.test_names.map(|names| self.verdicts_as_json(names)),
        });
        format!("{object}\n")
    }

    /// The name and the verdict of each test. The verdict is `null` if the test was not run.
    fn verdicts_as_json(&self, test_names: &[String]) -> Vec<Value> {
        let mut objects = Vec::new();
        for name in test_names {
            let verdict = self.judgement.verdicts.get(name).map(Verdict::to_string);
            objects.push(json!({ "name": name, "verdict": verdict }));
        }
        objects
    }

    fn success_text(&self, headline: &str) -> String {
        let RunTimes { test_name, judged_time, clock_time } = &self.judgement.slowest_run;
        let mut lines = vec![
            format!("{headline} on {}", counted(self.judgement.run_count, "case")),
            format!(
                "Slowest case: {test_name}, {:.3} s ({:.3} s by the clock)",
                judged_time.as_secs_f64(),
                clock_time.as_secs_f64()
            ),
            format!("Peak memory: {:.1} MB", self.judgement.peak_memory as f64 / MB as f64),
            self.limits_line(),
        ];
        lines.extend(self.notes());
        lines.join("\n") + "\n"
    }

    fn failed_build_text(&self, headline: &str, errors: &[u8]) -> String {
        let mut text = format!("{headline}\n{}", compiler_errors_block(errors));
        for note in self.notes() {
            text.push_str(&note);
            text.push('\n');
        }
        text
    }

    fn failure_text(&self, headline: &str, failure: &Failure) -> String {
        let test = &failure.trial.test;
        let mut lines = vec![
            format!("{headline} on {} ({})", test.name, describe_size(failure)),
            failure_blocks(&failure.trial),
            self.explanation(failure),
        ];
        lines.extend(self.notes());
        if let Some(path) = self.saved_path {
            let path = escape::path(path);
            if is_printable(&test.case) {
                lines.push(format!("The case is saved in {path}"));
            } else {
                lines.push(format!("The case is too large to print, and is saved in {path}"));
            }
        }
        lines.push(self.limits_line());
        lines.push(format!("To repeat this run: {}", escape::command_line()));
        lines.join("\n") + "\n"
    }

    fn explanation(&self, failure: &Failure) -> String {
        // If the program is too slow, the explanation can point out that the contest gives some languages more
        // time. A source file already gets that time, so the advice is only for a command or an executable, whose
        // language is unknown.
        let may_advise_more_time =
            self.judgement.is_too_slow() && self.submission.language().is_none();
        explain_failure(&failure.trial, self.submission.limits, may_advise_more_time)
    }

    fn notes(&self) -> Vec<String> {
        let mut all_notes = notes::about_cause(self.submission, self.judgement);
        all_notes.extend(notes::about_failure(self.submission, self.judgement));
        all_notes.extend(notes::about_runs(self.judgement, self.submission.limits));
        all_notes
    }

    fn limits_line(&self) -> String {
        let label = match self.submission.language() {
            Some(language) => format!("Limits for {language}"),
            None => "Limits".into(),
        };
        let Limits { time, memory } = self.submission.limits;
        format!("{label}: {} s and {} MB", time.as_secs_f64(), memory / MB)
    }
}

/// The size of the failing case, such as `20x30` or `20x30, shrunk to 2x2`.
fn describe_size(failure: &Failure) -> String {
    let (rows, columns) = failure.original_size;
    let case = &failure.trial.test.case;
    if case.area() < rows * columns {
        format!("{rows}x{columns}, shrunk to {}x{}", case.rows(), case.columns())
    } else {
        format!("{rows}x{columns}")
    }
}
