//! Pairing inputs with answer files by the patterns of `--pair`. Only files that match a pattern are used.
//!
//! For example, `--pair '*.in' '*.ans'` gives `a.in` the *answer path* `a.ans`, whether or not such a file exists.
//! The flag can be repeated, so an input can have several answer paths. They were worked out while the directories
//! were read, and are in [`Listing::pattern_answers`].

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::compressed_copies::CompressedCopies;
use super::pairing::{Pairing, existing_file, missing_answer};
use crate::compression::{Compression, is_unsupported_format};
use crate::dataset::content::Content;
use crate::dataset::plan::list::{DirectoryId, FileId, Listing, PatternAnswer};
use crate::dataset::plan::names::{Name, composed};
use crate::dataset::plan::real_paths::directory_of;
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, Task};

/// The listed files by their directory and their name without `.gz` or `.zst`.
struct FilesByName<'a>(HashMap<(DirectoryId, Cow<'a, [u8]>), Vec<FileId>>);

/// An input, with the answer path that each matching `--pair` gives it, in the order of the flags.
struct MatchedInput<'a> {
    file: FileId,
    answers: &'a [PatternAnswer],
}

/// An answer path at which a file exists.
struct PresentAnswer<'a> {
    answer: &'a PatternAnswer,
    /// The file at that path, and its compressed copies.
    files: Vec<FileId>,
}

pub fn pair_by_pattern<'a>(listing: &'a Listing, request: Request<'a>) -> Pairing<'a> {
    let files_by_name = FilesByName::new(listing);
    let mut inputs = find_inputs(listing, &files_by_name);
    let copies = CompressedCopies::among(listing, inputs.iter().map(|input| input.file));
    inputs.retain(|input| !copies.contains(input.file));

    // An input has only one answer. So if any input has files at two answer paths, its directory is taken to hold
    // a program's outputs as well, which are checked but never written.
    let directories_with_outputs: HashSet<DirectoryId> = inputs
        .iter()
        .filter(|input| files_by_name.present_answers(listing, input.answers).len() > 1)
        .map(|input| listing[input.file].directory)
        .collect();

    let mut pairing = Pairing::new(listing, request);
    for input in inputs {
        pairing.mark_input(input.file, &copies);
        let answer_files = input.answers.iter().flat_map(|answer| files_by_name.at(answer));
        let Some(argument_index) = argument_index_of(listing, input.file, answer_files.clone())
        else {
            for file in answer_files {
                pairing.mark_answer_outside_the_run(input.file, file);
            }
            continue;
        };
        for file in answer_files {
            pairing.mark_paired(file);
        }
        let has_outputs = directories_with_outputs.contains(&listing[input.file].directory);
        let task = pairing.add_task(input.file, argument_index, &copies);
        add_files(task, listing, input.answers, &files_by_name, has_outputs);
    }
    for file in listing.file_ids().filter(|&file| !matches_any_pattern(listing, file, request)) {
        pairing.mark_left_out(file);
    }
    pairing
}

fn find_inputs<'a>(listing: &'a Listing, files_by_name: &FilesByName<'a>) -> Vec<MatchedInput<'a>> {
    let answer_files: HashSet<FileId> =
        listing.pattern_answers.iter().flat_map(|answer| files_by_name.at(answer)).collect();
    let mut inputs = Vec::new();
    for answers in listing.pattern_answers.chunk_by(|a, b| a.input == b.input) {
        let file = answers[0].input;
        if is_input(listing, file, &answer_files) {
            inputs.push(MatchedInput { file, answers });
        }
    }
    inputs
}

/// Returns the index of the first path on the command line that asks for the `input`, or `None` if the input is
/// not to be solved. Passing one of its `answer_files` asks for the input too.
fn argument_index_of(
    listing: &Listing,
    input: FileId,
    answer_files: impl Iterator<Item = FileId>,
) -> Option<usize> {
    if listing[input].is_excluded {
        return None;
    }
    let answer_indices = answer_files.filter_map(|file| listing[file].argument_index);
    answer_indices.chain(listing.argument_index_of(input)).min()
}

