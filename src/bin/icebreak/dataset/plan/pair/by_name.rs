//! Pairing inputs with answer files by their names, as `docs/names.md` describes. This is used unless `--pair` is
//! passed.
//!
//! An input has a *claim* on every path that its answer could have, and an existing file with a claim on it is a
//! *candidate*. Several inputs can claim one file, so each claim gets an *ownership*, which says whether the file
//! belongs to that input. A *scheme* is a rule for forming an answer's name, such as "with the extension `out`".
//! This file runs the steps that narrow the candidates down, and builds the tasks from the result.
//!
//! Inputs are handled in groups of similar ones, such as all the `.in` files of a directory. An input may have
//! several files to check, such as `a.ans` and `a.out`. The *convention* of its group says which of them is the
//! answer, which `solve` may write. The others are *program outputs*, which are only checked.

use std::cmp::Reverse;

use super::claims::{Candidate, Claims, Scheme};
use super::files::{ContentReader, Files};
use super::inputs::Roles;
use super::new_answer::new_answer;
use super::owners::{Ownership, find_owners};
use super::pairing::{Pairing, existing_file};
use super::similar_inputs::{Convention, Member, SimilarInputs, group_similar_inputs};
use crate::compression::Compression;
use crate::dataset::plan::list::{Listing, Tree};
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, PairedFile, Task};

pub fn pair_by_name<'a>(
    listing: &'a Listing,
    request: Request<'a>,
    reader: ContentReader,
) -> Pairing<'a> {
    let files = Files::new(listing, request.extension, reader);
    let claims = Claims::new(&files);
    let roles = Roles::find(&claims);
    let claimed_files = find_owners(&claims, &roles);
    let mut pairing = Pairing::new(listing, request);
    for group in group_similar_inputs(&claims, &roles, &claimed_files) {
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
        let argument_index = argument_index_of(files.listing, member);
        mark_files(pairing, files, member, argument_index.is_some());
        if let Some(argument_index) = argument_index {
            requested.push((member, argument_index));
        }
    }
    if requested.is_empty() {
        return;
    }

    let checked_schemes = group.checked_schemes(claims);
    let convention = group.convention(claims, &checked_schemes);
    for (member, argument_index) in requested {
        let mut checked: Vec<&Candidate> = member.checked_files(&checked_schemes).collect();
        checked.sort_by_key(|candidate| preference(files, candidate));
        for candidate in &checked {
            pairing.mark_paired(candidate.file);
        }
        let task = pairing.add_task(member.input, argument_index, &files.copies);
        let answer = choose_answer(&checked, convention);
        if answer.is_none() {
            let new = new_answer(claims, roles, member, convention);
            task.files.push(new.file);
            task.refusal = new.refusal;
        }
        add_existing_files(task, claims, &checked, answer);
    }
}

/// Returns the first of an input's `checked` files that the `convention` of its group accepts as the answer.
fn choose_answer<'c, 'a>(
    checked: &[&'c Candidate<'a>],
    convention: Convention<'a>,
) -> Option<&'c Candidate<'a>> {
    match convention {
        Convention::AnyScheme { .. } => checked.first().copied(),
        Convention::OneScheme(scheme) => {
            checked.iter().copied().find(|each| each.claim.scheme == scheme)
        }
    }
}

/// Adds the `checked` files to the `task`: first the `answer` and its compressed copies, and then the other files
/// as program outputs.
fn add_existing_files(
    task: &mut Task,
    claims: &Claims,
    checked: &[&Candidate],
    answer: Option<&Candidate>,
) {
    let files = claims.files;
    let is_answer =
        |file: &Candidate| answer.is_some_and(|answer| is_same_or_copy(files, file, answer));
    for file in checked.iter().filter(|file| is_answer(file)) {
        let kind = FileKind::Answer { has_default_name: file.claim.is_default };
        task.files.push(paired_file(files, file, kind));
    }
    for output in checked.iter().filter(|file| !is_answer(file)) {
        let extension_to_pass = extension_that_selects(claims, output, checked);
        let kind = FileKind::ProgramOutput { extension_to_pass };
        task.files.push(paired_file(files, output, kind));
    }
}

