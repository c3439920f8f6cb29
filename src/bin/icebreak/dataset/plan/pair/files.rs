//! What the rules can ask about a listed file: the parts of its name, and how it starts.

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashSet;

use super::copies::Copies;
use crate::compression::must_be_unpacked;
use crate::dataset::content::Content;
use crate::dataset::plan::list::{FileId, Listing};
use crate::dataset::plan::names::{Name, key_without_words};
use crate::parallel;

/// Reads how the file at a path starts. Tests pass one that notes which files are opened.
pub type ContentReader<'a> = &'a (dyn Fn(&Path) -> Content + Sync);

pub struct Files<'a> {
    pub listing: &'a Listing,
    pub copies: Copies,
    /// The value of `--ext`.
    pub chosen_extension: Option<&'a str>,
    /// One for each file of the listing.
    facts: Vec<Facts<'a>>,
    /// The keys of the named files. A file with another key can be neither their answer nor their rival.
    named_keys: HashSet<u64>,
    reader: ContentReader<'a>,
}

struct Facts<'a> {
    name: Name<'a>,
    /// The [`key_without_words`] of the stem.
    key: u64,
    content: OnceLock<Content>,
}

impl<'a> Files<'a> {
    pub fn new(
        listing: &'a Listing,
        chosen_extension: Option<&'a str>,
        reader: ContentReader<'a>,
    ) -> Self {
        let facts = listing.files.iter().map(|file| {
            let name = Name::of(&file.name, chosen_extension);
            Facts { key: key_without_words(&name.folded_stem), name, content: OnceLock::new() }
        });
        let mut files = Self {
            listing,
            copies: Copies::among(listing, listing.file_ids()),
            chosen_extension,
            facts: facts.collect(),
            named_keys: HashSet::default(),
            reader,
        };
        let named = listing.file_ids().filter(|&file| listing[file].is_named());
        files.named_keys = named.flat_map(|file| files.answer_keys(file)).collect();
        files
    }

    pub fn name(&self, file: FileId) -> &Name<'a> {
        &self.facts[file.0].name
    }

    pub fn key(&self, file: FileId) -> u64 {
        self.facts[file.0].key
    }

    /// The keys that the answers to `input` can have. `lake.i01` has two, for `lake.o01` and `lake.ans`.
    pub fn answer_keys(&self, input: FileId) -> impl Iterator<Item = u64> + use<> {
        let key = self.key(input);
        let short_key = self.name(input).short_stem().map(key_without_words);
        [key].into_iter().chain(short_key.filter(|&short_key| short_key != key))
    }

    pub fn is_named(&self, file: FileId) -> bool {
        self.listing[file].is_named()
    }

    pub fn has_input_name(&self, file: FileId) -> bool {
        self.name(file).is_input_name(self.listing.directory_of(file).is_input_directory)
    }

    /// Whether any rule could make an input of the file, going by its name and its type.
    pub fn could_be_an_input(&self, file: FileId) -> bool {
        if self.copies.contains(file) || self.listing.directory_of(file).places.is_empty() {
            return false;
        }
        let name = self.name(file);
        let is_ruled_out = || {
            name.extension_word.is_some()
                || name.is_hidden_or_backup()
                || self.listing[file].is_special
                || must_be_unpacked(name.whole.as_ref())
        };
        self.is_named(file) || !is_ruled_out()
    }

    /// How the file starts. It is [`Content::Unknown`] for the many neighbours of a named file in a large
    /// directory, which are not opened.
    pub fn content(&self, file: FileId) -> Content {
        if self.may_open(file) { self.exact_content(file) } else { Content::Unknown }
    }

    /// How the file starts, wherever it is. Each file is opened at most once.
    pub fn exact_content(&self, file: FileId) -> Content {
        *self.facts[file.0].content.get_or_init(|| match &self.listing[file] {
            // A pipe that is named is an input, and can be read only once.
            pipe if pipe.is_special && pipe.is_named() => Content::Unknown,
            device if device.is_special => Content::Binary,
            _ => (self.reader)(&self.listing.real_path_of(file)),
        })
    }

    /// Opens `files` in parallel, so that [`content`](Self::content) need not open them one by one.
    pub fn read_ahead(&self, files: impl Iterator<Item = FileId>) {
        const FILES_AT_ONCE: usize = 64;
        let is_unread = |file: FileId| self.facts[file.0].content.get().is_none();
        let unread = files.filter(|&file| is_unread(file) && self.may_open(file));
        parallel::map(unread, FILES_AT_ONCE, |file| self.exact_content(file));
    }

    fn may_open(&self, file: FileId) -> bool {
        self.listing.directory_of(file).may_open_all_files
            || self.named_keys.contains(&self.key(file))
    }
}
