//! Rules 3 and 4: which of the files under an input's answer names are its answers.

use std::collections::BTreeMap;
use std::ptr;

use foldhash::HashSet;

use super::claims::Claim;
use super::entry::{Entry, Role};
use super::places::{PlaceKind, Tree};
use super::words::COMMON_WORDS;
use super::{Candidate, Rule};
use crate::dataset::holds::Holds;
use crate::dataset::plan::spelling::folded;

/// Like inputs are those of one folder that have one extension and one kind of default answer name.
#[derive(Default)]
pub struct LikeInputs<'r, 'a> {
    /// Those that the command asks for.
    pub wanted: Vec<&'a Entry<'a>>,
    /// The answers to all of them.
    pub answers: Vec<&'r Candidate<'a>>,
    /// The files that have their answer names and are not their answers in this run.
    pub others: Vec<&'r Candidate<'a>>,
}

impl<'a> Rule<'a> {
    /// Rule 4: any text under an answer name is an answer, unless the file is an input itself.
    pub(super) fn may_be_an_answer(&self, candidate @ (answer, claim): &Candidate) -> bool {
        match self.must_open(candidate).then(|| self.holds(answer)) {
            None => !answer.is_named(),
            Some(Holds::Answers | Holds::Unknown) => {
                // A folder such as `a/` may have inputs of its own, and one that is cut short is all numbers.
                claim.place.kind < PlaceKind::Inner(COMMON_WORDS.len())
                    || !answer.has_an_inputs_name()
            }
            // The run reports that the default name is taken.
            Some(Holds::Binary) => claim.is_default,
            Some(_) if answer.has_an_inputs_name() => false,
            Some(Holds::Text) => true,
            Some(Holds::Case) => !(claim.is_default || (claim.is_rare && answer.name.is_bare())),
        }
    }

    /// The default name needs no look at the file, unless `--ext txt` or the like may have led to an input.
    pub(super) fn must_open(&self, (answer, claim): &Candidate) -> bool {
        !answer.is_named() && (!claim.is_default || self.claimants.chosen.is_some())
    }

    /// Gives each file to the input that wins it, and groups the inputs with their like.
    pub(super) fn find_answers(&self) -> Vec<LikeInputs<'_, 'a>> {
        let mut groups: BTreeMap<_, LikeInputs> = BTreeMap::new();
        let likeness = |input: &Entry<'a>| {
            let default = self.claimants.default_naming(input, input.folder.default_place());
            (input.folder.id, default, folded(input.name.extension.as_bytes()))
        };
        for input in self.entries.iter().filter(|each| each.is_input() && each.argument().is_some())
        {
            groups.entry(likeness(input)).or_default().wanted.push(input);
        }
        for on_one_file in self.candidates.chunk_by(|a, b| ptr::eq(a.0, b.0)) {
            let of_inputs = || on_one_file.iter().filter(|(_, claim)| claim.input.is_input());
            for candidate @ (answer, claim) in of_inputs() {
                let is_own = answer.role.get() == Role::Claimed && self.may_be_an_answer(candidate);
                let is_won = || !of_inputs().any(|(_, other)| claim.yields_to(other, &answer.name));
                let group = groups.entry(likeness(claim.input)).or_default();
                match is_own && claim.is_in_use && !answer.file.is_excluded && is_won() {
                    true => group.answers.push(candidate),
                    false => group.others.push(candidate),
                }
            }
        }
        groups.into_values().map(LikeInputs::settle).collect()
    }
}

impl<'a> LikeInputs<'_, 'a> {
    /// Rule 3: rare names count only where they answer more of the like inputs than the common names do.
    fn rare_names_count(&self) -> bool {
        let answered = |is_rare| {
            let claims = self.claims().filter(|claim| claim.is_rare == is_rare);
            claims.map(|claim| ptr::from_ref(claim.input)).collect::<HashSet<_>>().len()
        };
        answered(true) > 0 && answered(true) > answered(false)
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim<'a>> {
        self.answers.iter().map(|(_, claim)| claim)
    }

    fn settle(mut self) -> Self {
        if !self.rare_names_count() {
            self.answers.retain(|(_, claim)| !claim.is_rare);
        }
        self.claims().for_each(|claim| claim.input.role.set(Role::AnsweredInput));
        let unused = self.others.iter().filter(|(_, claim)| claim.place.tree == Tree::Unused);
        for (answer, _) in self.answers.iter().chain(unused) {
            answer.role.update(|role| if role == Role::Claimed { Role::Answer } else { role });
        }
        self
    }
}
