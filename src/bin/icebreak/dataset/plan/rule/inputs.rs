//! Which files are inputs.

use std::collections::HashSet;
use std::sync::OnceLock;

use super::join::{Key, roots, shorter_stem};
use super::{FILES_AT_ONCE, OwnAnswer, Part, Role, Rule, sole_values};
use crate::dataset::plan::name::Name;
use crate::parallel;

impl Rule<'_> {
    /// Takes the files that are inputs whether or not they have an answer.
    pub(super) fn take_sure_inputs(&mut self) {
        self.take_inputs(Role::Input, |_, _, _| true);
        for role in [Role::Unknown, Role::Named] {
            self.take_inputs(role, |rule, nth, name| {
                name.is_of_an_input(rule.setting.in_input_folder)
                    || (name.is_bare() && !name.ends_like_an_answer() && (rule.holds)(nth).a_case)
            });
        }
        self.take_siblings();
    }

    /// Takes the files that show two of three signs, and those that are named. Returns whether there
    /// were any.
    pub(super) fn take_inputs_by_signs(&mut self) -> bool {
        let sure = self.inputs.len();
        if self.inputs.len() + self.parts.iter().filter(|part| **part == Part::Answer).count()
            == self.files.len()
        {
            return false;
        }
        let files = self.files;
        let is_answer = |&nth: &usize| {
            self.parts[nth] == Part::Other
                && (files[nth].name.has_extension("ans") || self.holds_answers(nth))
        };
        let answers = self.offers().into_iter().filter(is_answer);
        let answers = sole_values(answers.map(|nth| (roots(&files[nth].name), nth)));
        self.take_inputs(Role::Unknown, |rule, nth, name| {
            let is_answered =
                |key: Key| answers.get(&key(name)).is_some_and(|only| *only != Some(nth));
            let has_answer = is_answered(roots) || is_answered(shorter_stem);
            let holds = || (rule.holds)(nth);
            if name.is_bare() && has_answer {
                let is_a_program = name.extension.is_empty() && !holds().text;
                holds().a_case || !(is_a_program || (name.ends_like_an_answer() && holds().numbers))
            } else {
                (name.is_bare() || has_answer) && holds().a_case
            }
        });
        if self.inputs.len() > sure {
            self.take_siblings();
        }
        self.take_inputs(Role::Named, |_, _, _| true);
        self.inputs.len() > sure
    }

    /// Takes the files whose names differ from an input's only in their numbers, so that a damaged
    /// `2.txt` among `1.txt` and `3.txt` is not passed over.
    fn take_siblings(&mut self) {
        let extensions: HashSet<_> =
            self.inputs.iter().map(|&nth| self.files[nth].name.extension).collect();
        let patterns: OnceLock<HashSet<_>> = OnceLock::new();
        self.take_inputs(Role::Unknown, |rule, _, name| {
            let of_inputs =
                || rule.inputs.iter().map(|&nth| rule.files[nth].name.without_numbers()).collect();
            extensions.contains(name.extension)
                && patterns.get_or_init(of_inputs).contains(&name.without_numbers())
        });
    }

    fn take_inputs(&mut self, role: Role, is_input: impl Fn(&Self, usize, &Name) -> bool + Sync) {
        let is_free = |&nth: &usize| {
            self.files[nth].role == role
                && !matches!(self.parts[nth], Part::Input(_) | Part::Answer)
        };
        let free: Vec<usize> = (0..self.files.len()).filter(is_free).collect();
        let if_input = |&nth: &usize| is_input(self, nth, &self.files[nth].name).then_some(nth);
        for nth in parallel::map(&free, FILES_AT_ONCE, if_input).into_iter().flatten() {
            self.parts[nth] = Part::Input(OwnAnswer::Undecided);
            self.inputs.push(nth);
        }
    }
}
