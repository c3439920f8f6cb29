//! The facts about each listed file that pairing needs: the parts of its name, and the kind of content that it
//! has.
//!
//! A file's *key* is a hash of its stem that skips words such as `in` and `out`, so an input and its answer have
//! the same key. A *named file* is one that was passed on the command line.

use std::path::Path;
use std::sync::OnceLock;

use foldhash::HashSet;

use super::compressed_copies::CompressedCopies;
use crate::compression::is_unsupported_format;
use crate::dataset::content::Content;
use crate::dataset::plan::list::{FileId, Listing};
use crate::dataset::plan::names::{DEFAULT_EXTENSION, Name, key_without_words};
use crate::parallel;

/// A function that opens a file and classifies its content. Tests pass a function that also logs the paths.
pub type ContentReader<'a> = &'a (dyn Fn(&Path) -> Content + Sync);

pub struct Files<'a> {
    pub listing: &'a Listing,
    /// The files that only repeat another in compressed form, such as `a.in.gz` beside `a.in`.
    pub compressed_copies: CompressedCopies,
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
            Facts { key: key_without_words(&name.lower_case_stem), name, content: OnceLock::new() }
        });
        let mut files = Self {
            listing,
            compressed_copies: CompressedCopies::among(listing, listing.file_ids()),
            chosen_extension,
            facts: facts.collect(),
            named_keys: HashSet::default(),
            reader,
        };
        let named = listing.file_ids().filter(|&file| listing[file].is_on_command_line());
        files.named_keys = named.flat_map(|file| files.answer_keys(file)).collect();
        files
    }

    /// The extension that most answers have by default: the value of `--ext`, or else `ans`.
    pub fn standard_extension(&self) -> &'a str {
        self.chosen_extension.unwrap_or(DEFAULT_EXTENSION)
    }

    pub fn name(&self, file: FileId) -> &Name<'a> {
        &self.facts[file.0].name
    }

    pub fn key(&self, file: FileId) -> u64 {
        self.facts[file.0].key
    }

    /// Returns the keys that the answer to `input` can have. For most inputs that is only the input's own key. But
    /// the answer to `lake.i01` can be `lake.ans` as well as `lake.o01`, so the key of `lake` is returned too.
    pub fn answer_keys(&self, input: FileId) -> impl Iterator<Item = u64> + use<> {
        let key = self.key(input);
        let short_key = self.name(input).stem_before_last_dot().map(key_without_words);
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
        if self.compressed_copies.contains(file) || has_nowhere_for_an_answer {
            return false;
        }
        let name = self.name(file);
        let is_ruled_out = || {
            name.has_answer_extension()
                || name.is_hidden_or_backup()
                || self.listing[file].is_pipe_or_device
                || is_unsupported_format(name.whole.as_ref())
        };
        self.is_on_command_line(file) || !is_ruled_out()
    }

    /// Returns the kind of content that the file has, or [`Content::Unknown`] if the file is not worth opening.
    ///
    /// A large directory may have been listed only for the sake of a few named files. A file there is worth
    /// opening only if it has the same key as one of them.
    pub fn content(&self, file: FileId) -> Content {
        if self.is_worth_opening(file) { self.open_and_classify(file) } else { Content::Unknown }
    }

    /// Returns the kind of content that the file has, even in a large directory. Each file is opened at most once.
    pub fn open_and_classify(&self, file: FileId) -> Content {
        *self.facts[file.0].content.get_or_init(|| {
            if !self.listing[file].is_pipe_or_device {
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
        const MIN_FILES_PER_JOB: usize = 64;
        let is_unread = |file: FileId| self.facts[file.0].content.get().is_none();
        let unread = files.filter(|&file| is_unread(file) && self.is_worth_opening(file));
        parallel::map_in_jobs_of(MIN_FILES_PER_JOB, unread, |file| self.open_and_classify(file));
    }

    fn is_worth_opening(&self, file: FileId) -> bool {
        self.listing.directory_of(file).may_open_all_files
            || self.named_keys.contains(&self.key(file))
    }
}
