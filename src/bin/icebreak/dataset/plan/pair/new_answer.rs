//! Rule 6: the path of the answer to an input that has none.
//!
//! A path is given only if the next run will take the file there for this input's answer. Otherwise the input
//! is refused.

use super::claims::{AnswerName, Claim, Claims};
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
    pub refusal: Option<Refusal>,
}

pub fn new_answer<'a>(
    claims: &Claims<'a>,
    roles: &Roles,
    member: &Member,
    convention: Convention<'a>,
) -> NewAnswer {
    let propose = |name| propose(claims, roles, member, name);
    match convention {
        // Under any other name, the next run would take the file for a program's output.
        Convention::OneName(name) => propose(name),
        Convention::AnyName { commonest } => match propose(commonest) {
            NewAnswer { refusal: Some(_), .. } => propose(claims.default_name(member.input)),
            usable => usable,
        },
    }
}

fn propose<'a>(
    claims: &Claims<'a>,
    roles: &Roles,
    member: &Member,
    answer_name: AnswerName<'a>,
) -> NewAnswer {
    let files = claims.files;
    let place = &files.listing.directory_of(member.input).places[answer_name.place];
    let file_name = answer_name.naming.apply(files.name(member.input));
    let name = Name::of(&file_name, files.chosen_extension);
    let refusal = match claims.claim(member.input, answer_name.place, &name) {
        Some(claim) if claim.name == answer_name => obstacle(claims, roles, member, &claim, &name),
        // An input has no claim on its own name, which `--ext txt` gives to `a.txt`.
        _ if answer_name == claims.default_name(member.input) => Some(Refusal::AnswerIsInput),
        // For example, `lake.txt` has no word for "in" that `answer` could replace.
        _ => Some(Refusal::UnlikeOtherAnswers),
    };
    let file = missing_answer(files.listing, place.directory, &place.path, &file_name);
    NewAnswer { file, refusal }
}

/// What keeps the input from using a `name` that it has a `claim` on: another input, or a file that is there.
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
    // An input such as `2.dat` is recognised by its answer. So is any other case with the same answer name.
    let is_sure =
        files.is_named(input) || files.has_input_name(input) || files.name(input).is_generic();
    let is_rival = |other: &Claim| match roles.of(other.input) {
        Role::Input => yields_to(files, claim, other, name),
        Role::Other => !is_sure && files.content(other.input) == Content::Case,
        Role::PossibleAnswer => false,
    };
    let key = key_without_words(&name.folded_stem);
    if let Some(rival) = claims.on_name(claim.place.directory, key, name).find(is_rival) {
        return Some(Refusal::SharedWith {
            other_input: listing.path_of(rival.input),
            parent: None,
        });
    }

    let mut existing = member.found.iter().map(|found| found.candidate.file);
    let occupant = existing.find(|&file| {
        listing[file].directory == claim.place.directory && listing[file].name == name.whole
    })?;
    match files.content(occupant) {
        Content::Binary => Some(Refusal::AnswerIsNotText),
        _ => Some(Refusal::AnswerIsInput),
    }
}
