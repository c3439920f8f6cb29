//! Rule 2, for folders: where the answers to a folder's inputs may be.
//!
//! ```text
//!   beside   set/a.in          set/a.ans
//!   twin     set/in/a.txt      set/out/a.txt
//!            set/in/x/a.txt    set/out/x/a.txt
//!   inner    set/a.txt         set/out/a.txt
//! ```

use std::path::{Path, PathBuf};

use super::words::{COMMON_WORDS, counterpart, family, in_case_of, input_words, rank, replacement};
use crate::dataset::plan::folder::{FolderId, Lister, folder_of};
use crate::dataset::plan::spelling::{folded, os_string};

/// A folder that may hold the answers to some folder's inputs.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub kind: PlaceKind,
    pub folder: FolderId,
    /// Spelled like the path of the inputs, or of `-o`.
    pub path: PathBuf,
    pub tree: Tree,
    /// Whether a new answer goes here unless its neighbours are elsewhere.
    pub is_default: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlaceKind {
    Beside,
    /// With the [`rank`] of the answer word that names it, as for `Inner`.
    Twin(usize),
    Inner(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tree {
    /// The inputs' own tree, in a run without `-o`.
    Own,
    /// The tree under `-o`.
    Mirror,
    /// The inputs' own tree, in a run with `-o`. Its answers only show which files are inputs.
    Unused,
}

impl Place {
    /// Whether it is a twin with a rare word, or an inner folder.
    pub fn is_rare(&self) -> bool {
        self.kind >= PlaceKind::Twin(COMMON_WORDS.len())
    }

    /// Whether its name marks it as a folder of answers, so that a file in it needs no such mark. That is
    /// so for the mirror too in `solve in -o out`.
    pub fn is_for_answers(&self) -> bool {
        let word = || rank(name_of(&self.path));
        self.kind != PlaceKind::Beside || (self.tree == Tree::Mirror && word().is_some())
    }
}

/// The places of one folder in one tree.
pub struct Surroundings<'a> {
    pub places: Vec<Place>,
    /// Whether the folder itself is called `in` or `input`.
    pub is_for_inputs: bool,
    tree: Tree,
    lister: &'a mut dyn Lister,
}

impl<'a> Surroundings<'a> {
    /// For the folder at `path`, which lies `depth` levels below the directory given or below `-o`.
    pub fn of(path: &Path, depth: usize, tree: Tree, lister: &'a mut dyn Lister) -> Self {
        // A path such as `.` hides the folder's name, and a symlink may.
        let own = match tree == Tree::Mirror || input_words(name_of(path)).next().is_some() {
            true => path.to_owned(),
            false => path.join("..").join(lister.list(path).real.file_name().unwrap_or_default()),
        };
        let word = counterpart(name_of(&own)).filter(|_| name_of(&own).len() > 1);
        let mut found = Self { places: Vec::new(), is_for_inputs: word.is_some(), tree, lister };
        found.add(PlaceKind::Beside, path.into());

        let above = path.ancestors().skip(1).take_while(|above| above.file_name().is_some());
        let levels = [&*own].into_iter().chain(above);
        for level in levels.take(if tree == Tree::Mirror { depth } else { usize::MAX }) {
            let below = path.strip_prefix(level).unwrap_or(Path::new(""));
            found.add_twins(level, below, PlaceKind::Twin);
        }
        // The inner folders are those that would be the twins of an `in` within it.
        found.add_twins(&path.join("in"), Path::new(""), PlaceKind::Inner);

        let default =
            word.and_then(|word| found.default_twin(&own, word, depth > 0 && own == path));
        found.places[default.unwrap_or(0)].is_default = true;
        found
    }

    /// Adds the twins of the folder `level`, each with the path `below` after it.
    fn add_twins(&mut self, level: &Path, below: &Path, kind: fn(usize) -> PlaceKind) {
        let (parent, name) = (folder_of(level), folded(name_of(level)));
        if input_words(&name).next().is_none() {
            return;
        }
        let (all, family) = (&self.lister.list(parent).subfolders, family(&name));
        let from_family = &all[all.partition_point(|each| each.family < family)..];
        let relatives = from_family.iter().take_while(|each| each.family == family);
        for relative in relatives.map(|each| each.name.clone()).collect::<Vec<_>>() {
            let path: PathBuf = parent.iter().chain([&*relative]).chain(below).collect();
            let word = replacement(&name, &folded(relative.as_encoded_bytes()));
            match word.and_then(|word| rank(word.as_bytes())) {
                Some(word) => self.add(kind(word), path),
                // An `input` beside an `in` is listed, so that its inputs keep their answers.
                None => _ = self.lister.list(&path),
            }
        }
    }

    /// The position of the twin that has `word` for its name, if that exists or `may_be_made`.
    fn default_twin(&mut self, own: &Path, word: &str, may_be_made: bool) -> Option<usize> {
        let kind = PlaceKind::Twin(rank(word.as_bytes())?);
        let is_it = |place: &Place| place.kind == kind && place.path.parent() == own.parent();
        if may_be_made && !self.places.iter().any(is_it) {
            self.add(kind, own.with_file_name(os_string(in_case_of(name_of(own), word))));
        }
        self.places.iter().position(is_it)
    }

    /// A symlink may lead to a folder that is a place already, or to the inputs' own.
    fn add(&mut self, kind: PlaceKind, path: PathBuf) {
        let folder = self.lister.list(&path).id;
        if self.places.iter().all(|place| place.folder != folder) {
            self.places.push(Place { kind, folder, path, tree: self.tree, is_default: false });
        }
    }
}

fn name_of(folder: &Path) -> &[u8] {
    folder.file_name().unwrap_or_default().as_encoded_bytes()
}
