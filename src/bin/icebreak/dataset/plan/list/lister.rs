//! Listing all the directories that matter for the paths on a command line.
//!
//! Each path is either a directory, which is *searched* with everything below it, or a *named file*. The listing
//! also gets the *answer directories*, where the answers to those inputs may be, such as `out/` for `in/`.

use std::path::Path;
use std::{fs, mem};

use super::answer_directories::AnswerDirectoryFinder;
use super::disk::Disk;
use super::listing::{DirectoryId, FileId, Listing};
use super::named::{NamedFile, mark_named_files};
use super::pattern_answers::{add_pattern_answers, list_inputs_of_named_answers};
use super::search::{Reached, Search};
use super::twins::{add_input_directories, ancestors_named_for_answers};
use crate::dataset::content::Content;
use crate::dataset::plan::exclusions::Exclusions;
use crate::dataset::plan::real_paths::RealPaths;
use crate::dataset::plan::request::Request;
use crate::error::{FileError, is_stdin};
use crate::output::Tally;

/// To find the answer to a named file, pairing may need to open the other files in its directory. It opens all of
/// them only if there are at most this many. Without a limit, a script that runs icebreak once for each file would
/// take quadratic time.
const MAX_FILES_TO_OPEN_ALL: usize = 200;

/// Builds the listing. Call [`search`](Self::search) first, and [`finish`](Self::finish) last.
pub struct Lister<'a> {
    request: Request<'a>,
    disk: Disk<'a>,
    exclusions: Exclusions<'a>,
    search: Search,
    named_files: Vec<NamedFile<'a>>,
    /// The directories that were searched or that hold a named file.
    requested: Vec<DirectoryId>,
    errors: Vec<FileError>,
}

/// The complete listing, with what the later steps of the plan need from the [`Lister`].
pub struct Listed<'a> {
    pub listing: Listing,
    pub named_files: Vec<NamedFile<'a>>,
    pub exclusions: Exclusions<'a>,
    pub real_paths: RealPaths,
    /// One error for each path that could not be searched.
    pub errors: Vec<FileError>,
}

impl<'a> Lister<'a> {
    /// Searches the directories among the paths of the `request`, and collects the named files.
    pub fn search(request: Request<'a>, tally: &'a Tally) -> Self {
        let mut lister = Self {
            request,
            disk: Disk::new(tally),
            exclusions: Exclusions::new(request.exclude_globs, request.output_directory),
            search: Search::default(),
            named_files: Vec::new(),
            requested: Vec::new(),
            errors: Vec::new(),
        };
        for (argument_index, path) in request.paths.iter().enumerate() {
            lister.add_argument(argument_index, path);
        }
        lister
    }

    /// Lists the directories of the named files. A named file may be an answer, so this also lists the
    /// directories where its input could be.
    pub fn list_around_named_files(&mut self) {
        let files = mark_named_files(&mut self.disk, &self.named_files);
        let directory_of = |file: &FileId| self.disk.listing[*file].directory;
        let groups: Vec<_> = files.chunk_by(|a, b| directory_of(a) == directory_of(b)).collect();
        for group in groups {
            let directory = self.disk.listing[group[0]].directory;
            self.requested.push(directory);
            let path = self.disk.listing[directory].path.clone();
            if !self.request.patterns.is_empty() {
                list_inputs_of_named_answers(&mut self.disk, group, self.request);
                continue;
            }
            // An answer's input is in the same directory, unless the path goes through a directory such as `out/`.
            // Then the input may be under `in/` instead.
            let ancestors = ancestors_named_for_answers(&mut self.disk, &path);
            if !ancestors.is_empty() && group.iter().any(|&file| self.may_be_an_answer(file)) {
                add_input_directories(&mut self.disk, &path);
            }
        }
    }

