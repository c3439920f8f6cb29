//! Deciding which input owns a file that could be the answer to several inputs (rule 5 of `docs/names.md`).
//!
//! An input's *answer names* are the paths that its answer could have, and a *candidate* pairs an input with an
//! existing file that has such a name. For example, `a.out` could belong to both `a.in` and `a.txt`, which makes
//! two candidates. The file goes to the input that its name fits best. If there is a tie, no input gets it.

use super::answer_content::could_be_the_answer;
use super::answer_names::{AnswerName, AnswerNames, Candidate};
use super::files::Files;
use super::inputs::{Role, Roles};
use crate::dataset::plan::list::AnswerLocation;
use crate::dataset::plan::names::Name;

pub struct CandidateWithOwnership<'c, 'a> {
    pub candidate: &'c Candidate<'a>,
    pub ownership: Ownership,
}

/// Whether a candidate's file belongs to its input.
#[derive(Clone, Copy, PartialEq)]
pub enum Ownership {
    Owned,
    /// The file would be an answer, but `--ext` leaves it out.
    LeftOutByExt,
    /// The file would be an answer, but this run uses only the answers under the output directory, and the file is
    /// not there.
    ReplacedByOutputDirectory,
    /// The file cannot be an answer, or is excluded, or fits another input at least as well.
    NotOwned,
}

/// How well a file's name fits an input. Two values are compared field by field, and `true` wins in the first
/// field that differs.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Whether the file has exactly the input's default answer name, even in its letter case and compression. This
    /// gives `a.ans` to `a.in` rather than to `A.in` or `a.txt.gz`.
    is_exactly_default: bool,
    is_default: bool,
    /// Whether the file has a name that is common for answers, like `a.out` but unlike `a.res`.
    is_common: bool,
    /// This is false if the file's name leaves out a numbered ending. For example, `lake.ans` lacks the `.i01` of
    /// the input `lake.i01`.
    keeps_numbered_ending: bool,
    has_same_stem: bool,
    has_same_stem_ignoring_case: bool,
    /// This is false if `--exclude` leaves the input out.
    is_input_included: bool,
}

/// Decides the ownership of every input's candidates. The result is sorted by input.
pub fn find_candidates_with_owners<'c, 'a>(
    answer_names: &'c AnswerNames<'a>,
    roles: &Roles,
) -> Vec<CandidateWithOwnership<'c, 'a>> {
    let mut decided = Vec::with_capacity(answer_names.candidates.len());
    for with_same_file in answer_names.candidates.chunk_by(|a, b| a.file == b.file) {
        for candidate in with_same_file.iter().filter(|each| roles.is_input(each.input())) {
            let ownership = decide_ownership(answer_names.files, roles, candidate, with_same_file);
            decided.push(CandidateWithOwnership { candidate, ownership });
        }
    }
    decided.sort_by_cached_key(|each| each.candidate.input());
    decided
}

/// `with_same_file` holds all the candidates that share this candidate's file, one for each input that might own
/// it.
fn decide_ownership(
    files: &Files,
    roles: &Roles,
    candidate: &Candidate,
    with_same_file: &[Candidate],
) -> Ownership {
    let Candidate { file, answer_name } = candidate;
    let is_lost_to = |rival: &Candidate| {
        roles.is_input(rival.input())
            && loses_to(files, answer_name, &rival.answer_name, files.name(*file))
    };
    if roles.of(*file) != Role::PossibleAnswer || !could_be_the_answer(files, candidate) {
        Ownership::NotOwned
    } else if answer_name.directory.location == AnswerLocation::ReplacedByOutputDirectory {
        Ownership::ReplacedByOutputDirectory
    } else if answer_name.is_left_out {
        Ownership::LeftOutByExt
    } else if files.listing[*file].is_excluded || with_same_file.iter().any(is_lost_to) {
        Ownership::NotOwned
    } else {
        Ownership::Owned
    }
}

/// Two inputs could own the file `answer`, and `ours` and `rival` are their answer names for it. Returns whether
/// our input loses the file, which it does if the file fits the rival at least as well.
pub fn loses_to(files: &Files, ours: &AnswerName, rival: &AnswerName, answer: &Name) -> bool {
    rival.input != ours.input
        && competes(files, ours, rival)
        && fit(files, rival, answer) >= fit(files, ours, answer)
}

/// Whether the `rival` input needs the file at all. Without `-o` it always does.
fn competes(files: &Files, ours: &AnswerName, rival: &AnswerName) -> bool {
    let listing = files.listing;
    match rival.directory.location {
        AnswerLocation::NearInputs => true,
        // The rival's answer belongs under the output directory, and this file is not there.
        AnswerLocation::ReplacedByOutputDirectory => false,
        // `-o DIR` can collect the answers from several directories. For example, `solve x/a.in y/b.in -o DIR`
        // writes `DIR/a.ans` and `DIR/b.ans`. If `y/` also has an `a.in`, which was not passed, that input must
        // not take `DIR/a.ans`. An input in our own directory competes even if it was not passed, just as it does
        // without `-o`.
        AnswerLocation::UnderOutputDirectory => {
            let is_rival_requested = listing.argument_index_of(rival.input).is_some();
            is_rival_requested || listing[rival.input].directory == listing[ours.input].directory
        }
    }
}

fn fit(files: &Files, answer_name: &AnswerName, answer: &Name) -> Fit {
    let input = files.name(answer_name.input);
    let name_template = answer_name.template.name_template;
    Fit {
        is_exactly_default: answer_name.is_default && name_template.apply(input) == answer.whole,
        is_default: answer_name.is_default,
        is_common: !answer_name.is_rare,
        keeps_numbered_ending: !answer_name.drops_numbered_ending,
        has_same_stem: input.stem == answer.stem,
        has_same_stem_ignoring_case: input.lower_case_stem == answer.lower_case_stem,
        is_input_included: !files.listing[answer_name.input].is_excluded,
    }
}
