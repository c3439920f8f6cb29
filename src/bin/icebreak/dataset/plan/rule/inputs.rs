//! Rule 1: which files are inputs.

use std::collections::HashSet;
use std::ptr;

use super::entry::{Entry, Role};
use super::{Candidate, Rule};
use crate::dataset::holds::Holds;

impl<'a> Rule<'a> {
    /// The surer signs go first, and an answer to one input makes no later file an input. So beside `a.in`
    /// and `a.ans`, the notes `a.txt` and the program `a` stay what they are.
    pub(super) fn find_inputs(&self) {
        self.take(self.free().filter(|entry| entry.is_named() || entry.has_an_inputs_name()));

        let bare = || self.free().filter(|entry| entry.name.is_bare());
        self.open(bare());
        self.take(bare().filter(|entry| self.holds(entry).may_be_a_case()));

        self.take_cases_with_an_answer();
        self.take_numbered_like_an_input();

        let damaged = self.unsettled().filter(|each| self.is_damaged_input(each));
        self.take(damaged.filter(|each| self.may_be_an_answer(each)).map(|each| each.1.input));
        self.take_numbered_like_an_input();
    }

    /// The files that have no role yet, and could become inputs.
    fn free(&self) -> impl Iterator<Item = &'a Entry<'a>> {
        self.entries
            .iter()
            .filter(|entry| entry.may_be_an_input && entry.role.get() == Role::Unknown)
    }

    /// The claims of files without a role on files without one.
    fn unsettled(&self) -> impl Iterator<Item = &Candidate<'a>> {
        let roles = |(answer, claim): &Candidate| [claim.input.role.get(), answer.role.get()];
        self.candidates.iter().filter(move |each| roles(each) == [Role::Unknown; 2])
    }

    /// A file under one case's default answer name, as a run may write it, makes no other case an input.
    fn take_cases_with_an_answer(&self) {
        self.open(self.unsettled().map(|(_, claim)| claim.input));
        let cases = self.unsettled().filter(|(_, claim)| self.holds(claim.input).may_be_a_case());
        let mut cases: Vec<_> = cases.filter(|each| self.may_be_an_answer(each)).collect();
        let defaults = cases.iter().filter(|(_, claim)| claim.is_default);
        let defaults: HashSet<_> = defaults.map(|each| ptr::from_ref(each.0)).collect();
        cases.retain(|each| each.1.is_default || !defaults.contains(&ptr::from_ref(each.0)));
        self.take(cases.iter().map(|(_, claim)| claim.input));
    }

    /// Whether a file that starts with no case is an input all the same, since it has a file of answers.
    fn is_damaged_input(&self, (answer, claim): &Candidate) -> bool {
        let name = &claim.input.name;
        name.is_bare()
            && (name.has_extension("txt") || self.holds(claim.input) != Holds::Binary)
            && (answer.name.has_extension("ans") || self.holds(answer).may_be_answers())
    }

    /// A damaged `2.txt` among `1.txt` and `3.txt` must not be ignored.
    fn take_numbered_like_an_input(&self) {
        let series = |entry: &Entry| (entry.folder.id, entry.name.without_numbers());
        let numbered =
            || self.free().filter(|entry| entry.name.plain.iter().any(u8::is_ascii_digit));
        if numbered().next().is_some() {
            let known: HashSet<_> =
                self.entries.iter().filter(|entry| entry.is_input()).map(series).collect();
            self.take(numbered().filter(|entry| known.contains(&series(entry))));
        }
    }

    /// Makes inputs of `entries`, except of one that is the answer to another, as `out/a.in` may be to
    /// `in/a.in`.
    fn take(&self, entries: impl Iterator<Item = &'a Entry<'a>>) {
        entries.collect::<Vec<_>>().iter().for_each(|input| input.role.set(Role::Input));
        let unclaimed = self.candidates.iter().filter(|each| each.0.role.get() != Role::Claimed);
        let new: Vec<&Candidate> = unclaimed.filter(|(_, claim)| claim.input.is_input()).collect();
        self.open(new.iter().filter(|each| self.must_open(each)).map(|each| each.0));
        for (answer, _) in new.into_iter().filter(|each| self.may_be_an_answer(each)) {
            answer.role.set(Role::Claimed);
        }
    }
}
