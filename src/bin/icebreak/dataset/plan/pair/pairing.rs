//! The result of pairing: the tasks, and what became of every listed file.

use std::ffi::OsStr;
use std::path::Path;

use super::copies::Copies;
use crate::dataset::plan::list::{DirectoryId, FileId, Listing};
use crate::dataset::plan::request::Request;
use crate::dataset::plan::task::{FileKind, PairedFile, Task};
use crate::dataset::read::InputFile;

pub struct Pairing<'a> {
    pub tasks: Vec<Task>,
    /// One for each file of the listing.
    fates: Vec<Fate>,
    listing: &'a Listing,
    request: Request<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It is an input, a copy of one, or one of an input's files.
    Paired,
    /// It is ignored because `--ext` or `--pair` leaves it out.
    LeftOut,
    /// It is ignored because no rule pairs it.
    Unpaired,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(listing: &'a Listing, request: Request<'a>) -> Self {
        Self {
            tasks: Vec::new(),
            fates: vec![Fate::Unpaired; listing.files.len()],
            listing,
            request,
        }
    }

    pub fn fate(&self, file: FileId) -> Fate {
        self.fates[file.0]
    }

    pub(super) fn mark_paired(&mut self, file: FileId) {
        self.fates[file.0] = Fate::Paired;
    }

    /// A file that is paired with any input stays paired.
    pub(super) fn mark_left_out(&mut self, file: FileId) {
        if self.fate(file) == Fate::Unpaired {
            self.fates[file.0] = Fate::LeftOut;
        }
    }

    /// Marks an `input` and its compressed copies as paired.
    pub(super) fn mark_input(&mut self, input: FileId, copies: &Copies) {
        self.mark_paired(input);
        for &copy in copies.of(input) {
            self.mark_paired(copy);
        }
    }

    /// Marks the `answer` to an `input` that the run does not solve. If a search found that answer, it must
    /// not go unchecked without a note, unless the user has excluded the input.
    pub(super) fn mark_answer_outside_the_run(&mut self, input: FileId, answer: FileId) {
        if self.listing[input].is_excluded || self.listing.argument_of(answer).is_none() {
            self.mark_paired(answer);
        }
    }

    /// Adds the task of an `input` that the `argument` asks for. Its files are still to be added.
    pub(super) fn add_task(
        &mut self,
        input: FileId,
        argument: usize,
        copies: &Copies,
    ) -> &mut Task {
        let listing = self.listing;
        let path = if listing[input].argument == Some(argument) {
            self.request.paths[argument].clone()
        } else {
            listing.path_of(input)
        };
        let copies = copies.of(input).iter().map(|&copy| listing.path_of(copy)).collect();
        self.tasks.push(Task {
            input: InputFile::with_copies(path, copies),
            files: Vec::with_capacity(1),
            round: 0,
            real_input: listing.real_path_of(input),
            is_input_a_symlink: listing[input].is_symlink,
            argument,
            refusal: None,
        });
        self.tasks.last_mut().expect("a task has just been added")
    }
}

/// A `file` of the listing. `directory_path` is how its directory is spelled in the plan.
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

/// An answer file that does not exist yet. `directory_path` is how its `directory` is spelled in the plan.
pub(super) fn missing_answer(
    listing: &Listing,
    directory: DirectoryId,
    directory_path: &Path,
    name: &OsStr,
) -> PairedFile {
    PairedFile {
        path: directory_path.join(name),
        // The name only decides whether a file that exists may be overwritten.
        kind: FileKind::Answer { has_default_name: false },
        is_present: false,
        is_symlink: false,
        real_path: listing[directory].real_path.join(name),
    }
}
