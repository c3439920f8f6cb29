//! Deciding which files are inputs (rule 1 of `docs/names.md`).
//!
//! There are six signs that a file is an input, and they are tried from the strongest to the weakest. After each
//! sign, the files that could be answers to the inputs just found are set aside, so that the weaker signs do not
//! see them. For example, one weak sign is that a `.txt` file has an answer file. If `a.ans` has been set aside
//! for `a.in`, it cannot make an unrelated `a.txt` look like an input.
//!
//! A [`Candidate`] joins two files: its `file` has a name that would fit the answer to its `claim.input`. A *named
//! file* is one that was passed on the command line. A *generic* name, such as `lake.txt` or `07`, does not say
//! what the file is for.

use foldhash::HashSet;

use super::claims::{Candidate, Claims};
use crate::dataset::content::Content;
use crate::dataset::plan::list::FileId;
use crate::dataset::plan::names::DEFAULT_EXTENSION;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    /// Both the name and the content of the file allow it to be the answer to some input.
    PossibleAnswer,
    /// No sign has given the file a role so far.
    Other,
}

/// The role of each file, indexed by its [`FileId`].
pub struct Roles(Vec<Role>);

impl Roles {
    pub fn find(claims: &Claims) -> Self {
        let signs = [
            input_names_and_named_cases,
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

    /// Adds the `inputs`, and sets their possible answers aside. One of the `inputs` can itself turn out to be
    /// an answer, as `out/a.in` is the answer to `in/a.in`.
    fn add_inputs(&mut self, claims: &Claims, inputs: &[FileId]) {
        if inputs.is_empty() {
            return;
        }
        for input in inputs {
            self.0[input.0] = Role::Input;
        }
        let is_unsettled = |candidate: &&Candidate| {
            self.is_input(candidate.claim.input) && self.of(candidate.file) != Role::PossibleAnswer
        };
        let unsettled: Vec<&Candidate> = claims.candidates.iter().filter(is_unsettled).collect();
        let to_open = unsettled.iter().filter(|candidate| claims.depends_on_content(candidate));
        claims.files.read_ahead(to_open.map(|candidate| candidate.file));
        for candidate in unsettled {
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

    /// The candidates for which neither the possible input nor the possible answer has a role yet.
    fn undecided_candidates<'c, 'a>(
        &self,
        claims: &'c Claims<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        claims.candidates.iter().filter(|candidate| {
            self.of(candidate.claim.input) == Role::Other && self.of(candidate.file) == Role::Other
        })
    }
}

/// Finds the files with a name such as `a.in`, and the named files that start with a case.
fn input_names_and_named_cases(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let named = files.listing.file_ids().filter(|&file| files.is_on_command_line(file));
    files.read_ahead(named.filter(|&file| !files.has_input_name(file)));
    let is_named_case =
        |file| files.is_on_command_line(file) && files.content(file).may_be_a_case();
    let undecided = roles.undecided_files(claims);
    undecided.filter(|&file| files.has_input_name(file) || is_named_case(file)).collect()
}

/// Finds the files with a generic name, such as `lake.txt` or `07`, that start with a case.
fn generic_with_a_case(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let generic = roles.undecided_files(claims).filter(|&file| files.name(file).is_generic());
    files.read_ahead(generic.clone());
    generic.filter(|&file| files.content(file).may_be_a_case()).collect()
}

/// Finds the files with any other name, such as `001.dat`, that start with a case and have a possible answer.
fn case_with_an_answer(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let candidates = roles.undecided_candidates(claims);
    files.read_ahead(candidates.clone().map(|candidate| candidate.claim.input));
    let with_case_in_input =
        candidates.filter(|each| files.content(each.claim.input).may_be_a_case());
    let mut answers: Vec<&Candidate> =
        with_case_in_input.filter(|candidate| claims.could_be_the_answer(candidate)).collect();
    // Suppose that an earlier run wrote `1.ans` because that is the default answer name of one input. `1.ans` may
    // also be a possible, but not the default, answer name of a second file, which must not become an input for
    // that reason. So if an answer file has some input's default name, only such default claims on it are kept.
    let defaults = answers.iter().filter(|answer| answer.claim.is_default);
    let default_files: HashSet<FileId> = defaults.map(|answer| answer.file).collect();
    answers.retain(|answer| answer.claim.is_default || !default_files.contains(&answer.file));
    answers.iter().map(|answer| answer.claim.input).collect()
}

/// Finds the files such as `lake.txt` that do not start with a case, but have an answer file. They are probably
/// damaged inputs, which must be reported as invalid instead of being ignored.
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

/// Finds the files whose names differ from an input's only in their numbers, like a damaged `2.txt`
/// beside `1.txt`.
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

/// Finds the named files that are not the answer to any input, and do not have an extension such as
/// `ans` or `out`.
fn remaining_named_files(claims: &Claims, roles: &Roles) -> Vec<FileId> {
    let files = claims.files;
    let named = roles.undecided_files(claims).filter(|&file| files.is_on_command_line(file));
    named.filter(|&file| files.name(file).extension_word.is_none()).collect()
}
