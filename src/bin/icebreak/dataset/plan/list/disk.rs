//! Reading directories from the disk into a [`Listing`]. A directory is read once, however many paths lead to it.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::listing::{Directory, DirectoryId, File, FileId, Listing, Subdirectory};
use crate::dataset::plan::names::{case_folded, key_without_words};
use crate::dataset::plan::real_paths::{RealPaths, directory_of};
use crate::output::Tally;

pub struct Disk<'a> {
    pub listing: Listing,
    pub real_paths: RealPaths,
    /// The errors of the directories that exist but could not be listed.
    pub errors: HashMap<DirectoryId, io::Error>,
    /// The directories that have been listed, by their absolute paths with symlinks resolved.
    ids_by_real_path: HashMap<OsString, DirectoryId>,
    /// The counts that the progress line shows.
    tally: &'a Tally,
}

impl<'a> Disk<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        Self {
            listing: Listing::default(),
            real_paths: RealPaths::default(),
            errors: HashMap::default(),
            ids_by_real_path: HashMap::default(),
            tally,
        }
    }

    /// Adds the directory at `path` to the listing, unless it is there already.
    pub fn add_to_listing(&mut self, path: &Path) -> DirectoryId {
        let real_path = self.real_paths.of_directory(path);
        if let Some(&id) = self.ids_by_real_path.get(real_path.as_os_str()) {
            return id;
        }
        let id = DirectoryId(self.listing.directories.len());
        self.ids_by_real_path.insert(real_path.as_os_str().into(), id);
        self.listing.directories.push(Directory::new(path, real_path));
        if let Err(error) = self.read_entries(id) {
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
                self.listing[id].exists = false;
            } else {
                self.errors.insert(id, error);
            }
        }
        self.listing[id].subdirectories.sort_by(|a, b| (a.key, &a.name).cmp(&(b.key, &b.name)));
        id
    }

    /// Returns the directories beside `path` whose names have the same [key](key_without_words) as its name. The
    /// key ignores words such as `in` and `out`, so for `in` the result may hold `out`, `input` and `in` itself.
    /// `path` need not exist.
    pub fn siblings_like(&mut self, path: &Path) -> Vec<PathBuf> {
        let parent_path = directory_of(path);
        let parent = self.add_to_listing(parent_path);
        let key = key_without_words(&case_folded(name_of(path)));
        // The subdirectories are sorted by key.
        let all = &self.listing[parent].subdirectories;
        let first = all.partition_point(|sibling| sibling.key < key);
        let siblings = all[first..].iter().take_while(|sibling| sibling.key == key);
        siblings.map(|sibling| parent_path.join(&sibling.name)).collect()
    }

    pub fn add_file(&mut self, file: File) -> FileId {
        let id = FileId(self.listing.files.len());
        self.listing[file.directory].files.push(id);
        self.listing.files.push(file);
        id
    }

    fn read_entries(&mut self, directory: DirectoryId) -> io::Result<()> {
        for entry in fs::read_dir(&self.listing[directory].real_path)? {
            let entry = entry?;
            let name = entry.file_name();
            let mut file_type = entry.file_type()?;
            let is_symlink = file_type.is_symlink();
            // A symlink has the type of its target. A broken symlink is listed as an ordinary file, so that the
            // error is reported if the file is needed.
            if is_symlink && let Ok(target) = fs::metadata(entry.path()) {
                file_type = target.file_type();
            }
            if file_type.is_dir() {
                let key = key_without_words(&case_folded(name.as_encoded_bytes()));
                self.listing[directory].subdirectories.push(Subdirectory { name, key, is_symlink });
            } else {
                self.add_file(File {
                    name,
                    directory,
                    argument_index: None,
                    is_symlink,
                    is_pipe_or_device: !file_type.is_file() && !file_type.is_symlink(),
                    is_excluded: false,
                });
            }
            self.tally.add_visited_file();
        }
        Ok(())
    }
}

/// The last name in `path`. It is empty for a path such as `.`.
pub fn name_of(path: &Path) -> &[u8] {
    path.file_name().unwrap_or_default().as_encoded_bytes()
}
