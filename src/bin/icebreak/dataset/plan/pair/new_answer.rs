//! Choosing the path of the answer to an input that has no answer file yet (rule 6 of `docs/names.md`).
//!
//! A path is usable only if the next run will recognise the file there as this input's answer. That requires the
//! input to have a *claim* on the path, which means that the path is one of the names that its answer can have. If
//! no path is usable, the input is *refused*: it is reported as an error instead of being solved.
//!
//! A *scheme* is a rule for forming an answer's name, such as "with the extension `out`". The input is a *member*
//! of a group of similar inputs, and the group's *convention* says which scheme a new answer should follow.

use super::claims::{Claim, Claims, Scheme};
use super::inputs::{Role, Roles};
use super::owners::yields_to;
use super::pairing::missing_answer;
use super::similar_inputs::{Convention, Member};
use crate::dataset::content::Content;
use crate::dataset::plan::names::{Name, key_without_words};
use crate::dataset::plan::task::PairedFile;
use crate::error::Refusal;

pub struct NewAnswer {
    pub file: PairedFile,
    /// The reason why the path of `file` is not usable, if there is one.
    pub refusal: Option<Refusal>,
}

/// Chooses the answer path for the input of `member`, following the `convention` of the inputs that are like it.
pub fn new_answer<'a>(
    claims: &Claims<'a>,
    roles: &Roles,
    member: &Member,
    convention: Convention<'a>,
) -> NewAnswer {
    match convention {
        // Every answer of the group must follow this scheme. There is no fallback, because the next run would
        // treat any other file as a program's output.
        Convention::OneScheme(scheme) => try_scheme(claims, roles, member, scheme),
        Convention::AnyScheme { commonest } => {
            let first_choice = try_scheme(claims, roles, member, commonest);
            if first_choice.refusal.is_none() {
                return first_choice;
            }
            try_scheme(claims, roles, member, claims.default_scheme(member.input))
        }
    }
}

/// Builds the path that the `scheme` gives to the input of `member`, and checks whether it is usable.
fn try_scheme<'a>(
    claims: &Claims<'a>,
    roles: &Roles,
    member: &Member,
    scheme: Scheme<'a>,
) -> NewAnswer {
    let files = claims.files;
    let answer_directories = &files.listing.directory_of(member.input).answer_directories;
    let directory = &answer_directories[scheme.directory_index];
    let file_name = scheme.naming.apply(files.name(member.input));
    let name = Name::of(&file_name, files.chosen_extension);
    let refusal = match claims.claim(member.input, scheme.directory_index, &name) {
        Some(claim) if claim.scheme == scheme => obstacle(claims, roles, member, &claim, &name),
        // An input lacks a claim on its default answer name only if that name is the input's own, as it is for
        // `a.txt` with `--ext txt`. So here the answer would overwrite the input.
        _ if scheme == claims.default_scheme(member.input) => Some(Refusal::AnswerIsInput),
        // The scheme cannot be applied to this input. For example, the other answers are like `answer1.txt` for
        // `input1.txt`, but `lake.txt` has no `input` to replace.
        _ => Some(Refusal::UnlikeOtherAnswers),
    };
    let file = missing_answer(files.listing, directory.id, &directory.path, &file_name);
    NewAnswer { file, refusal }
}

/// Returns the reason why the input cannot use a `name` despite its `claim`: either another input competes for the
/// name, or an unsuitable file already has it.
fn obstacle(
    claims: &Claims,
    roles: &Roles,
    member: &Member,
    claim: &Claim,
    name: &Name,
) -> Option<Refusal> {
    let files = claims.files;
    let listing = files.listing;
    let input = member.input;
    // A file that is not an input yet can compete too. A file such as `2.dat` counts as an input only if it starts
    // with a case and has an answer file. Suppose that our input is `2.dat`, and that `2.raw` also starts with a
    // case. Creating `2.ans` would then make both files inputs in the next run, with one answer between them. The
    // problem does not arise for an input such as `2.in`, which is recognised without an answer file. The next run
    // sets `2.ans` aside for `2.in` before it considers `2.raw`.
    let is_recognised_without_answer = files.is_on_command_line(input)
        || files.has_input_name(input)
        || files.name(input).is_generic();
    let is_rival = |other: &Claim| match roles.of(other.input) {
        Role::Input => yields_to(files, claim, other, name),
        Role::Other => !is_recognised_without_answer && files.content(other.input) == Content::Case,
        Role::PossibleAnswer => false,
    };
    let key = key_without_words(&name.folded_stem);
    if let Some(rival) = claims.on_name(claim.directory.id, key, name).find(is_rival) {
        return Some(Refusal::SharedWith {
            other_input: listing.path_of(rival.input),
            parent: None,
        });
    }

    // If a file already has this name, it was rejected as the answer for being binary or for being an input.
    let mut existing_files = member.claimed_files.iter().map(|claimed| claimed.candidate.file);
    let occupant = existing_files.find(|&file| {
        listing[file].directory == claim.directory.id && listing[file].name == name.whole
    })?;
    match files.content(occupant) {
        Content::Binary => Some(Refusal::AnswerIsNotText),
        _ => Some(Refusal::AnswerIsInput),
    }
}
