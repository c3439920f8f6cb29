//! Folders, each listed once however many paths lead to it.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, io};

use super::name::folded;
use super::words::Keyword;
use crate::links::hops;
use crate::output::Tally;

/// Where a folder is. It need not exist.
#[derive(Clone, PartialEq)]
pub struct Location {
    /// The absolute path that the rules for names go by. Links on it are followed, except one such as
    /// `in`, whose own name pairs it with the `out` beside it.
    pub path: PathBuf,
    /// The absolute path without any link.
    pub real: PathBuf,
}

pub struct Listing {
    pub place: Location,
    pub files: Vec<FolderEntry>,
    /// Sorted, so that nothing depends on the file system's order.
    pub folders: Vec<FolderEntry>,
    /// The folders that are named by a word for "in" or "out".
    pub word_folders: Vec<(OsString, Keyword)>,
    /// For each name that the command line gives, its index in `files`.
    named: HashMap<OsString, usize>,
    /// The same for every name. Only links need it.
    indices: OnceLock<HashMap<OsString, usize>>,
    /// Whether `files` has all that exist. A folder may let its files be opened, and not listed.
    pub is_whole: bool,
    /// Why the folder could not be listed, until that is reported.
    pub error: Mutex<Option<io::Error>>,
}

pub struct FolderEntry {
    pub name: OsString,
    pub is_link: bool,
    pub is_named: bool,
    /// Whether it is a pipe, a socket or a device, which must not be opened unasked.
    pub is_special: bool,
}

pub struct Listings<'a> {
    /// Counts the entries that have been listed.
    tally: &'a Tally,
    places: HashMap<OsString, Location>,
    listings: HashMap<OsString, Arc<Listing>>,
    /// For each folder that is not yet listed, the files in it that the command line gives.
    named: HashMap<PathBuf, Vec<OsString>>,
}

impl<'a> Listings<'a> {
    pub fn new(tally: &'a Tally) -> Self {
        Self { tally, places: HashMap::new(), listings: HashMap::new(), named: HashMap::new() }
    }

    /// Takes note that the command line gives `file`. Its folder must not have been listed yet.
    pub fn name(&mut self, file: &Path) {
        let folder = self.place(folder_of(file)).path.clone();
        self.named.entry(folder).or_default().extend(file.file_name().map(OsString::from));
    }

    pub fn of(&mut self, folder: &Path) -> Arc<Listing> {
        let (place, tally) = (self.place(folder).clone(), self.tally);
        let known = self.listings.entry(place.path.clone().into());
        let named = self.named.remove(&place.path).unwrap_or_default();
        known.or_insert_with(|| Listing::of(place, named, tally).into()).clone()
    }

    /// Each place is worked out from its parent's, because resolving every path from the root takes
    /// time cubic in the depth.
    pub fn place(&mut self, folder: &Path) -> &Location {
        let is_unknown = |above: &&Path| !self.places.contains_key(above.as_os_str());
        let unknown: Vec<&Path> = folder.ancestors().take_while(is_unknown).collect();
        for folder in unknown.into_iter().rev() {
            let resolved = || fs::canonicalize(Path::new(".").join(folder));
            let without_links = |real: PathBuf| Location { path: real.clone(), real };
            let parent = folder.parent().map(|parent| &self.places[parent.as_os_str()]);
            let place = match (parent, folder.components().next_back()) {
                (Some(parent), Some(Component::Normal(name))) => {
                    match folder.is_symlink().then(resolved).and_then(Result::ok) {
                        Some(real) if word_of(name).is_none() => without_links(real),
                        real => Location {
                            path: parent.path.join(name),
                            real: real.unwrap_or_else(|| parent.real.join(name)),
                        },
                    }
                }
                (Some(parent), Some(Component::ParentDir)) => {
                    without_links(parent.real.parent().unwrap_or(&parent.real).into())
                }
                _ => without_links(resolved().unwrap_or_else(|_| folder.into())),
            };
            self.places.insert(folder.into(), place);
        }
        &self.places[folder.as_os_str()]
    }

    /// One spelling for a directory entry, however it was reached.
    pub fn real_path(&mut self, file: &Path) -> PathBuf {
        self.place(folder_of(file)).real.join(file.file_name().unwrap_or_default())
    }

