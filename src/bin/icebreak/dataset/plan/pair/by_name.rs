//! Pairing inputs with answer files by their names, as `docs/names.md` describes. This is used unless `--pair` is
//! passed. Other files of this directory apply the rules, and this one builds the tasks from their results.
//!
//! Inputs are handled in groups of similar ones, such as all the `.in` files of a directory. An input may have
//! several files to check, such as `a.ans` and `a.out`. The *convention* of its group says which of them is the
//! answer, which `solve` may write. The others are program outputs, which are only checked.

use std::cmp::Reverse;

use super::answer_names::{AnswerNames, Candidate, PathTemplate};
use super::files::{ContentReader, Files};
use super::inputs::Roles;
use super::new_answer::new_answer;
use super::owners::{Ownership, find_candidates_with_owners};
use super::pairing::{Pairing, existing_file};
use super::similar_inputs::{Convention, Member, SimilarInputs, group_similar_inputs};
use crate::compression::Compression;
use crate::dataset::plan::list::Listing;
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, PairedFile, Task};

pub fn pair_by_name<'a>(
    listing: &'a Listing,
    request: Request<'a>,
    reader: ContentReader,
) -> Pairing<'a> {
    let files = Files::new(listing, request.extension, reader);
    let answer_names = AnswerNames::new(&files);
    // A file's *role* says whether it is an input.
    let roles = Roles::find(&answer_names);
    // If a file could be the answer to several inputs, one of them is chosen to *own* it.
    let candidates = find_candidates_with_owners(&answer_names, &roles);
    let mut pairing = Pairing::new(listing, request);
    for group in group_similar_inputs(&answer_names, &roles, &candidates) {
        add_group(&mut pairing, &answer_names, &roles, &group);
    }
    pairing
}

/// Adds a task for each input of the `group` that the command asks for.
fn add_group<'a>(
    pairing: &mut Pairing,
    answer_names: &AnswerNames<'a>,
    roles: &Roles,
    group: &SimilarInputs<'_, 'a>,
) {
    let files = answer_names.files;
    let mut requested = Vec::new();
    for member in &group.members {
        pairing.mark_input(member.input, &files.compressed_copies);
        match argument_index_of(files.listing, member) {
            Some(argument_index) => {
                mark_files_that_flags_leave_out(pairing, member);
                requested.push((member, argument_index));
            }
            None => {
                for file in member.possible_answer_files() {
                    pairing.mark_answer_outside_the_run(member.input, file);
                }
            }
        }
    }
    if requested.is_empty() {
        return;
    }

    let checked_templates = group.checked_templates(files);
    let convention = group.convention(files, &checked_templates);
    for (member, argument_index) in requested {
        let mut checked: Vec<&Candidate> = member.checked_files(&checked_templates).collect();
        checked.sort_by_key(|candidate| preference(files, candidate));
        for candidate in &checked {
            pairing.mark_paired(candidate.file);
        }
        let task = pairing.add_task(member.input, argument_index, &files.compressed_copies);
        let answer = choose_answer(&checked, convention);
        if answer.is_none() {
            let new = new_answer(answer_names, roles, member, convention);
            task.files.push(new.file);
            task.refusal = new.refusal;
        }
        add_existing_files(task, answer_names, &checked, answer);
    }
}

/// Returns the index of the first path on the command line that asks for the input of `member`, or `None` if the
/// input is not to be solved. Passing an answer file asks for its input too.
fn argument_index_of(listing: &Listing, member: &Member) -> Option<usize> {
    let directory = listing.directory_of(member.input);
    // With `-o`, only the directories that the command line asks for get an answer directory under the output
    // directory. An input in any other directory has nowhere to put its answer, so it cannot be solved.
    let can_be_solved = directory.default_answer_directory().location.is_used();
    if listing[member.input].is_excluded || !can_be_solved {
        return None;
    }
    let answer_indices =
        member.possible_answer_files().filter_map(|file| listing[file].argument_index);
    answer_indices.chain(listing.argument_index_of(member.input)).min()
}

