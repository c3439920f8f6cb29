//! Files whose names differ only in their compression, such as `a.in` and `a.in.gz`.
//!
//! Only one of them is an input: one that is named, or else the uncompressed one. The others are its *copies*,
//! and the run makes sure that they hold the same text.

use foldhash::{HashMap, HashSet};

use crate::compression::Compression;
use crate::dataset::plan::list::{FileId, Listing};

#[derive(Default)]
pub struct Copies {
    by_original: HashMap<FileId, Vec<FileId>>,
    all: HashSet<FileId>,
}

impl Copies {
    /// Finds the copies among `files`.
    pub fn among(listing: &Listing, files: impl Iterator<Item = FileId> + Clone) -> Self {
        let split = |file: FileId| Compression::split(listing[file].name.as_encoded_bytes());
        let mut copies = Self::default();
        if files.clone().all(|file| split(file).0 == Compression::Plain) {
            return copies;
        }
        let mut groups: HashMap<_, Vec<FileId>> = HashMap::default();
        // Comparing a pipe with a copy would use it up.
        for file in files.filter(|&file| !listing[file].is_special) {
            let (_, uncompressed) = split(file);
            groups.entry((listing[file].directory, uncompressed)).or_default().push(file);
        }
        for mut group in groups.into_values().filter(|group| group.len() > 1) {
            group.sort_by_key(|&id| {
                let file = &listing[id];
                (!file.is_named(), file.is_excluded, split(id).0, &file.name)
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

    pub fn contains(&self, file: FileId) -> bool {
        self.all.contains(&file)
    }
}
