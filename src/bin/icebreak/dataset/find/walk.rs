//! The files under a directory. Links are followed, and each folder is entered once.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use super::exclusion::Exclusion;
use super::names;
use super::real_paths::RealPaths;
use crate::error::FileError;
use crate::output::Tally;

/// Remembers the folders entered, over all the directories of one command.
pub struct Walker<'a> {
    exclusions: &'a [Exclusion],
    /// Counts the entries that have been listed.
    tally: &'a Tally,
    real_paths: RealPaths,
    entered: HashSet<PathBuf>,
}

/// What one directory holds, but for clutter and what lies in excluded folders.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<PathBuf>,
    /// Pipes, sockets and devices.
    pub special_files: Vec<PathBuf>,
    pub excluded_files: Vec<PathBuf>,
    pub broken_links: Vec<(PathBuf, io::Error)>,
    /// One for each folder that could not be listed.
    pub errors: Vec<FileError>,
    /// The folders still to enter. Links wait at the back, so that a folder is reached by its own
    /// path if it has one here.
    pending: VecDeque<PathBuf>,
}

impl<'a> Walker<'a> {
    pub fn new(exclusions: &'a [Exclusion], tally: &'a Tally) -> Self {
        Self { exclusions, tally, real_paths: RealPaths::default(), entered: HashSet::new() }
    }

    pub fn is_excluded(&self, path: &Path) -> bool {
        self.exclusions.iter().any(|exclusion| exclusion.matches(path))
    }

    pub fn walk(&mut self, directory: &Path) -> Walk {
        let mut walk = Walk { pending: [directory.into()].into(), ..Walk::default() };
        while let Some(folder) = walk.pending.pop_front() {
            if self.entered.insert(self.real_paths.of(&folder).into())
                && let Err(error) = self.enter(&folder, &mut walk)
            {
                walk.errors.push(FileError::read(&folder, error));
            }
        }
        walk
    }

    fn enter(&self, folder: &Path, walk: &mut Walk) -> io::Result<()> {
        let listed = fs::read_dir(folder)?.inspect(|_| self.tally.add_file());
        let mut entries: Vec<DirEntry> = listed.collect::<Result<_, _>>()?;
        entries.retain(|entry| !names::is_clutter(&entry.file_name()));
        // Which of two links is taken must not depend on the file system's order.
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            let (path, kind) = (entry.path(), entry.file_type()?);
            let is_link = kind.is_symlink();
            let target =
                if is_link { fs::metadata(&path).map(|found| found.file_type()) } else { Ok(kind) };
            match target {
                Ok(target) if target.is_dir() && self.is_excluded(&path) => {}
                Ok(target) if target.is_dir() && is_link => walk.pending.push_back(path),
                Ok(target) if target.is_dir() => walk.pending.push_front(path),
                _ if self.is_excluded(&path) => walk.excluded_files.push(path),
                Ok(target) if target.is_file() => walk.files.push(path),
                Ok(_) => walk.special_files.push(path),
                Err(error) => walk.broken_links.push((path, error)),
            }
        }
        Ok(())
    }
}

/// The files that are wanted, in natural order. It fails if it might have missed one.
pub fn files_under(
    directory: &Path,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>, FileError> {
    let Walk { mut files, broken_links, errors, .. } =
        Walker::new(&[], &Tally::default()).walk(directory);
    let broken = broken_links.into_iter().filter(|(link, _)| is_wanted(link));
    if let Some(error) =
        errors.into_iter().chain(broken.map(|(link, error)| FileError::read(&link, error))).next()
    {
        return Err(error);
    }
    files.retain(|file| is_wanted(file));
    files.sort_by(|a, b| natural_order(a, b));
    Ok(files)
}

/// The order of paths in which 2 comes before 10.
pub fn natural_order(a: &Path, b: &Path) -> Ordering {
    let differing = a.iter().zip(b).find(|(a, b)| a != b);
    let by_number = differing
        .map(|(a, b)| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
    by_number.unwrap_or(Ordering::Equal).then_with(|| a.cmp(b))
}
