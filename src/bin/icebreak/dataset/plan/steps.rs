//! Taking a request through the steps of a plan.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::ignored::{IgnoredFile, Unchecked};
use super::list::{Listed, Lister, Listing};
use super::names::Name;
use super::order::sort_by_argument_and_path;
use super::pair::{Pairing, pair_by_name, pair_by_pattern};
use super::request::Request;
use super::resolve::resolve;
use super::task::Task;
use crate::dataset::content::Content;
use crate::dataset::read::InputFile;
use crate::error::FileError;
use crate::output::Tally;
use crate::parallel;

/// What the paths of a command hold. `T` is a [`Task`], or just an input.
pub struct Plan<T> {
    /// These are in the order of the paths, and within a directory in natural order.
    pub items: Vec<T>,
    pub ignored: Vec<IgnoredFile>,
    pub unmatched_globs: Vec<String>,
    /// The errors that belong to no item, such as a path that cannot be searched.
    pub errors: Vec<FileError>,
}

/// Plans a run that reads or writes answer files.
pub fn plan_tasks(request: Request, tally: &Tally) -> Plan<Task> {
    let mut lister = Lister::search(request, tally);
    lister.list_around_named_files();
    let Listed { listing, mut exclusions, mut real_paths, mut errors, .. } = lister.finish();

    let pairing = pair(&listing, request);
    let mut ignored = IgnoredFile::all(&listing, &pairing);
    let mut tasks = pairing.tasks;

    resolve(&mut tasks, request, &mut exclusions, &mut real_paths);

    // The user has asked for these to be checked, so a note is not enough.
    let is_named_answer =
        |file: &mut IgnoredFile| file.is_named && file.unchecked() == Some(Unchecked::Answers);
    for answer in ignored.extract_if(.., is_named_answer) {
        errors.push(FileError::AnswerWithoutInput(answer.path));
    }
    Plan { items: tasks, ignored, unmatched_globs: exclusions.unmatched_globs(), errors }
}

/// Plans a run that only reads inputs. A named file is taken as it is, and its directory is not listed.
pub fn plan_inputs(request: Request, tally: &Tally) -> Plan<InputFile> {
    let Listed { listing, named_files, exclusions, mut real_paths, mut errors } =
        Lister::search(request, tally).finish();

    let pairing = pair(&listing, request);
    let mut ignored = IgnoredFile::all(&listing, &pairing);
    let named: HashSet<PathBuf> =
        named_files.iter().map(|named| real_paths.of_entry(named.path)).collect();
    ignored.retain(|file| !named.contains(&real_paths.of_entry(&file.path)));

    let found = pairing.tasks.into_iter().map(|task| (task.argument, task.input));
    let named = named_files.iter().map(|named| (named.argument, InputFile::at(named.path)));
    let mut all: Vec<(usize, InputFile)> = found.chain(named).collect();
    sort_by_argument_and_path(&mut all, |(argument, input)| (*argument, &input.path));

    let mut inputs = Vec::with_capacity(all.len());
    let check_copies = |(_, input): (usize, InputFile)| input.ensure_copies_match().map(|()| input);
    for checked in parallel::map(all, 1, check_copies) {
        match checked {
            Ok(input) => inputs.push(input),
            Err(error) => errors.push(error),
        }
    }
    Plan { items: inputs, ignored, unmatched_globs: exclusions.unmatched_globs(), errors }
}

/// The files under `directory` in natural order, including broken symlinks, but without hidden files and
/// backups. It fails if it might have missed one.
pub fn files_under(directory: &Path) -> Result<Vec<PathBuf>, FileError> {
    let request = Request { paths: &[directory.into()], ..Request::default() };
    let tally = Tally::default();
    let Listed { listing, errors, .. } = Lister::search(request, &tally).finish();
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    let mut paths = Vec::new();
    for file in listing.file_ids().filter(|&file| listing.argument_of(file).is_some()) {
        if !listing[file].is_special && !Name::of(&listing[file].name, None).is_hidden_or_backup() {
            paths.push(listing.path_of(file));
        }
    }
    sort_by_argument_and_path(&mut paths, |path| (0, path));
    Ok(paths)
}

fn pair<'a>(listing: &'a Listing, request: Request<'a>) -> Pairing<'a> {
    if request.patterns.is_empty() {
        pair_by_name(listing, request, &Content::of_file)
    } else {
        pair_by_pattern(listing, request)
    }
}
