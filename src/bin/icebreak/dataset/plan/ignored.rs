//! The files that a plan takes for neither an input nor one of an input's files.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::list::{FileId, Listing};
use super::names::Name;
use super::order::sort_by_argument_and_path;
use super::pair::{Fate, Pairing};
use crate::compression::{is_archive, must_be_unpacked};
use crate::dataset::content::Content;

/// The extensions of source code, scripts and documents.
const UNMENTIONED_EXTENSIONS: &str = "c cc cpp cxx h hh hpp cs d go hs java js jl kt lua ml mjs pas php pl py r rb rs \
    scala swift ts zig ipynb sh bash zsh bat cmd ps1 cmake mk toml lock yaml yml ini cfg \
    md rst adoc tex html htm css pdf doc docx odt rtf";
/// The names of such files that may have any extension, or none.
const UNMENTIONED_STEMS: &str =
    "readme license licence copying changelog makefile cmakelists dockerfile";
/// The file in which a problem package keeps its seed. It holds a number, but no answer.
pub const SEED_FILE: &str = "secret.seed";

pub struct IgnoredFile {
    pub path: PathBuf,
    /// Whether the command line names it.
    pub(super) is_named: bool,
    /// Whether `--ext` or `--pair` leaves it out, which shows that the user does not want it checked.
    is_left_out: bool,
    is_special: bool,
    is_in_input_directory: bool,
    argument: usize,
}

/// What an ignored file holds that should have been checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Unchecked {
    Case,
    Answers,
    /// By its name it is an input or an answer, in a compression that icebreak does not read.
    Compressed,
    /// It cannot be read, so it may hold anything.
    Unreadable,
}

impl IgnoredFile {
    /// The ignored files that the command line or a search asks for, in the order of the tasks.
    pub(super) fn all(listing: &Listing, pairing: &Pairing) -> Vec<Self> {
        let ignored = listing.file_ids().filter(|&file| pairing.fate(file) != Fate::Paired);
        let mut ignored: Vec<Self> = ignored
            .filter_map(|file| Self::if_requested(listing, file, pairing.fate(file)))
            .collect();
        sort_by_argument_and_path(&mut ignored, |file| (file.argument, &file.path));
        ignored
    }

    /// Whether the note on ignored files lists it. Nobody takes source code or a document for a test, and a
    /// note that named those on every run would soon be overlooked.
    pub fn is_worth_mentioning(&self) -> bool {
        let is_among = |part: Option<&OsStr>, list: &str| {
            part.is_some_and(|part| list.split(' ').any(|word| part.eq_ignore_ascii_case(word)))
        };
        let is_known = is_among(self.path.extension(), UNMENTIONED_EXTENSIONS)
            || is_among(self.path.file_stem(), UNMENTIONED_STEMS)
            || self.path.ends_with(SEED_FILE);
        !is_known && !self.is_script()
    }

    /// Opens the file to see whether it is a test or an answer after all.
    pub fn unchecked(&self) -> Option<Unchecked> {
        if self.is_left_out || self.is_special {
            return None;
        }
        if must_be_unpacked(&self.path) && self.has_compressed_test_name() {
            return Some(Unchecked::Compressed);
        }
        match Content::of_file(&self.path) {
            Content::Case => Some(Unchecked::Case),
            Content::Answers => Some(Unchecked::Answers),
            // A broken symlink holds nothing.
            Content::Unknown => self.path.exists().then_some(Unchecked::Unreadable),
            Content::Blank | Content::Text | Content::Binary => None,
        }
    }

    fn if_requested(listing: &Listing, id: FileId, fate: Fate) -> Option<Self> {
        /// The files under `-o` are reported after all others.
        const AFTER_ALL_ARGUMENTS: usize = usize::MAX;
        let file = &listing[id];
        let directory = listing.directory_of(id);
        let is_under_output = directory.is_searched_under_output && !file.is_excluded;
        let argument = listing.argument_of(id).or(is_under_output.then_some(AFTER_ALL_ARGUMENTS))?;
        if !file.is_named() && Name::of(&file.name, None).is_hidden_or_backup() {
            return None;
        }
        Some(Self {
            path: listing.path_of(id),
            is_named: file.is_named(),
            is_left_out: fate == Fate::LeftOut,
            is_special: file.is_special,
            is_in_input_directory: directory.is_input_directory,
            argument,
        })
    }

    /// Whether it has a name such as `c.in.xz`, `c.ans.xz` or `lake.txt.xz`.
    fn has_compressed_test_name(&self) -> bool {
        let name = Name::of(self.path.file_stem().unwrap_or_default(), None);
        let may_be_a_test = name.is_generic() || name.extension_word.is_some();
        name.is_input_name(self.is_in_input_directory) || (may_be_a_test && !is_archive(&self.path))
    }

    fn is_script(&self) -> bool {
        self.path.extension().is_none() && !self.is_special && starts_with_shebang(&self.path)
    }
}

fn starts_with_shebang(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *b"#!"
}