/// Returns the index of the first path on the command line that asks for the input of `member`, or `None` if the
/// input is not to be solved. Passing an answer file asks for its input too.
fn argument_index_of(listing: &Listing, member: &Member) -> Option<usize> {
    let directory = listing.directory_of(member.input);
    // With `-o`, only the directories that the command line asks for get an answer directory under `-o`. An input
    // in any other directory has nowhere to put its answer, so it cannot be solved.
    let can_be_solved = directory.default_answer_directory().tree != Tree::Unused;
    if listing[member.input].is_excluded || !can_be_solved {
        return None;
    }
    let own_files =
        member.claimed_files.iter().filter(|claimed| claimed.ownership != Ownership::NotOwned);
    let answer_indices =
        own_files.filter_map(|claimed| listing[claimed.candidate.file].argument_index);
    answer_indices.chain(listing.argument_index_of(member.input)).min()
}

/// Marks the input as paired, and sets the state of each of its files that this run will not check. Those states
/// decide which files are reported as ignored. `is_requested` says whether this run solves the input.
fn mark_files(pairing: &mut Pairing, files: &Files, member: &Member, is_requested: bool) {
    pairing.mark_input(member.input, &files.copies);
    for claimed in member.claimed_files {
        let file = claimed.candidate.file;
        match claimed.ownership {
            Ownership::NotOwned => {}
            _ if !is_requested => pairing.mark_answer_outside_the_run(member.input, file),
            Ownership::SupersededByOutputDirectory => pairing.omit_from_ignored_files(file),
            Ownership::LeftOutByExt => pairing.mark_left_out(file),
            // `add_group` marks this file as paired if it turns out to be checked.
            Ownership::Owned => {}
        }
    }
}

/// A sort key for one input's files, which puts the best choice for the answer first. Two keys are compared field
/// by field, and the lower one comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Preference<'a> {
    scheme: Scheme<'a>,
    /// Whether the file's name drops a part of the input's stem, like `lake.ans` for `lake.i01`.
    is_short: bool,
    has_other_stem: bool,
    /// Names are compared in reverse byte order, so that `a.ans` comes before `a.ANS`.
    file_name: Reverse<&'a [u8]>,
    compression: Compression,
}

fn preference<'a>(files: &'a Files, candidate: &Candidate<'a>) -> Preference<'a> {
    let name = files.name(candidate.file);
    Preference {
        scheme: candidate.claim.scheme,
        is_short: candidate.claim.is_short,
        has_other_stem: name.stem != files.name(candidate.claim.input).stem,
        file_name: Reverse(name.uncompressed),
        compression: name.compression,
    }
}

/// Whether two files are the same, or differ only in their compression.
fn is_same_or_copy(files: &Files, a: &Candidate, b: &Candidate) -> bool {
    a.claim.directory.id == b.claim.directory.id
        && files.name(a.file).uncompressed == files.name(b.file).uncompressed
}

/// Returns the value of `--ext` that would select the `output`, and no other `checked` file, as the
/// input's answer.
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
    let has_answer_word_only_in_extension = files.name(output.file).extension_word.is_some()
        && output.claim.scheme.naming.stem_word.is_none();
    let ext_flag_applies = claims.has_usual_default(output.claim.input);
    let is_selectable = has_answer_word_only_in_extension
        && ext_flag_applies
        && !checked.iter().any(has_same_extension);
    is_selectable.then(|| extension.into())
}

fn paired_file(files: &Files, candidate: &Candidate, kind: FileKind) -> PairedFile {
    existing_file(files.listing, candidate.file, &candidate.claim.directory.path, kind)
}
