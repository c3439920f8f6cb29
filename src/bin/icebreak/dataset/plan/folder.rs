//! A folder as it was listed, which is all that the pairing rule knows of the disk.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::rule::Place;

/// A folder's position in the list of all folders. However many paths lead to a folder, it has one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FolderId(pub usize);

#[derive(Default)]
pub struct Folder {
    pub id: FolderId,
    /// The path by which it was first reached.
    pub path: PathBuf,
    /// The absolute path without any symlink.
    pub real: PathBuf,
    /// Why it could not be listed, until that is reported.
    pub error: Option<io::Error>,
    pub files: Vec<File>,
    /// Sorted by `family`, so that the twins of one folder are quickly found among thousands.
    pub subfolders: Vec<Subfolder>,
    /// Where the answers to its inputs may be. Empty if the rule is to leave the folder alone.
    pub places: Vec<Place>,
    /// Whether it is called `in` or `input`, which makes an input of every `.txt` in it.
    pub is_for_inputs: bool,
    /// The position on the command line of the directory whose search found it.
    pub argument: Option<usize>,
    /// Whether the rule may open any of its files.
    pub is_examined: bool,
    /// How many levels it lies below the directory that was searched.
    pub depth: usize,
    /// Whether an answer file in it that has no input is to be reported.
    pub reports_orphans: bool,
}

#[derive(Default)]
pub struct File {
    pub name: OsString,
    /// The position on the command line at which it is named.
    pub argument: Option<usize>,
    pub is_link: bool,
    /// Whether it is a pipe, a socket or a device, which must not be opened unless it is named.
    pub is_special: bool,
    pub is_excluded: bool,
}

pub struct Subfolder {
    pub name: OsString,
    /// The same for names that differ only in their words for "in" and "out".
    pub family: u64,
    pub is_link: bool,
}

/// A source of folders: the disk, or a table in a test.
pub trait Lister {
    /// A folder that does not exist is empty.
    fn list(&mut self, path: &Path) -> &mut Folder;
}

impl Folder {
    /// Where a new answer goes unless its neighbours are elsewhere.
    pub fn default_place(&self) -> &Place {
        self.places.iter().find(|place| place.is_default).expect("a folder in use has a default")
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
