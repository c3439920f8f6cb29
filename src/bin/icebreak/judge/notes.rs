//! What is worth saying beside a verdict, a sentence or two each.

use icebreak::Puzzle;

use super::judgement::Judgement;
use super::mistakes::Mistake;
use super::process::{Limits, MB};
use super::program::Program;
use super::runner::UnrepeatedFailure;
use super::source::Submission;
use super::system;
use super::trial::{Trial, Verdict};

const MOST_UNREPEATED_NAMED: usize = 3;
const NOT_UTF_8: &str =
    "The file is not UTF-8, which may be why it does not build. Save it as UTF-8.";
const TRY_PYPY: &str = "The contest also offered PyPy, which is often much faster. To use it here, install \
    `pypy3`, and judge the source file with `#!/usr/bin/env pypy3` as its first line.";

/// Notes that point at the cause of the failure. A class's table shows these too.
pub(super) fn on_cause(submission: &Submission, judgement: &Judgement) -> Vec<String> {
    let Some(failure) = &judgement.failure else {
        let is_suspect = judgement.build_errors.is_some() && submission.is_in_other_encoding;
        return is_suspect.then(|| NOT_UTF_8.into()).into_iter().collect();
    };
    let is_cpython = submission.program.as_ref().is_ok_and(Program::is_cpython);
    let pypy = (is_cpython && judgement.verdict() == Verdict::TimeLimit).then_some(TRY_PYPY);
    let finding = failure.sanitizer_finding.as_ref().map(|finding| {
        format!("When run again with the compiler's sanitizers, it stops at {finding}.")
    });
    finding.into_iter().chain(extra_text(&failure.trial).or(pypy).map(Into::into)).collect()
}

/// Further notes on the failure, for which a table has no room.
pub(super) fn on_failure(judgement: &Judgement) -> Vec<String> {
    let Some(failure) = &judgement.failure else { return Vec::new() };
    // What a test is hard on is only a guess at the cause, and misleads beside a finding.
    let guess = stresses(&failure.trial).filter(|_| failure.sanitizer_finding.is_none());
    let unread = (!failure.trial.execution.has_read_input).then(|| {
        "The program never read its standard input. Read the case from there, not from a file such as input.txt.".into()
    });
    let mistake = judgement.mistake.map(|Mistake { name, description, .. }| {
        format!("On every small case tried, the output matches a known mistake, `{name}`: {description}.")
    });
    [guess, unread, mistake].into_iter().flatten().collect()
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

fn stresses(trial: &Trial) -> Option<String> {
    trial.test.stresses.map(|stresses| format!("That test stresses {stresses}."))
}

fn unrepeated(failure: &UnrepeatedFailure) -> String {
    let meaning = if failure.counts() {
        "It counts, because no other run could have caused it: look for memory that is never set, or a race."
    } else if failure.verdict == Verdict::TimeLimit {
        "It does not count: the machine may have been busy."
    } else {
        "It does not count, because other cases were running at the same time; the rest ran one at a time. Does the program use a file with a fixed name?"
    };
    format!(
        "The {} on {} did not repeat when the case ran again alone. {meaning}",
        failure.verdict, failure.name
    )
}
