//! Rule 6: the name that an input gets if it has no answer file.
//!
//! A name is given only if the next run will find the file under it. Otherwise the input is refused.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::ptr;

use super::answers::LikeInputs;
use super::claims::Claim;
use super::entry::{Entry, Role};
use super::name::Name;
use super::naming::Naming;
use super::places::{Place, PlaceKind, Tree};
use super::words::family;
use super::{Match, Rule};
use crate::dataset::holds::Holds;
use crate::error::Refusal;

/// Where an answer goes, and what it is called there.
type Habit<'a> = (&'a Place, Naming<'a>);

impl<'a> Rule<'a> {
    pub(super) fn name_new_answers(&self, like: &LikeInputs<'_, 'a>) -> Vec<Match<'a>> {
        let mut inputs =
            like.wanted.iter().filter(|each| each.role.get() == Role::Input).peekable();
        let Some(first) = inputs.peek() else { return Vec::new() };
        let place = first.folder.default_place();
        let default = (place, self.claimants.default_naming(first, place));
        let (habit, is_rare) = like.commonest_name(default);
        let taken: HashSet<_> =
            like.others.iter().map(|(other, _)| (other.folder.id, &other.file.name)).collect();

        let propose = |input: &'a Entry, (place, naming): Habit<'a>| {
            let name = naming.apply(&input.name);
            let claim = self.claim_on_new_file(input, place, &name);
            let has_default_name = claim.as_ref().is_ok_and(|claim| claim.is_default);
            let refusal = match claim {
                Ok(_) if taken.contains(&(place.folder, &name)) => Some(Refusal::AnswerIsInput),
                // Enough answers under common names would keep the rare ones from counting.
                Ok(claim) => (is_rare && !claim.is_rare).then_some(Refusal::UnlikeNeighbours),
                Err(refusal) => Some(refusal),
            };
            Match { input, place, name, existing: None, has_default_name, refusal }
        };
        let name = |&input| match propose(input, habit) {
            Match { refusal: Some(_), .. } => propose(input, default),
            proposal => proposal,
        };
        inputs.map(name).collect()
    }

    fn claim_on_new_file(
        &self,
        input: &Entry,
        place: &Place,
        name: &OsStr,
    ) -> Result<Claim<'a>, Refusal> {
        let name = Name::of(name, self.claimants.chosen);
        let claims = self.claimants.claims_on((place.folder, family(&name.folded_stem)), &name);
        let claims: Vec<Claim> = claims.collect();
        // The only default name that an input does not claim is its own.
        let own = claims.iter().find(|claim| ptr::eq(claim.input, input) && claim.is_in_use);
        let own = own.ok_or(Refusal::AnswerIsInput)?;
        // Unless the input is a sure one, its new answer would make an input of another file with a case.
        let is_sure = input.is_named() || input.has_an_inputs_name() || input.name.is_bare();
        let rival = claims.iter().find(|other| match other.input.role.get() {
            Role::Unknown => !is_sure && self.holds(other.input) == Holds::Case,
            _ => other.input.is_input() && own.yields_to(other, &name),
        });
        rival.map_or(Ok(*own), |rival| Err(Refusal::SharedWith(rival.input.path())))
    }
}

impl<'a> LikeInputs<'_, 'a> {
    /// The name that most of their answers have, and whether it is a rare one, as it is where those count. A
    /// tie goes to the `default`, and then to the order of the words.
    fn commonest_name(&self, default: Habit<'a>) -> (Habit<'a>, bool) {
        let mut votes = BTreeMap::new();
        let mut vote = |habit| *votes.entry(habit).or_insert(0) += 1;
        let is_rare = self.claims().any(|claim| claim.is_rare);
        for claim in self.claims().filter(|claim| claim.is_rare == is_rare) {
            vote(if claim.is_short { default } else { (claim.place, claim.naming) });
        }
        // Under `-o`, `input.small` and `input.large` would both get `input.ans`. So inputs whose answers
        // beside them have their own extension keep such names.
        for (_, claim @ Claim { input, place, naming, .. }) in &self.others {
            let is_beside = (place.tree, place.kind) == (Tree::Unused, PlaceKind::Beside);
            let has_own_extension =
                input.name.has_extension(naming.extension) && !input.name.is_bare();
            if is_beside && has_own_extension && !claim.is_rare && self.answers.is_empty() {
                vote((default.0, *naming));
            }
        }
        let order = |&(habit, count): &(Habit<'a>, usize)| {
            (Reverse(count), habit != default, habit.0, habit.1.ranks())
        };
        (votes.into_iter().min_by_key(order).map_or(default, |(habit, _)| habit), is_rare)
    }
}
