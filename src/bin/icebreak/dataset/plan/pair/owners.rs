//! Rule 5: which input a file belongs to, if it has an answer name of more than one.

use super::claims::{Candidate, Claim, Claims};
use super::files::Files;
use super::inputs::{Role, Roles};
use crate::dataset::plan::list::Tree;
use crate::dataset::plan::names::Name;

/// An existing file under one of an input's answer names, and how it stands to that input.
pub struct FoundFile<'c, 'a> {
    pub candidate: &'c Candidate<'a>,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It belongs to this input.
    Owned,
    /// It would be an answer, but `--ext` leaves it out.
    LeftOut,
    /// It would be an answer, but the answers are under `-o`.
    Unused,
    /// It cannot be an answer, is excluded, or has an equal or stronger claim from another input.
    Foreign,
}

/// How strong a claim is. The fields are the tests of rule 5 in their order, and the first that differs
/// decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    /// This tells `a.in` from `A.in`, and from `a.txt.gz`.
    is_default_to_the_letter: bool,
    is_default: bool,
    is_common: bool,
    has_whole_stem: bool,
    has_same_stem: bool,
    has_same_stem_ignoring_case: bool,
    is_input_included: bool,
}

/// The files under every input's answer names, sorted by input.
pub fn find_owners<'c, 'a>(claims: &'c Claims<'a>, roles: &Roles) -> Vec<FoundFile<'c, 'a>> {
    let files = claims.files;
    let mut found = Vec::with_capacity(claims.candidates.len());
    for on_one_file in claims.candidates.chunk_by(|a, b| a.file == b.file) {
        let of_inputs = on_one_file.iter().filter(|each| roles.is_input(each.claim.input));
        for candidate in of_inputs.clone() {
            let Candidate { file, claim } = candidate;
            let is_contested = || {
                let mut rivals = of_inputs.clone().map(|other| &other.claim);
                rivals.any(|rival| yields_to(files, claim, rival, files.name(*file)))
            };
            let standing = if roles.of(*file) != Role::PossibleAnswer
                || !claims.could_be_the_answer(candidate)
            {
                Standing::Foreign
            } else if claim.place.tree == Tree::Unused {
                Standing::Unused
            } else if claim.is_left_out {
                Standing::LeftOut
            } else if files.listing[*file].is_excluded || is_contested() {
                Standing::Foreign
            } else {
                Standing::Owned
            };
            found.push(FoundFile { candidate, standing });
        }
    }
    found.sort_by_cached_key(|each| each.candidate.claim.input);
    found
}

/// Whether the `rival` claim keeps the file called `answer` from the input that makes the `claim`.
pub fn yields_to(files: &Files, claim: &Claim, rival: &Claim, answer: &Name) -> bool {
    let listing = files.listing;
    let competes = match rival.place.tree {
        Tree::Own => true,
        // `solve x/a.in y/b.in -o DIR` is not stopped by a `y/a.in` that it leaves alone.
        Tree::Output => {
            listing.argument_of(rival.input).is_some()
                || listing[rival.input].directory == listing[claim.input].directory
        }
        Tree::Unused => false,
    };
    competes
        && rival.input != claim.input
        && strength(files, rival, answer) >= strength(files, claim, answer)
}

fn strength(files: &Files, claim: &Claim, answer: &Name) -> Strength {
    let input = files.name(claim.input);
    Strength {
        is_default_to_the_letter: claim.is_default
            && claim.name.naming.apply(input) == answer.whole,
        is_default: claim.is_default,
        is_common: !claim.is_rare,
        has_whole_stem: !claim.is_short,
        has_same_stem: input.stem == answer.stem,
        has_same_stem_ignoring_case: input.folded_stem == answer.folded_stem,
        is_input_included: !files.listing[claim.input].is_excluded,
    }
}
