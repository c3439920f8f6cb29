//! Grouping files whose names differ only in their compression, such as `a.in` and `a.in.gz`.
//!
//! Only one file of such a group, the *original*, can be an input. The first choice for the original is a file
//! that was passed on the command line, then one that `--exclude` does not match, and then the uncompressed one.
//! The other files are the original's *copies*, and must hold the same text.

use foldhash::{HashMap, HashSet};

use crate::compression::Compression;
use crate::dataset::plan::list::{FileId, Listing};

#[derive(Default)]
pub struct CompressedCopies {
    /// The copies of each original, without those that are excluded.
    by_original: HashMap<FileId, Vec<FileId>>,
    /// All the copies, including those that are excluded.
    all: HashSet<FileId>,
}

impl CompressedCopies {
    /// Finds the copies among `files`.
    pub fn among(listing: &Listing, files: impl Iterator<Item = FileId> + Clone) -> Self {
        let split_name = |file: FileId| Compression::split(listing[file].name.as_encoded_bytes());
        let compression_of = |file: FileId| split_name(file).0;
        let mut copies = Self::default();
        if files.clone().all(|file| compression_of(file) == Compression::Plain) {
            return copies;
        }
        let mut groups: HashMap<_, Vec<FileId>> = HashMap::default();
        // Pipes and devices are left out, because comparing one with a copy would consume its text.
        for file in files.filter(|&file| !listing[file].is_pipe_or_device) {
            let (_, uncompressed) = split_name(file);
            groups.entry((listing[file].directory, uncompressed)).or_default().push(file);
        }
        for mut group in groups.into_values().filter(|group| group.len() > 1) {
            // The file that sorts first becomes the original.
            group.sort_by_key(|&id| {
                let file = &listing[id];
                (!file.is_on_command_line(), file.is_excluded, compression_of(id), &file.name)
            });
            let original = group.remove(0);
            copies.all.extend(&group);
            group.retain(|&copy| !listing[copy].is_excluded);
            copies.by_original.insert(original, group);
        }
        copies
    }

    /// The copies of `original` that are not excluded.
    pub fn of(&self, original: FileId) -> &[FileId] {
        self.by_original.get(&original).map_or(&[], Vec::as_slice)
    }

    /// Whether the `file` is a copy of another file.
    pub fn contains(&self, file: FileId) -> bool {
        self.all.contains(&file)
    }
}
