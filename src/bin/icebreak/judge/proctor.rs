//! Puts an exam's cases to a program in order, and lets no failure count that we may have caused.
//!
//! Small cases run side by side in rounds, one for each thread. A round is over before any of its
//! results is looked at. So which cases run does not depend on timing, and a second try is alone.

use std::collections::VecDeque;
use std::iter::Peekable;

use icebreak::Case;
use rayon::prelude::*;

use super::JudgeError;
use super::exam::{Exam, Question, Questions, is_small};
use super::program::Program;
use super::trial::{Trial, Verdict};

/// A failure that did not happen again when its case ran alone.
pub struct Fluke {
    pub name: String,
    pub verdict: Verdict,
    pub was_alone: bool,
}

impl Fluke {
    /// A busy machine can cost time, but only the program can give a wrong answer on its own.
    pub fn counts(&self) -> bool {
        self.was_alone && self.verdict != Verdict::TimeLimit
    }
}

pub(super) struct Proctor<'a> {
    program: &'a Program,
    questions: Peekable<Questions<'a>>,
    /// What is left of the last round.
    round: VecDeque<Trial>,
    was_alone: bool,
    /// After a failure the cases run alone, so that each needs only one try.
    pub has_failed: bool,
    pub flukes: Vec<Fluke>,
}

impl<'a> Proctor<'a> {
    pub fn new(program: &'a Program, exam: &'a Exam) -> Self {
        let (questions, round) = (exam.questions().peekable(), VecDeque::new());
        Self { program, questions, round, was_alone: true, has_failed: false, flukes: Vec::new() }
    }

    /// The trial of the next case that is wanted.
    pub fn next(&mut self, is_wanted: impl Fn(&Case) -> bool) -> Result<Option<Trial>, JudgeError> {
        self.round.retain(|trial| is_wanted(&trial.question.case));
        if self.round.is_empty() {
            let round = self.next_round(is_wanted)?;
            self.was_alone = round.len() == 1;
            let trials = round.into_par_iter().map(|question| self.program.attempt(question));
            self.round = trials.collect::<Result<_, _>>()?;
        }
        let trial = self.round.pop_front().map(|trial| self.confirm(trial)).transpose()?;
        self.has_failed |= trial.as_ref().is_some_and(|trial| !trial.has_passed());
        Ok(trial)
    }

    fn next_round(
        &mut self,
        is_wanted: impl Fn(&Case) -> bool,
    ) -> Result<Vec<Question>, JudgeError> {
        let has_clashed = self.flukes.iter().any(|fluke| !fluke.was_alone);
        let most = if self.has_failed || has_clashed { 1 } else { rayon::current_num_threads() };
        let mut round = Vec::new();
        // The large cases come last, and each starts a round that no other joins.
        while round.len() < most
            && let Some(question) = self.questions.next_if(|next| {
                round.is_empty() || next.as_ref().is_ok_and(|next| is_small(&next.case))
            })
        {
            let question = question.map_err(JudgeError::Dataset)?;
            round.extend(is_wanted(&question.case).then_some(question));
        }
        Ok(round)
    }

    fn confirm(&mut self, trial: Trial) -> Result<Trial, JudgeError> {
        if trial.has_passed() || (self.was_alone && self.has_failed) {
            return Ok(trial);
        }
        let again = self.program.attempt(trial.question.clone())?;
        if !again.has_passed() {
            return Ok(again);
        }
        let (name, verdict) = (trial.question.name.clone(), trial.verdict());
        let fluke = Fluke { name, verdict, was_alone: self.was_alone };
        let standing = if fluke.counts() { trial } else { again };
        self.flukes.push(fluke);
        Ok(standing)
    }
}
