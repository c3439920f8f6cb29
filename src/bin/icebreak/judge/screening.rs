//! The small cases: run side by side, assessed in order, so every run gives the same judgement.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};

use super::exam::{Exam, Question};
use super::mistakes::Suspects;
use super::trial::{Trial, Verdict};
use super::{JudgeError, Judgement, Program};
use crate::dataset::FileError;
use crate::output::Tally;
use crate::parallel::{in_order, lock};

/// So many cases are read before any of them is run.
const CASES_AT_ONCE: usize = 256;

enum Stop {
    /// Time or memory ran out, and would again on many of the cases to come.
    OverLimit,
    Error(JudgeError),
}

/// Goes on after a wrong answer or a crash: only all the outputs together can name a mistake.
pub(super) fn run_small_cases(
    program: &Program,
    exam: &Exam,
    tally: &Tally,
) -> Result<Judgement, JudgeError> {
    let mut questions = exam.small().peekable();
    let mut judgement = Judgement::default();
    let suspects = Mutex::new(Suspects::new(exam.puzzle));
    // A hang that a known mistake would explain. Such cases are skipped from then on.
    let mut hang = None;
    let (has_hung, has_stopped) = (AtomicBool::new(false), AtomicBool::new(false));
    // Shared by ordinary runs, and taken whole for a second try.
    let machine = RwLock::new(());
    let is_skipped =
        |case: &icebreak::Case| has_hung.load(Relaxed) && lock(&suspects).one_would_hang_on(case);

    let run = |question: Result<Question, FileError>| {
        let _shared = machine.read();
        match question {
            _ if has_stopped.load(Relaxed) => None,
            Ok(Question { name, case }) => {
                (!is_skipped(&case)).then(|| Ok((name, program.attempt(case)?)))
            }
            Err(error) => Some(Err(JudgeError::Dataset(error))),
        }
    };
    let mut assess = |result: Option<Result<(String, Trial), JudgeError>>| {
        let Some((name, trial)) = result.transpose().map_err(Stop::Error)? else { return Ok(()) };
        if is_skipped(&trial.case) {
            return Ok(());
        }
        let _alone = (trial.verdict() == Verdict::TimeLimit).then(|| machine.write());
        let trial = program.retry_if_slow(trial).map_err(Stop::Error)?;
        let mut suspects = lock(&suspects);
        suspects.observe(&trial);
        let is_over_limit = matches!(trial.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit);
        if (is_over_limit || trial.verdict() == Verdict::RuntimeError)
            && suspects.one_would_hang_on(&trial.case)
        {
            has_hung.store(true, Relaxed);
            hang = Some((name, trial));
            return Ok(());
        }
        judgement.record(name, trial, tally);
        has_stopped.store(is_over_limit, Relaxed);
        if is_over_limit { Err(Stop::OverLimit) } else { Ok(()) }
    };

    let mut result = Ok(());
    while result.is_ok() && questions.peek().is_some() {
        let some: Vec<_> = questions.by_ref().take(CASES_AT_ONCE).collect();
        result = in_order(some.into_iter(), run, &mut assess);
    }
    match result {
        Ok(()) => judgement.mistake = lock(&suspects).culprit(),
        Err(Stop::OverLimit) => {}
        Err(Stop::Error(error)) => return Err(error),
    }
    if let Some((name, trial)) = hang {
        judgement.record(name, trial, tally);
    }
    Ok(judgement)
}
