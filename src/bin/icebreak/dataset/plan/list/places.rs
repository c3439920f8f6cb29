//! Finding the directories that may hold the answers to a directory's inputs.
//!
//! ```text
//!   beside   set/a.in          set/a.ans
//!   twin     set/in/a.txt      set/out/a.txt
//!            set/in/x/a.txt    set/out/x/a.txt
//!   inner    set/a.txt         set/out/a.txt
//! ```

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::disk::{Disk, name_of};
use super::listing::{DirectoryId, Place, PlaceKind, Tree};
use crate::dataset::plan::names::{
    Word, counterpart, folded, has_input_word, has_word, in_case_of, os_string, replacement,
};
use crate::dataset::plan::real_paths::directory_of;

pub struct PlaceFinder<'d, 'a> {
    disk: &'d mut Disk<'a>,
    /// The directory of `-o`.
    output: Option<&'d Path>,
    /// The twins of each directory so far. A directory's twins follow from its parent's, so this keeps the
    /// work for one directory independent of its depth.
    twins: HashMap<(OsString, Tree), Vec<Twin>>,
}

#[derive(Clone)]
struct Twin {
    path: PathBuf,
    /// The word that its path has in place of the word for "in". It is `None` for `input/` beside `in/`,
    /// which holds no answers. Such a directory is listed all the same, so that its own inputs keep theirs.
    word: Option<Word>,
}

impl<'d, 'a> PlaceFinder<'d, 'a> {
    pub fn new(disk: &'d mut Disk<'a>, output: Option<&'d Path>) -> Self {
        Self { disk, output, twins: HashMap::default() }
    }

    /// Gives a directory its places. With `-o`, those under it come first, if the directory
    /// `has_answers_under_output`.
    pub fn add_places(&mut self, id: DirectoryId, has_answers_under_output: bool) {
        let path = self.disk.listing[id].path.clone();
        let depth = self.disk.listing[id].depth;
        let mut places = Vec::new();
        if let Some(output) = self.output.filter(|_| has_answers_under_output) {
            let path = self.disk.listing[id].path_under(output);
            self.add_places_in_tree(&path, depth, Tree::Output, &mut places);
        }
        let own_tree = if self.output.is_some() { Tree::Unused } else { Tree::Own };
        self.add_places_in_tree(&path, depth, own_tree, &mut places);

        let named_path = with_visible_name(self.disk, &path);
        self.disk.listing[id].is_input_directory = default_twin_word(&named_path).is_some();
        self.disk.listing[id].places = places;
    }

    /// Gives places to every directory that has been listed so far and has none.
    pub fn add_places_to_other_directories(&mut self) {
        for id in self.disk.listing.directory_ids() {
            let directory = &self.disk.listing[id];
            if directory.places.is_empty() && !directory.files.is_empty() {
                self.add_places(id, false);
            }
        }
    }

    /// Adds the places of the directory at `path`, which lies `depth` levels below the directory that was
    /// passed, or below `-o`.
    fn add_places_in_tree(
        &mut self,
        path: &Path,
        depth: usize,
        tree: Tree,
        places: &mut Vec<Place>,
    ) {
        let mut found = vec![(path.to_owned(), PlaceKind::Beside)];
        for Twin { path, word } in self.twins_of(path, tree) {
            found.extend(word.map(|word| (path, PlaceKind::Twin(word))));
        }
        // The inner directories are those that would be the twins of an `in/` inside this one.
        for Twin { path, word } in self.twins_beside(&path.join("in")) {
            found.extend(word.map(|word| (path, PlaceKind::Inner(word))));
        }
        let default = self.default_place(path, depth, tree, &mut found);

        for (position, (path, kind)) in found.into_iter().enumerate() {
            let directory = self.disk.list(&path);
            let is_default = position == default;
            // A symlink, or `-o .`, can make two of these paths one directory.
            match places.iter_mut().find(|place| place.directory == directory) {
                Some(same) => same.is_default |= is_default && same.tree == tree,
                None => places.push(Place { directory, path, kind, tree, is_default }),
            }
        }
    }

