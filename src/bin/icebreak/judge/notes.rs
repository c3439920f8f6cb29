//! The notes that are printed with a verdict. Each note is a sentence or two of advice or background.
//!
//! A single program gets a *report*. If several programs are judged together, they get a *table* instead.

use std::path::PathBuf;

use icebreak::Puzzle;

use super::judgement::Judgement;
use super::limits::{Limits, MB};
use super::mistakes::KnownMistake;
use super::source::Submission;
use super::system;
use super::trial::{Trial, Verdict};
use super::unrepeated::{Cause, UnrepeatedFailure};
use crate::escape;

const MAX_NOTES_ON_UNREPEATED_FAILURES: usize = 3;

const NOT_UTF_8: &str =
    "The file is not UTF-8, which may be why it does not build. Save it as UTF-8.";
const NEVER_READ: &str = "The program never read its standard input. Read the case from there, not from a file such as input.txt.";
const TRY_PYPY: &str = "The contest also offered PyPy, which is often much faster. To use it here, install \
    `pypy3`, and judge the source file with `#!/usr/bin/env pypy3` as its first line.";
const TEXT_BESIDE_DAY: &str = "The output has other text beside the day: print only the number.";
const TEXT_BESIDE_DIGITS: &str =
    "The digits are right: print only the digits, a row on each line, with nothing between them.";

/// Notes on the likely cause of a failure. They are shown both in a report and below a table.
pub(super) fn about_cause(submission: &Submission, judgement: &Judgement) -> Vec<String> {
    if let Some(path) = other_needed_file(submission, judgement) {
        return vec![format!(
            "The program needs {}, but the contest takes a single file, so nothing else is built. Put all the code in one file.",
            escape::path(&path)
        )];
    }
    let mut notes = Vec::new();
    if judgement.build_errors.is_some() && submission.has_invalid_utf_8 {
        notes.push(NOT_UTF_8.into());
    }
    let Some(failure) = &judgement.failure else { return notes };
    if let Some(finding) = &failure.sanitizer_finding {
        let note = format!("When run again with the compiler's sanitizers, it stops at {finding}.");
        notes.push(note);
    }
    if let Some(note) = about_extra_text(&failure.trial) {
        notes.push(note.into());
    }
    if submission.runs_in_cpython()
        && judgement.is_too_slow()
        && failure.trial.execution.has_read_input
    {
        notes.push(TRY_PYPY.into());
    }
    notes
}

/// Further notes on a failure. They are shown only in a report.
pub(super) fn about_failure(submission: &Submission, judgement: &Judgement) -> Vec<String> {
    let Some(failure) = &judgement.failure else { return Vec::new() };
    // A missing file explains the whole failure, and `about_cause` reports it.
    if other_needed_file(submission, judgement).is_some() {
        return Vec::new();
    }
    let mut notes = Vec::new();
    if judgement.never_reads_input() {
        notes.push(NEVER_READ.into());
    }
    if let Some(KnownMistake { name, description, .. }) = judgement.mistake {
        notes.push(format!(
            "On every small case tried, the output matches a known mistake, `{name}`: {description}."
        ));
    }
    // Each large test of the built-in suite says which part of a program the test stresses. That part is only a
    // guess at the cause of the failure, so the note about it is left out if there is better evidence.
    let has_better_evidence = !notes.is_empty()
        || failure.sanitizer_finding.is_some()
        || failure.trial.invisible_characters_note.is_some()
        || about_extra_text(&failure.trial).is_some()
        || judgement.is_failure_unrepeated();
    if !has_better_evidence && let Some(stresses) = failure.trial.test.stresses {
        notes.push(format!("That test stresses {stresses}."));
    }
    notes
}

/// Notes on how the runs went, which are shown whatever the verdict is.
pub(super) fn about_runs(judgement: &Judgement, limits: Limits) -> Vec<String> {
    let mut notes = Vec::new();
    for failure in judgement.unrepeated_failures.iter().take(MAX_NOTES_ON_UNREPEATED_FAILURES) {
        notes.push(about_unrepeated_failure(failure));
    }
    // A contest judge lets the stack grow to the memory limit, but this machine may not.
    let max_stack = system::max_stack_bytes();
    if max_stack < limits.memory && judgement.run_count > 0 {
        notes.push(format!(
            "This system limits the stack to {} MB, because of `ulimit -Hs` or a lack of memory. \
             The memory limit would allow {} MB, so deep recursion may crash only here.",
            max_stack / MB,
            limits.memory / MB,
        ));
    }
    notes
}

/// Returns a note if the program prints more than the answer, such as a label or spaces between the digits.
fn about_extra_text(trial: &Trial) -> Option<&'static str> {
    if trial.verdict() != Verdict::WrongAnswer || trial.invisible_characters_note.is_some() {
        return None;
    }
    let output = String::from_utf8_lossy(&trial.execution.stdout);
    match trial.test.case.puzzle() {
        Puzzle::Swan if has_number_and_other_text(&output) => Some(TEXT_BESIDE_DAY),
        Puzzle::Walls if digits_of(&output) == digits_of(&trial.expected) => {
            Some(TEXT_BESIDE_DIGITS)
        }
        Puzzle::Swan | Puzzle::Walls => None,
    }
}

fn has_number_and_other_text(output: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_other_text = |c: char| !c.is_ascii_digit() && !c.is_whitespace() && c != '-';
    output.contains(is_digit) && output.contains(is_other_text)
}

fn digits_of(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}

/// Returns another file that the program needs, such as a header beside its source file. The judge builds a copy
/// of the source file alone, in a temporary directory, so the compiler or the interpreter reports the other file
/// as missing.
fn other_needed_file(submission: &Submission, judgement: &Judgement) -> Option<PathBuf> {
    let errors = match &judgement.failure {
        Some(failure) => &failure.trial.execution.stderr,
        None => judgement.build_errors.as_ref()?,
    };
    submission.needed_file_named_in(errors)
}

fn about_unrepeated_failure(failure: &UnrepeatedFailure) -> String {
    let what_happened = format!(
        "The {} on {} did not repeat when the case ran again alone.",
        failure.verdict, failure.test_name
    );
    let consequence = match failure.cause {
        Cause::Program => {
            "It counts, because no other run could have caused it: look for memory that is never set, or a race.".into()
        }
        // The second run was so far below the time limit that a busy machine cannot explain the first timeout.
        Cause::Hang(second_run_time) => format!(
            "It counts, because the second run took only {:.3} s: look for a loop or a wait that sometimes never ends.",
            second_run_time.as_secs_f64()
        ),
        Cause::BusyMachine => {
            "It does not count: the program is close to the limit, and the machine may have been busy.".into()
        }
        // After such a failure, the judge runs the remaining cases one at a time.
        Cause::SharedDirectory => {
            "It does not count, because other cases were running at the same time; the rest ran one at a time. Does the program use a file with a fixed name?".into()
        }
    };
    format!("{what_happened} {consequence}")
}
