//! The *listing*: all the directories and files that have been read for a plan. Inputs are paired with their
//! answer files from this data, without reading any directory again.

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

/// An index into [`Listing::directories`]. However many paths lead to a directory, it is listed once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectoryId(pub usize);

/// An index into [`Listing::files`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

/// A listed directory. A directory that does not exist is listed as an empty one.
pub struct Directory {
    /// The path by which the directory was first reached.
    pub path: PathBuf,
    /// The absolute path, with symlinks resolved.
    pub real_path: Arc<Path>,
    pub exists: bool,
    pub files: Vec<FileId>,
    /// The subdirectories, sorted by [`Subdirectory::key`], so that `out/` is quickly found for `in/` even among
    /// thousands of them.
    pub subdirectories: Vec<Subdirectory>,
    /// A directory is *searched* if it is at or below a path on the command line, and this is the index of that
    /// path. It is `None` if the directory is only listed, for example to look for answers.
    pub argument_index: Option<usize>,
    /// How many levels this directory lies below the directory that was passed on the command line.
    pub depth: usize,
    /// Whether this directory is under the output directory, and was listed so that `--strict` can find answers
    /// that have no input.
    pub is_listed_for_strict: bool,
    /// The directories that may hold the answers to the inputs in this one. If this is empty, none of the files
    /// here is treated as an input.
    pub answer_directories: Vec<AnswerDirectory>,
    /// Whether this directory has a name such as `in` or `input`, which makes every `.txt` in it an input.
    pub is_input_directory: bool,
    /// Whether every file here may be opened to see what it holds. This is false for a large directory if the
    /// command line names some of its files, but not the directory itself. For example, if it names `a.in`, only
    /// files such as `a.ans` and `a.txt` are opened.
    pub may_open_all_files: bool,
}

pub struct Subdirectory {
    pub name: OsString,
    /// A hash of the name that skips words such as `in` and `out`. So `test_in` and `test_out` have the same key.
    pub key: u64,
    pub is_symlink: bool,
}

pub struct File {
    pub name: OsString,
    pub directory: DirectoryId,
    /// If this file is named on the command line, its index among the paths there.
    pub argument_index: Option<usize>,
    pub is_symlink: bool,
    /// Whether the file is a pipe, a socket or a device. Opening such a file to see what it holds could block.
    pub is_pipe_or_device: bool,
    /// Whether a glob of `--exclude` matches the file.
    pub is_excluded: bool,
}

/// A directory that may hold the answers to the inputs of one [`Directory`].
pub struct AnswerDirectory {
    pub id: DirectoryId,
    /// The path to show in messages. It starts with what the user typed, which is either the input path or the
    /// value of `-o`.
    pub path: PathBuf,
    pub relation: Relation,
    pub location: AnswerLocation,
    /// Whether answers go in this directory by default.
    pub is_default: bool,
}

/// Where an answer directory is, relative to the inputs' directory or to its equivalent under the output directory.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    /// The answers are in the same directory as the inputs.
    Same,
    /// The answers are in a directory such as `out/` beside `in/`. The word is the `out` in its name.
    Twin(Word),
    /// The answers are in a directory such as `out/` inside the inputs' directory. The word is its name.
    Inner(Word),
}

/// Whether a possible answer is near its input or under the output directory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AnswerLocation {
    /// The answer is near its input, and the run has no `-o`.
    NearInputs,
    UnderOutputDirectory,
    /// The answer is near its input, but the run uses the answers under the output directory instead. Such an
    /// answer is not checked, but it still helps to show which files are inputs.
    ReplacedByOutputDirectory,
}

/// The answer path that one `--pair` gives to one file.
pub struct PatternAnswer {
    pub input: FileId,
    pub path: PathBuf,
    /// The directory that holds the `path`.
    pub directory: DirectoryId,
    pub location: AnswerLocation,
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

    /// Returns the index of the first command-line argument that asks for `file`, if any does. An argument asks for
    /// a file by naming it, or by naming a directory in which the search found it.
    pub fn argument_index_of(&self, file: FileId) -> Option<usize> {
        let named_index = self[file].argument_index;
        if self[file].is_excluded {
            return named_index;
        }
        let searched_index = self.directory_of(file).argument_index;
        [named_index, searched_index].into_iter().flatten().min()
    }
}

impl Directory {
    /// Creates a directory whose entries have not been read yet.
    pub fn new(path: &Path, real_path: Arc<Path>) -> Self {
        Self {
            path: path.into(),
            real_path,
            exists: true,
            files: Vec::new(),
            subdirectories: Vec::new(),
            argument_index: None,
            depth: 0,
            is_listed_for_strict: false,
            answer_directories: Vec::new(),
            is_input_directory: false,
            may_open_all_files: false,
        }
    }

    /// Whether this directory is at or below a path on the command line.
    pub fn is_searched(&self) -> bool {
        self.argument_index.is_some()
    }

    /// The directory in which the answers to the inputs here go by default.
    pub fn default_answer_directory(&self) -> &AnswerDirectory {
        &self.answer_directories[self.default_answer_directory_index()]
    }

    pub fn default_answer_directory_index(&self) -> usize {
        let index = self.answer_directories.iter().position(|each| each.is_default);
        index.expect("a directory with inputs has a default answer directory")
    }

    /// Returns the equivalent of this directory under the output directory. For `solve tests -o DIR`, the
    /// equivalent of `tests/a` is `DIR/a`.
    pub fn path_under(&self, output_directory: &Path) -> PathBuf {
        let passed_components = self.path.iter().count() - self.depth;
        output_directory.iter().chain(self.path.iter().skip(passed_components)).collect()
    }
}

impl File {
    /// Whether this file itself was passed on the command line.
    pub fn is_on_command_line(&self) -> bool {
        self.argument_index.is_some()
    }
}

impl AnswerDirectory {
    /// Whether the directory has a name such as `out`, so that an answer in it may have the same name as its input.
    /// The output directory counts too if it has such a name, as in `solve in -o out`.
    pub fn is_named_for_answers(&self) -> bool {
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        let is_under_output = self.location == AnswerLocation::UnderOutputDirectory;
        self.relation != Relation::Same || (is_under_output && Word::of(name).is_some())
    }
}

impl AnswerLocation {
    /// Whether the run checks and writes the answers in this location.
    pub fn is_used(self) -> bool {
        self != Self::ReplacedByOutputDirectory
    }
}

impl Relation {
    pub fn word(self) -> Option<Word> {
        match self {
            Self::Same => None,
            Self::Twin(word) | Self::Inner(word) => Some(word),
        }
    }

    /// Whether answers are rarely kept in such a directory, so that its files may well be something else.
    pub fn is_rare(self) -> bool {
        match self {
            Self::Same => false,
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
