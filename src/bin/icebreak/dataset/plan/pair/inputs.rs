//! Deciding which files are inputs (rule 1 of `docs/names.md`).
//!
//! There are six signs that a file is an input, and they are tried from the strongest to the weakest. After each
//! sign, the files that could be answers to the inputs just found are set aside, so that the weaker signs do not
//! see them. For example, one weak sign is that a `.txt` file has an answer file. If `a.ans` has been set aside
//! for `a.in`, it cannot make an unrelated `a.txt` look like an input.
//!
//! A *candidate* pairs a possible input with a file whose name would fit its answer. A *named file* is one that
//! was passed on the command line.

use foldhash::HashSet;

use super::answer_content::{could_be_the_answer, must_be_opened};
use super::answer_names::{AnswerNames, Candidate};
use super::files::Files;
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
    pub fn find(answer_names: &AnswerNames) -> Self {
        let signs = [
            evident_inputs,
            text_files_with_a_case,
            other_files_with_a_case_and_an_answer,
            damaged_text_files_with_an_answer,
            files_numbered_like_an_input,
            remaining_named_files,
        ];
        let mut roles = Self(vec![Role::Other; answer_names.files.listing.files.len()]);
        for sign in signs {
            let inputs = sign(answer_names, &roles);
            roles.add_inputs(answer_names, &inputs);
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
    fn add_inputs(&mut self, answer_names: &AnswerNames, inputs: &[FileId]) {
        if inputs.is_empty() {
            return;
        }
        for input in inputs {
            self.0[input.0] = Role::Input;
        }
        let files = answer_names.files;
        let is_new_candidate = |candidate: &&Candidate| {
            self.is_input(candidate.input()) && self.of(candidate.file) != Role::PossibleAnswer
        };
        let candidates: Vec<&Candidate> =
            answer_names.candidates.iter().filter(is_new_candidate).collect();
        let to_open = candidates.iter().filter(|candidate| must_be_opened(files, candidate));
        files.read_ahead(to_open.map(|candidate| candidate.file));
        for candidate in candidates {
            if could_be_the_answer(files, candidate) {
                self.0[candidate.file.0] = Role::PossibleAnswer;
            }
        }
    }

    /// The files that have no role yet, and could become inputs.
    fn undecided_files(&self, files: &Files) -> impl Iterator<Item = FileId> + Clone {
        let is_undecided = |file| self.of(file) == Role::Other && files.could_be_an_input(file);
        files.listing.file_ids().filter(move |&file| is_undecided(file))
    }

    /// The candidates for which neither the possible input nor the possible answer has a role yet.
    fn undecided_candidates<'c, 'a>(
        &self,
        answer_names: &'c AnswerNames<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        answer_names.candidates.iter().filter(|candidate| {
            self.of(candidate.input()) == Role::Other && self.of(candidate.file) == Role::Other
        })
    }
}

/// Finds the files with a name such as `a.in`, and the files on the command line that start with a case.
fn evident_inputs(answer_names: &AnswerNames, roles: &Roles) -> Vec<FileId> {
    let files = answer_names.files;
    let named = files.listing.file_ids().filter(|&file| files.is_on_command_line(file));
    files.read_ahead(named.filter(|&file| !files.has_input_name(file)));
    let is_named_case =
        |file| files.is_on_command_line(file) && files.content(file).may_be_a_case();
    let undecided = roles.undecided_files(files);
    undecided.filter(|&file| files.has_input_name(file) || is_named_case(file)).collect()
}

/// Finds the files with a name such as `lake.txt` or `07` that start with a case.
fn text_files_with_a_case(answer_names: &AnswerNames, roles: &Roles) -> Vec<FileId> {
    let files = answer_names.files;
    let undecided = roles.undecided_files(files);
    let text_files = undecided.filter(|&file| files.name(file).is_txt_or_has_no_dot());
    files.read_ahead(text_files.clone());
    text_files.filter(|&file| files.content(file).may_be_a_case()).collect()
}

/// Finds the files with any other name, such as `001.dat`, that start with a case and have a possible answer.
fn other_files_with_a_case_and_an_answer(answer_names: &AnswerNames, roles: &Roles) -> Vec<FileId> {
    let files = answer_names.files;
    let undecided = roles.undecided_candidates(answer_names);
    files.read_ahead(undecided.clone().map(Candidate::input));
    let mut candidates: Vec<&Candidate> = undecided
        .filter(|candidate| files.content(candidate.input()).may_be_a_case())
        .filter(|candidate| could_be_the_answer(files, candidate))
        .collect();
    // `a.ans` is the default answer name for `a.dat`, and also a possible answer name for `a.1`. Writing `a.ans`
    // must not turn `a.1` into an input in the next run. So if a file is the default answer of some input, the
    // candidates that pair it with other inputs are dropped.
    let default_answer_files: HashSet<FileId> = candidates
        .iter()
        .filter(|candidate| candidate.answer_name.is_default)
        .map(|candidate| candidate.file)
        .collect();
    candidates.retain(|candidate| {
        candidate.answer_name.is_default || !default_answer_files.contains(&candidate.file)
    });
    candidates.iter().map(|candidate| candidate.input()).collect()
}

/// Finds the files such as `lake.txt` that do not start with a case, but have an answer file. They are probably
/// damaged inputs, which must be reported as invalid instead of being ignored.
fn damaged_text_files_with_an_answer(answer_names: &AnswerNames, roles: &Roles) -> Vec<FileId> {
    let files = answer_names.files;
    let is_text_file = |file| {
        let name = files.name(file);
        name.has_extension("txt") || (!name.has_dot() && files.content(file) != Content::Binary)
    };
    let looks_like_answers = |file| {
        files.name(file).has_extension(DEFAULT_EXTENSION)
            || matches!(files.content(file), Content::Answers | Content::Blank | Content::Unknown)
    };
    let answers = roles.undecided_candidates(answer_names).filter(|candidate| {
        is_text_file(candidate.input())
            && looks_like_answers(candidate.file)
            && could_be_the_answer(files, candidate)
    });
    answers.map(Candidate::input).collect()
}

/// Finds the files whose names differ from an input's only in their numbers, like a damaged `2.txt` beside
/// `1.txt`.
fn files_numbered_like_an_input(answer_names: &AnswerNames, roles: &Roles) -> Vec<FileId> {
    let files = answer_names.files;
    let undecided = roles.undecided_files(files);
    let mut numbered: Vec<FileId> =
        undecided.filter(|&file| files.name(file).has_number()).collect();
    if numbered.is_empty() {
        return numbered;
    }
    let path_without_numbers =
        |file: FileId| (files.listing[file].directory, files.name(file).with_numbers_zeroed());
    let inputs = files.listing.file_ids().filter(|&file| roles.is_input(file));
    let inputs_without_numbers: HashSet<_> = inputs.map(path_without_numbers).collect();
    numbered.retain(|&file| inputs_without_numbers.contains(&path_without_numbers(file)));
    numbered
}

/// Finds the named files that are not the answer to any input, and have no extension such as `ans` or `out`.
fn remaining_named_files(answer_names: &AnswerNames, roles: &Roles) -> Vec<FileId> {
    let files = answer_names.files;
    let named = roles.undecided_files(files).filter(|&file| files.is_on_command_line(file));
    named.filter(|&file| !files.name(file).has_answer_extension()).collect()
}
