//! Finding twin directories.
//!
//! A directory's *twin* has the same path, except that a word for "in" is replaced by an *answer word* such as
//! `ans` or an *output word* such as `out`. So `set/out/x` is a twin of `set/in/x`, and may hold its answers.

use std::ffi::OsString;
use std::iter;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::disk::{Disk, name_of};
use super::listing::Tree;
use crate::dataset::plan::names::{Word, folded, has_input_word, has_word, replacement};
use crate::dataset::plan::real_paths::directory_of;

pub struct TwinFinder<'a> {
    /// The directory of `-o`.
    output: Option<&'a Path>,
    /// The twins of each path that has been asked about. A directory's twins are derived from its parent's, so
    /// this cache keeps the work for one directory independent of its depth.
    cache: HashMap<(OsString, Tree), Vec<Twin>>,
}

#[derive(Clone)]
pub struct Twin {
    pub path: PathBuf,
    /// The word that replaces the word for "in" in this path.
    ///
    /// It is `None` for a directory such as `input/` beside `in/`, which is not a true twin and holds no answers.
    /// `input/` is still listed, because it may share `out/` with `in/`. The answers to the files in `input/` must
    /// then be recognised in `out/`.
    pub word: Option<Word>,
}

impl<'a> TwinFinder<'a> {
    pub fn new(output: Option<&'a Path>) -> Self {
        Self { output, cache: HashMap::default() }
    }

    /// Returns the existing twins of `path`: those beside it, and those inside the twins of its parent. `tree`
    /// says whether `path` is under `-o`.
    pub fn twins_of(&mut self, disk: &mut Disk, path: &Path, tree: Tree) -> Vec<Twin> {
        // The directory of `-o` has no twins, because no answer may be outside it.
        if tree == Tree::Output && Some(path) == self.output {
            return Vec::new();
        }
        let cache_key = (path.as_os_str().to_owned(), tree);
        if let Some(twins) = self.cache.get(&cache_key) {
            return twins.clone();
        }
        let effective_path = with_effective_name_in(disk, path, tree);
        let mut twins = twins_beside(disk, &effective_path);
        if let Some(name) = path.file_name() {
            for mut twin in self.twins_of(disk, directory_of(path), tree) {
                twin.path.push(name);
                let id = disk.list(&twin.path);
                if disk.listing[id].exists {
                    twins.push(twin);
                }
            }
        }
        self.cache.insert(cache_key, twins.clone());
        twins
    }
}

/// Returns the twins of `path` that are in the same parent directory.
pub fn twins_beside(disk: &mut Disk, path: &Path) -> Vec<Twin> {
    let name = folded(name_of(path));
    if !has_input_word(&name) {
        return Vec::new();
    }
    let mut twins = Vec::new();
    for sibling in disk.siblings_like(path) {
        disk.list(&sibling);
        if name_of(&sibling) != name_of(path) {
            let word = replacement(&name, &folded(name_of(&sibling)));
            twins.push(Twin { path: sibling, word });
        }
    }
    twins
}

/// Treats `directory` as a twin, and lists the directories in which the inputs could be, such as `in/x` for
/// `out/x`.
pub fn list_input_directories(disk: &mut Disk, directory: &Path) {
    for ancestor in ancestors_named_for_answers(disk, directory) {
        let effective_ancestor = with_effective_name(disk, ancestor);
        let below = directory.strip_prefix(ancestor).expect("an ancestor is a prefix");
        for sibling in disk.siblings_like(&effective_ancestor) {
            if has_input_word(name_of(&sibling)) {
                let input_directory: PathBuf = sibling.iter().chain(below).collect();
                disk.list(&input_directory);
            }
        }
    }
}

/// Returns each directory on the path `directory`, including the last, whose name has an answer word or an output
/// word.
pub fn ancestors_named_for_answers<'p>(disk: &mut Disk, directory: &'p Path) -> Vec<&'p Path> {
    let mut named_for_answers = Vec::new();
    for ancestor in iter::successors(Some(directory), |path| typed_parent(path)) {
        let effective_ancestor = with_effective_name(disk, ancestor);
        if has_word(name_of(&effective_ancestor), |_| true) {
            named_for_answers.push(ancestor);
        }
    }
    named_for_answers
}

/// Returns a path to the same directory that ends in its *effective name*, from which its twins are derived.
///
/// That is usually the last name in `path`. But `.` or a symlink can hide a real name such as `in` or `out`, and
/// then the real name is used. For example, inside `in/`, the path `.` becomes `./../in`.
pub fn with_effective_name(disk: &mut Disk, path: &Path) -> PathBuf {
    let real_path = disk.real_paths.of_directory(path);
    let real_name = name_of(&real_path);
    let typed_name = name_of(path);
    // A typed name with a word for "in" is kept, because twins can be derived from it as it is.
    let may_replace_typed_name = real_name != typed_name && !has_input_word(typed_name);
    let hides_a_word =
        may_replace_typed_name && (has_input_word(real_name) || has_word(real_name, |_| true));
    match real_path.file_name() {
        Some(name) if hides_a_word => path.join("..").join(name),
        _ => path.to_owned(),
    }
}

/// Like [`with_effective_name`], except that a path under `-o` always keeps the name that was typed.
pub fn with_effective_name_in(disk: &mut Disk, path: &Path, tree: Tree) -> PathBuf {
    match tree {
        Tree::Output => path.to_owned(),
        Tree::Own | Tree::Unused => with_effective_name(disk, path),
    }
}

/// Returns the parent of `path` as it was typed, or `None` if `path` is the root, the current directory or ends
/// in `..`. The parent of `easy` is the current directory, so the search for twins goes no higher than that.
fn typed_parent(path: &Path) -> Option<&Path> {
    if path.file_name().is_some() { Some(directory_of(path)) } else { None }
}
