//! Identifies a program's mistake, by comparing its outputs with the answers that each known mistake would give.
//!
//! A mistake can have several *variants*, which give different wrong answers. At first, every variant of every
//! mistake is a candidate. Each output of the program rules out the candidates that would have printed something
//! else.

use icebreak::{Case, Puzzle};

use super::known::{KnownMistake, known_mistakes};
use super::rules::Rules;
use super::solver::solve_with_rules;
use crate::judge::trial::Trial;

/// On fewer cases than this, a program could match a mistake by chance.
const MIN_CASES: u64 = 5;
/// The mistake `cell-counted-twice` makes a search visit the same cells many times. If a case needs more than this
/// many extra visits, a program with that mistake is assumed to hang on it.
const MAX_REPEATED_VISITS: u64 = 100_000;

pub struct MistakeMatcher {
    /// The variants that have matched the program's output on every case so far.
    candidates: Vec<Candidate>,
    observed_cases: u64,
    /// Whether the candidates have matched a wrong output. Right outputs alone are no evidence of a mistake.
    has_matched_wrong_output: bool,
}

/// One variant of a known mistake.
struct Candidate {
    mistake: &'static KnownMistake,
    rules: &'static Rules,
}

impl Candidate {
    /// What a program with this mistake would print, or `None` if it would not finish.
    fn answer(&self, case: &Case) -> Option<String> {
        solve_with_rules(case, self.rules, MAX_REPEATED_VISITS)
    }

    fn matches(&self, trial: &Trial) -> bool {
        match self.answer(&trial.test.case) {
            Some(answer) => trial.has_answered(&answer),
            // A real program with this mistake might hang, crash or give up here, so any result matches.
            None => true,
        }
    }
}

impl MistakeMatcher {
    pub fn new(puzzle: Puzzle) -> Self {
        let mut candidates = Vec::new();
        for mistake in known_mistakes(puzzle) {
            for rules in mistake.variants {
                candidates.push(Candidate { mistake, rules });
            }
        }
        Self { candidates, observed_cases: 0, has_matched_wrong_output: false }
    }

    /// Rules out the candidates that do not match this run of the program.
    pub fn observe(&mut self, trial: &Trial) {
        self.candidates.retain(|candidate| candidate.matches(trial));
        self.observed_cases += 1;
        let is_output_wrong = trial.difference.is_some();
        // A candidate that would hang on this case matches any output, so such a match is no evidence.
        if is_output_wrong && !self.any_candidate_hangs_on(&trial.test.case) {
            self.has_matched_wrong_output = true;
        }
    }

    pub fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    pub fn any_candidate_hangs_on(&self, case: &Case) -> bool {
        self.candidates.iter().any(|candidate| candidate.answer(case).is_none())
    }

    /// Returns the program's mistake, if all the remaining candidates are variants of one mistake and there is
    /// enough evidence for it.
    pub fn identified_mistake(&self) -> Option<&'static KnownMistake> {
        let mistake = self.candidates.first()?.mistake;
        let is_the_only_one =
            self.candidates.iter().all(|candidate| candidate.mistake.name == mistake.name);
        let has_enough_evidence = self.has_matched_wrong_output && self.observed_cases >= MIN_CASES;
        if is_the_only_one && has_enough_evidence { Some(mistake) } else { None }
    }
}
