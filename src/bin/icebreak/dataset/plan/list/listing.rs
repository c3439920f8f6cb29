//! The directories and files that have been listed. This is all that the later steps know about names.

use std::ffi::OsString;
use std::ops::{Index, IndexMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dataset::plan::names::Word;

#[derive(Default)]
pub struct Listing {
    pub directories: Vec<Directory>,
    pub files: Vec<File>,
    /// With `--pair`, the answer paths that the patterns give. Those of one input are adjacent.
    pub pattern_answers: Vec<PatternAnswer>,
}

/// A position in [`Listing::directories`]. However many paths lead to a directory, it is listed once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectoryId(pub usize);

/// A position in [`Listing::files`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

/// A directory that does not exist is listed as an empty one.
pub struct Directory {
    /// The path by which it was first reached.
    pub path: PathBuf,
    pub real_path: Arc<Path>,
    pub exists: bool,
    pub files: Vec<FileId>,
    /// These are sorted by their keys, so that a twin is quickly found among thousands of them.
    pub subdirectories: Vec<Subdirectory>,
    /// If a search found this directory, the argument whose search that was.
    pub argument: Option<usize>,
    /// How many levels it lies below the directory that was passed.
    pub depth: usize,
    /// Whether it is under `-o`, and was searched there for answers that have no input.
    pub is_searched_under_output: bool,
    /// Where the answers to its inputs may be. If there are no places, none of its files is an input.
    pub places: Vec<Place>,
    /// Whether it is called `in` or `input`, which makes an input of every `.txt` in it.
    pub is_input_directory: bool,
    /// Whether any of its files may be opened. If not, only those with names like a named file's are.
    pub may_open_all_files: bool,
}

pub struct Subdirectory {
    pub name: OsString,
    /// This is the same for names that differ only in their words, such as `test_in` and `test_out`.
    pub key: u64,
    pub is_symlink: bool,
}

pub struct File {
    pub name: OsString,
    pub directory: DirectoryId,
    /// If the command line names this file, its position there.
    pub argument: Option<usize>,
    pub is_symlink: bool,
    /// Whether it is a pipe, a socket or a device. Opening one to see what it holds could block.
    pub is_special: bool,
    pub is_excluded: bool,
}

/// A directory that may hold the answers to the inputs of some directory.
pub struct Place {
    pub directory: DirectoryId,
    /// The path is spelled like that of the inputs, or like `-o`.
    pub path: PathBuf,
    pub kind: PlaceKind,
    pub tree: Tree,
    /// Whether a default answer name is in this place.
    pub is_default: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PlaceKind {
    Beside,
    /// A directory such as `out/` beside `in/`, with the word in its name.
    Twin(Word),
    /// A directory such as `out/` inside the inputs' directory, with the word that is its name.
    Inner(Word),
}

/// The tree of directories that an answer path is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tree {
    /// The inputs' own tree, in a run without `-o`.
    Own,
    /// The tree under `-o`.
    Output,
    /// The inputs' own tree, in a run with `-o`. Its answers are not checked, but they still show which
    /// files are inputs.
    Unused,
}

/// The answer path that one `--pair` gives to one file.
pub struct PatternAnswer {
    pub input: FileId,
    pub path: PathBuf,
    pub directory: DirectoryId,
    pub tree: Tree,
}

impl Listing {
    pub fn file_ids(&self) -> impl Iterator<Item = FileId> + Clone + use<> {
        (0..self.files.len()).map(FileId)
    }

    pub fn directory_ids(&self) -> impl Iterator<Item = DirectoryId> + use<> {
        (0..self.directories.len()).map(DirectoryId)
    }

    pub fn directory_of(&self, file: FileId) -> &Directory {
        &self[self[file].directory]
    }

    pub fn path_of(&self, file: FileId) -> PathBuf {
        self.directory_of(file).path.join(&self[file].name)
    }

    pub fn real_path_of(&self, file: FileId) -> PathBuf {
        self.directory_of(file).real_path.join(&self[file].name)
    }

    /// The first argument that names the `file`, or whose search finds it.
    pub fn argument_of(&self, file: FileId) -> Option<usize> {
        let search = self.directory_of(file).argument.filter(|_| !self[file].is_excluded);
        self[file].argument.into_iter().chain(search).min()
    }
}

impl Directory {
    /// The position of the default place among the [`places`](Self::places).
    pub fn default_place(&self) -> usize {
        let position = self.places.iter().position(|place| place.is_default);
        position.expect("a directory with inputs has a default place")
    }

    /// The directory under `output` that corresponds to this one.
    pub fn path_under(&self, output: &Path) -> PathBuf {
        let passed_names = self.path.iter().count() - self.depth;
        output.iter().chain(self.path.iter().skip(passed_names)).collect()
    }
}

impl File {
    pub fn is_named(&self) -> bool {
        self.argument.is_some()
    }
}

impl Place {
    /// Whether its name marks it as a directory of answers, so that a file in it needs no word of its own.
    /// That is also true of the `out` in `solve in -o out`.
    pub fn is_for_answers(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        self.kind != PlaceKind::Beside || (self.tree == Tree::Output && Word::of(name).is_some())
    }
}

impl PlaceKind {
    pub fn word(self) -> Option<Word> {
        match self {
            Self::Beside => None,
            Self::Twin(word) | Self::Inner(word) => Some(word),
        }
    }

    /// Whether scratch files are often kept in such a place.
    pub fn is_rare(self) -> bool {
        match self {
            Self::Beside => false,
            Self::Twin(word) => word.is_rare(),
            Self::Inner(_) => true,
        }
    }
}

impl Index<DirectoryId> for Listing {
    type Output = Directory;

    fn index(&self, id: DirectoryId) -> &Directory {
        &self.directories[id.0]
    }
}

impl IndexMut<DirectoryId> for Listing {
    fn index_mut(&mut self, id: DirectoryId) -> &mut Directory {
        &mut self.directories[id.0]
    }
}

impl Index<FileId> for Listing {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id.0]
    }
}

impl IndexMut<FileId> for Listing {
    fn index_mut(&mut self, id: FileId) -> &mut File {
        &mut self.files[id.0]
    }
}
