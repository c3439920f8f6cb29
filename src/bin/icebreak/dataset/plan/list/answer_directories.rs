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
//! With `-o DIR`, answer directories are looked for in two [trees](Tree). The run uses those under `DIR`. Those
//! around the inputs themselves only help to show which files are inputs.

use std::path::{Path, PathBuf};

use super::disk::{Disk, name_of};
use super::listing::{AnswerDirectory, DirectoryId, Relation, Tree};
use super::twins::{TwinFinder, twins_beside, with_effective_name, with_effective_name_in};
use crate::dataset::plan::names::{Word, capitalised_like, counterpart, has_input_word, os_string};

pub struct AnswerDirectoryFinder<'d, 'a> {
    disk: &'d mut Disk<'a>,
    /// The directory of `-o`.
    output: Option<&'d Path>,
    twin_finder: TwinFinder<'d>,
}

/// An answer directory that has not been added to the listing yet.
struct Candidate {
    path: PathBuf,
    relation: Relation,
}

impl<'d, 'a> AnswerDirectoryFinder<'d, 'a> {
    pub fn new(disk: &'d mut Disk<'a>, output: Option<&'d Path>) -> Self {
        Self { disk, output, twin_finder: TwinFinder::new(output) }
    }

    /// Finds the answer directories of a directory that the command line asks for.
    pub fn find_for_requested(&mut self, id: DirectoryId) {
        self.find(id, self.output);
    }

    /// Finds the answer directories of the remaining listed directories, which the command line does not ask for.
    /// The inputs in such a directory are not solved, so it gets no answer directories under `-o`.
    pub fn find_for_all_others(&mut self) {
        for id in self.disk.listing.directory_ids() {
            let directory = &self.disk.listing[id];
            if directory.answer_directories.is_empty() && !directory.files.is_empty() {
                self.find(id, None);
            }
        }
    }

    /// Stores the answer directories of the directory `id` in the listing. Any under `output` come first.
    fn find(&mut self, id: DirectoryId, output: Option<&Path>) {
        let path = self.disk.listing[id].path.clone();
        let depth = self.disk.listing[id].depth;
        let mut answer_directories = Vec::new();
        if let Some(output) = output {
            let path = self.disk.listing[id].path_under(output);
            self.find_in_tree(&path, depth, Tree::Output, &mut answer_directories);
        }
        let own_tree = if self.output.is_some() { Tree::Unused } else { Tree::Own };
        self.find_in_tree(&path, depth, own_tree, &mut answer_directories);

        let effective_path = with_effective_name(self.disk, &path);
        self.disk.listing[id].is_input_directory = default_twin_word(&effective_path).is_some();
        self.disk.listing[id].answer_directories = answer_directories;
    }

    /// Adds the answer directories of the directory at `path` to `all`. That directory lies `depth` levels below
    /// the directory that was passed on the command line, or below `-o`.
    fn find_in_tree(
        &mut self,
        path: &Path,
        depth: usize,
        tree: Tree,
        all: &mut Vec<AnswerDirectory>,
    ) {
        let mut candidates = vec![Candidate { path: path.to_owned(), relation: Relation::Same }];
        for twin in self.twin_finder.twins_of(self.disk, path, tree) {
            if let Some(word) = twin.word {
                candidates.push(Candidate { path: twin.path, relation: Relation::Twin(word) });
            }
        }
        // The inner directories of `set/` are those that would be the twins of `set/in/`.
        for twin in twins_beside(self.disk, &path.join("in")) {
            if let Some(word) = twin.word {
                candidates.push(Candidate { path: twin.path, relation: Relation::Inner(word) });
            }
        }
        let default_index = self.find_or_add_default(path, depth, tree, &mut candidates);

        for (index, Candidate { path, relation }) in candidates.into_iter().enumerate() {
            let id = self.disk.list(&path);
            let is_default = index == default_index;
            // Because of a symlink, or of `-o .`, two of these paths can lead to the same directory.
            match all.iter_mut().find(|earlier| earlier.id == id) {
                Some(earlier) => earlier.is_default |= is_default && earlier.tree == tree,
                None => all.push(AnswerDirectory { id, path, relation, tree, is_default }),
            }
        }
    }

    /// Returns the index in `candidates` of the directory in which answers go by default. That is `out/` for a
    /// directory called `in/`, and otherwise the directory at `path` itself.
    ///
    /// If `out/` does not exist, it becomes a candidate, and the run will create it. But nothing may be created
    /// outside the directory that was passed on the command line. `out/` would be outside if `in/` is itself that
    /// directory (`depth` is 0), or is reached by a symlink with another name. The answers then go in `path`.
    fn find_or_add_default(
        &mut self,
        path: &Path,
        depth: usize,
        tree: Tree,
        candidates: &mut Vec<Candidate>,
    ) -> usize {
        const SAME_DIRECTORY: usize = 0;
        let effective_path = with_effective_name_in(self.disk, path, tree);
        let Some(word) = default_twin_word(&effective_path) else { return SAME_DIRECTORY };
        let relation = Relation::Twin(word);
        let is_default_twin = |twin: &Candidate| {
            twin.relation == relation && twin.path.parent() == effective_path.parent()
        };
        if let Some(index) = candidates.iter().position(is_default_twin) {
            return index;
        }
        let would_be_inside_passed_directory = depth > 0 && effective_path == path;
        if !would_be_inside_passed_directory {
            return SAME_DIRECTORY;
        }
        let name = capitalised_like(name_of(path), word.text());
        candidates.push(Candidate { path: path.with_file_name(os_string(name)), relation });
        candidates.len() - 1
    }
}

/// If the `directory` is called `in`, `inp`, `input` or `inputs`, returns the name of the twin in which its
/// answers go by default, such as `out`.
fn default_twin_word(directory: &Path) -> Option<Word> {
    let name = name_of(directory);
    // `counterpart` also accepts `i`, which is not a word for "in" unless a number follows.
    if has_input_word(name) { counterpart(name) } else { None }
}