/// Whether a `file` that matches an input pattern really is an input. It may be one of the `answer_files` instead,
/// because with `--pair '*' '*.a'` the answers match the input pattern too.
fn is_input(listing: &Listing, file: FileId, answer_files: &HashSet<FileId>) -> bool {
    if listing[file].is_pipe_or_device {
        return listing[file].is_on_command_line();
    }
    if !listing[file].is_on_command_line()
        && Name::of(&listing[file].name, None).is_hidden_or_backup()
    {
        return false;
    }
    if answer_files.contains(&file) {
        // The file matches both patterns, so its content decides.
        return Content::of_file(&listing.path_of(file)).may_be_a_case();
    }
    true
}

/// Adds to an input's `task` the files at its answer paths, which are given in `answers`.
///
/// Usually an input has at most one such file, which is its answer. But if the input's directory `has_outputs`,
/// the first path is always the answer, and the files at the other paths are program outputs.
fn add_files<'a>(
    task: &mut Task,
    listing: &Listing,
    answers: &'a [PatternAnswer],
    files_by_name: &FilesByName<'a>,
    has_outputs: bool,
) {
    let present_answers = files_by_name.present_answers(listing, answers);
    let answer = match present_answers.first() {
        Some(only) if !has_outputs => only.answer,
        _ => &answers[0],
    };
    if !present_answers.iter().any(|present| present.answer.path == answer.path) {
        let PatternAnswer { path, directory, .. } = answer;
        task.files.push(missing_answer(listing, *directory, directory_of(path), file_name(path)));
    }
    for present in present_answers {
        let path = &present.answer.path;
        let kind = if *path == answer.path {
            FileKind::Answer { has_default_name: false }
        } else {
            FileKind::ProgramOutput { ext_flag_to_suggest: None }
        };
        for file in present.files {
            task.files.push(existing_file(listing, file, directory_of(path), kind.clone()));
        }
    }
}

/// Whether the `file` matches an input pattern or an answer pattern, possibly after removing an extension such as
/// `.xz`.
///
/// A file that matches no pattern is one that the user has left out, so `--strict` accepts it. A file that matches
/// but was not paired is an answer without an input, or a test that icebreak cannot decompress, so `--strict` must
/// fail on it.
fn matches_any_pattern(listing: &Listing, file: FileId, request: Request) -> bool {
    let mut name: &OsStr = &listing[file].name;
    if is_unsupported_format(name.as_ref()) {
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

    /// Given the answer paths of one input, returns those at which a file exists and is not excluded. With
    /// `-o`, only the paths under that directory count. If several paths lead to the same files, only the first is
    /// returned.
    fn present_answers(
        &self,
        listing: &Listing,
        answers: &'a [PatternAnswer],
    ) -> Vec<PresentAnswer<'a>> {
        let mut present: Vec<PresentAnswer> = Vec::new();
        for answer in answers.iter().filter(|answer| answer.location.is_used()) {
            let files: Vec<FileId> =
                self.at(answer).filter(|&file| !listing[file].is_excluded).collect();
            let is_repeat = present.iter().any(|earlier| earlier.files == files);
            if !files.is_empty() && !is_repeat {
                present.push(PresentAnswer { answer, files });
            }
        }
        present
    }

    /// The file at an `answer` path, and its compressed copies.
    fn at(&self, answer: &'a PatternAnswer) -> impl Iterator<Item = FileId> + Clone {
        let key = (answer.directory, uncompressed(file_name(&answer.path)));
        self.0.get(&key).into_iter().flatten().copied()
    }
}

/// Returns the `name` without `.gz` or `.zst`, in Unicode's composed form.
fn uncompressed(name: &OsStr) -> Cow<'_, [u8]> {
    let (_, plain_name) = Compression::split(name.as_encoded_bytes());
    composed(plain_name)
}

fn file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}
