//! Going through the paths on a command line.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::answer_folders::Home;
use super::exclusion::{Exclusions, Glob};
use super::listing::{Listings, file_in};
use super::name::Name;
use super::pair::InputFile;
use super::rule::Part;
use super::survey::{FolderPlan, Survey};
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
    Directory(Vec<Planned>),
}

/// A folder that a path has led to, with its plan.
pub(super) struct Planned {
    pub visit: Visit,
    pub plan: Arc<FolderPlan>,
    /// The folder itself, or its mirror image under `-o`.
    pub answer_folder: PathBuf,
    /// The real path of the directory given, or of `-o`.
    pub root: Arc<Path>,
}

/// A file's path, its folder, and its index there.
pub(super) type Listed<'a> = (PathBuf, &'a Planned, usize);

pub(super) struct Search<'a> {
    pub survey: Survey<'a>,
    pub walker: Walker,
}

impl<'a> Request<'a> {
    /// The inputs alone. A file that is named is taken as it is, and its folder is not listed.
    pub fn inputs(self, tally: &'a Tally) -> Found<InputFile> {
        let mut search = Search::new(self, tally);
        let (all, mut inputs, mut named) =
            (search.go_through(self.paths, None), Vec::new(), HashSet::new());
        for given in &all {
            match given {
                Given::File(path) => {
                    named.insert(search.survey.listings.real_path(path));
                    inputs.push(InputFile::at(path));
                }
                Given::Directory(folders) => {
                    let found = search.files(folders, |part| matches!(part, Part::Input(_)));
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

    /// Walks the directories, and plans their folders for answers under `output`.
    pub fn go_through<'p>(
        &mut self,
        paths: impl IntoIterator<Item = &'p PathBuf>,
        output: Option<&Path>,
    ) -> Vec<Given<'p>> {
        let mut walked = Vec::new();
        for path in paths {
            let Survey { listings, exclusions, inner_folders, .. } = &mut self.survey;
            match fs::metadata(path) {
                _ if is_stdin(path) => walked.push((path, None)),
                _ if exclusions.cover(path, path.is_symlink(), listings) => {}
                Ok(found) if found.is_dir() => {
                    let visits = self.walker.walk(path, exclusions, listings);
                    let inner = visits.iter().filter(|visit| visit.may_have_a_new_twin());
                    inner_folders.extend(inner.map(|visit| visit.listing.place.path.clone()));
                    walked.push((path, Some(visits)));
                }
                Ok(_) => walked.push((path, None)),
                Err(error) => self.walker.errors.push(FileError::read(path, error)),
            }
        }
        // Any of the directories may allow a new `out`, so no folder is planned until all are walked.
        let plan_all = |(path, visits): (&'p PathBuf, Option<Vec<Visit>>)| match visits {
            Some(visits) => Given::Directory(
                visits.into_iter().map(|visit| self.plan(path, visit, output)).collect(),
            ),
            None => Given::File(path),
        };
        walked.into_iter().map(plan_all).collect()
    }

    /// Plans a folder under `directory`.
    pub fn plan(&mut self, directory: &Path, visit: Visit, output: Option<&Path>) -> Planned {
        let Visit { path, listing, depth } = &visit;
        let root = self.survey.listings.place(output.unwrap_or(directory)).real.as_path().into();
        let Some(output) = output else {
            return Planned {
                plan: self.survey.plan(listing),
                answer_folder: path.clone(),
                root,
                visit,
            };
        };
        let answer_folder: PathBuf =
            output.iter().chain(path.strip_prefix(directory).unwrap_or(path)).collect();
        let inputs = if *depth == 0 { &listing.place.path } else { path };
        let home = Home { inputs, answers: &answer_folder, depth: *depth, may_make_twin: true };
        Planned { plan: self.survey.plan_elsewhere(listing, home), answer_folder, root, visit }
    }

    /// The files of `folders` whose part is wanted and that are not excluded, in natural order.
    pub fn files<'f>(
        &mut self,
        folders: &'f [Planned],
        is_wanted: impl Fn(&Part) -> bool,
    ) -> Vec<Listed<'f>> {
        let (Survey { listings, exclusions, .. }, mut files) = (&mut self.survey, Vec::new());
        for folder @ Planned { visit, plan, .. } in folders {
            for (nth, entry) in visit
                .listing
                .files
                .iter()
                .enumerate()
                .filter(|&(nth, _)| is_wanted(&plan.parts[nth]))
            {
                let path = file_in(&visit.path, &entry.name);
                if !exclusions.cover(&path, entry.is_link, listings) {
                    files.push((path, folder, nth));
                }
            }
        }
        files.par_sort_unstable_by(|(a, ..), (b, ..)| natural_order(a, b));
        files
    }

    /// The files under the directories that have no part. `is_used` says by a real path whether a file
    /// has got one elsewhere.
    pub fn passed_over<'f>(
        &mut self,
        all: &'f [Given],
        is_used: impl Fn(&Path) -> bool,
    ) -> Vec<Listed<'f>> {
        let mut files = Vec::new();
        for given in all {
            if let Given::Directory(folders) = given {
                files.extend(self.files(folders, |part| matches!(part, Part::Other | Part::Spare)));
            }
        }
        files.retain(|(_, Planned { visit: Visit { listing, .. }, .. }, nth)| {
            let name = &listing.files[*nth].name;
            !Name::of(name, None).is_clutter() && !is_used(&listing.place.real.join(name))
        });
        files
    }

    pub fn finish<T>(
        self,
        inputs: Vec<T>,
        passed_over: Vec<Listed>,
        orphans: Vec<PathBuf>,
    ) -> Found<T> {
        let passed_over = passed_over.into_iter().map(|(path, ..)| path).collect();
        let (unmatched_globs, errors) = (self.survey.exclusions.unmatched(), self.walker.errors);
        Found { inputs, passed_over, orphans, unmatched_globs, errors }
    }
}
