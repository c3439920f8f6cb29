//! Searching a directory and everything below it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::disk::Disk;
use super::listing::{DirectoryId, Subdirectory};
use crate::dataset::plan::names::is_hidden_or_backup;

/// A directory that a search has reached.
pub struct Reached {
    pub path: PathBuf,
    /// How many levels this directory lies below the directory that was passed on the command line.
    pub depth: usize,
}

/// The state that the searches of one command share, so that they enter each directory at most once.
#[derive(Default)]
pub struct Search {
    entered: HashSet<DirectoryId>,
    /// The directories that were not entered because they are excluded.
    pub skipped_directories: Vec<Reached>,
}

impl Search {
    /// Lists `start` and the directories below it, except for hidden and excluded ones. Returns each directory
    /// that was entered, with its depth.
    ///
    /// `is_excluded` is called with the path of a subdirectory, and with whether that is a symlink.
    pub fn run(
        &mut self,
        disk: &mut Disk,
        start: Reached,
        mut is_excluded: impl FnMut(&Path, bool) -> bool,
    ) -> Vec<(DirectoryId, usize)> {
        let mut newly_entered = Vec::new();
        let mut pending = VecDeque::from([start]);
        while let Some(Reached { path, depth }) = pending.pop_front() {
            let id = disk.add_to_listing(&path);
            let is_new = self.entered.insert(id);
            if !is_new {
                continue;
            }
            newly_entered.push((id, depth));
            let mut subdirectories: Vec<&Subdirectory> =
                disk.listing[id].subdirectories.iter().collect();
            subdirectories.retain(|each| !is_hidden_or_backup(each.name.as_encoded_bytes()));
            subdirectories.sort_by_key(|each| &each.name);
            for subdirectory in subdirectories {
                let below = Reached { path: path.join(&subdirectory.name), depth: depth + 1 };
                if is_excluded(&below.path, subdirectory.is_symlink) {
                    self.skipped_directories.push(below);
                } else if subdirectory.is_symlink {
                    // Symlinks go last, so that a directory is preferably listed under a path without symlinks.
                    pending.push_back(below);
                } else {
                    pending.push_front(below);
                }
            }
        }
        newly_entered
    }
}
