//! Step 1: listing the folders that a command's inputs and their answers may be in.

mod disk;
mod exclusion;
mod real_paths;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ffi::OsStr;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use self::disk::Disk;
use self::exclusion::Exclusions;
pub use self::exclusion::Glob;
use super::Request;
use super::folder::{File, Folder, FolderId, Lister, Subfolder, folder_of};
use super::rule::{Surroundings, Tree, is_clutter};
use super::spelling::folded;
use crate::error::{FileError, is_stdin};

/// In a folder of no more files, a named file's neighbours may be opened, as in a search.
const FEW_FILES: usize = 200;

pub struct Listing<'a> {
    pub request: Request<'a>,
    pub disk: Disk,
    pub exclusions: Exclusions<'a>,
    /// The files on the command line, each with its position there.
    pub named: Vec<(usize, &'a Path)>,
    /// One for each path that could not be searched.
    pub errors: Vec<FileError>,
}

impl<'a> Listing<'a> {
    /// Searches the directories. The folders of named files are not listed yet.
    pub fn of_directories(request: Request<'a>) -> Self {
        let (disk, exclusions) =
            (Disk::default(), Exclusions::new(request.excluded, request.output));
        let mut listing = Self { request, disk, exclusions, named: Vec::new(), errors: Vec::new() };
        for (argument, path) in request.paths.iter().enumerate() {
            match fs::metadata(path) {
                _ if is_stdin(path) => listing.named.push((argument, path)),
                _ if listing.exclusions.cover(path, path.is_symlink()) => {}
                Ok(found) if found.is_dir() => listing.walk(path, Some(argument)),
                Ok(_) => listing.named.push((argument, path)),
                Err(error) => listing.errors.push(FileError::read(path, error)),
            }
        }
        listing
    }

    /// Enters each folder under `directory` once, unless it is excluded or hidden. The directory is an
    /// `argument`, or else the tree of `-o`, which is walked only for its orphans.
    fn walk(&mut self, directory: &Path, argument: Option<usize>) {
        let Request { lists_orphans, output, .. } = self.request;
        let mut pending = VecDeque::from([(directory.to_owned(), 0)]);
        while let Some((path, depth)) = pending.pop_front() {
            let folder = self.disk.list(&path);
            if argument.map_or(folder.reports_orphans, |_| folder.argument.is_some()) {
                continue;
            }
            (folder.argument, folder.depth) = (folder.argument.or(argument), depth);
            folder.reports_orphans = lists_orphans && (output.is_none() || argument.is_none());
            folder.is_examined = true;
            let mut subfolders: Vec<_> = folder.subfolders.iter().collect();
            subfolders.sort_by_key(|each| &each.name);
            for &Subfolder { ref name, is_link, .. } in subfolders {
                let below = path.join(name);
                match is_link {
                    _ if is_clutter(name.as_encoded_bytes())
                        || self.exclusions.cover(&below, is_link) => {}
                    // Symlinks wait, so that a folder is reached by its own path if it has one here.
                    true => pending.push_back((below, depth + 1)),
                    false => pending.push_front((below, depth + 1)),
                }
            }
        }
    }

    /// Lists the folders of the named files, and marks those files in them.
    pub fn add_named_files(&mut self) {
        let mut by_folder: BTreeMap<FolderId, BTreeMap<&OsStr, usize>> = BTreeMap::new();
        for &(argument, path) in &self.named {
            let names = by_folder.entry(self.disk.list(folder_of(path)).id).or_default();
            names.entry(path.file_name().unwrap_or_default()).or_insert(argument);
        }
        for (FolderId(nth), names) in by_folder {
            mark_named(&mut self.disk.folders[nth].files, names);
        }
    }

    /// Lists the places of the answers, and hands over all the folders.
    pub fn complete(&mut self) -> Vec<Folder> {
        let Request { output, lists_orphans, excluded, .. } = self.request;
        let has_directory = self.disk.folders.iter().any(|folder| folder.argument.is_some());
        (0..self.disk.folders.len()).for_each(|nth| self.add_places(nth, true));
        if let Some(tree) = output.filter(|_| lists_orphans && has_directory) {
            self.walk(tree, None);
        }
        // The folders that have been met on the way may hold inputs too, which keep their answers.
        (0..self.disk.folders.len()).for_each(|nth| self.add_places(nth, false));

        let mut folders = mem::take(&mut self.disk.folders);
        for Folder { path, files, .. } in folders.iter_mut().filter(|_| !excluded.is_empty()) {
            for file in files.iter_mut().filter(|file| file.argument.is_none()) {
                file.is_excluded = self.exclusions.cover(&path.join(&file.name), file.is_link);
            }
        }
        folders
    }

    /// Gives the `nth` folder its places, unless it has them. `is_wanted` says whether the command asks for it.
    fn add_places(&mut self, nth: usize, is_wanted: bool) {
        let Folder { path, depth, argument, places, .. } = &self.disk.folders[nth];
        if !places.is_empty() {
            return;
        }
        let (path, depth, argument) = (path.clone(), *depth, *argument);
        let tree = self.request.output.map_or(Tree::Own, |_| Tree::Unused);
        let Surroundings { mut places, is_for_inputs, .. } =
            Surroundings::of(&path, depth, tree, &mut self.disk);
        if let Some(output) = self.request.output.filter(|_| is_wanted) {
            let below = path.iter().skip(path.iter().count() - depth);
            let mirror: PathBuf = output.iter().chain(below).collect();
            let mirrored = Surroundings::of(&mirror, depth, Tree::Mirror, &mut self.disk).places;
            places.retain(|unused| mirrored.iter().all(|place| place.folder != unused.folder));
            places.splice(..0, mirrored);
        }
        for place in places.iter().filter(|_| is_wanted) {
            let folder = &mut self.disk.folders[place.folder.0];
            folder.is_examined |= argument.is_some() || folder.files.len() <= FEW_FILES;
            self.report_if_unlisted(&place.path);
        }
        if is_wanted && is_for_inputs && depth == 0 {
            self.report_if_unlisted(&path.join(".."));
        }
        let folder = &mut self.disk.folders[nth];
        (folder.places, folder.is_for_inputs) = (places, is_for_inputs);
    }

    /// A folder that cannot be listed may hide an input, a wrong answer or a twin.
    fn report_if_unlisted(&mut self, path: &Path) {
        let error = self.disk.list(path).error.take();
        let error = error.filter(|error| !matches!(error.kind(), NotFound | NotADirectory));
        let path = if *path == *"" { Path::new(".") } else { path };
        let error = error.filter(|_| !self.exclusions.cover(path, false));
        self.errors.extend(error.map(|error| FileError::read(path, error)));
    }
}

/// Gives each of the `files` that is among the `names` its position on the command line.
fn mark_named(files: &mut Vec<File>, mut names: BTreeMap<&OsStr, usize>) {
    files.iter_mut().for_each(|file| file.argument = names.remove(&*file.name));
    if names.is_empty() {
        return;
    }
    // A file system may know a file by another spelling than it lists, or refuse to list it.
    let spelling = |name: &OsStr| folded(name.as_encoded_bytes()).into_owned();
    let listed: HashMap<_, _> = files.iter().map(|file| spelling(&file.name)).zip(0..).collect();
    for (name, argument) in names {
        let nth = listed.get(&spelling(name)).copied().unwrap_or(files.len());
        files.extend((nth == files.len()).then(|| File { name: name.into(), ..File::default() }));
        files[nth].argument = Some(argument);
    }
}
