//! Going from the paths on the command line to a complete listing.

use std::path::Path;
use std::{fs, mem};

use super::disk::Disk;
use super::listing::{DirectoryId, FileId, Listing, Tree};
use super::named::{NamedFile, mark_named_files};
use super::pattern_answers::{add_pattern_answers, list_inputs_of_named_answers};
use super::places::{PlaceFinder, levels_with_a_word, list_input_directories};
use super::search::{Reached, Search};
use crate::dataset::content::Content;
use crate::dataset::plan::exclusions::Exclusions;
use crate::dataset::plan::real_paths::RealPaths;
use crate::dataset::plan::request::Request;
use crate::error::{FileError, is_stdin};
use crate::output::Tally;

/// In a directory with at most this many files, a named file's neighbours are opened as in a search. In a
/// larger one they are not, or else solving each file in a run of its own would open all the others.
const FEW_FILES: usize = 200;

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

/// The result of the step.
pub struct Listed<'a> {
    pub listing: Listing,
    pub named_files: Vec<NamedFile<'a>>,
    pub exclusions: Exclusions<'a>,
    pub real_paths: RealPaths,
    /// One error for each path that could not be searched.
    pub errors: Vec<FileError>,
}

impl<'a> Lister<'a> {
    /// Searches the directories that the `request` passes.
    pub fn search(request: Request<'a>, tally: &'a Tally) -> Self {
        let mut lister = Self {
            request,
            disk: Disk::new(tally),
            exclusions: Exclusions::new(request.excluded, request.output),
            search: Search::default(),
            named_files: Vec::new(),
            requested: Vec::new(),
            errors: Vec::new(),
        };
        for (argument, path) in request.paths.iter().enumerate() {
            lister.add_argument(argument, path);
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
            } else if !levels_with_a_word(&mut self.disk, &path).is_empty()
                && group.iter().any(|&file| self.may_be_an_answer(file))
            {
                list_input_directories(&mut self.disk, &path);
            }
        }
    }

    /// Lists the directories where the answers could be, which completes the listing.
    pub fn finish(mut self) -> Listed<'a> {
        let mut excluded = Vec::new();
        if self.request.is_strict {
            excluded = self.search_excluded();
            self.search_output();
        }
        for directory in self.requested.clone() {
            self.report_if_unlisted(&self.disk.listing[directory].path.clone());
        }
        if self.request.patterns.is_empty() {
            self.add_places(&excluded);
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

    fn add_argument(&mut self, argument: usize, path: &'a Path) {
        if is_stdin(path) {
            self.named_files.push(NamedFile { argument, path, is_special: true });
            return;
        }
        if self.exclusions.excludes(path, path.is_symlink()) {
            self.search.excluded.push(Reached { path: path.into(), depth: 0 });
            return;
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.search_directory(argument, path),
            Ok(metadata) => {
                let is_special = !metadata.is_file();
                self.named_files.push(NamedFile { argument, path, is_special });
            }
            Err(error) => self.errors.push(FileError::read(path, error)),
        }
    }

    fn search_directory(&mut self, argument: usize, path: &Path) {
        let start = Reached { path: path.into(), depth: 0 };
        let is_excluded = |path: &Path, is_symlink| self.exclusions.excludes(path, is_symlink);
        for (id, depth) in self.search.run(&mut self.disk, start, is_excluded) {
            let directory = &mut self.disk.listing[id];
            directory.argument = Some(argument);
            directory.depth = depth;
            self.requested.push(id);
        }
    }

    /// Lists the excluded directories, and returns them. `--strict` needs to know their inputs, because it
    /// must not fail on the answers to those.
    fn search_excluded(&mut self) -> Vec<DirectoryId> {
        let mut excluded = Vec::new();
        for start in mem::take(&mut self.search.excluded) {
            let start_path = start.path.clone();
            for (id, depth) in self.search.run(&mut self.disk, start, |_, _| false) {
                // A symlink may lead to a directory that has been listed under a path of its own.
                if self.disk.listing[id].path.starts_with(&start_path) {
                    self.disk.listing[id].depth = depth;
                    excluded.push(id);
                }
            }
        }
        excluded
    }

    /// Searches the directory of `-o`, where `--strict` fails on answers that have no input.
    fn search_output(&mut self) {
        let has_searched = self.disk.listing.directories.iter().any(|each| each.argument.is_some());
        let Some(output) = self.request.output.filter(|_| has_searched) else { return };
        let start = Reached { path: output.into(), depth: 0 };
        let is_excluded = |path: &Path, is_symlink| self.exclusions.excludes(path, is_symlink);
        for (id, _) in Search::default().run(&mut self.disk, start, is_excluded) {
            self.disk.listing[id].is_searched_under_output = true;
            self.disk.listing[id].may_open_all_files = true;
            self.report_if_unlisted(&self.disk.listing[id].path.clone());
        }
    }

    fn add_places(&mut self, excluded: &[DirectoryId]) {
        let mut finder = PlaceFinder::new(&mut self.disk, self.request.output);
        for &directory in self.requested.iter().chain(excluded) {
            finder.add_places(directory, true);
        }
        // The directories that were listed on the way may have inputs too, and those keep their answers.
        finder.add_places_to_other_directories();

        for directory in self.requested.clone() {
            self.prepare_places(directory);
        }
    }

    /// Decides which files in the places of a requested directory may be opened, and reports the places that
    /// could not be listed.
    fn prepare_places(&mut self, id: DirectoryId) {
        let directory = &self.disk.listing[id];
        let is_searched = directory.argument.is_some();
        let mut paths: Vec<_> = directory.places.iter().map(|place| place.path.clone()).collect();
        let places: Vec<_> = directory.places.iter().map(|place| place.directory).collect();
        // The twins of `in/` are found by listing its parent.
        if directory.is_input_directory && directory.depth == 0 {
            paths.push(directory.path.join(".."));
        }
        for place in places {
            let place = &mut self.disk.listing[place];
            place.may_open_all_files |= is_searched || place.files.len() <= FEW_FILES;
        }
        for path in paths {
            self.report_if_unlisted(&path);
        }
    }

    fn add_pattern_answers(&mut self) {
        add_pattern_answers(&mut self.disk, self.request);
        let listing = &self.disk.listing;
        let mut directories = Vec::new();
        for answer in &listing.pattern_answers {
            let is_needed =
                answer.tree != Tree::Unused && listing.argument_of(answer.input).is_some();
            if is_needed && self.disk.errors.contains_key(&answer.directory) {
                directories.push(listing[answer.directory].path.clone());
            }
        }
        for path in directories {
            self.report_if_unlisted(&path);
        }
    }

    fn mark_excluded_files(&mut self) {
        if self.request.excluded.is_empty() {
            return;
        }
        let listing = &mut self.disk.listing;
        for file in listing.file_ids() {
            if !listing[file].is_named() {
                let path = listing.path_of(file);
                listing[file].is_excluded =
                    self.exclusions.excludes(&path, listing[file].is_symlink);
            }
        }
    }

    fn may_be_an_answer(&self, file: FileId) -> bool {
        let listing = &self.disk.listing;
        !listing[file].is_special && !Content::of_file(&listing.path_of(file)).may_be_a_case()
    }

    /// Reports a directory that could not be listed, once. It may hide an input, a wrong answer or a twin.
    fn report_if_unlisted(&mut self, path: &Path) {
        let id = self.disk.list(path);
        let Some(error) = self.disk.errors.remove(&id) else { return };
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        if !self.exclusions.excludes(path, false) {
            self.errors.push(FileError::read(path, error));
        }
    }
}
