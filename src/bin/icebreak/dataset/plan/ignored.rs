//! *Ignored files*: those that are neither an input, nor an input's answer file or program output.
//!
//! A command prints a *note* that lists them. `check --strict` fails if one of them looks like a test or an
//! answer.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::list::{FileId, Listing};
use super::names::Name;
use super::order::sort_by_argument_and_path;
use super::pair::{FileState, Pairing};
use crate::compression::{is_archive, is_unsupported_format};
use crate::dataset::content::Content;

/// The extensions of source code, scripts and documents, which the note does not mention.
const UNMENTIONED_EXTENSIONS: &str = "c cc cpp cxx h hh hpp cs d go hs java js jl kt lua ml mjs pas php pl py r rb rs \
    scala swift ts zig ipynb sh bash zsh bat cmd ps1 cmake mk toml lock yaml yml ini cfg \
    md rst adoc tex html htm css pdf doc docx odt rtf";
/// The names of other files that the note does not mention, whatever their extension is.
const UNMENTIONED_STEMS: &str =
    "readme license licence copying changelog makefile cmakelists dockerfile";
/// The file in which `gen --package` stores its seed. It holds a number, but is not an answer file.
pub const SEED_FILE: &str = "secret.seed";

pub struct IgnoredFile {
    pub path: PathBuf,
    /// Whether the file itself was passed on the command line.
    pub(super) is_on_command_line: bool,
    /// Whether `--ext` or `--pair` leaves the file out, which shows that the user does not want it checked.
    is_left_out: bool,
    /// Whether the file is a pipe, a socket or a device.
    is_pipe_or_device: bool,
    /// Whether the file's directory has a name such as `in` or `input`.
    is_in_input_directory: bool,
    /// The index of the first path on the command line that leads to the file.
    argument_index: usize,
}

/// The reason why an ignored file should have been checked.
#[derive(Clone, Copy, PartialEq)]
pub enum ReasonToCheck {
    /// The file starts with a case.
    Case,
    /// The file holds answers.
    Answers,
    /// The file is named like an input or an answer, but is compressed in a format that icebreak does not read.
    Compressed,
    /// The file cannot be read, so it may hold anything.
    Unreadable,
}

impl IgnoredFile {
    /// Returns the ignored files that are named on the command line or were found by a search, sorted like tasks.
    pub(super) fn all(listing: &Listing, pairing: &Pairing) -> Vec<Self> {
        let mut ignored = Vec::new();
        for id in listing.file_ids() {
            let state = pairing.state_of(id);
            if state != FileState::Paired
                && let Some(file) = Self::if_requested(listing, id, state)
            {
                ignored.push(file);
            }
        }
        sort_by_argument_and_path(&mut ignored, |file| (file.argument_index, &file.path));
        ignored
    }

    /// Whether the note should list this file. Nobody mistakes source code or a document for a test, and users
    /// would soon stop reading a note that listed such files on every run.
    pub fn is_worth_mentioning(&self) -> bool {
        let is_among = |part: Option<&OsStr>, list: &str| {
            part.is_some_and(|part| list.split(' ').any(|word| part.eq_ignore_ascii_case(word)))
        };
        let is_source_or_document = is_among(self.path.extension(), UNMENTIONED_EXTENSIONS)
            || is_among(self.path.file_stem(), UNMENTIONED_STEMS);
        !is_source_or_document && !self.path.ends_with(SEED_FILE) && !self.is_script()
    }

    /// Opens the file to see whether it is a test or an answer after all. If it may be one, returns the reason.
    pub fn reason_to_check(&self) -> Option<ReasonToCheck> {
        if self.is_left_out || self.is_pipe_or_device {
            return None;
        }
        if is_unsupported_format(&self.path) && self.has_compressed_test_name() {
            return Some(ReasonToCheck::Compressed);
        }
        match Content::of_file(&self.path) {
            Content::Case => Some(ReasonToCheck::Case),
            Content::Answers => Some(ReasonToCheck::Answers),
            Content::Unknown if self.path.exists() => Some(ReasonToCheck::Unreadable),
            // The file is a broken symlink, which holds nothing.
            Content::Unknown => None,
            Content::Blank | Content::Text | Content::Binary => None,
        }
    }

    /// Describes the file `id` as an ignored file. Returns `None` if the user did not ask about it, because it is
    /// hidden or excluded, or because its directory was only listed to look for answers.
    fn if_requested(listing: &Listing, id: FileId, state: FileState) -> Option<Self> {
        /// Files in the output directory are reported after all others.
        const AFTER_ALL_ARGUMENTS: usize = usize::MAX;
        let file = &listing[id];
        let directory = listing.directory_of(id);
        // `--strict` also checks the files in the output directory (`-o`), although no argument leads to them.
        let is_requested_by_strict = directory.is_listed_for_strict && !file.is_excluded;
        let argument_index = match listing.argument_index_of(id) {
            Some(index) => index,
            None if is_requested_by_strict => AFTER_ALL_ARGUMENTS,
            None => return None,
        };
        if !file.is_on_command_line() && Name::of(&file.name, None).is_hidden_or_backup() {
            return None;
        }
        Some(Self {
            path: listing.path_of(id),
            is_on_command_line: file.is_on_command_line(),
            is_left_out: state == FileState::LeftOut,
            is_pipe_or_device: file.is_pipe_or_device,
            is_in_input_directory: directory.is_input_directory,
            argument_index,
        })
    }

    /// Whether this compressed file has a name such as `c.in.xz`, `c.ans.xz` or `lake.txt.xz`.
    fn has_compressed_test_name(&self) -> bool {
        // For `c.in.xz`, this is `c.in`.
        let inner_name = Name::of(self.path.file_stem().unwrap_or_default(), None);
        if inner_name.is_input_name(self.is_in_input_directory) {
            return true;
        }
        if is_archive(&self.path) {
            // An archive such as `tests.zip` is not itself a test.
            return false;
        }
        inner_name.is_txt_or_has_no_dot() || inner_name.has_answer_extension()
    }

    fn is_script(&self) -> bool {
        self.path.extension().is_none()
            && !self.is_pipe_or_device
            && starts_with_shebang(&self.path)
    }
}

fn starts_with_shebang(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *b"#!"
}