    /// The absolute path without any link of what `file` leads to, which need not exist.
    pub fn target(&mut self, file: &Path) -> PathBuf {
        self.real_path(&hops(file).last().unwrap_or_default())
    }

    /// A path to the folder at `place`, spelled as a way from the folder `from`.
    pub fn way(&mut self, from: &Path, place: &Path) -> PathBuf {
        let mut way = from.to_owned();
        loop {
            let here = self.place(&way).path.clone();
            if let Ok(rest) = place.strip_prefix(&here) {
                way.extend(rest);
                return way;
            }
            let Some(above) = here.parent() else { return place.into() };
            match way.parent() {
                Some(parent) if self.place(parent).path == above => way = parent.into(),
                _ => way.push(".."),
            }
        }
    }
}

impl Listing {
    /// The index in `files` of the one that is called `name`.
    pub fn index_of(&self, name: &OsStr) -> Option<usize> {
        let all =
            || self.files.iter().zip(0..).map(|(file, nth)| (file.name.clone(), nth)).collect();
        self.named.get(name).or_else(|| self.indices.get_or_init(all).get(name)).copied()
    }

    fn of(place: Location, named: Vec<OsString>, tally: &Tally) -> Self {
        let mut listing = Self {
            place,
            files: Vec::new(),
            folders: Vec::new(),
            word_folders: Vec::new(),
            named: HashMap::new(),
            indices: OnceLock::new(),
            is_whole: true,
            error: Mutex::default(),
        };
        let error = listing.read(tally).err();
        listing.is_whole =
            error.as_ref().is_none_or(|error| error.kind() == io::ErrorKind::NotFound);
        listing.error = error.into();
        if !named.is_empty() {
            listing.mark(named);
        }
        listing.folders.sort_by(|a, b| a.name.cmp(&b.name));
        let with_word =
            |folder: &FolderEntry| word_of(&folder.name).map(|word| (folder.name.clone(), word));
        listing.word_folders = listing.folders.iter().filter_map(with_word).collect();
        listing
    }

    /// A file system may know a file by another spelling than it lists, or refuse to list it.
    fn mark(&mut self, named: Vec<OsString>) {
        let mut spellings: HashMap<Vec<u8>, Vec<usize>> =
            named.iter().map(|name| (folded(name.as_encoded_bytes()).into(), Vec::new())).collect();
        for (nth, file) in self.files.iter().enumerate() {
            if let Some(alike) = spellings.get_mut(&*folded(file.name.as_encoded_bytes())) {
                alike.push(nth);
            }
        }
        for name in named {
            let alike = &spellings[&*folded(name.as_encoded_bytes())];
            let exact = alike.iter().find(|&&nth| self.files[nth].name == name);
            let nth = exact.or(alike.first()).copied().unwrap_or_else(|| {
                self.files.push(FolderEntry {
                    name: name.clone(),
                    is_link: false,
                    is_named: true,
                    is_special: false,
                });
                self.files.len() - 1
            });
            self.files[nth].is_named = true;
            self.named.insert(name, nth);
        }
    }

    fn read(&mut self, tally: &Tally) -> io::Result<()> {
        for entry in fs::read_dir(&self.place.path)? {
            let entry = entry?;
            let own_kind = entry.file_type()?;
            let is_link = own_kind.is_symlink();
            // A link that leads nowhere counts as a file, which then cannot be read.
            let kind = if is_link {
                fs::metadata(entry.path()).ok().map(|found| found.file_type())
            } else {
                Some(own_kind)
            };
            let is_special = kind.is_some_and(|kind| !kind.is_file());
            let list = if kind.is_some_and(|kind| kind.is_dir()) {
                &mut self.folders
            } else {
                &mut self.files
            };
            list.push(FolderEntry {
                name: entry.file_name(),
                is_link,
                is_named: false,
                is_special,
            });
            tally.add_file();
        }
        Ok(())
    }
}

pub fn word_of(folder: &OsStr) -> Option<Keyword> {
    Keyword::of_folder(folder.as_encoded_bytes())
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Like `Path::join`, which allocates twice. A plan joins several paths for each file.
pub fn file_in(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.push(folder);
    path.push(name);
    path
}
