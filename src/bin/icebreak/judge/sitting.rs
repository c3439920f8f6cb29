//! How far a program is taken through an exam.

use std::time::Duration;

use icebreak::{Answer, Case, Puzzle};

use super::JudgeError;
use super::exam::{Exam, is_small};
use super::judgement::{Failure, Judgement, LakesApart};
use super::mistakes::{FEWEST_CASES, JOINED, Suspects};
use super::process::Ending;
use super::proctor::Proctor;
use super::program::Program;
use super::trial::Trial;
use crate::output::Tally;

/// The suite's small cases and a few random ones are enough to tell the known mistakes apart.
const CASES_FOR_NAMING: u64 = 30;
/// Of several programs, one that has lost so much time to its limit is given no more cases.
const PATIENCE: Duration = Duration::from_secs(15);

/// Goes as far as the first failure, and then only as far as it takes to name the mistake.
pub fn find_failure(
    program: &Program,
    exam: &Exam,
    tally: &Tally,
) -> Result<Judgement, JudgeError> {
    let mut sitting = Sitting::new(program, exam, tally);
    if let Some(trial) = sitting.next_failure(|_| true)? {
        let (is_small, is_joined) =
            (is_small(&trial.question.case), is_joined(&trial.question.case));
        sitting.judgement.failure = Some(Failure::new(trial));
        if is_small && !(is_joined && sitting.fails_only_when_joined()?) {
            sitting.name_the_mistake()?;
        }
    }
    Ok(sitting.finish())
}

/// Goes through all the cases, and keeps the first failure.
pub fn run_all(program: &Program, exam: &Exam, tally: &Tally) -> Result<Judgement, JudgeError> {
    let mut sitting = Sitting::new(program, exam, tally);
    let (mut lost, mut are_all_joined) = (Duration::ZERO, true);
    while lost < PATIENCE
        && let Some(trial) = sitting.next_failure(|_| true)?
    {
        lost += match trial.execution.ending {
            Ending::OutOfTime => program.limits.time,
            Ending::Stalled => program.limits.longest_wait(),
            _ => Duration::ZERO,
        };
        are_all_joined &= is_joined(&trial.question.case);
        sitting.judgement.failure.get_or_insert_with(|| Failure::new(trial));
    }
    let Sitting { judgement, suspects, .. } = &mut sitting;
    if judgement.failure.as_ref().is_some_and(|first| is_small(&first.trial.question.case)) {
        let is_shown = are_all_joined && lost < PATIENCE && judgement.passed >= FEWEST_CASES;
        judgement.mistake = if is_shown { Some(JOINED) } else { suspects.culprit() };
    }
    tally.add(0, exam.total - judgement.cases);
    Ok(sitting.finish())
}

fn is_joined(case: &Case) -> bool {
    case.puzzle() == Puzzle::Swan && icebreak::solve(case) == Answer::Day(0)
}

struct Sitting<'a> {
    proctor: Proctor<'a>,
    judgement: Judgement,
    suspects: Suspects,
    tally: &'a Tally,
}

impl<'a> Sitting<'a> {
    fn new(program: &'a Program, exam: &'a Exam, tally: &'a Tally) -> Self {
        let (proctor, suspects) = (Proctor::new(program, exam), Suspects::new(exam.puzzle));
        Self { proctor, judgement: Judgement::new(exam), suspects, tally }
    }

    fn next_failure(&mut self, is_wanted: fn(&Case) -> bool) -> Result<Option<Trial>, JudgeError> {
        while let Some(trial) = self.proctor.next(is_wanted)? {
            self.record(&trial);
            if !trial.has_passed() {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Goes on with the lakes whose swans start apart. Returns whether the small ones all pass.
    fn fails_only_when_joined(&mut self) -> Result<bool, JudgeError> {
        self.proctor.has_failed = false;
        let failure = self.next_failure(|case| !is_joined(case))?;
        let is_shown = self.judgement.passed >= FEWEST_CASES
            && failure.as_ref().is_none_or(|trial| !is_small(&trial.question.case));
        if is_shown {
            self.judgement.mistake = Some(JOINED);
            self.judgement.lakes_apart =
                Some(failure.map_or(LakesApart::Pass, |trial| LakesApart::Fail(trial.into())));
        }
        Ok(is_shown)
    }

    fn name_the_mistake(&mut self) -> Result<(), JudgeError> {
        while self.suspects.are_left()
            && self.judgement.cases < CASES_FOR_NAMING
            && let Some(trial) = self
                .proctor
                .next(|case| is_small(case) && !self.suspects.one_would_hang_on(case))?
        {
            self.record(&trial);
            self.judgement.keep_if_smaller(trial);
        }
        self.judgement.mistake = self.suspects.culprit();
        Ok(())
    }

    fn record(&mut self, trial: &Trial) {
        self.tally.add(trial.question.case.area() as u64, 1);
        self.judgement.count(trial);
        if is_small(&trial.question.case) {
            self.suspects.observe(trial);
        }
    }

    fn finish(self) -> Judgement {
        Judgement { flukes: self.proctor.flukes, ..self.judgement }
    }
}
