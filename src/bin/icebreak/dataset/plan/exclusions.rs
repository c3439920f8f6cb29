//! Deciding which files and directories `--exclude` leaves out.
//!
//! A file must be excluded no matter which path leads to it. So each glob is matched against up to three
//! *spellings* of the path, and against every directory in each spelling:
//!
//! - the path as it was typed, made absolute;
//! - the *real path*, in which the symlinks among the directories are resolved;
//! - for a symlink, the real path of its target.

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
    /// `output_directory` is the directory that was passed to `-o`.
    pub fn new(globs: &'a [Glob], output_directory: Option<&Path>) -> Self {
        let mut real_paths = RealPaths::default();
        let current_directory = real_paths.of_current_directory();
        let mut excluded_directories = HashMap::default();
        // The user may exclude the output directory, to keep it from being searched for inputs. But an excluded
        // answer file is never written. So the directory is cached as not excluded, which keeps the answer files in
        // it from inheriting the exclusion.
        if let Some(output) = output_directory {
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
        // A glob that matches nothing is reported to the user. So every spelling is tried, even after a match, to
        // mark all the globs that match.
        let mut is_excluded = false;
        for spelling in self.spellings(path, is_symlink) {
            is_excluded |= self.match_and_mark_globs(&spelling);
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
        let mut spellings = vec![typed, real.clone()];
        if is_symlink {
            let target = self.real_paths.of_target(path);
            if !leads_into_hidden_directory(&real, &target) {
                spellings.push(target);
            }
        }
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
        let is_match = self.match_and_mark_globs(directory);
        let is_excluded = is_match || is_parent_excluded;
        self.excluded_directories.insert(directory.into(), is_excluded);
        is_excluded
    }

    /// Returns whether any glob matches the absolute `path` itself, and marks each glob that does.
    fn match_and_mark_globs(&mut self, path: &Path) -> bool {
        let text = text_of(path);
        let mut is_match = false;
        for (glob, has_matched) in self.globs.iter().zip(&mut self.has_matched) {
            // Paths are made absolute, so they include directories that the user never typed. A glob that is a
            // single name must not match the current directory or those above it. Otherwise, in `~/test/data`,
            // `--exclude test` would exclude every file.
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

/// Whether the path from a `symlink` to its `target` enters a hidden directory. Tools such as git-annex store
/// files there under names of their own, which globs are not meant to match.
fn leads_into_hidden_directory(symlink: &Path, target: &Path) -> bool {
    let shared_names = target.iter().zip(symlink).take_while(|(a, b)| a == b).count();
    let mut entered = directory_of(target).iter().skip(shared_names);
    entered.any(|name| is_hidden_or_backup(name.as_encoded_bytes()))
}
