//! Deciding which files and directories `--exclude` leaves out.
//!
//! No spelling of a path may hide it from a glob. So each glob is matched against the absolute path as it was
//! typed, the real path and a symlink's target, and against every directory on those paths.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::glob::{Glob, text_of};
use super::names::is_hidden_or_backup;
use super::real_paths::{RealPaths, directory_of};

pub struct Exclusions<'a> {
    globs: &'a [Glob],
    /// For each glob, whether it has matched anything yet.
    has_matched: Vec<bool>,
    real_paths: RealPaths,
    current_directory: PathBuf,
    /// For each directory that has been tried, whether a glob matches it or a directory above it.
    excluded_directories: HashMap<OsString, bool>,
}

impl<'a> Exclusions<'a> {
    /// `output` is the directory of `-o`.
    pub fn new(globs: &'a [Glob], output: Option<&Path>) -> Self {
        let mut real_paths = RealPaths::default();
        let current_directory = real_paths.of_entry(Path::new(""));
        let mut excluded_directories = HashMap::default();
        // A glob may keep a search out of the directory of `-o`, but the answers still go there.
        if let Some(output) = output {
            let typed: PathBuf = current_directory.join(output).components().collect();
            excluded_directories.insert(typed.into(), false);
            excluded_directories.insert(real_paths.of_target(output).into(), false);
        }
        let has_matched = vec![false; globs.len()];
        Self { globs, has_matched, real_paths, current_directory, excluded_directories }
    }

    /// Whether the file or directory at `path` is left out.
    pub fn excludes(&mut self, path: &Path, is_symlink: bool) -> bool {
        if self.globs.is_empty() {
            return false;
        }
        // Every spelling is tried, even after a match, so that no glob is wrongly reported as unmatched.
        let mut is_excluded = false;
        for spelling in self.spellings(path, is_symlink) {
            is_excluded |= self.matches(&spelling);
            is_excluded |= self.excludes_directory(directory_of(&spelling));
        }
        is_excluded
    }

    /// The globs that have matched nothing.
    pub fn unmatched_globs(&self) -> Vec<String> {
        let unmatched = (0..self.globs.len()).filter(|&index| !self.has_matched[index]);
        unmatched.map(|index| self.globs[index].text.clone()).collect()
    }

    fn spellings(&mut self, path: &Path, is_symlink: bool) -> Vec<PathBuf> {
        let typed: PathBuf = self.current_directory.join(path).components().collect();
        let real = self.real_paths.of_entry(path);
        let target = is_symlink.then(|| self.real_paths.of_target(path));
        let target = target.filter(|target| !is_in_hidden_store(target, &real));
        let mut spellings = vec![typed, real];
        spellings.extend(target);
        spellings.dedup();
        // A path such as `test/..` has no name to match, and is not inside `test`.
        spellings.retain(|spelling| spelling.file_name().is_some());
        spellings
    }

    /// Whether a glob matches the absolute path `directory`, or a directory above it.
    fn excludes_directory(&mut self, directory: &Path) -> bool {
        // This stops at a `..` as well as at the root, because `test/../train` is not inside `test`.
        if directory.file_name().is_none() {
            return false;
        }
        if let Some(&is_excluded) = self.excluded_directories.get(directory.as_os_str()) {
            return is_excluded;
        }
        let is_parent_excluded = self.excludes_directory(directory_of(directory));
        let is_excluded = self.matches(directory) || is_parent_excluded;
        self.excluded_directories.insert(directory.into(), is_excluded);
        is_excluded
    }

    /// Whether a glob matches the absolute `path` itself.
    fn matches(&mut self, path: &Path) -> bool {
        let text = text_of(path);
        let mut is_match = false;
        for (glob, has_matched) in self.globs.iter().zip(&mut self.has_matched) {
            // In `~/test/data`, `--exclude test` does not mean `~/test`.
            if glob.is_single_name && self.current_directory.starts_with(path) {
                continue;
            }
            if glob.matches(&text) {
                *has_matched = true;
                is_match = true;
            }
        }
        is_match
    }
}

/// Whether the way from a `symlink` to its `target` enters a hidden directory. git-annex and similar tools
/// keep their files there, and such a path says nothing about the file.
fn is_in_hidden_store(target: &Path, symlink: &Path) -> bool {
    let shared = target.iter().zip(symlink).take_while(|(a, b)| a == b).count();
    let mut entered = directory_of(target).iter().skip(shared);
    entered.any(|name| is_hidden_or_backup(name.as_encoded_bytes()))
}