/// Marks the answer files of `member` that this run will not check because of `-o` or `--ext`. The marks decide
/// whether those files are reported as ignored.
fn mark_files_that_flags_leave_out(pairing: &mut Pairing, member: &Member) {
    for each in member.candidates {
        let file = each.candidate.file;
        match each.ownership {
            Ownership::ReplacedByOutputDirectory => pairing.omit_from_ignored_files(file),
            Ownership::LeftOutByExt => pairing.mark_left_out(file),
            Ownership::Owned | Ownership::NotOwned => {}
        }
    }
}

/// Returns the first of an input's `checked` files that the `convention` of its group accepts as the answer.
fn choose_answer<'c, 'a>(
    checked: &[&'c Candidate<'a>],
    convention: Convention<'a>,
) -> Option<&'c Candidate<'a>> {
    match convention {
        Convention::AnswersOnly { .. } => checked.first().copied(),
        Convention::AnswersAndOutputs { answer_template } => {
            checked.iter().copied().find(|each| each.template() == answer_template)
        }
    }
}

/// Adds the `checked` files to the `task`: first the `answer` and its compressed copies, and then the other files
/// as program outputs.
fn add_existing_files(
    task: &mut Task,
    answer_names: &AnswerNames,
    checked: &[&Candidate],
    answer: Option<&Candidate>,
) {
    let files = answer_names.files;
    let is_answer =
        |file: &Candidate| answer.is_some_and(|answer| is_same_or_copy(files, file, answer));
    for file in checked.iter().filter(|file| is_answer(file)) {
        let kind = FileKind::Answer { has_default_name: file.answer_name.is_default };
        task.files.push(paired_file(files, file, kind));
    }
    for output in checked.iter().filter(|file| !is_answer(file)) {
        let ext_flag_to_suggest = ext_flag_that_selects(answer_names, output, checked);
        let kind = FileKind::ProgramOutput { ext_flag_to_suggest };
        task.files.push(paired_file(files, output, kind));
    }
}

/// A sort key for one input's files, which puts the best choice for the answer first. Two keys are compared field
/// by field, and the lower one comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Preference<'a> {
    template: PathTemplate<'a>,
    /// Whether the file's name leaves out a numbered ending. For example, `lake.ans` lacks the `.i01` of the input
    /// `lake.i01`.
    drops_numbered_ending: bool,
    has_other_stem: bool,
    /// Names are compared in reverse byte order, so that `a.ans` comes before `a.ANS`.
    file_name: Reverse<&'a [u8]>,
    compression: Compression,
}

fn preference<'a>(files: &'a Files, candidate: &Candidate<'a>) -> Preference<'a> {
    let name = files.name(candidate.file);
    Preference {
        template: candidate.template(),
        drops_numbered_ending: candidate.answer_name.drops_numbered_ending,
        has_other_stem: name.stem != files.name(candidate.input()).stem,
        file_name: Reverse(name.uncompressed),
        compression: name.compression,
    }
}

/// Whether two files are the same, or differ only in their compression.
fn is_same_or_copy(files: &Files, a: &Candidate, b: &Candidate) -> bool {
    a.answer_name.directory.id == b.answer_name.directory.id
        && files.name(a.file).uncompressed == files.name(b.file).uncompressed
}

/// Returns the value of `--ext` that would make the program `output` the input's answer file, if there is one. For
/// example, `--ext out` makes `a.out` the answer to `a.in`.
fn ext_flag_that_selects(
    answer_names: &AnswerNames,
    output: &Candidate,
    checked: &[&Candidate],
) -> Option<String> {
    // The flag has no effect on inputs such as `a.inp` and `input1.txt`.
    if !answer_names.does_ext_flag_apply_to(output.input()) {
        return None;
    }
    // The flag changes only the extension, so it cannot select a file such as `a_out.txt` for `a_in.txt`.
    let files = answer_names.files;
    let name = files.name(output.file);
    if !name.has_answer_extension() || output.template().name_template.changes_stem() {
        return None;
    }
    // The flag must not select another of the input's files as well.
    let mut other_files = checked.iter().filter(|other| !is_same_or_copy(files, other, output));
    if other_files.any(|other| files.name(other.file).has_extension(name.extension)) {
        return None;
    }
    Some(name.extension.into())
}

fn paired_file(files: &Files, candidate: &Candidate, kind: FileKind) -> PairedFile {
    existing_file(files.listing, candidate.file, &candidate.answer_name.directory.path, kind)
}
