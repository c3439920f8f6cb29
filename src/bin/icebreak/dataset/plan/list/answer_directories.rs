//! Finding a directory's *answer directories*: those that may hold the answers to its inputs. There are three
//! relations that an answer directory can have to the inputs' directory:
//!
//! ```text
//!            input             answer
//!   same     set/a.in          set/a.ans
//!   twin     set/in/a.txt      set/out/a.txt
//!            set/in/x/a.txt    set/out/x/a.txt
//!   inner    set/a.txt         set/out/a.txt
//! ```
//!
//! With `-o DIR`, answer directories are looked for both under `DIR` and near the inputs. The run uses those under
//! `DIR`. Those near the inputs only help to show which files are inputs.

use std::path::{Path, PathBuf};

use super::disk::{Disk, name_of};
use super::listing::{AnswerDirectory, AnswerLocation, DirectoryId, Relation};
use super::twins::{TwinFinder, reveal_name, reveal_name_unless_under_output, twins_beside};
use crate::dataset::plan::names::{Word, capitalised_like, counterpart, has_input_word, os_string};

pub struct AnswerDirectoryFinder<'d, 'a> {
    disk: &'d mut Disk<'a>,
    /// The directory that was passed to `-o`.
    output_directory: Option<&'d Path>,
    twin_finder: TwinFinder<'d>,
}

/// An answer directory that has not been added to the listing yet.
struct FoundDirectory {
    path: PathBuf,
    relation: Relation,
}

impl<'d, 'a> AnswerDirectoryFinder<'d, 'a> {
    pub fn new(disk: &'d mut Disk<'a>, output_directory: Option<&'d Path>) -> Self {
        Self { disk, output_directory, twin_finder: TwinFinder::new(output_directory) }
    }

    /// Finds the answer directories of a directory that the command line asks for.
    pub fn find_for_requested(&mut self, id: DirectoryId) {
        let is_requested = true;
        self.find(id, is_requested);
    }

    /// Finds the answer directories of the remaining listed directories, which the command line does not ask for.
    /// The inputs in such a directory are not solved, so it gets no answer directories under the output directory.
    pub fn find_for_all_others(&mut self) {
        for id in self.disk.listing.directory_ids() {
            let directory = &self.disk.listing[id];
            if directory.answer_directories.is_empty() && !directory.files.is_empty() {
                let is_requested = false;
                self.find(id, is_requested);
            }
        }
    }

    /// Stores the answer directories of the directory `id` in the listing. Any under the output directory come
    /// first.
    fn find(&mut self, id: DirectoryId, is_requested: bool) {
        let path = self.disk.listing[id].path.clone();
        let depth = self.disk.listing[id].depth;
        let mut answer_directories = Vec::new();
        if is_requested && let Some(output_directory) = self.output_directory {
            let path = self.disk.listing[id].path_under(output_directory);
            self.find_around(
                &path,
                depth,
                AnswerLocation::UnderOutputDirectory,
                &mut answer_directories,
            );
        }
        let own_location = if self.output_directory.is_some() {
            AnswerLocation::ReplacedByOutputDirectory
        } else {
            AnswerLocation::NearInputs
        };
        self.find_around(&path, depth, own_location, &mut answer_directories);

        // The path may be `.` or a symlink, which hides a real name such as `in`.
        let revealed_path = reveal_name(self.disk, &path);
        self.disk.listing[id].is_input_directory = default_twin_word(&revealed_path).is_some();
        self.disk.listing[id].answer_directories = answer_directories;
    }

    /// Adds the answer directories of the directory at `path` to `all`. That directory lies `depth` levels below
    /// the directory that was passed on the command line, or below `-o`.
    fn find_around(
        &mut self,
        path: &Path,
        depth: usize,
        location: AnswerLocation,
        all: &mut Vec<AnswerDirectory>,
    ) {
        let mut found = vec![FoundDirectory { path: path.to_owned(), relation: Relation::Same }];
        for twin in self.twin_finder.twins_of(self.disk, path, location) {
            found.push(FoundDirectory { path: twin.path, relation: Relation::Twin(twin.word) });
        }
        // An inner directory such as `set/out/` is just what a twin of `set/in/` would be, so it is found that
        // way.
        for twin in twins_beside(self.disk, &path.join("in")) {
            found.push(FoundDirectory { path: twin.path, relation: Relation::Inner(twin.word) });
        }
        let default_index = self.find_or_add_default(path, depth, location, &mut found);

        for (index, FoundDirectory { path, relation }) in found.into_iter().enumerate() {
            let id = self.disk.add_to_listing(&path);
            let is_default = index == default_index;
            // Because of a symlink, or of `-o .`, two of these paths can lead to the same directory.
            match all.iter_mut().find(|earlier| earlier.id == id) {
                Some(earlier) => {
                    if is_default && earlier.location == location {
                        earlier.is_default = true;
                    }
                }
                None => all.push(AnswerDirectory { id, path, relation, location, is_default }),
            }
        }
    }

    /// Returns the index in `found` of the directory in which answers go by default. That is `out/` for a
    /// directory called `in/`, and otherwise the directory at `path` itself.
    ///
    /// If `out/` does not exist, it is added to `found`, and the run will create it.
    fn find_or_add_default(
        &mut self,
        path: &Path,
        depth: usize,
        location: AnswerLocation,
        found: &mut Vec<FoundDirectory>,
    ) -> usize {
        const SAME_DIRECTORY: usize = 0;
        let revealed_path = reveal_name_unless_under_output(self.disk, path, location);
        let Some(word) = default_twin_word(&revealed_path) else { return SAME_DIRECTORY };
        let relation = Relation::Twin(word);
        let is_default_twin = |twin: &FoundDirectory| {
            twin.relation == relation && twin.path.parent() == revealed_path.parent()
        };
        if let Some(index) = found.iter().position(is_default_twin) {
            return index;
        }
        // Nothing may be created outside the directory that was passed on the command line. If `in/` is itself
        // that directory, then `out/` would be outside it. The same can happen if `path` is a symlink such as
        // `data -> ../in`, because `out/` would go beside the target.
        let is_passed_directory = depth == 0;
        let is_symlink_with_another_name = revealed_path != path;
        if is_passed_directory || is_symlink_with_another_name {
            return SAME_DIRECTORY;
        }
        let name = capitalised_like(name_of(path), word.text());
        found.push(FoundDirectory { path: path.with_file_name(os_string(name)), relation });
        found.len() - 1
    }
}

/// If the `directory` is called `in`, `inp`, `input` or `inputs`, returns the name of the twin in which its
/// answers go by default, such as `out`.
fn default_twin_word(directory: &Path) -> Option<Word> {
    let name = name_of(directory);
    // Without this test, a directory called just `i` would get a twin too. That letter stands for "in" only before
    // a number, as in `i1`.
    if has_input_word(name) { counterpart(name) } else { None }
}
