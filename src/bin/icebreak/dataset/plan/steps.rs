//! The functions that commands call to get a plan, which says what a command will do with each file.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::ignored::{IgnoredFile, ReasonToCheck};
use super::list::{Listed, Lister, Listing, NamedFile};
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

/// The files that a command will work on. `T` is a [`Task`], which is an input with its answer file, or an
/// [`InputFile`] for a command that needs no answer files.
pub struct Plan<T> {
    /// The tasks or inputs, in the order of the command line. Those under one directory are sorted by name, with
    /// numbers compared by value, so that 2 comes before 10.
    pub items: Vec<T>,
    pub ignored: Vec<IgnoredFile>,
    /// The globs of `--exclude` that matched nothing.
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

    // If the user passes an answer file that has no input, it cannot be checked as asked. So that is an error,
    // whereas other ignored files only get a note.
    let is_named_answer = |file: &mut IgnoredFile| {
        file.is_on_command_line && file.reason_to_check() == Some(ReasonToCheck::Answers)
    };
    for answer in ignored.extract_if(.., is_named_answer) {
        errors.push(FileError::AnswerWithoutInput(answer.path));
    }
    Plan { items: tasks, ignored, unmatched_globs: exclusions.unmatched_globs(), errors }
}

/// Plans a run that only reads inputs. A *named file*, which is one that was passed on the command line, is always
/// an input here. So there is no need to list its directory to find out whether the file is an answer.
pub fn plan_inputs(request: Request, tally: &Tally) -> Plan<InputFile> {
    let Listed { listing, named_files, exclusions, mut real_paths, mut errors } =
        Lister::search(request, tally).finish();

    let pairing = pair(&listing, request);
    let mut ignored = IgnoredFile::all(&listing, &pairing);
    // A named file is an input even if the search of its directory has ignored it.
    let named_paths: HashSet<PathBuf> =
        named_files.iter().map(|named| real_paths.of_entry(named.path)).collect();
    ignored.retain(|file| !named_paths.contains(&real_paths.of_entry(&file.path)));

    let all_inputs = inputs_in_order(pairing.tasks, &named_files);
    let mut inputs = Vec::with_capacity(all_inputs.len());
    // If both `a.in` and `a.in.gz` exist, only one of them is read, so they must hold the same text.
    let check_copies = |input: InputFile| input.ensure_compressed_copies_match().map(|()| input);
    for checked in parallel::map(all_inputs, check_copies) {
        match checked {
            Ok(input) => inputs.push(input),
            Err(error) => errors.push(error),
        }
    }
    Plan { items: inputs, ignored, unmatched_globs: exclusions.unmatched_globs(), errors }
}

/// Returns the files under `directory`, sorted like [`Plan::items`]. Broken symlinks are included, but hidden
/// files and backups are not. Fails if any directory cannot be listed.
pub fn files_under(directory: &Path) -> Result<Vec<PathBuf>, FileError> {
    let request = Request { paths: &[directory.into()], ..Request::default() };
    let tally = Tally::default();
    let Listed { listing, errors, .. } = Lister::search(request, &tally).finish();
    if let Some(error) = errors.into_iter().next() {
        return Err(error);
    }
    let mut paths = Vec::new();
    for file in listing.file_ids() {
        // The listing also holds files outside `directory`. Only those inside it come from an argument.
        let is_under_directory = listing.argument_index_of(file).is_some();
        let is_hidden = Name::of(&listing[file].name, None).is_hidden_or_backup();
        if is_under_directory && !listing[file].is_pipe_or_device && !is_hidden {
            paths.push(listing.path_of(file));
        }
    }
    const ONLY_ARGUMENT: usize = 0;
    sort_by_argument_and_path(&mut paths, |path| (ONLY_ARGUMENT, path));
    Ok(paths)
}

/// Merges the inputs of the `tasks` with the `named_files`, in the order of the command line.
fn inputs_in_order(tasks: Vec<Task>, named_files: &[NamedFile]) -> Vec<InputFile> {
    let mut inputs = Vec::with_capacity(tasks.len() + named_files.len());
    for task in tasks {
        inputs.push((task.argument_index, task.input));
    }
    for named in named_files {
        inputs.push((named.argument_index, InputFile::at(named.path)));
    }
    sort_by_argument_and_path(&mut inputs, |(argument_index, input)| {
        (*argument_index, &input.path)
    });
    inputs.into_iter().map(|(_, input)| input).collect()
}

fn pair<'a>(listing: &'a Listing, request: Request<'a>) -> Pairing<'a> {
    if request.patterns.is_empty() {
        pair_by_name(listing, request, &Content::of_file)
    } else {
        pair_by_pattern(listing, request)
    }
}
