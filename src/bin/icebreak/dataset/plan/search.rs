//! Going through the paths on a command line.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::exclusion::{Exclusions, Glob};
use super::listing::{Listings, file_in, folder_of};
use super::name::Name;
use super::pair::InputFile;
use super::rule::Part;
use super::survey::Survey;
use super::walk::{Visit, Walker, natural_order};
use crate::error::{FileError, is_stdin};
use crate::output::Tally;

/// What a command asks of a plan.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub paths: &'a [PathBuf],
    pub excluded: &'a [Glob],
    /// The tree that holds the answers, if they are not beside the inputs.
    pub output: Option<&'a Path>,
    /// What takes the place of `ans` in new names.
    pub extension: Option<&'a str>,
    pub will_write: bool,
    pub lists_orphans: bool,
}

/// What the paths hold.
pub struct Found<T> {
    /// In the order of the paths, and within a directory in natural order.
    pub inputs: Vec<T>,
    /// The files that are neither an input nor its answer, in natural order.
    pub passed_over: Vec<PathBuf>,
    /// The answers that have no input, if they were asked for.
    pub orphans: Vec<PathBuf>,
    pub unmatched_globs: Vec<String>,
    /// One for each path that could not be searched.
    pub errors: Vec<FileError>,
}

/// One of the paths, unless it is excluded or cannot be found.
pub(super) enum Given<'a> {
    File(&'a Path),
    Directory(&'a Path, Vec<Visit>),
}

pub(super) struct Search<'a> {
    pub survey: Survey<'a>,
    pub walker: Walker,
}

impl<'a> Request<'a> {
    /// The inputs alone. A file that is named is taken as it is, and its folder is not listed.
    pub fn inputs(self, tally: &'a Tally) -> Found<InputFile> {
        let mut search = Search::new(self, tally);
        let (all, mut inputs, mut named) =
            (search.go_through(self.paths), Vec::new(), HashSet::new());
        for given in &all {
            match given {
                Given::File(path) => {
                    named.insert(search.real_path(path));
                    inputs.push(InputFile::at(path));
                }
                Given::Directory(_, visits) => {
                    let found = search.files(visits, |part| matches!(part, Part::Input(_)));
                    inputs.extend(found.into_iter().map(|(path, ..)| InputFile::at(path)));
                }
            }
        }
        let passed_over = search.passed_over(&all, |real| named.contains(real));
        search.finish(inputs, passed_over, Vec::new())
    }
}

impl<'a> Search<'a> {
    pub fn new(request: Request<'a>, tally: &'a Tally) -> Self {
        let mut listings = Listings::new(tally);
        let exclusions = Exclusions::new(request.excluded, &mut listings);
        let (inner_folders, planned) = (HashSet::new(), HashMap::new());
        let survey =
            Survey { listings, exclusions, inner_folders, extension: request.extension, planned };
        Self { survey, walker: Walker::default() }
    }

    pub fn go_through<'p>(
        &mut self,
        paths: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Vec<Given<'p>> {
        let mut all = Vec::new();
        for path in paths {
            let Survey { listings, exclusions, inner_folders, .. } = &mut self.survey;
            match fs::metadata(path) {
                _ if is_stdin(path) => all.push(Given::File(path)),
                _ if exclusions.cover(path, path.is_symlink(), listings) => {}
                Ok(found) if found.is_dir() => {
                    let visits = self.walker.walk(path, exclusions, listings);
                    let inner = visits.iter().filter(|visit| visit.may_have_a_new_twin());
                    inner_folders.extend(inner.map(|visit| visit.listing.place.path.clone()));
                    all.push(Given::Directory(path, visits));
                }
                Ok(_) => all.push(Given::File(path)),
                Err(error) => self.walker.errors.push(FileError::read(path, error)),
            }
        }
        all
    }

    /// The files of `visits` whose part is wanted and that are not excluded, in natural order. Each has
    /// its path, its folder, and its index there.
    pub fn files<'v>(
        &mut self,
        visits: &'v [Visit],
        is_wanted: impl Fn(&Part) -> bool,
    ) -> Vec<(PathBuf, &'v Visit, usize)> {
        let mut files = Vec::new();
        for visit in visits {
            let plan = self.survey.plan(&visit.listing);
            let Survey { listings, exclusions, .. } = &mut self.survey;
            for (nth, entry) in visit
                .listing
                .files
                .iter()
                .enumerate()
                .filter(|&(nth, _)| is_wanted(&plan.parts[nth]))
            {
                let path = file_in(&visit.path, &entry.name);
                if !exclusions.cover(&path, entry.is_link, listings) {
                    files.push((path, visit, nth));
                }
            }
        }
        files.par_sort_unstable_by(|(a, ..), (b, ..)| natural_order(a, b));
        files
    }

    /// The files under the directories that have no part, as [`files`](Self::files) gives them.
    /// `is_used` says by a real path whether a file has got one elsewhere.
    pub fn passed_over<'v>(
        &mut self,
        all: &'v [Given],
        is_used: impl Fn(&Path) -> bool,
    ) -> Vec<(PathBuf, &'v Visit, usize)> {
        let mut files = Vec::new();
        for given in all {
            if let Given::Directory(_, visits) = given {
                files.extend(self.files(visits, |part| matches!(part, Part::Other | Part::Spare)));
            }
        }
        files.retain(|(_, Visit { listing, .. }, nth)| {
            let name = &listing.files[*nth].name;
            !Name::of(name, None).is_clutter() && !is_used(&listing.place.real.join(name))
        });
        files
    }

    /// One spelling for a directory entry, however it was reached.
    pub fn real_path(&mut self, file: &Path) -> PathBuf {
        self.survey.listings.place(folder_of(file)).real.join(file.file_name().unwrap_or_default())
    }

    pub fn finish<T>(
        self,
        inputs: Vec<T>,
        passed_over: Vec<(PathBuf, &Visit, usize)>,
        orphans: Vec<PathBuf>,
    ) -> Found<T> {
        let passed_over = passed_over.into_iter().map(|(path, ..)| path).collect();
        let (unmatched_globs, errors) = (self.survey.exclusions.unmatched(), self.walker.errors);
        Found { inputs, passed_over, orphans, unmatched_globs, errors }
    }
}
