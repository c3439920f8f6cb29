//! The judgements of several files, a row for each.

use std::path::PathBuf;

use icebreak::printable;
use unicode_width::UnicodeWidthStr;

use super::judgement::Judgement;
use super::notes;
use super::process::MB;
use super::source::Submission;
use crate::escape;
use crate::words::counted;

const LONGEST_ERROR: usize = 100;

/// Rows are printed as they come, so only the names, which are known ahead, set a width.
pub struct Table {
    name_width: usize,
    /// The notes on all the files so far, which are printed after the last row.
    notes: Vec<String>,
}

impl Table {
    pub fn new(files: &[PathBuf]) -> Self {
        let widths = files.iter().map(|file| escape::path(file).width());
        Self { name_width: widths.fold("File".len(), usize::max), notes: Vec::new() }
    }

    pub fn headings(&self) -> String {
        self.line([
            "File",
            "Language",
            "Verdict",
            "Passed",
            "Slowest",
            "Peak memory",
            "First failure",
        ])
    }

    pub fn row(&mut self, submission: &Submission, judgement: &Judgement) -> String {
        let (name, limits) =
            (submission.file.map(escape::path).unwrap_or_default(), submission.limits);
        let mut notes =
            [notes::on_cause(submission, judgement), notes::on_runs(judgement, limits)].concat();
        notes.extend(
            judgement
                .failure
                .as_ref()
                .and_then(|failure| failure.trial.invisible_fault)
                .map(String::from),
        );
        let [time, memory] = if judgement.cases == 0 {
            ["-", "-"].map(String::from)
        } else {
            notes.extend(not_run(judgement).into_iter().chain(fails_only_at_random(judgement)));
            [
                format!(
                    "{:.2} of {} s",
                    judgement.slowest.judged_time.as_secs_f64(),
                    limits.time.as_secs_f64()
                ),
                format!("{} of {} MB", judgement.peak_memory.div_ceil(MB), limits.memory / MB),
            ]
        };
        self.notes.extend(notes.iter().map(|note| format!("\n{name}: {note}")));
        self.line([
            &name,
            submission.language_or_executable(),
            &judgement.verdict().to_string(),
            &format!("{}/{}", judgement.passed, judgement.total),
            &time,
            &memory,
            &first_failure(judgement),
        ])
    }

    pub fn notes(&self) -> String {
        self.notes.concat() + if self.notes.is_empty() { "" } else { "\n" }
    }

    fn line(&self, [name, language, verdict, passed, time, memory, failure]: [&str; 7]) -> String {
        let padding = " ".repeat(self.name_width - name.width());
        let line = format!(
            "{name}{padding}  {language:10}  {verdict:7}  {passed:>7}  {time:>12}  {memory:>15}  {failure}"
        );
        format!("{}\n", line.trim_end())
    }
}

fn not_run(judgement: &Judgement) -> Option<String> {
    let left = judgement.total - judgement.cases;
    (left > 0).then(|| {
        format!("It ran out of time so often that {} had to be left out.", counted(left, "test"))
    })
}

fn fails_only_at_random(judgement: &Judgement) -> Option<String> {
    (judgement.failure.is_some() && judgement.passed == judgement.total).then(|| {
        "It passes every test, but not the random cases. Judge it alone to see the case.".into()
    })
}

fn first_failure(judgement: &Judgement) -> String {
    if let Some(errors) = &judgement.build_errors {
        let text = String::from_utf8_lossy(errors);
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let line = text.lines().find(is_error).or(text.lines().next()).unwrap_or_default();
        return printable(line.trim().as_bytes(), LONGEST_ERROR);
    }
    let Some(failure) = &judgement.failure else { return String::new() };
    let name = &failure.trial.test.name;
    match judgement.mistake {
        Some(mistake) => format!("{name} ({})", mistake.name),
        None if !failure.trial.execution.has_read_input && !judgement.is_failure_unrepeated() => {
            format!("{name} (never read its standard input)")
        }
        None => name.clone(),
    }
}

#[test]
fn tests_that_were_left_out_are_counted_in_a_note() {
    let note = |cases| not_run(&Judgement { total: 20, cases, ..Judgement::default() });
    assert_eq!(note(3).unwrap(), "It ran out of time so often that 17 tests had to be left out.");
    assert_eq!(note(20), None);
}
