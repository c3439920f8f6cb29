//! Where each input's answer file is, and which of them clash.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use super::answer_file::is_text;
use super::find::holds_cases;
use super::names::may_hold_cases;
use super::real_paths::RealPaths;
use super::{FileError, InputFile};
use crate::compression::{Compression, plain_name};

/// Where the user wants answers.
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub directory: Option<&'a Path>,
    pub new_extension: Option<&'a str>,
}

pub struct Pair {
    pub input: InputFile,
    pub answer: PathBuf,
    clash: Option<Clash>,
}

enum Clash {
    SharedWith(PathBuf),
    AnswerIsInput,
}

impl Pair {
    /// Fails if using the answer file could destroy an input or another answer.
    pub(super) fn ensure_no_clash(&self) -> Result<(), FileError> {
        let Some(clash) = &self.clash else { return Ok(()) };
        let (input, answer) = (self.input.path.clone(), self.answer.clone());
        Err(match clash {
            Clash::SharedWith(other) => {
                FileError::SharedAnswer { input, answer, other: other.clone() }
            }
            Clash::AnswerIsInput => FileError::AnswerIsInput { input, answer },
        })
    }
}

/// Gives each input its answer path. A file that was reached twice is kept once.
pub fn pair(files: Vec<InputFile>, placement: Placement) -> Vec<Pair> {
    let mut folders = Folders::default();
    let mut inputs = HashSet::with_capacity(files.len());
    let mut seen = HashSet::with_capacity(files.len());
    let (mut pairs, mut places) = (Vec::new(), Vec::new());
    for file in files {
        let answer = answer_path(&file, placement, &mut folders);
        let (input, place) = (folders.resolve(&file.path), folders.resolve(&answer));
        inputs.extend(folders.link_target(&file.path));
        inputs.insert(input.clone());
        if seen.insert((input, place.clone())) {
            pairs.push(Pair { input: file, answer, clash: None });
            places.push(place);
        }
    }

    let mut owners = HashMap::with_capacity(places.len());
    for (nth, place) in places.iter().enumerate() {
        let first = *owners.entry(place).or_insert(nth);
        // `--ext txt` can lead to an input that this run was not given.
        let answer = &pairs[nth].answer;
        let is_other_input = placement.new_extension.is_some()
            && may_hold_cases(plain_name(answer))
            && answer.is_file()
            && holds_cases(answer).unwrap_or(false);
        if inputs.contains(place) || is_other_input {
            pairs[nth].clash = Some(Clash::AnswerIsInput);
        } else if first != nth {
            pairs[nth].clash = Some(Clash::SharedWith(pairs[first].input.path.clone()));
            pairs[first].clash = Some(Clash::SharedWith(pairs[nth].input.path.clone()));
        }
    }
    pairs
}

fn answer_path(file: &InputFile, placement: Placement, folders: &mut Folders) -> PathBuf {
    let mut folder = match placement.directory {
        Some(directory) => directory.join(&file.relative),
        None => file.path.clone(),
    };
    folder.pop();
    if let Some(sibling) = file.answer_folder() {
        folder.pop();
        let existing = folders.get(&folder).find(sibling.as_ref(), true).map(OsStr::to_owned);
        folder.push(existing.unwrap_or(sibling.into()));
    }
    // Where `a.in` and `A.in` both exist, neither may take the other's answer.
    let own_name = file.path.file_name().unwrap_or_default();
    let any_case = folders.of(&file.path).spellings(own_name).len() < 2;
    let (known, new) = file.scheme().answers(file.name(), placement.new_extension);
    let new = Compression::of(&file.path).name_for(&new);
    let listing = folders.get(&folder);
    let mut existing = known
        .iter()
        .flat_map(|name| Compression::ALL.map(|kind| kind.name_for(name)))
        .filter_map(|name| listing.find(&name, any_case).map(|found| (name, found)));
    // The best name is kept even if it is no text: that is reported when the file is opened.
    let usable = |(name, found): &(OsString, &OsStr)| {
        *name == new || is_text(&folder.join(found)).unwrap_or(true)
    };
    let name = existing.find(usable).map_or(new.as_os_str(), |(_, found)| found);
    folder.join(name)
}

/// Each folder is listed once, however many inputs it has.
#[derive(Default)]
struct Folders {
    listings: HashMap<OsString, FolderIndex>,
    real_paths: RealPaths,
}

impl Folders {
    fn get(&mut self, folder: &Path) -> &FolderIndex {
        let list = || FolderIndex::new(folder, self.real_paths.of(folder).into());
        self.listings.entry(folder.into()).or_insert_with(list)
    }

    fn of(&mut self, file: &Path) -> &FolderIndex {
        self.get(file.parent().unwrap_or(file))
    }

    /// One spelling for a directory entry, however it was reached.
    fn resolve(&mut self, file: &Path) -> OsString {
        self.of(file).real_path.join(file.file_name().unwrap_or_default()).into()
    }

    fn link_target(&mut self, file: &Path) -> Option<OsString> {
        let is_link = self.of(file).links.contains(file.file_name()?);
        is_link.then(|| self.real_paths.of(file).into())
    }
}

struct FolderIndex {
    real_path: PathBuf,
    by_lower_case: HashMap<OsString, Vec<OsString>>,
    links: HashSet<OsString>,
}

impl FolderIndex {
    /// A folder that cannot be listed counts as empty; the failure shows when a file in it is used.
    fn new(folder: &Path, real_path: PathBuf) -> Self {
        let folder = Path::new(".").join(folder);
        let mut listing = Self { real_path, by_lower_case: HashMap::new(), links: HashSet::new() };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if entry.file_type().is_ok_and(|kind| kind.is_symlink()) {
                listing.links.insert(name.clone());
            }
            listing.by_lower_case.entry(name.to_ascii_lowercase()).or_default().push(name);
        }
        listing
    }

    fn spellings(&self, name: &OsStr) -> &[OsString] {
        self.by_lower_case.get(&name.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    fn find(&self, name: &OsStr, any_case: bool) -> Option<&OsStr> {
        let spellings = self.spellings(name);
        let exact = spellings.iter().find(|&found| found == name);
        exact.or(spellings.iter().min().filter(|_| any_case)).map(OsString::as_os_str)
    }
}
