//! What is worth saying beside a verdict, a sentence or two each.

use std::path::PathBuf;

use icebreak::Puzzle;

use super::judgement::Judgement;
use super::mistakes::Mistake;
use super::process::{Limits, MB};
use super::program::Program;
use super::source::Submission;
use super::system;
use super::trial::{Trial, Verdict};
use super::unrepeated::{Cause, UnrepeatedFailure};
use crate::escape;

const MOST_UNREPEATED_NAMED: usize = 3;
const NOT_UTF_8: &str =
    "The file is not UTF-8, which may be why it does not build. Save it as UTF-8.";
const NEVER_READ: &str = "The program never read its standard input. Read the case from there, not from a file such as input.txt.";
const TRY_PYPY: &str = "The contest also offered PyPy, which is often much faster. To use it here, install \
    `pypy3`, and judge the source file with `#!/usr/bin/env pypy3` as its first line.";

/// Notes that point at the cause of the failure. A class's table shows these too.
pub(super) fn on_cause(submission: &Submission, judgement: &Judgement) -> Vec<String> {
    if let Some(neighbour) = needed_neighbour(submission, judgement) {
        return vec![format!(
            "The program needs {}, but the contest takes a single file, so nothing else is built. Put all the code in one file.",
            escape::path(&neighbour)
        )];
    }
    let mut notes = Vec::new();
    if judgement.build_errors.is_some() && submission.is_in_other_encoding {
        notes.push(NOT_UTF_8.into());
    }
    let Some(failure) = &judgement.failure else { return notes };
    if let Some(finding) = &failure.sanitizer_finding {
        notes
            .push(format!("When run again with the compiler's sanitizers, it stops at {finding}."));
    }
    if let Some(hint) = extra_text(&failure.trial) {
        notes.push(hint.into());
    }
    let is_cpython = submission.program.as_ref().is_ok_and(Program::is_cpython);
    if is_cpython && judgement.is_too_slow() && failure.trial.execution.has_read_input {
        notes.push(TRY_PYPY.into());
    }
    notes
}

/// Further notes on the failure, for which a table has no room.
pub(super) fn on_failure(submission: &Submission, judgement: &Judgement) -> Vec<String> {
    let Some(failure) = &judgement.failure else { return Vec::new() };
    if needed_neighbour(submission, judgement).is_some() {
        return Vec::new();
    }
    let mut notes = Vec::new();
    // A program that passed the same case on its second run does read its input.
    if !failure.trial.execution.has_read_input && !judgement.is_failure_unrepeated() {
        notes.push(NEVER_READ.into());
    }
    if let Some(Mistake { name, description, .. }) = judgement.mistake {
        notes.push(format!(
            "On every small case tried, the output matches a known mistake, `{name}`: {description}."
        ));
    }
    // What a test is hard on is only a guess at the cause, and would mislead beside a finding.
    let has_a_finding = !notes.is_empty()
        || failure.sanitizer_finding.is_some()
        || failure.trial.invisible_fault.is_some()
        || extra_text(&failure.trial).is_some()
        || judgement.is_failure_unrepeated();
    if !has_a_finding && let Some(stresses) = failure.trial.test.stresses {
        notes.push(format!("That test stresses {stresses}."));
    }
    notes
}

/// Notes on all the runs together, whatever the verdict.
pub(super) fn on_runs(judgement: &Judgement, limits: Limits) -> Vec<String> {
    let stack = system::largest_stack();
    let small_stack = (stack < limits.memory && judgement.cases > 0).then(|| {
        format!(
            "This system limits the stack to {} MB, because of `ulimit -Hs` or a lack of memory. \
             The memory limit would allow {} MB, so deep recursion may crash only here.",
            stack / MB,
            limits.memory / MB,
        )
    });
    let unrepeated = judgement.unrepeated.iter().take(MOST_UNREPEATED_NAMED).map(unrepeated);
    unrepeated.chain(small_stack).collect()
}

/// A hint, if the program prints more than the answer, such as a label or spaces.
fn extra_text(trial: &Trial) -> Option<&'static str> {
    if trial.verdict() != Verdict::WrongAnswer || trial.invisible_fault.is_some() {
        return None;
    }
    let output = String::from_utf8_lossy(&trial.execution.stdout);
    match trial.test.case.puzzle() {
        Puzzle::Swan => {
            let is_text = |c: char| !(c.is_ascii_digit() || c.is_whitespace() || c == '-');
            (output.contains(is_text) && output.contains(|c: char| c.is_ascii_digit()))
                .then_some("The output has other text beside the day: print only the number.")
        }
        Puzzle::Walls => {
            let digits = |text: &str| text.replace(|other: char| !other.is_ascii_digit(), "");
            (digits(&output) == digits(&trial.expected)).then_some(
                "The digits are right: print only the digits, a row on each line, with nothing between them.",
            )
        }
    }
}

/// A file beside the source file that the compiler or the interpreter could not find.
fn needed_neighbour(submission: &Submission, judgement: &Judgement) -> Option<PathBuf> {
    let errors = match &judgement.failure {
        Some(failure) => &failure.trial.execution.stderr,
        None => judgement.build_errors.as_ref()?,
    };
    submission.neighbour_named_in(errors)
}

fn unrepeated(failure: &UnrepeatedFailure) -> String {
    let meaning = match failure.cause {
        Cause::Program => {
            "It counts, because no other run could have caused it: look for memory that is never set, or a race.".into()
        }
        Cause::Hang(second_time) => format!(
            "It counts, because the second run took only {:.3} s: look for a loop or a wait that sometimes never ends.",
            second_time.as_secs_f64()
        ),
        Cause::BusyMachine => {
            "It does not count: the program is close to the limit, and the machine may have been busy.".into()
        }
        Cause::SharedDirectory => {
            "It does not count, because other cases were running at the same time; the rest ran one at a time. Does the program use a file with a fixed name?".into()
        }
    };
    format!(
        "The {} on {} did not repeat when the case ran again alone. {meaning}",
        failure.verdict, failure.name
    )
}
