//! Pairing by the rules for names, which is done unless `--pair` is passed.

use std::cmp::Reverse;

use super::claims::{Candidate, Claims};
use super::files::{ContentReader, Files};
use super::inputs::Roles;
use super::new_answer::new_answer;
use super::owners::{Standing, find_owners};
use super::pairing::{Pairing, existing_file};
use super::similar_inputs::{Convention, Member, SimilarInputs, group_similar_inputs};
use crate::dataset::plan::list::{Listing, Tree};
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, PairedFile};

pub fn pair_by_name<'a>(
    listing: &'a Listing,
    request: Request<'a>,
    reader: ContentReader,
) -> Pairing<'a> {
    let files = Files::new(listing, request.extension, reader);
    let claims = Claims::new(&files);
    let roles = Roles::find(&claims);
    let found = find_owners(&claims, &roles);
    let mut pairing = Pairing::new(listing, request);
    for group in group_similar_inputs(&claims, &roles, &found) {
        add_group(&mut pairing, &claims, &roles, &group);
    }
    pairing
}

/// Adds a task for each input of the `group` that the command asks for.
fn add_group<'a>(
    pairing: &mut Pairing,
    claims: &Claims<'a>,
    roles: &Roles,
    group: &SimilarInputs<'_, 'a>,
) {
    let files = claims.files;
    let mut requested = Vec::new();
    for member in &group.members {
        let argument = argument_of(files.listing, member);
        mark_files(pairing, files, member, argument.is_some());
        requested.extend(argument.map(|argument| (member, argument)));
    }
    if requested.is_empty() {
        return;
    }

    let counted = group.counted_names(claims);
    let convention = group.convention(claims, &counted);
    for (member, argument) in requested {
        let mut checked: Vec<&Candidate> = member.checked_files(&counted).collect();
        checked.sort_by_key(|candidate| preference(files, candidate));
        for candidate in &checked {
            pairing.mark_paired(candidate.file);
        }
        let answer = checked.iter().copied().find(|candidate| match convention {
            Convention::AnyName { .. } => true,
            Convention::OneName(name) => candidate.claim.name == name,
        });
        let (answers, outputs): (Vec<&Candidate>, Vec<&Candidate>) = checked
            .iter()
            .partition(|each| answer.is_some_and(|answer| is_same_or_copy(files, each, answer)));

        let task = pairing.add_task(member.input, argument, &files.copies);
        if answers.is_empty() {
            let new = new_answer(claims, roles, member, convention);
            task.files.push(new.file);
            task.refusal = new.refusal;
        }
        for answer in answers {
            let kind = FileKind::Answer { has_default_name: answer.claim.is_default };
            task.files.push(paired_file(files, answer, kind));
        }
        for output in outputs {
            let extension_to_pass = extension_that_selects(claims, output, &checked);
            task.files.push(paired_file(
                files,
                output,
                FileKind::ProgramOutput { extension_to_pass },
            ));
        }
    }
}

/// The first argument that asks for an input. A named answer file stands for its input.
fn argument_of(listing: &Listing, member: &Member) -> Option<usize> {
    let directory = listing.directory_of(member.input);
    // With `-o`, only a directory on the command line has a place under it.
    let can_be_solved = directory.places[directory.default_place()].tree != Tree::Unused;
    if listing[member.input].is_excluded || !can_be_solved {
        return None;
    }
    let own_files = member.found.iter().filter(|found| found.standing != Standing::Foreign);
    let answer_arguments = own_files.filter_map(|found| listing[found.candidate.file].argument);
    answer_arguments.chain(listing.argument_of(member.input)).min()
}

/// Marks the input, and those of its files that this run does not check but has no reason to mention.
fn mark_files(pairing: &mut Pairing, files: &Files, member: &Member, is_requested: bool) {
    pairing.mark_input(member.input, &files.copies);
    for found in member.found {
        let file = found.candidate.file;
        match found.standing {
            Standing::Foreign => {}
            _ if !is_requested => pairing.mark_answer_outside_the_run(member.input, file),
            Standing::Unused => pairing.mark_paired(file),
            Standing::LeftOut => pairing.mark_left_out(file),
            Standing::Owned => {}
        }
    }
}

/// The order of one input's files. If `a.ans` and `A.ANS` both exist, only the first is the answer.
fn preference<'a>(files: &'a Files, candidate: &Candidate<'a>) -> impl Ord + use<'a> {
    let name = files.name(candidate.file);
    let has_other_stem = name.stem != files.name(candidate.claim.input).stem;
    let lower_case_first = Reverse(name.uncompressed);
    let claim = candidate.claim;
    (claim.name, claim.is_short, has_other_stem, lower_case_first, name.compression)
}

/// Whether two files are the same, or differ only in their compression.
fn is_same_or_copy(files: &Files, a: &Candidate, b: &Candidate) -> bool {
    a.claim.place.directory == b.claim.place.directory
        && files.name(a.file).uncompressed == files.name(b.file).uncompressed
}

/// The value of `--ext` that would leave the `output` as the only one of its input's `checked` files.
fn extension_that_selects(
    claims: &Claims,
    output: &Candidate,
    checked: &[&Candidate],
) -> Option<String> {
    let files = claims.files;
    let extension = files.name(output.file).extension;
    let has_same_extension = |other: &&Candidate| {
        !is_same_or_copy(files, other, output) && files.name(other.file).has_extension(extension)
    };
    let is_selectable = files.name(output.file).extension_word.is_some()
        && output.claim.name.naming.stem_word.is_none()
        && claims.has_usual_default(output.claim.input)
        && !checked.iter().any(has_same_extension);
    is_selectable.then(|| extension.into())
}

fn paired_file(files: &Files, candidate: &Candidate, kind: FileKind) -> PairedFile {
    existing_file(files.listing, candidate.file, &candidate.claim.place.path, kind)
}
