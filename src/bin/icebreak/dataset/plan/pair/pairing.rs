//! The result of pairing: a task for each input with its answer file, and the state of every listed file.

use std::ffi::OsStr;
use std::path::Path;

use super::compressed_copies::CompressedCopies;
use crate::dataset::plan::list::{DirectoryId, FileId, Listing};
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, PairedFile, Task};
use crate::dataset::read::InputFile;

pub struct Pairing<'a> {
    pub tasks: Vec<Task>,
    /// The state of each file, indexed by its [`FileId`].
    states: Vec<FileState>,
    listing: &'a Listing,
    request: Request<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileState {
    /// The file belongs to an input, so it is not reported as ignored. It is the input itself, a compressed copy
    /// of it, its answer file or a program's output.
    Paired,
    /// The file is ignored because `--ext` or `--pair` leaves it out.
    LeftOut,
    /// The file is ignored because no rule pairs it.
    Unpaired,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(listing: &'a Listing, request: Request<'a>) -> Self {
        Self {
            tasks: Vec::new(),
            states: vec![FileState::Unpaired; listing.files.len()],
            listing,
            request,
        }
    }

    pub fn state_of(&self, file: FileId) -> FileState {
        self.states[file.0]
    }

    pub(super) fn mark_paired(&mut self, file: FileId) {
        self.states[file.0] = FileState::Paired;
    }

    /// Keeps an input's `answer` file from being reported as ignored, although this run does not check it.
    pub(super) fn omit_from_ignored_files(&mut self, answer: FileId) {
        self.states[answer.0] = FileState::Paired;
    }

    /// Marks the `file` as left out, unless it is already paired with some input.
    pub(super) fn mark_left_out(&mut self, file: FileId) {
        if self.state_of(file) == FileState::Unpaired {
            self.states[file.0] = FileState::LeftOut;
        }
    }

    /// Marks an `input` and its compressed copies as paired.
    pub(super) fn mark_input(&mut self, input: FileId, copies: &CompressedCopies) {
        self.mark_paired(input);
        for &copy in copies.of(input) {
            self.mark_paired(copy);
        }
    }

    /// Sets the state of an `answer` file whose `input` this run does not solve.
    ///
    /// The file is reported as ignored only if the user would expect it to be checked. That is so if the command
    /// line asks for the file or its directory, and does not exclude the input.
    pub(super) fn mark_answer_outside_the_run(&mut self, input: FileId, answer: FileId) {
        let is_answer_requested = self.listing.argument_index_of(answer).is_some();
        let is_check_expected = is_answer_requested && !self.listing[input].is_excluded;
        if !is_check_expected {
            self.omit_from_ignored_files(answer);
        }
    }

    /// Adds a task for the `input`, to which the caller must then add the files. `argument_index` is the index of
    /// the first path on the command line that leads to the input.
    pub(super) fn add_task(
        &mut self,
        input: FileId,
        argument_index: usize,
        copies: &CompressedCopies,
    ) -> &mut Task {
        let listing = self.listing;
        // An input that was passed on the command line keeps its path exactly as it was typed.
        let path = if listing[input].argument_index == Some(argument_index) {
            self.request.paths[argument_index].clone()
        } else {
            listing.path_of(input)
        };
        let copies = copies.of(input).iter().map(|&copy| listing.path_of(copy)).collect();
        self.tasks.push(Task {
            input: InputFile::with_compressed_copies(path, copies),
            files: Vec::with_capacity(1),
            phase: 0,
            real_input: listing.real_path_of(input),
            is_input_a_symlink: listing[input].is_symlink,
            argument_index,
            refusal: None,
        });
        self.tasks.last_mut().expect("a task has just been added")
    }
}

/// Describes a listed `file` for a task. `directory_path` is the path of its directory as messages should show it.
pub(super) fn existing_file(
    listing: &Listing,
    file: FileId,
    directory_path: &Path,
    kind: FileKind,
) -> PairedFile {
    PairedFile {
        path: directory_path.join(&listing[file].name),
        kind,
        is_present: true,
        is_symlink: listing[file].is_symlink,
        real_path: listing.real_path_of(file),
    }
}

/// Describes an answer file that does not exist yet. `directory_path` is the path of its `directory` as messages
/// should show it.
pub(super) fn missing_answer(
    listing: &Listing,
    directory: DirectoryId,
    directory_path: &Path,
    name: &OsStr,
) -> PairedFile {
    PairedFile {
        path: directory_path.join(name),
        // `has_default_name` only matters for overwriting an existing file, so its value here is irrelevant.
        kind: FileKind::Answer { has_default_name: false },
        is_present: false,
        is_symlink: false,
        real_path: listing[directory].real_path.join(name),
    }
}
