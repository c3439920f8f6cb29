//! The plan: from the paths on a command line to inputs and their answer paths, with every other
//! file accounted for. It is all worked out before anything is solved, and no step calls an earlier one.
//!
//! ```text
//!   list ───────────────► rule ─────────────────► resolve
//!   paths into folders    pairs the names, and    follows symlinks, and
//!   of file names         does no I/O itself      refuses what clashes
//! ```

mod folder;
mod list;
mod order;
mod pair;
mod resolve;
mod rule;
mod spelling;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use self::list::Glob;
use self::list::Listing;
use self::order::in_order;
pub use self::pair::Pair;
use self::rule::{Entry, Match, Role, is_clutter};
use super::holds::Holds;
use super::read::InputFile;
use crate::error::FileError;

/// What a command asks of a plan.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub paths: &'a [PathBuf],
    pub excluded: &'a [Glob],
    /// The tree that holds the answers, if they are not beside the inputs.
    pub output: Option<&'a Path>,
    /// What takes the place of `ans`.
    pub extension: Option<&'a str>,
    pub will_write: bool,
    pub lists_orphans: bool,
}

/// What the paths hold.
pub struct Found<T> {
    /// In the order of the paths, and within a directory in natural order.
    pub inputs: Vec<T>,
    /// The files that are neither an input nor its answer, in the same order.
    pub ignored: Vec<PathBuf>,
    /// The answers that have no input, if they were asked for.
    pub orphans: Vec<PathBuf>,
    pub unmatched_globs: Vec<String>,
    /// One for each path that could not be searched.
    pub errors: Vec<FileError>,
}

impl Request<'_> {
    /// The inputs, each with each of its answer paths. A pair that is reached twice is kept once.
    pub fn pairs(self) -> Found<Pair> {
        let mut listing = Listing::of_directories(self);
        listing.add_named_files();
        plan(listing, |_, matches, listing| resolve::resolve(matches, listing))
    }

    /// The inputs alone. A file that is named is taken as it is, and its folder is not listed.
    pub fn inputs(self) -> Found<InputFile> {
        plan(Listing::of_directories(self), |entries, _, listing| {
            let found = entries.iter().filter(|each| each.is_input() && each.argument().is_some());
            let found = found.map(|input| (input.argument(), input.path()));
            let named = listing.named.iter().map(|&(argument, path)| (Some(argument), path.into()));
            sorted(found.chain(named)).into_iter().map(InputFile::at).collect()
        })
    }
}

fn plan<T>(
    mut listing: Listing,
    resolve: impl FnOnce(&[Entry], Vec<Match>, &mut Listing) -> Vec<T>,
) -> Found<T> {
    let (folders, chosen) = (listing.complete(), listing.request.extension);
    let entries = Entry::all(&folders, chosen);
    let inputs = resolve(&entries, rule::pair(&entries, chosen, &Holds::at_start), &mut listing);

    let Listing { mut disk, exclusions, named, errors, .. } = listing;
    let named: HashSet<_> = named.iter().map(|(_, path)| disk.real_paths.of_entry(path)).collect();
    let paths = |is_listed: &dyn Fn(&&Entry) -> bool| {
        sorted(entries.iter().filter(is_listed).map(|file| (file.argument(), file.path())))
    };
    let ignored = paths(&|file| file.is_ignored() && !named.contains(&file.real_path()));
    let orphans = paths(&|file| file.role.get() == Role::Orphan);
    Found { inputs, ignored, orphans, unmatched_globs: exclusions.unmatched(), errors }
}

/// The files under `directory` in natural order, with the symlinks that lead nowhere, and without hidden
/// files and backups. It fails if it might have missed one.
pub fn files_under(directory: &Path) -> Result<Vec<PathBuf>, FileError> {
    let paths = &[directory.into()];
    let mut listing = Listing::of_directories(Request { paths, ..Request::default() });
    let folders = listing.complete();
    let mut entries = Entry::all(&folders, None);
    entries.retain(|each| !(each.file.is_special || is_clutter(each.name.plain)));
    let files = entries.iter().filter_map(|each| Some((Some(each.argument()?), each.path())));
    listing.errors.into_iter().next().map_or_else(|| Ok(sorted(files)), Err)
}

fn sorted(paths: impl IntoIterator<Item = (Option<usize>, PathBuf)>) -> Vec<PathBuf> {
    in_order(paths.into_iter().collect(), |path| [path, path])
}
