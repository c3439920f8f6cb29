//! The small cases: run side by side, assessed in order, so every run gives the same judgement.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};

use super::exam::{Exam, Question};
use super::mistakes::Suspects;
use super::trial::{Trial, Verdict};
use super::{JudgeError, Judgement, Program};
use crate::batch::{Filled, in_order, lock};
use crate::dataset::{FileError, Tally};

#[derive(Default)]
struct Job {
    question: Option<Result<Question, FileError>>,
    result: Option<Result<(String, Trial), JudgeError>>,
}

enum Stop {
    /// Time or memory ran out, and would again on many of the cases to come.
    OverLimit,
    Error(JudgeError),
}

/// Goes on after a wrong answer or a crash: only all the outputs together can name a mistake.
pub(super) fn run_small_cases(
    program: &Program,
    exam: &Exam,
    workers: usize,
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
        |case: &crate::Case| has_hung.load(Relaxed) && lock(&suspects).one_would_hang_on(case);

    let fill = |job: &mut Job| {
        job.question = questions.next();
        Filled { cells: 0, is_last: questions.peek().is_none() }
    };
    let run = |job: &mut Job| {
        let _shared = machine.read();
        job.result = match job.question.take().filter(|_| !has_stopped.load(Relaxed)) {
            Some(Ok(Question { name, case })) => {
                (!is_skipped(&case)).then(|| Ok((name, program.attempt(case)?)))
            }
            Some(Err(error)) => Some(Err(JudgeError::Dataset(error))),
            None => None,
        };
    };
    let assess = |job: &mut Job| {
        let Some((name, trial)) = job.result.take().transpose().map_err(Stop::Error)? else {
            return Ok(());
        };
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

    match in_order(workers, fill, run, assess) {
        Ok(()) => judgement.mistake = lock(&suspects).culprit(),
        Err(Stop::OverLimit) => {}
        Err(Stop::Error(error)) => return Err(error),
    }
    if let Some((name, trial)) = hang {
        judgement.record(name, trial, tally);
    }
    Ok(judgement)
}