    /// Lists the directories where the answers could be, which completes the listing.
    pub fn finish(mut self) -> Listed<'a> {
        let mut excluded_directories = Vec::new();
        if self.request.is_strict {
            excluded_directories = self.search_excluded();
            self.list_output_directory();
        }
        for directory in self.requested.clone() {
            self.report_if_unreadable(&self.disk.listing[directory].path.clone());
        }
        if self.request.patterns.is_empty() {
            self.add_answer_directories(&excluded_directories);
        } else {
            self.add_pattern_answers();
        }
        self.mark_excluded_files();
        Listed {
            listing: self.disk.listing,
            named_files: self.named_files,
            exclusions: self.exclusions,
            real_paths: self.disk.real_paths,
            errors: self.errors,
        }
    }

    fn add_argument(&mut self, argument_index: usize, path: &'a Path) {
        if is_stdin(path) {
            self.named_files.push(NamedFile { argument_index, path, is_pipe_or_device: true });
            return;
        }
        if self.exclusions.excludes(path, path.is_symlink()) {
            self.search.skipped_directories.push(Reached { path: path.into(), depth: 0 });
            return;
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.search_directory(argument_index, path),
            Ok(metadata) => {
                let is_pipe_or_device = !metadata.is_file();
                self.named_files.push(NamedFile { argument_index, path, is_pipe_or_device });
            }
            Err(error) => self.errors.push(FileError::read(path, error)),
        }
    }

    fn search_directory(&mut self, argument_index: usize, path: &Path) {
        let start = Reached { path: path.into(), depth: 0 };
        let is_excluded = |path: &Path, is_symlink| self.exclusions.excludes(path, is_symlink);
        for (id, depth) in self.search.run(&mut self.disk, start, is_excluded) {
            let directory = &mut self.disk.listing[id];
            directory.argument_index = Some(argument_index);
            directory.depth = depth;
            self.requested.push(id);
        }
    }

    /// Lists the excluded directories, and returns them. `--strict` fails on an answer file that has no input,
    /// so it must be able to recognise the answers to excluded inputs.
    fn search_excluded(&mut self) -> Vec<DirectoryId> {
        let mut excluded = Vec::new();
        for start in mem::take(&mut self.search.skipped_directories) {
            let start_path = start.path.clone();
            let exclude_nothing = |_: &Path, _| false;
            for (id, depth) in self.search.run(&mut self.disk, start, exclude_nothing) {
                // A symlink may lead out of the excluded directory, to one that is already listed under another
                // path. That directory is not excluded.
                if self.disk.listing[id].path.starts_with(&start_path) {
                    self.disk.listing[id].depth = depth;
                    excluded.push(id);
                }
            }
        }
        excluded
    }

    /// Lists everything under the output directory, so that `--strict` can report answers that have no input. No
    /// inputs are taken from there.
    fn list_output_directory(&mut self) {
        let Some(output) = self.request.output_directory else { return };
        // If no directory was searched, only files were passed. The output directory may then hold the answers to
        // inputs that were not passed, and those answers must not count as failures.
        let directories = &self.disk.listing.directories;
        if directories.iter().all(|directory| !directory.is_searched()) {
            return;
        }
        let start = Reached { path: output.into(), depth: 0 };
        let is_excluded = |path: &Path, is_symlink| self.exclusions.excludes(path, is_symlink);
        for (id, _) in Search::default().run(&mut self.disk, start, is_excluded) {
            self.disk.listing[id].is_listed_for_strict = true;
            self.disk.listing[id].may_open_all_files = true;
            self.report_if_unreadable(&self.disk.listing[id].path.clone());
        }
    }

    fn add_answer_directories(&mut self, excluded_directories: &[DirectoryId]) {
        let mut finder = AnswerDirectoryFinder::new(&mut self.disk, self.request.output_directory);
        for &directory in self.requested.iter().chain(excluded_directories) {
            finder.find_for_requested(directory);
        }
        // A directory that was listed only to look for answers may hold inputs too. Their answers must be
        // recognised, so that none of them is mistaken for the answer to a requested input.
        finder.find_for_all_others();

        for directory in self.requested.clone() {
            self.allow_opening_answers(directory);
            self.report_unlisted_answer_directories(directory);
        }
    }

    /// Lets pairing open every file in an answer directory of `id`, if `id` was searched or the answer directory
    /// is small.
    fn allow_opening_answers(&mut self, id: DirectoryId) {
        let listing = &mut self.disk.listing;
        let is_searched = listing[id].is_searched();
        let answer_ids: Vec<_> =
            listing[id].answer_directories.iter().map(|each| each.id).collect();
        for answer_id in answer_ids {
            let is_small = listing[answer_id].files.len() <= MAX_FILES_TO_OPEN_ALL;
            listing[answer_id].may_open_all_files |= is_searched || is_small;
        }
    }

    /// Reports each directory that could not be listed, but is needed to find the answers of the directory `id`.
    fn report_unlisted_answer_directories(&mut self, id: DirectoryId) {
        let directory = &self.disk.listing[id];
        let mut paths: Vec<_> =
            directory.answer_directories.iter().map(|each| each.path.clone()).collect();
        // If `in/` itself was passed, its parent must be listed too, or else `out/` cannot be found.
        if directory.is_input_directory && directory.depth == 0 {
            paths.push(directory.path.join(".."));
        }
        for path in paths {
            self.report_if_unreadable(&path);
        }
    }

    /// Adds the answer paths that `--pair` gives, and reports any needed directory that could not be listed.
    fn add_pattern_answers(&mut self) {
        add_pattern_answers(&mut self.disk, self.request);
        let listing = &self.disk.listing;
        let mut directories = Vec::new();
        for answer in &listing.pattern_answers {
            let is_input_requested = listing.argument_index_of(answer.input).is_some();
            let is_needed = answer.location.is_used() && is_input_requested;
            if is_needed && self.disk.errors.contains_key(&answer.directory) {
                directories.push(listing[answer.directory].path.clone());
            }
        }
        for path in directories {
            self.report_if_unreadable(&path);
        }
    }

    fn mark_excluded_files(&mut self) {
        if self.request.exclude_globs.is_empty() {
            return;
        }
        let listing = &mut self.disk.listing;
        for file in listing.file_ids() {
            // A named file has been tested already, by `add_argument`.
            if !listing[file].is_on_command_line() {
                let path = listing.path_of(file);
                listing[file].is_excluded =
                    self.exclusions.excludes(&path, listing[file].is_symlink);
            }
        }
    }

    fn may_be_an_answer(&self, file: FileId) -> bool {
        let listing = &self.disk.listing;
        !listing[file].is_pipe_or_device
            && !Content::of_file(&listing.path_of(file)).may_be_a_case()
    }

    /// Adds an error if the directory at `path` could not be listed, because an input or a wrong answer in it
    /// would go unnoticed. Each directory is reported only once.
    fn report_if_unreadable(&mut self, path: &Path) {
        let id = self.disk.add_to_listing(path);
        let Some(error) = self.disk.errors.remove(&id) else { return };
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        let is_symlink = false;
        if !self.exclusions.excludes(path, is_symlink) {
            self.errors.push(FileError::read(path, error));
        }
    }
}
