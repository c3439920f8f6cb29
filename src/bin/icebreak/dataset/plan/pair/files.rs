//! The facts about each listed file that pairing needs: the parts of its name, and the kind of
//! content that it has.
//!
//! A file's *key* is a hash of its stem that skips words such as `in` and `out`, so an input and its answer have
//! the same key. A *named file* is one that was passed on the command line.

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashSet;

use super::copies::Copies;
use crate::compression::must_be_unpacked;
use crate::dataset::content::Content;
use crate::dataset::plan::list::{FileId, Listing};
use crate::dataset::plan::names::{Name, key_without_words};
use crate::parallel;

/// A function that opens a file and classifies its content. Tests pass a function that also logs the paths.
pub type ContentReader<'a> = &'a (dyn Fn(&Path) -> Content + Sync);

pub struct Files<'a> {
    pub listing: &'a Listing,
    pub copies: Copies,
    /// The value of `--ext`.
    pub chosen_extension: Option<&'a str>,
    /// The facts about each file, indexed by its [`FileId`].
    facts: Vec<Facts<'a>>,
    /// The keys of the named files. A file with any other key cannot be the answer to a named file, and cannot
    /// compete with one for an answer.
    named_keys: HashSet<u64>,
    reader: ContentReader<'a>,
}

struct Facts<'a> {
    name: Name<'a>,
    /// The [`key_without_words`] of the stem.
    key: u64,
    /// The kind of content, once the file has been opened.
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
        let named = listing.file_ids().filter(|&file| listing[file].is_on_command_line());
        files.named_keys = named.flat_map(|file| files.answer_keys(file)).collect();
        files
    }

    pub fn name(&self, file: FileId) -> &Name<'a> {
        &self.facts[file.0].name
    }

    pub fn key(&self, file: FileId) -> u64 {
        self.facts[file.0].key
    }

    /// Returns the keys that the answer to `input` can have. Most inputs have only their own key. `lake.i01` has
    /// two, because its answer can be `lake.o01` or `lake.ans`.
    pub fn answer_keys(&self, input: FileId) -> impl Iterator<Item = u64> + use<> {
        let key = self.key(input);
        let short_key = self.name(input).short_stem().map(key_without_words);
        let second_key = short_key.filter(|&short_key| short_key != key);
        [key].into_iter().chain(second_key)
    }

    pub fn is_on_command_line(&self, file: FileId) -> bool {
        self.listing[file].is_on_command_line()
    }

    pub fn has_input_name(&self, file: FileId) -> bool {
        self.name(file).is_input_name(self.listing.directory_of(file).is_input_directory)
    }

    /// Whether the file could be an input, judging only by its name, its type and its directory.
    pub fn could_be_an_input(&self, file: FileId) -> bool {
        let has_nowhere_for_an_answer =
            self.listing.directory_of(file).answer_directories.is_empty();
        if self.copies.contains(file) || has_nowhere_for_an_answer {
            return false;
        }
        let name = self.name(file);
        let is_ruled_out = || {
            name.extension_word.is_some()
                || name.is_hidden_or_backup()
                || self.listing[file].is_special
                || must_be_unpacked(name.whole.as_ref())
        };
        self.is_on_command_line(file) || !is_ruled_out()
    }

    /// Returns the kind of content that the file has.
    ///
    /// A large directory may have been listed only for the sake of a few named files. To save time, a file there
    /// is opened only if its key is in `named_keys`. For any other file there, this returns [`Content::Unknown`].
    pub fn content(&self, file: FileId) -> Content {
        if self.may_open(file) { self.exact_content(file) } else { Content::Unknown }
    }

    /// Like [`content`](Self::content), but opens the file in any directory. Each file is opened at most once.
    pub fn exact_content(&self, file: FileId) -> Content {
        *self.facts[file.0].content.get_or_init(|| {
            if !self.listing[file].is_special {
                (self.reader)(&self.listing.real_path_of(file))
            } else if self.is_on_command_line(file) {
                // A pipe on the command line is an input. It can be read only once, so it is not opened here.
                Content::Unknown
            } else {
                // Opening any other pipe or device could block. Calling it binary keeps it from being taken for
                // text.
                Content::Binary
            }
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
