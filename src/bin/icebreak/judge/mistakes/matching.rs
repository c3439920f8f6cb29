//! Naming a program's mistake, by comparing its outputs with those of each known one.

use icebreak::{Case, Puzzle};

use super::known::{Mistake, known_mistakes};
use super::rules::Rules;
use crate::judge::process::Ending;
use crate::judge::trial::Trial;

/// On fewer cases than this, any program may match a mistake by chance.
const FEWEST_CASES: u64 = 5;
/// If cells are queued again more often than this, a slow program may not finish.
const MOST_REPEATS: u64 = 100_000;

/// The forms of known mistakes that have given the program's output on every case so far.
pub struct MatchingForms {
    forms: Vec<(&'static Mistake, &'static Rules)>,
    cases: u64,
    /// Whether the forms have shared a wrong answer with the program, and not only right ones.
    share_a_wrong_answer: bool,
}

impl MatchingForms {
    pub fn new(puzzle: Puzzle) -> Self {
        let forms = known_mistakes(puzzle)
            .iter()
            .flat_map(|mistake| mistake.forms.iter().map(move |rules| (mistake, rules)));
        Self { forms: forms.collect(), cases: 0, share_a_wrong_answer: false }
    }

    pub fn observe(&mut self, trial: &Trial) {
        // Where a form does not finish, a real program may do anything: hang, crash or give up.
        self.forms.retain(|(_, rules)| {
            rules.answer(&trial.test.case, MOST_REPEATS).is_none_or(|answer| {
                trial.execution.ending == Ending::Exited(0)
                    && trial.difference_from(&answer).is_none()
            })
        });
        self.cases += 1;
        self.share_a_wrong_answer |=
            trial.difference.is_some() && !self.one_hangs_on(&trial.test.case);
    }

    pub fn is_empty(&self) -> bool {
        self.forms.is_empty()
    }

    pub fn one_hangs_on(&self, case: &Case) -> bool {
        self.forms.iter().any(|(_, rules)| rules.answer(case, MOST_REPEATS).is_none())
    }

    /// The mistake, if all the forms that are left belong to one, and enough cases have shown it.
    pub fn only_mistake(&self) -> Option<&'static Mistake> {
        let &(first, _) = self.forms.first()?;
        let is_only = self.forms.iter().all(|(mistake, _)| mistake.name == first.name);
        (is_only && self.share_a_wrong_answer && self.cases >= FEWEST_CASES).then_some(first)
    }
}
