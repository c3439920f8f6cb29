//! The folders under a directory. Links are followed, and each folder is entered once.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::exclusion::Exclusions;
use super::listing::{Listing, Listings};
use super::name::is_clutter;
use crate::error::FileError;
use crate::output::Tally;
use crate::parallel::lock;

/// A folder, by the path on which a search has reached it.
pub struct Visit {
    pub path: PathBuf,
    pub listing: Arc<Listing>,
    /// How many folders it lies below the directory given.
    pub depth: usize,
}

impl Visit {
    /// Whether what lies beside it is within the directory given too.
    pub fn may_have_a_new_twin(&self) -> bool {
        self.depth > 0 && self.path.file_name() == self.listing.place.path.file_name()
    }
}

/// Remembers the folders entered, over all the directories of one command.
#[derive(Default)]
pub struct Walker {
    entered: HashSet<PathBuf>,
    /// One for each path that could not be searched.
    pub errors: Vec<FileError>,
}

impl Walker {
    /// Lets the next walk enter every folder again.
    pub fn forget_folders(&mut self) {
        self.entered.clear();
    }

    pub fn walk(
        &mut self,
        directory: &Path,
        exclusions: &mut Exclusions,
        listings: &mut Listings,
    ) -> Vec<Visit> {
        let (mut visits, mut pending) = (Vec::new(), VecDeque::from([(directory.to_owned(), 0)]));
        while let Some((path, depth)) = pending.pop_front() {
            if !self.entered.insert(listings.place(&path).real.clone()) {
                continue;
            }
            let listing = listings.of(&path);
            self.errors
                .extend(lock(&listing.error).take().map(|error| FileError::read(&path, error)));
            for folder in listing.folders.iter().filter(|folder| !is_clutter(&folder.name)) {
                let below = path.join(&folder.name);
                match folder.is_link {
                    is_link if exclusions.cover(&below, is_link, listings) => {}
                    // Links wait, so that a folder is reached by its own path if it has one here.
                    true => pending.push_back((below, depth + 1)),
                    false => pending.push_front((below, depth + 1)),
                }
            }
            visits.push(Visit { path, listing, depth });
        }
        visits
    }
}

/// The files under `directory` in natural order, with the links that lead nowhere, and without
/// clutter. It fails if it might have missed one.
pub fn files_under(directory: &Path) -> Result<Vec<PathBuf>, FileError> {
    let (tally, mut walker) = (Tally::default(), Walker::default());
    let listings = &mut Listings::new(&tally);
    let mut files = Vec::new();
    for Visit { path, listing, .. } in
        walker.walk(directory, &mut Exclusions::new(&[], listings), listings)
    {
        let regular =
            listing.files.iter().filter(|file| !file.is_special && !is_clutter(&file.name));
        files.extend(regular.map(|file| path.join(&file.name)));
    }
    files.sort_by(|a, b| natural_order(a, b));
    walker.errors.into_iter().next().map_or(Ok(files), Err)
}

/// The order of paths in which 2 comes before 10.
pub fn natural_order(a: &Path, b: &Path) -> Ordering {
    let [a, b] = [a, b].map(|path| path.as_os_str().as_encoded_bytes());
    let is_separator = |byte: &u8| path::is_separator(char::from(*byte));
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let start = a[..same].iter().rposition(is_separator).map_or(0, |separator| separator + 1);
    let [first, second] = [a, b].map(|path| {
        String::from_utf8_lossy(path[start..].split(is_separator).next().unwrap_or_default())
    });
    alphanumeric_sort::compare_str(first, second).then_with(|| a.cmp(b))
}
