//! Rule 1: which files are inputs.
//!
//! There are six signs that a file is an input, and they are tried from the surest to the weakest. After
//! each, the files under the new inputs' answer names are set aside, so that no weaker sign can use them. That
//! is why, beside `a.in` and `a.ans`, the notes in `a.txt` do not become a second input with that answer.

use foldhash::HashSet;

use super::claims::{Candidate, Claims};
use crate::dataset::content::Content;
use crate::dataset::plan::list::FileId;
use crate::dataset::plan::names::DEFAULT_EXTENSION;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    /// The file is under an answer name of some input, and could be its answer.
    PossibleAnswer,
    Other,
}

/// The role of each file of the listing.
pub struct Roles(Vec<Role>);

impl Roles {
    pub fn find(claims: &Claims) -> Self {
        let signs = [
            sure_by_name,
            generic_with_a_case,
            case_with_an_answer,
            damaged_with_an_answer,
            numbered_like_an_input,
            remaining_named_files,
        ];
        let mut roles = Self(vec![Role::Other; claims.files.listing.files.len()]);
        for sign in signs {
            let inputs = sign(claims, &roles);
            roles.add_inputs(claims, &inputs);
        }
        roles
    }

    pub fn of(&self, file: FileId) -> Role {
        self.0[file.0]
    }

    pub fn is_input(&self, file: FileId) -> bool {
        self.of(file) == Role::Input
    }

    /// Adds the `inputs`, and sets their possible answers aside. An input can turn out to be such an answer
    /// itself, as `out/a.in` is to `in/a.in`.
    fn add_inputs(&mut self, claims: &Claims, inputs: &[FileId]) {
        if inputs.is_empty() {
            return;
        }
        for input in inputs {
            self.0[input.0] = Role::Input;
        }
        let is_new = |candidate: &&Candidate| {
            self.is_input(candidate.claim.input) && self.of(candidate.file) != Role::PossibleAnswer
        };
        let new_candidates: Vec<&Candidate> = claims.candidates.iter().filter(is_new).collect();
        let to_open =
            new_candidates.iter().filter(|candidate| claims.depends_on_content(candidate));
        claims.files.read_ahead(to_open.map(|candidate| candidate.file));
        for candidate in new_candidates {
            if claims.could_be_the_answer(candidate) {
                self.0[candidate.file.0] = Role::PossibleAnswer;
            }
        }
    }

    /// The files that have no role yet, and could become inputs.
    fn undecided_files(&self, claims: &Claims) -> impl Iterator<Item = FileId> + Clone {
        let files = claims.files;
        let is_undecided = |file| self.of(file) == Role::Other && files.could_be_an_input(file);
        files.listing.file_ids().filter(move |&file| is_undecided(file))
    }

    /// The candidates in which neither of the two files has a role yet.
    fn undecided_candidates<'c, 'a>(
        &self,
        claims: &'c Claims<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        claims.candidates.iter().filter(|candidate| {
            self.of(candidate.claim.input) == Role::Other && self.of(candidate.file) == Role::Other
        })
    }
}

/// Files with an input's name, and named files that start with a case.
fn sure_by_name(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let named = files.listing.file_ids().filter(|&file| files.is_named(file));
    files.read_ahead(named.filter(|&file| !files.has_input_name(file)));
    let is_named_case = |file| files.is_named(file) && files.content(file).may_be_a_case();
    let undecided = roles.undecided_files(claims);
    undecided.filter(|&file| files.has_input_name(file) || is_named_case(file)).collect()
}

/// Files such as `lake.txt` and `07` that start with a case.
fn generic_with_a_case(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let generic = roles.undecided_files(claims).filter(|&file| files.name(file).is_generic());
    files.read_ahead(generic.clone());
    generic.filter(|&file| files.content(file).may_be_a_case()).collect()
}

/// Files such as `001.dat` that start with a case, and have a file under one of their answer names.
fn case_with_an_answer(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let candidates = roles.undecided_candidates(claims);
    files.read_ahead(candidates.clone().map(|candidate| candidate.claim.input));
    let of_cases = candidates.filter(|each| files.content(each.claim.input).may_be_a_case());
    let mut answers: Vec<&Candidate> =
        of_cases.filter(|candidate| claims.could_be_the_answer(candidate)).collect();
    // A run may write a file under one case's default name. That must not make an input of another case.
    let defaults = answers.iter().filter(|answer| answer.claim.is_default);
    let default_files: HashSet<FileId> = defaults.map(|answer| answer.file).collect();
    answers.retain(|answer| answer.claim.is_default || !default_files.contains(&answer.file));
    answers.iter().map(|answer| answer.claim.input).collect()
}

/// Files such as `lake.txt` that start with no case, but have a file of answers. They must be reported as
/// invalid, not ignored.
fn damaged_with_an_answer(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let is_generic_text = |file| {
        let name = files.name(file);
        name.has_extension("txt") || (name.is_generic() && files.content(file) != Content::Binary)
    };
    let looks_like_answers = |file| {
        files.name(file).has_extension(DEFAULT_EXTENSION)
            || matches!(files.content(file), Content::Answers | Content::Blank | Content::Unknown)
    };
    let answers = roles.undecided_candidates(claims).filter(|candidate| {
        is_generic_text(candidate.claim.input)
            && looks_like_answers(candidate.file)
            && claims.could_be_the_answer(candidate)
    });
    answers.map(|candidate| candidate.claim.input).collect()
}

/// Files whose names differ from an input's only in their numbers, such as a damaged `2.txt` beside `1.txt`.
fn numbered_like_an_input(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let undecided = roles.undecided_files(claims);
    let mut numbered: Vec<FileId> =
        undecided.filter(|&file| files.name(file).has_number()).collect();
    if !numbered.is_empty() {
        let series =
            |file: FileId| (files.listing[file].directory, files.name(file).without_numbers());
        let inputs = files.listing.file_ids().filter(|&file| roles.is_input(file));
        let input_series: HashSet<_> = inputs.map(series).collect();
        numbered.retain(|&file| input_series.contains(&series(file)));
    }
    numbered
}

/// Named files that are no input's answer, and do not have an answer's extension either.
fn remaining_named_files(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let named = roles.undecided_files(claims).filter(|&file| files.is_named(file));
    named.filter(|&file| files.name(file).extension_word.is_none()).collect()
}
