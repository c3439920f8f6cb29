//! Globs for the files and folders that the user wants left out.
//!
//! No spelling of a path may hide it from a glob. So a glob is matched against the absolute path as it was
//! typed, the real path and a symlink's target, and against each folder on those.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use glob::{MatchOptions, Pattern};

use super::real_paths::RealPaths;
use crate::compression::Compression;
use crate::dataset::plan::folder::folder_of;
use crate::dataset::plan::rule::is_clutter;
use crate::dataset::plan::spelling::composed;

/// Stands for the paths that end with it, and for those that it names from the current folder.
#[derive(Clone)]
pub struct Glob {
    text: String,
    is_one_name: bool,
    ending: Pattern,
    whole_path: Pattern,
}

pub struct Exclusions<'a> {
    /// Each with whether it has matched anything.
    globs: Vec<(&'a Glob, bool)>,
    real_paths: RealPaths,
    current_folder: PathBuf,
    /// The spellings of `-o`. A glob may keep a search out of that folder, and the answers still go there.
    answer_tree: Vec<PathBuf>,
    /// For each folder that has been tried, whether it or one above it is excluded.
    folders: HashMap<PathBuf, bool>,
}

impl<'a> Exclusions<'a> {
    pub fn new(globs: &'a [Glob], answer_tree: Option<&Path>) -> Self {
        let globs = globs.iter().map(|glob| (glob, false)).collect();
        let mut real_paths = RealPaths::default();
        let current_folder = real_paths.of_entry(Path::new(""));
        let spellings = |tree| [current_folder.join(tree), real_paths.of_target(tree)];
        let answer_tree = answer_tree.into_iter().flat_map(spellings).collect();
        Self { globs, real_paths, current_folder, answer_tree, folders: HashMap::new() }
    }

    /// Whether the file or folder at `path` is left out.
    pub fn cover(&mut self, path: &Path, is_link: bool) -> bool {
        if self.globs.is_empty() {
            return false;
        }
        let typed: PathBuf = self.current_folder.join(path).components().collect();
        let real = self.real_paths.of_entry(path);
        // git-annex and other stores link into a hidden folder, which says nothing about the file.
        let target = is_link.then(|| self.real_paths.of_target(path)).filter(|target| {
            let shared = target.iter().zip(&real).take_while(|(a, b)| a == b).count();
            !folder_of(target).iter().skip(shared).any(|name| is_clutter(name.as_encoded_bytes()))
        });
        let mut spellings: Vec<_> = [typed, real].into_iter().chain(target).collect();
        spellings.dedup();
        // Every spelling is tried, so that each glob that matches is known to.
        spellings.iter().filter(|path| self.matches(path) | self.covers_folder_of(path)).count() > 0
    }

    /// The globs that have matched nothing.
    pub fn unmatched(&self) -> Vec<String> {
        let unmatched = self.globs.iter().filter(|(_, has_matched)| !has_matched);
        unmatched.map(|(glob, _)| glob.text.clone()).collect()
    }

    fn covers_folder_of(&mut self, path: &Path) -> bool {
        let folder = folder_of(path);
        if let Some(&is_covered) = self.folders.get(folder) {
            return is_covered;
        }
        // What stands before a `..` need not hold what follows it.
        let on_the_way = path.ancestors().take_while(|above| above.file_name().is_some());
        let is_searched = |above: &&Path| !self.answer_tree.iter().any(|tree| tree == above);
        let tried: Vec<&Path> = on_the_way.skip(1).take_while(is_searched).collect();
        let is_covered = tried.iter().filter(|above| self.matches(above)).count() > 0;
        if path.file_name().is_some() {
            self.folders.insert(folder.into(), is_covered);
        }
        is_covered
    }

    fn matches(&mut self, path: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let (text, mut is_match) = (text_of(path), false);
        // A compressed copy is left out with its plain file.
        let plain = &text[..Compression::split(text.as_bytes()).1.len()];
        let matches = |pattern: &Pattern| {
            pattern.matches_with(&text, options)
                || (plain != text && pattern.matches_with(plain, options))
        };
        for (glob, has_matched) in &mut self.globs {
            // `--exclude test` does not mean the folder `test` that the user works in.
            let is_tried = path.file_name().is_some()
                && !(glob.is_one_name && self.current_folder.starts_with(path));
            if is_tried && (matches(&glob.ending) || matches(&glob.whole_path)) {
                (*has_matched, is_match) = (true, true);
            }
        }
        is_match
    }
}

impl FromStr for Glob {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let glob: PathBuf =
            Path::new(text).components().filter(|part| *part != Component::CurDir).collect();
        if glob.file_name().is_none() {
            return Err("a glob must end in a name, as `notes.txt` and `drafts/*.in` do");
        }
        // The folders that the glob starts with are resolved, as far as they exist.
        let resolved = glob.ancestors().skip(1).find_map(|start| {
            let real = fs::canonicalize(Path::new(".").join(start)).ok()?;
            let real = Pattern::escape(&real.to_string_lossy());
            Some(Path::new(&real).join(glob.strip_prefix(start).ok()?))
        });
        // Shells take `[^a]` for `[!a]`, but the crate does not.
        let pattern = |glob: &Path| {
            Pattern::new(&text_of(glob).replace("[^", "[!")).map_err(|error| error.msg)
        };
        Ok(Self {
            text: text.into(),
            is_one_name: glob.iter().filter(|part| *part != "**").count() <= 1,
            // An absolute glob takes the place of the `**`.
            ending: pattern(&Path::new("**").join(&glob))?,
            whole_path: pattern(resolved.as_ref().unwrap_or(&glob))?,
        })
    }
}

fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&composed(path.to_string_lossy().as_bytes())).into_owned()
}
