//! The table that is printed when several files are judged. It has a row for each file, and notes below it.

use std::path::PathBuf;

use icebreak::printable;
use unicode_width::UnicodeWidthStr;

use super::judgement::Judgement;
use super::limits::{Limits, MB};
use super::notes;
use super::source::Submission;
use crate::escape;
use crate::words::counted;

/// A compiler's error is cut to this length in the last column.
const MAX_ERROR_LENGTH: usize = 100;

/// The table counts only the tests of the suite, but a program that passes them all is also run on random cases.
const FAILS_ONLY_RANDOM_CASES: &str =
    "It passes every test, but not the random cases. Judge it alone to see the case.";

/// The text in each column of one row.
struct Row<'a> {
    file: &'a str,
    language: &'a str,
    verdict: &'a str,
    passed: &'a str,
    time: &'a str,
    memory: &'a str,
    failure: &'a str,
}

const HEADINGS: Row = Row {
    file: "File",
    language: "Language",
    verdict: "Verdict",
    passed: "Passed",
    time: "Slowest",
    memory: "Peak memory",
    failure: "First failure",
};

pub struct Table {
    /// The width of the first column. The other columns have fixed widths, because each row is printed before the
    /// later files are judged.
    file_width: usize,
    /// The notes on the files so far. Each starts with the name of its file.
    notes: Vec<String>,
}

impl Table {
    pub fn new(files: &[PathBuf]) -> Self {
        let widest_name = files.iter().map(|file| escape::path(file).width()).max().unwrap_or(0);
        Self { file_width: widest_name.max(HEADINGS.file.len()), notes: Vec::new() }
    }

    pub fn headings(&self) -> String {
        self.format_row(HEADINGS)
    }

    /// Returns the row for one file, and keeps the file's notes for [`Self::footer`].
    pub fn add_row(&mut self, submission: &Submission, judgement: &Judgement) -> String {
        let file = submission.file.map(escape::path).unwrap_or_default();
        for note in notes_on_file(submission, judgement) {
            self.notes.push(format!("{file}: {note}"));
        }
        self.format_row(Row {
            file: &file,
            language: submission.language_or_executable(),
            verdict: &judgement.verdict().to_string(),
            passed: &format!("{}/{}", judgement.passed_count, judgement.test_count),
            time: &time_column(judgement, submission.limits),
            memory: &memory_column(judgement, submission.limits),
            failure: &failure_column(judgement),
        })
    }

    /// The text below the last row: a blank line and the notes, if there are any.
    pub fn footer(&self) -> String {
        if self.notes.is_empty() {
            return String::new();
        }
        format!("\n{}\n", self.notes.join("\n"))
    }

    fn format_row(&self, row: Row) -> String {
        let Row { file, language, verdict, passed, time, memory, failure } = row;
        // `format!` pads by the number of characters, but a character in a file name can be two columns wide.
        let padding = " ".repeat(self.file_width - file.width());
        let line = format!(
            "{file}{padding}  {language:10}  {verdict:7}  {passed:>7}  {time:>12}  {memory:>15}  {failure}"
        );
        format!("{}\n", line.trim_end())
    }
}

fn time_column(judgement: &Judgement, limits: Limits) -> String {
    if judgement.run_count == 0 {
        return "-".into();
    }
    let slowest = judgement.slowest_run.judged_time;
    format!("{:.2} of {} s", slowest.as_secs_f64(), limits.time.as_secs_f64())
}

fn memory_column(judgement: &Judgement, limits: Limits) -> String {
    if judgement.run_count == 0 {
        return "-".into();
    }
    format!("{} of {} MB", judgement.peak_memory.div_ceil(MB), limits.memory / MB)
}

/// The compiler's first error, or the name of the first test that failed.
fn failure_column(judgement: &Judgement) -> String {
    if let Some(errors) = &judgement.build_errors {
        return first_error_line(errors);
    }
    let Some(failure) = &judgement.failure else { return String::new() };
    let name = &failure.trial.test.name;
    if let Some(mistake) = judgement.mistake {
        format!("{name} ({})", mistake.name)
    } else if judgement.never_reads_input() {
        format!("{name} (never read its standard input)")
    } else {
        name.clone()
    }
}

/// The first line that contains the word "error", or else the very first line.
fn first_error_line(compiler_output: &[u8]) -> String {
    let text = String::from_utf8_lossy(compiler_output);
    let first_line = text.lines().next().unwrap_or_default();
    let error_line = text.lines().find(|line| line.to_lowercase().contains("error"));
    printable(error_line.unwrap_or(first_line).trim().as_bytes(), MAX_ERROR_LENGTH)
}

fn notes_on_file(submission: &Submission, judgement: &Judgement) -> Vec<String> {
    let mut file_notes = notes::about_cause(submission, judgement);
    file_notes.extend(notes::about_runs(judgement, submission.limits));
    if let Some(failure) = &judgement.failure
        && let Some(note) = failure.trial.invisible_characters_note
    {
        file_notes.push(note.into());
    }
    // A program that did not build has run no tests, so the notes below on the counts of tests do not apply.
    if judgement.run_count == 0 {
        return file_notes;
    }
    if let Some(note) = note_on_skipped_tests(judgement) {
        file_notes.push(note);
    }
    if judgement.failure.is_some() && judgement.passed_count == judgement.test_count {
        file_notes.push(FAILS_ONLY_RANDOM_CASES.into());
    }
    file_notes
}

fn note_on_skipped_tests(judgement: &Judgement) -> Option<String> {
    let skipped = judgement.test_count - judgement.run_count;
    if skipped == 0 {
        return None;
    }
    let tests = counted(skipped, "test");
    Some(format!("It ran out of time so often that {tests} had to be left out."))
}

#[test]
fn tests_that_were_left_out_are_counted_in_a_note() {
    let note = |run_count| {
        note_on_skipped_tests(&Judgement { test_count: 20, run_count, ..Judgement::default() })
    };
    assert_eq!(note(3).unwrap(), "It ran out of time so often that 17 tests had to be left out.");
    assert_eq!(note(20), None);
}
