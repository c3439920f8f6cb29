//! Deciding which input owns a file that could be the answer to several inputs (rule 5 of `docs/names.md`).
//!
//! An input has a *claim* on every path that its answer could have. For example, both `a.in` and `a.txt` have a
//! claim on `a.out`. The strongest claim gets the file, and if there is a tie, no input gets it. The outcome
//! of each claim is its *ownership*. An input's *default name* is the answer name that it prefers, here `a.ans`.

use super::claims::{Candidate, Claim, Claims};
use super::files::Files;
use super::inputs::{Role, Roles};
use crate::dataset::plan::list::Tree;
use crate::dataset::plan::names::Name;

/// An existing file on which an input has a claim, and whether that input owns the file.
pub struct ClaimedFile<'c, 'a> {
    pub candidate: &'c Candidate<'a>,
    pub ownership: Ownership,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ownership {
    /// The file belongs to this input.
    Owned,
    /// The file would be an answer, but `--ext` leaves it out.
    LeftOutByExt,
    /// The file would be an answer, but it is near the input, and this run uses only the answers under `-o`.
    SupersededByOutputDirectory,
    /// The file cannot be an answer, is excluded, or has an equal or stronger claim from another input.
    NotOwned,
}

/// How strong a claim is. Two strengths are compared field by field, and `true` wins in the first that differs.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Strength {
    /// Whether the file has exactly the default answer name, even in its letter case and compression. This gives
    /// `a.ans` to `a.in` rather than to `A.in` or `a.txt.gz`.
    is_exactly_default: bool,
    is_default: bool,
    /// Whether the file has a name that is common for answers, like `a.out` but unlike `a.res`.
    is_common: bool,
    /// Whether the file's name keeps all parts of the input's stem, unlike `lake.ans` for `lake.i01`.
    has_whole_stem: bool,
    has_same_stem: bool,
    has_same_stem_ignoring_case: bool,
    /// Whether the input is not excluded.
    is_input_included: bool,
}

/// Decides the ownership for each claim that an input has on an existing file. The result is sorted by input.
pub fn find_owners<'c, 'a>(claims: &'c Claims<'a>, roles: &Roles) -> Vec<ClaimedFile<'c, 'a>> {
    let mut claimed_files = Vec::with_capacity(claims.candidates.len());
    for on_same_file in claims.candidates.chunk_by(|a, b| a.file == b.file) {
        for candidate in on_same_file.iter().filter(|each| roles.is_input(each.claim.input)) {
            let ownership = decide_ownership(claims, roles, candidate, on_same_file);
            claimed_files.push(ClaimedFile { candidate, ownership });
        }
    }
    claimed_files.sort_by_cached_key(|each| each.candidate.claim.input);
    claimed_files
}

/// `on_same_file` holds all the claims on the file of the `candidate`.
fn decide_ownership(
    claims: &Claims,
    roles: &Roles,
    candidate: &Candidate,
    on_same_file: &[Candidate],
) -> Ownership {
    let files = claims.files;
    let Candidate { file, claim } = candidate;
    let loses_to = |rival: &Candidate| {
        roles.is_input(rival.claim.input)
            && yields_to(files, claim, &rival.claim, files.name(*file))
    };
    if roles.of(*file) != Role::PossibleAnswer || !claims.could_be_the_answer(candidate) {
        Ownership::NotOwned
    } else if claim.directory.tree == Tree::Unused {
        Ownership::SupersededByOutputDirectory
    } else if claim.is_left_out {
        Ownership::LeftOutByExt
    } else if files.listing[*file].is_excluded || on_same_file.iter().any(loses_to) {
        Ownership::NotOwned
    } else {
        Ownership::Owned
    }
}

/// Whether the `claim` on the file called `answer` fails, because another input's `rival` claim is at least as
/// strong.
pub fn yields_to(files: &Files, claim: &Claim, rival: &Claim, answer: &Name) -> bool {
    let listing = files.listing;
    let competes = match rival.directory.tree {
        // Without `-o`, every claim competes.
        Tree::Own => true,
        // In `solve x/a.in y/b.in -o DIR`, both `x/` and `y/` have their answers directly in `DIR`. So `y/a.in`
        // has a claim on `DIR/a.ans`, although `y/a.in` was not passed. Such a rival must not take the file from
        // `x/a.in`. So a rival input competes only if the command line asks for that input, or if both inputs are
        // in one directory.
        Tree::Output => {
            listing.argument_index_of(rival.input).is_some()
                || listing[rival.input].directory == listing[claim.input].directory
        }
        // With `-o`, a claim on a path outside the output directory has no effect.
        Tree::Unused => false,
    };
    competes
        && rival.input != claim.input
        && strength(files, rival, answer) >= strength(files, claim, answer)
}

fn strength(files: &Files, claim: &Claim, answer: &Name) -> Strength {
    let input = files.name(claim.input);
    Strength {
        is_exactly_default: claim.is_default && claim.scheme.naming.apply(input) == answer.whole,
        is_default: claim.is_default,
        is_common: !claim.is_rare,
        has_whole_stem: !claim.is_short,
        has_same_stem: input.stem == answer.stem,
        has_same_stem_ignoring_case: input.folded_stem == answer.folded_stem,
        is_input_included: !files.listing[claim.input].is_excluded,
    }
}
