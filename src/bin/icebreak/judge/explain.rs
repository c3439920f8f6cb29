//! Explains in a sentence or two how a program failed on a test. The explanation is part of the report.

use icebreak::{Case, Puzzle};

use super::execution::Ending;
use super::limits::{Limits, MB};
use super::test_set::is_small;
use super::trial::Trial;
use crate::dataset::Difference;
use crate::show::Explanation;

/// Explains a failed `trial`. With `may_advise_more_time`, the explanation of a timeout also says how to get a
/// higher time limit.
pub(super) fn explain_failure(trial: &Trial, limits: Limits, may_advise_more_time: bool) -> String {
    let seconds = limits.time.as_secs_f64();
    match &trial.execution.ending {
        Ending::Exited(0) => explain_wrong_output(trial),
        Ending::Exited(code) => format!("The program exited with status {code}."),
        Ending::Killed(signal) => format!("The program was killed by {signal}."),
        Ending::TooManyProcesses => {
            "The program started too many processes, and was stopped.".into()
        }
        Ending::TooMuchOutput => {
            "The program printed far more than the answer, and was stopped.".into()
        }
        Ending::OutOfMemory => format!(
            "The program needed more than {} MB of memory; -m MB sets another limit.",
            limits.memory / MB
        ),
        Ending::SleptTooLong => format!(
            "The program was idle for {} s and did not exit. It may be waiting for input that never comes.",
            limits.max_sleep().as_secs_f64()
        ),
        Ending::OutOfTime if is_small(&trial.test.case) => format!(
            "The program took more than {seconds} s on a tiny case. That points to an infinite loop, not to a slow language."
        ),
        Ending::OutOfTime if may_advise_more_time => format!(
            "The program took more than {seconds} s. The contest gives Java, Python and JavaScript more time: \
             judge the source file to get it, or raise the limit with -t SECONDS."
        ),
        Ending::OutOfTime => format!("The program took more than {seconds} s."),
    }
}

fn explain_wrong_output(trial: &Trial) -> String {
    let mut sentences = Vec::new();
    if let Some(note) = trial.invisible_characters_note {
        sentences.push(note.to_string());
    }
    if let Some(difference) = &trial.difference {
        let case = &trial.test.case;
        let location = describe_location(case.puzzle(), difference);
        let reason = reason_for_expected_value(case, difference);
        sentences.push(format!("{location}: {}. {reason}", difference.describe_values()));
    }
    sentences.join(" ")
}

/// Says where the output first differs from the answer.
fn describe_location(puzzle: Puzzle, difference: &Difference) -> String {
    match puzzle {
        // The day is the first line of the output, and should be the only one.
        Puzzle::Swan if difference.row == 1 => "For the day".into(),
        Puzzle::Swan => "After the day".into(),
        Puzzle::Walls => format!("At row {}, column {}", difference.row, difference.column),
    }
}

/// Says why the right answer has the value that it has at the `difference`.
fn reason_for_expected_value(case: &Case, difference: &Difference) -> String {
    if difference.expected.is_none() {
        return "The answer has ended there.".into();
    }
    let case_number = 1;
    let explanation = Explanation::new(case, case_number);
    match case.puzzle() {
        Puzzle::Swan => explanation.conclusion(),
        Puzzle::Walls => {
            // A difference counts rows and columns from 1, and an explanation counts them from 0.
            let cell = (difference.row - 1, difference.column - 1);
            match explanation.describe_sum_at(cell) {
                Some(sum) => format!("The wall there joins {sum}."),
                None => "An open cell gives 0.".into(),
            }
        }
    }
}
