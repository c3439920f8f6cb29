//! The steps of judging a submission, which is a source file, an executable or a command.
//!
//! A submission is judged either alone, to help its author debug it, or as one of several, to grade it in a table.

use super::grading::{run_all_tests, run_to_first_failure};
use super::judgement::Judgement;
use super::shrink::shrink_failing_case;
use super::source::{Build, Submission};
use super::test_set::TestSet;
use crate::error::Fatal;
use crate::output::{Goal, Tally, with_bar};

/// Looks for a case that the submission fails on, and makes that case as small as possible.
pub fn judge_alone(submission: &Submission, set: &TestSet) -> Result<Judgement, Fatal> {
    let program = match &submission.build {
        Build::Succeeded(program) => program,
        Build::Failed { errors } => return Ok(Judgement::of_failed_build(errors, set.total())),
    };
    let mut judgement =
        with_bar(Goal::Trials(set.total()), |tally| run_to_first_failure(program, set, tally))?;
    with_bar(Goal::Shrinking, |tally| shrink_failing_case(&mut judgement, program, tally))?;
    add_sanitizer_finding(&mut judgement, submission);
    Ok(judgement)
}

/// Counts the tests that the submission passes, leaving out the random cases. The `tally` counts the progress of
/// all the submissions in the table.
pub fn judge_for_table(
    submission: &Submission,
    set: &TestSet,
    tally: &Tally,
) -> Result<Judgement, Fatal> {
    let program = match &submission.build {
        Build::Succeeded(program) => program,
        Build::Failed { errors } => {
            return Ok(Judgement::of_failed_build(errors, set.non_random_count));
        }
    };
    let mut judgement = run_all_tests(program, set, tally)?;
    add_sanitizer_finding(&mut judgement, submission);
    Ok(judgement)
}

/// If a C or C++ program has failed, records what the compiler's sanitizers find on the failing case.
fn add_sanitizer_finding(judgement: &mut Judgement, submission: &Submission) {
    if let Some(failure) = &mut judgement.failure {
        failure.sanitizer_finding = submission.sanitizer_finding(&failure.trial.test);
    }
}
