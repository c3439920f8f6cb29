//! Pairing by the patterns of `--pair`. Only the files that match them are inputs and answers.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::copies::Copies;
use super::pairing::{Pairing, existing_file, missing_answer};
use crate::compression::{Compression, must_be_unpacked};
use crate::dataset::content::Content;
use crate::dataset::plan::list::{DirectoryId, FileId, Listing, PatternAnswer, Tree};
use crate::dataset::plan::names::{Name, composed};
use crate::dataset::plan::real_paths::directory_of;
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, Task};

/// The listed files by their directory and their name without `.gz` or `.zst`.
struct FilesByName<'a>(HashMap<(DirectoryId, Cow<'a, [u8]>), Vec<FileId>>);

pub fn pair_by_pattern<'a>(listing: &'a Listing, request: Request<'a>) -> Pairing<'a> {
    let existing = FilesByName::new(listing);
    let all_answers = listing.pattern_answers.iter();
    let answer_files: HashSet<FileId> = all_answers.flat_map(|each| existing.at(each)).collect();
    let mut inputs: Vec<&[PatternAnswer]> =
        listing.pattern_answers.chunk_by(|a, b| a.input == b.input).collect();
    inputs.retain(|answers| is_input(listing, answers[0].input, &answer_files));
    let copies = Copies::among(listing, inputs.iter().map(|answers| answers[0].input));
    inputs.retain(|answers| !copies.contains(answers[0].input));

    let has_two_names = |answers: &[PatternAnswer]| existing.usable(listing, answers).len() > 1;
    let directories_with_outputs: HashSet<DirectoryId> = inputs
        .iter()
        .filter(|answers| has_two_names(answers))
        .map(|answers| listing[answers[0].input].directory)
        .collect();

    let mut pairing = Pairing::new(listing, request);
    for answers in inputs {
        let input = answers[0].input;
        let files = answers.iter().flat_map(|answer| existing.at(answer));
        pairing.mark_input(input, &copies);
        // A named answer file stands for its input.
        let answer_arguments = files.clone().filter_map(|file| listing[file].argument);
        let argument = answer_arguments.chain(listing.argument_of(input)).min();
        if let Some(argument) = argument.filter(|_| !listing[input].is_excluded) {
            for file in files {
                pairing.mark_paired(file);
            }
            let has_outputs = directories_with_outputs.contains(&listing[input].directory);
            add_files(
                pairing.add_task(input, argument, &copies),
                listing,
                answers,
                &existing,
                has_outputs,
            );
        } else {
            for file in files {
                pairing.mark_answer_outside_the_run(input, file);
            }
        }
    }
    for file in listing.file_ids().filter(|&file| !is_covered(listing, file, request)) {
        pairing.mark_left_out(file);
    }
    pairing
}

/// Whether a `file` that matches an input pattern is an input. With `--pair '*' '*.a'`, answers match too.
fn is_input(listing: &Listing, file: FileId, answer_files: &HashSet<FileId>) -> bool {
    if listing[file].is_special {
        return listing[file].is_named();
    }
    if !listing[file].is_named() && Name::of(&listing[file].name, None).is_hidden_or_backup() {
        return false;
    }
    !answer_files.contains(&file) || Content::of_file(&listing.path_of(file)).may_be_a_case()
}

/// Gives the `task` the files at its `answers` paths, much as rule 4 does. The input's only file is its answer,
/// unless its directory `has_outputs`. Then the first path is the answer, and other files are program outputs.
fn add_files<'a>(
    task: &mut Task,
    listing: &Listing,
    answers: &'a [PatternAnswer],
    existing: &FilesByName<'a>,
    has_outputs: bool,
) {
    let usable = existing.usable(listing, answers);
    let answer = match usable.first() {
        Some(&(only, _)) if !has_outputs => only,
        _ => &answers[0],
    };
    if !usable.iter().any(|(each, _)| each.path == answer.path) {
        let PatternAnswer { path, directory, .. } = answer;
        task.files.push(missing_answer(listing, *directory, directory_of(path), file_name(path)));
    }
    for (each, files) in usable {
        let kind = if each.path == answer.path {
            FileKind::Answer { has_default_name: false }
        } else {
            FileKind::ProgramOutput { extension_to_pass: None }
        };
        for file in files {
            task.files.push(existing_file(listing, file, directory_of(&each.path), kind.clone()));
        }
    }
}

/// Whether the patterns are about this `file`, so that it would be wrong to leave it unchecked. That is so
/// for an answer without an input, and for a test in a compression that icebreak does not read.
fn is_covered(listing: &Listing, file: FileId, request: Request) -> bool {
    let mut name: &OsStr = &listing[file].name;
    if must_be_unpacked(name.as_ref()) {
        name = Path::new(name).file_stem().unwrap_or(name);
    }
    let directory = listing.directory_of(file);
    let mut patterns = request.patterns.iter().flat_map(|pair| [&pair.input, &pair.answer]);
    patterns.any(|pattern| {
        pattern.star_text(&directory.path, name).is_some()
            || pattern.star_text(&directory.real_path, name).is_some()
    })
}

impl<'a> FilesByName<'a> {
    fn new(listing: &'a Listing) -> Self {
        let mut files: HashMap<_, Vec<FileId>> = HashMap::default();
        for file in listing.file_ids() {
            let key = (listing[file].directory, uncompressed(&listing[file].name));
            files.entry(key).or_default().push(file);
        }
        for copies in files.values_mut() {
            copies.sort_by_key(|&file| &listing[file].name);
        }
        Self(files)
    }

    /// Those of an input's `answers` paths at which there are files that the run may use, with those files.
    fn usable(
        &self,
        listing: &Listing,
        answers: &'a [PatternAnswer],
    ) -> Vec<(&'a PatternAnswer, Vec<FileId>)> {
        let mut usable: Vec<(_, Vec<FileId>)> = Vec::new();
        for answer in answers.iter().filter(|answer| answer.tree != Tree::Unused) {
            let files: Vec<FileId> =
                self.at(answer).filter(|&file| !listing[file].is_excluded).collect();
            let is_repeat = usable.iter().any(|(_, earlier)| *earlier == files);
            if !files.is_empty() && !is_repeat {
                usable.push((answer, files));
            }
        }
        usable
    }

    /// The file at an `answer` path, and its compressed copies.
    fn at(&self, answer: &'a PatternAnswer) -> impl Iterator<Item = FileId> + Clone {
        let key = (answer.directory, uncompressed(file_name(&answer.path)));
        self.0.get(&key).into_iter().flatten().copied()
    }
}

fn uncompressed(name: &OsStr) -> Cow<'_, [u8]> {
    composed(Compression::split(name.as_encoded_bytes()).1)
}

fn file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}
