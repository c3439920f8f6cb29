//! A judgement, in words and in JSON.

use std::path::Path;

use serde_json::json;

use super::explain::build_errors;
use super::judgement::{Failure, Judgement, RunTimes};
use super::notes;
use super::process::{Limits, MB};
use super::source::Submission;
use super::trial::Verdict;
use crate::escape;
use crate::words::counted;

pub struct VerdictReport<'a> {
    pub judgement: &'a Judgement,
    pub submission: &'a Submission<'a>,
    /// The file that holds the failing case.
    pub saved: Option<&'a Path>,
    /// In a class, the names of the listed tests.
    pub test_names: Option<&'a [String]>,
}

impl VerdictReport<'_> {
    pub fn text(&self) -> String {
        let Judgement { failure, build_errors: errors, .. } = self.judgement;
        let (verdict, meaning) = self.judgement.verdict().names();
        let body = match (failure, errors) {
            (Some(failure), _) => self.failure(failure),
            (None, Some(errors)) => {
                let notes: String = self.notes().into_iter().map(|note| note + "\n").collect();
                format!("\n{}{notes}", build_errors(errors))
            }
            (None, None) => self.success(),
        };
        format!("{verdict}: {meaning}{body}")
    }

    pub fn json(&self) -> String {
        let judgement @ Judgement { cases, slowest, failure, mistake, .. } = self.judgement;
        let trial = failure.as_ref().map(|failure| &failure.trial);
        let stderr = trial.map(|trial| &trial.execution.stderr).or(judgement.build_errors.as_ref());
        let test = |name: &String| json!({ "name": name, "verdict": judgement.verdicts.get(name).map(Verdict::to_string) });
        let tests = self.test_names.map(|names| names.iter().map(test).collect::<Vec<_>>());
        let object = json!({
            "file": self.submission.file.map(escape::json_path),
            "language": self.submission.file.map(|_| self.submission.language_or_executable()),
            "verdict": judgement.verdict().to_string(),
            "cases": cases,
            "passed": judgement.passed,
            "total": judgement.total,
            "slowest_case": slowest.name,
            "slowest_seconds": slowest.clock_time.as_secs_f64(),
            "judged_seconds": slowest.judged_time.as_secs_f64(),
            "peak_memory_bytes": judgement.peak_memory,
            "time_limit_seconds": self.submission.limits.time.as_secs_f64(),
            "memory_limit_bytes": self.submission.limits.memory,
            "name": trial.map(|trial| &trial.test.name),
            "case": trial.map(|trial| trial.test.case.to_string()),
            "expected": trial.map(|trial| &trial.expected),
            "output": trial.map(|trial| String::from_utf8_lossy(&trial.execution.stdout)),
            "stderr": stderr.map(|stderr| String::from_utf8_lossy(stderr)),
            "explanation": failure.as_ref().map(|failure| self.explanation(failure)),
            "mistake": mistake.map(|mistake| mistake.name),
            "notes": self.notes(),
            "saved": self.saved.map(escape::json_path),
            "repeat": escape::command_line(0),
            "tests": tests,
        });
        format!("{object}\n")
    }

    fn success(&self) -> String {
        let RunTimes { name, judged_time, clock_time } = &self.judgement.slowest;
        let mut lines = vec![
            format!(" on {}", counted(self.judgement.cases, "case")),
            format!(
                "Slowest case: {name}, {:.3} s ({:.3} s by the clock)",
                judged_time.as_secs_f64(),
                clock_time.as_secs_f64()
            ),
            format!("Peak memory: {:.1} MB", self.judgement.peak_memory as f64 / MB as f64),
            self.limits_line(),
        ];
        lines.extend(self.notes());
        lines.join("\n") + "\n"
    }

    fn failure(&self, failure: &Failure) -> String {
        let ((rows, columns), test) = (failure.first_size, &failure.trial.test);
        let mut size = format!("{rows}x{columns}");
        if test.case.area() < rows * columns {
            size += &format!(", shrunk to {}x{}", test.case.rows(), test.case.columns());
        }
        let mut lines = vec![
            format!(" on {} ({size})", test.name),
            failure.evidence(),
            self.explanation(failure),
        ];
        lines.extend(self.notes());
        let reason = if failure.is_printable() { "" } else { "too large to print, and is " };
        lines.extend(
            self.saved.map(|path| format!("The case is {reason}saved in {}", escape::path(path))),
        );
        lines.extend([
            self.limits_line(),
            format!("To repeat this run: {}", escape::command_line(0)),
        ]);
        lines.join("\n") + "\n"
    }

    fn explanation(&self, failure: &Failure) -> String {
        // A source file has its language's time limit already.
        let may_advise_more_time =
            self.judgement.is_too_slow() && self.submission.language().is_none();
        failure.explanation(self.submission.limits, may_advise_more_time)
    }

    fn notes(&self) -> Vec<String> {
        let Self { judgement, submission, .. } = *self;
        let on_runs = notes::on_runs(judgement, submission.limits);
        [notes::on_cause(submission, judgement), notes::on_failure(submission, judgement), on_runs]
            .concat()
    }

    fn limits_line(&self) -> String {
        let language =
            self.submission.language().map(|name| format!(" for {name}")).unwrap_or_default();
        let Limits { time, memory } = self.submission.limits;
        format!("Limits{language}: {} s and {} MB", time.as_secs_f64(), memory / MB)
    }
}
