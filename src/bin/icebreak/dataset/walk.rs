//! The files under a directory. Links are followed, and each folder is entered once.

use std::cmp::Ordering;
use std::collections::{HashSet, VecDeque};
use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use super::real_paths::RealPaths;
use super::{FileError, names};

/// Remembers the folders entered, over all the directories of one command.
#[derive(Default)]
pub(super) struct Walker {
    real_paths: RealPaths,
    entered: HashSet<PathBuf>,
}

#[derive(Default)]
pub(super) struct Walk {
    pub files: Vec<PathBuf>,
    pub broken_links: Vec<(PathBuf, io::Error)>,
    pub errors: Vec<FileError>,
    /// Links wait at the back, so that a folder is reached by its own path if it has one here.
    pending: VecDeque<PathBuf>,
}

impl Walker {
    pub fn walk(&mut self, directory: &Path) -> Walk {
        let mut walk = Walk { pending: [directory.into()].into(), ..Walk::default() };
        while let Some(folder) = walk.pending.pop_front() {
            if self.entered.insert(self.real_paths.of(&folder).into())
                && let Err(error) = walk.enter(&folder)
            {
                walk.errors.push(FileError::read(&folder, error));
            }
        }
        walk
    }
}

impl Walk {
    fn enter(&mut self, folder: &Path) -> io::Result<()> {
        let mut entries: Vec<DirEntry> = fs::read_dir(folder)?.collect::<Result<_, _>>()?;
        entries.retain(|entry| !names::is_clutter(&entry.file_name()));
        // Which of two links is taken must not depend on the file system's order.
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            let (path, kind) = (entry.path(), entry.file_type()?);
            if kind.is_file() {
                self.files.push(path);
            } else if kind.is_dir() {
                self.pending.push_front(path);
            } else if kind.is_symlink() {
                match fs::metadata(&path) {
                    Ok(target) if target.is_file() => self.files.push(path),
                    Ok(target) if target.is_dir() => self.pending.push_back(path),
                    Ok(_) => {}
                    Err(error) => self.broken_links.push((path, error)),
                }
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
    let Walk { mut files, broken_links, errors, .. } = Walker::default().walk(directory);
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

/// 2 comes before 10.
pub(super) fn natural_order(a: &Path, b: &Path) -> Ordering {
    let differing = a.iter().zip(b).find(|(a, b)| a != b);
    let by_number = differing
        .map(|(a, b)| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
    by_number.unwrap_or(Ordering::Equal).then_with(|| a.cmp(b))
}