    /// The position in `found` of the default place: `out/` for a directory called `in/`, and otherwise the
    /// directory itself. A missing `out/` is added if it would be inside the directory that was passed.
    fn default_place(
        &mut self,
        path: &Path,
        depth: usize,
        tree: Tree,
        found: &mut Vec<(PathBuf, PlaceKind)>,
    ) -> usize {
        const BESIDE: usize = 0;
        let named_path = self.named_path(path, tree);
        let Some(word) = default_twin_word(&named_path) else { return BESIDE };
        let kind = PlaceKind::Twin(word);
        let existing = found.iter().position(|(twin_path, twin_kind)| {
            *twin_kind == kind && twin_path.parent() == named_path.parent()
        });
        if let Some(position) = existing {
            return position;
        }
        if depth == 0 || named_path != path {
            return BESIDE;
        }
        let name = in_case_of(name_of(path), word.text());
        found.push((path.with_file_name(os_string(name)), kind));
        found.len() - 1
    }

    /// The existing twins of `path`: those beside it, and those inside the twins of its parent.
    fn twins_of(&mut self, path: &Path, tree: Tree) -> Vec<Twin> {
        // No answer may be outside the directory of `-o`.
        if tree == Tree::Output && Some(path) == self.output {
            return Vec::new();
        }
        let key = (path.as_os_str().to_owned(), tree);
        if let Some(twins) = self.twins.get(&key) {
            return twins.clone();
        }
        let named_path = self.named_path(path, tree);
        let mut twins = self.twins_beside(&named_path);
        if let Some(parent) = typed_parent(path) {
            for mut twin in self.twins_of(parent, tree) {
                twin.path.extend(path.file_name());
                let id = self.disk.list(&twin.path);
                if self.disk.listing[id].exists {
                    twins.push(twin);
                }
            }
        }
        self.twins.insert(key, twins.clone());
        twins
    }

    /// The directories beside `path` that have another word in place of its word for "in".
    fn twins_beside(&mut self, path: &Path) -> Vec<Twin> {
        let name = folded(name_of(path));
        if !has_input_word(&name) {
            return Vec::new();
        }
        let mut twins = Vec::new();
        for sibling in self.disk.siblings_like(path) {
            self.disk.list(&sibling);
            if name_of(&sibling) != name_of(path) {
                let word = replacement(&name, &folded(name_of(&sibling)));
                twins.push(Twin { path: sibling, word });
            }
        }
        twins
    }

    /// Under `-o`, only the names that were typed count.
    fn named_path(&mut self, path: &Path, tree: Tree) -> PathBuf {
        match tree {
            Tree::Output => path.to_owned(),
            Tree::Own | Tree::Unused => with_visible_name(self.disk, path),
        }
    }
}

/// Lists the directories that `directory` may be a twin or an inner directory of, such as `in/x` for `out/x`.
pub fn list_input_directories(disk: &mut Disk, directory: &Path) {
    for level in levels_with_a_word(disk, directory) {
        let named_level = with_visible_name(disk, level);
        let below = directory.strip_prefix(level).expect("the level is on the path");
        for sibling in disk.siblings_like(&named_level) {
            if has_input_word(name_of(&sibling)) {
                disk.list(&sibling.iter().chain(below).collect::<PathBuf>());
            }
        }
    }
}

/// The directories on the typed path of `directory` whose names have an answer word or an output word.
pub fn levels_with_a_word<'p>(disk: &mut Disk, directory: &'p Path) -> Vec<&'p Path> {
    let levels = std::iter::successors(Some(directory), |level| typed_parent(level));
    levels.filter(|level| has_word(name_of(&with_visible_name(disk, level)), |_| true)).collect()
}

/// The parent of `path`, unless `path` is the root or ends in `.` or `..`. The parent of `easy` is the current
/// directory, as that of `./easy` is. No twin is looked for any higher.
fn typed_parent(path: &Path) -> Option<&Path> {
    path.file_name().map(|_| directory_of(path))
}

/// A path to the same directory that ends in the name by which the directory counts. That is its real name
/// if `.` or a symlink hides a name with a word in it, so in `in/` the path `.` becomes `./../in`.
fn with_visible_name(disk: &mut Disk, path: &Path) -> PathBuf {
    let real_path = disk.real_paths.of_directory(path);
    let real_name = name_of(&real_path);
    let hides_a_word = real_name != name_of(path)
        && !has_input_word(name_of(path))
        && (has_input_word(real_name) || has_word(real_name, |_| true));
    match real_path.file_name() {
        Some(name) if hides_a_word => path.join("..").join(name),
        _ => path.to_owned(),
    }
}

/// If the directory is called `in`, `inp`, `input` or `inputs`, the name of its default twin.
fn default_twin_word(directory: &Path) -> Option<Word> {
    counterpart(name_of(directory)).filter(|_| has_input_word(name_of(directory)))
}
