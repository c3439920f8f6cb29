//! Finding twin directories.
//!
//! A directory's *twin* has the same path, except that a word for "in" is replaced by an *answer word* such as
//! `ans` or an *output word* such as `out`. So `set/out/x` is a twin of `set/in/x`, and may hold its answers.

use std::ffi::OsString;
use std::iter;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::disk::{Disk, name_of};
use super::listing::AnswerLocation;
use crate::dataset::plan::names::{
    Word, case_folded, has_answer_or_output_word, has_input_word, replacement,
};
use crate::dataset::plan::real_paths::directory_of;

pub struct TwinFinder<'a> {
    /// The directory that was passed to `-o`.
    output_directory: Option<&'a Path>,
    /// The lookalikes of each path that has been asked about. A directory's lookalikes are derived from its
    /// parent's, so this cache keeps the work for one directory independent of its depth.
    cache: HashMap<(OsString, AnswerLocation), Vec<Lookalike>>,
}

pub struct Twin {
    pub path: PathBuf,
    /// The word that replaces the word for "in" in this path.
    pub word: Word,
}

/// A directory whose path differs from an input directory's only in a word such as `in` or `out`.
///
/// Most lookalikes are twins. The rest are other input directories, such as `input/` beside `in/`. Those two
/// directories may both keep their answers in `out/`. So `input/` is added to the listing too, to tell which input
/// each file in `out/` belongs to.
#[derive(Clone)]
struct Lookalike {
    path: PathBuf,
    /// For a twin, the word that replaces the word for "in".
    twin_word: Option<Word>,
}

impl<'a> TwinFinder<'a> {
    pub fn new(output_directory: Option<&'a Path>) -> Self {
        Self { output_directory, cache: HashMap::default() }
    }

    /// Returns the existing twins of `path`: those beside it, and those inside the twins of its parent.
    pub fn twins_of(
        &mut self,
        disk: &mut Disk,
        path: &Path,
        location: AnswerLocation,
    ) -> Vec<Twin> {
        twins_among(self.lookalikes_of(disk, path, location))
    }

    fn lookalikes_of(
        &mut self,
        disk: &mut Disk,
        path: &Path,
        location: AnswerLocation,
    ) -> Vec<Lookalike> {
        // The output directory has no twins, because no answer may be outside it.
        if location == AnswerLocation::UnderOutputDirectory && Some(path) == self.output_directory {
            return Vec::new();
        }
        let cache_key = (path.as_os_str().to_owned(), location);
        if let Some(lookalikes) = self.cache.get(&cache_key) {
            return lookalikes.clone();
        }
        let revealed_path = reveal_name_unless_under_output(disk, path, location);
        let mut lookalikes = lookalikes_beside(disk, &revealed_path);
        if let Some(name) = path.file_name() {
            for mut lookalike in self.lookalikes_of(disk, directory_of(path), location) {
                lookalike.path.push(name);
                let id = disk.add_to_listing(&lookalike.path);
                if disk.listing[id].exists {
                    lookalikes.push(lookalike);
                }
            }
        }
        self.cache.insert(cache_key, lookalikes.clone());
        lookalikes
    }
}

/// Returns the twins of `path` that are in the same parent directory.
pub fn twins_beside(disk: &mut Disk, path: &Path) -> Vec<Twin> {
    twins_among(lookalikes_beside(disk, path))
}

fn twins_among(lookalikes: Vec<Lookalike>) -> Vec<Twin> {
    let mut twins = Vec::new();
    for Lookalike { path, twin_word } in lookalikes {
        if let Some(word) = twin_word {
            twins.push(Twin { path, word });
        }
    }
    twins
}

fn lookalikes_beside(disk: &mut Disk, path: &Path) -> Vec<Lookalike> {
    let name = case_folded(name_of(path));
    if !has_input_word(&name) {
        return Vec::new();
    }
    let mut lookalikes = Vec::new();
    for sibling in disk.siblings_like(path) {
        disk.add_to_listing(&sibling);
        if name_of(&sibling) != name_of(path) {
            let twin_word = replacement(&name, &case_folded(name_of(&sibling)));
            lookalikes.push(Lookalike { path: sibling, twin_word });
        }
    }
    lookalikes
}

/// Given a `directory` that may hold answers, such as `out/x`, adds to the listing the directories in which their
/// inputs could be, such as `in/x`.
pub fn add_input_directories(disk: &mut Disk, directory: &Path) {
    for ancestor in ancestors_named_for_answers(disk, directory) {
        let revealed_ancestor = reveal_name(disk, ancestor);
        let below = directory.strip_prefix(ancestor).expect("an ancestor is a prefix");
        for sibling in disk.siblings_like(&revealed_ancestor) {
            if has_input_word(name_of(&sibling)) {
                let input_directory: PathBuf = sibling.iter().chain(below).collect();
                disk.add_to_listing(&input_directory);
            }
        }
    }
}

/// Returns each directory on the path `directory`, including the last, whose name has an answer word or an output
/// word. Only the path as it was typed is examined, so a relative path is not followed above the current
/// directory.
pub fn ancestors_named_for_answers<'p>(disk: &mut Disk, directory: &'p Path) -> Vec<&'p Path> {
    let mut named_for_answers = Vec::new();
    for ancestor in iter::successors(Some(directory), |path| typed_parent(path)) {
        let revealed_ancestor = reveal_name(disk, ancestor);
        if has_answer_or_output_word(name_of(&revealed_ancestor)) {
            named_for_answers.push(ancestor);
        }
    }
    named_for_answers
}

/// A path such as `.`, or a symlink, can hide the fact that a directory is really called `in` or `out`. If so,
/// this returns another path to that directory, which ends in the real name. For example, inside `in/`, the path
/// `.` becomes `./../in`. Any other path is returned unchanged.
pub fn reveal_name(disk: &mut Disk, path: &Path) -> PathBuf {
    let real_path = disk.real_paths.of_directory(path);
    let real_name = name_of(&real_path);
    let typed_name = name_of(path);
    // A typed name with a word for "in" is kept, because twins can be derived from it as it is.
    if real_name == typed_name || has_input_word(typed_name) {
        return path.to_owned();
    }
    let hides_a_word = has_input_word(real_name) || has_answer_or_output_word(real_name);
    match real_path.file_name() {
        Some(name) if hides_a_word => path.join("..").join(name),
        _ => path.to_owned(),
    }
}

/// Like [`reveal_name`], except that a path under the output directory always keeps the name that was typed.
pub fn reveal_name_unless_under_output(
    disk: &mut Disk,
    path: &Path,
    location: AnswerLocation,
) -> PathBuf {
    if location == AnswerLocation::UnderOutputDirectory {
        return path.to_owned();
    }
    reveal_name(disk, path)
}

/// Removes the last name from `path`. Returns `None` for a path such as `/`, `.` or `..`, which does not end in a
/// name.
fn typed_parent(path: &Path) -> Option<&Path> {
    if path.file_name().is_some() { Some(directory_of(path)) } else { None }
}
