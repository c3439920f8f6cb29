//! Finding the *named files*, which are those passed on the command line, in the listings of their directories.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use foldhash::HashMap;

use super::disk::Disk;
use super::listing::{DirectoryId, File, FileId};
use crate::dataset::plan::names::case_folded;
use crate::dataset::plan::real_paths::directory_of;

/// A path on the command line that is not a directory.
#[derive(Clone, Copy)]
pub struct NamedFile<'a> {
    /// The index of this path among the paths on the command line.
    pub argument_index: usize,
    pub path: &'a Path,
    /// Whether the file is standard input, a pipe, a socket or a device.
    pub is_pipe_or_device: bool,
}

/// Lists the directories of the `named_files`, and marks each of those files as named in the listing. Returns
/// their IDs, grouped by directory.
pub fn mark_named_files(disk: &mut Disk, named_files: &[NamedFile]) -> Vec<FileId> {
    let mut by_directory: BTreeMap<DirectoryId, BTreeMap<&OsStr, NamedFile>> = BTreeMap::new();
    for &named in named_files {
        let directory = disk.add_to_listing(directory_of(named.path));
        let name = named.path.file_name().unwrap_or_default();
        let by_name = by_directory.entry(directory).or_default();
        // If a file is named twice, its first position counts.
        by_name.entry(name).or_insert(named);
    }
    let mut marked = Vec::new();
    for (directory, by_name) in by_directory {
        for (file, named) in find_files(disk, directory, by_name) {
            disk.listing[file].argument_index = Some(named.argument_index);
            marked.push(file);
        }
    }
    marked
}

/// Finds each named file in the listing of its `directory`, or adds it.
fn find_files<'a>(
    disk: &mut Disk,
    directory: DirectoryId,
    mut by_name: BTreeMap<&OsStr, NamedFile<'a>>,
) -> Vec<(FileId, NamedFile<'a>)> {
    let listing = &disk.listing;
    let mut located = Vec::new();
    for &file in &listing[directory].files {
        if let Some(named) = by_name.remove(&*listing[file].name) {
            located.push((file, named));
        }
    }
    if by_name.is_empty() {
        return located;
    }

    // The remaining files exist, but were not listed under the names that were typed. Either the file system
    // ignores letter case or Unicode form, or it did not list the file at all.
    let fold = |name: &OsStr| case_folded(name.as_encoded_bytes()).into_owned();
    let files = listing[directory].files.iter();
    let by_folded_name: HashMap<_, _> =
        files.map(|&file| (fold(&listing[file].name), file)).collect();
    for (name, named) in by_name {
        let file = match by_folded_name.get(&fold(name)) {
            Some(&file) => file,
            None => disk.add_file(File {
                name: name.into(),
                directory,
                argument_index: None,
                is_symlink: false,
                is_pipe_or_device: named.is_pipe_or_device,
                is_excluded: false,
            }),
        };
        located.push((file, named));
    }
    located
}
