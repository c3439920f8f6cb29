//! The names in one folder, so that looking for an answer costs no call to the system.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::answer_names;
use crate::compression::{Compression, plain_name};
use crate::dataset::find::names::{Scheme, may_hold_cases};
use crate::dataset::find::sniff::holds_cases;

/// Names, grouped by their [`key`].
type NamesByKey = HashMap<OsString, Vec<OsString>>;

pub struct Listing {
    folder: PathBuf,
    names: NamesByKey,
    links: Vec<OsString>,
    /// For each answer name, the files here whose answer it could be. Few folders need this.
    claimants: OnceLock<NamesByKey>,
    has_only_inputs: OnceLock<bool>,
}

impl Listing {
    /// A folder that cannot be listed counts as empty; the failure shows when a file in it is used.
    pub fn of(folder: &Path) -> Self {
        let (folder, mut names, mut links) =
            (Path::new(".").join(folder), NamesByKey::new(), Vec::new());
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            if entry.file_type().is_ok_and(|kind| kind.is_symlink()) {
                links.push(name.clone());
            }
            names.entry(key(&name)).or_default().push(name);
        }
        links.sort();
        Self { folder, names, links, claimants: OnceLock::new(), has_only_inputs: OnceLock::new() }
    }

    pub fn is_link(&self, name: &OsStr) -> bool {
        self.links.binary_search_by(|link| link.as_os_str().cmp(name)).is_ok()
    }

    /// Whether every name here marks an input, as in a dataset that is not yet solved.
    pub fn has_only_inputs(&self) -> bool {
        let is_input = |name: &OsString| scheme_of(name) != Scheme::Other;
        *self.has_only_inputs.get_or_init(|| self.names.values().flatten().all(is_input))
    }

    /// The entries that are `name` in any letter case.
    pub fn spellings<'a>(&'a self, name: &OsStr) -> impl Iterator<Item = &'a OsStr> + Clone {
        let alike = self.names.get(&key(name)).into_iter().flatten();
        alike.map(OsString::as_os_str).filter(move |found| found.eq_ignore_ascii_case(name))
    }

    /// The entry that is `name`, or else, with `any_case`, the first that is it in other letters.
    pub fn find(&self, name: &OsStr, any_case: bool) -> Option<&OsStr> {
        let spellings = self.spellings(name);
        let exact = spellings.clone().find(|&found| found == name);
        exact.or_else(|| spellings.min().filter(|_| any_case))
    }

    /// What [`find`](Self::find) gives for `name` as it is, then as `.gz`, then as `.zst`.
    pub fn find_forms(&self, name: &OsStr, any_case: bool) -> Vec<&OsStr> {
        if !self.names.contains_key(&key(name)) {
            return Vec::new();
        }
        let find = |kind: &Compression| self.find(&kind.name_for(name), any_case);
        Compression::ALL.iter().filter_map(find).collect()
    }

    /// Whether `answer` could be the answer of an input here, other than the one called `own`.
    pub fn is_claimed(&self, answer: &OsStr, own: &OsStr) -> bool {
        let claimants = self.claimants.get_or_init(|| self.list_claimants());
        let is_input = |name: &OsString| {
            let path = self.folder.join(name);
            scheme_of(name) != Scheme::Other
                || (path.is_file() && holds_cases(&path).unwrap_or(true))
        };
        let others = claimants.get(&key(answer)).into_iter().flatten();
        others.filter(|name| key(name) != key(own)).any(is_input)
    }

    fn list_claimants(&self) -> NamesByKey {
        let mut claimants = NamesByKey::new();
        for name in self.names.values().flatten() {
            let (plain, scheme) = (plain_name(name.as_ref()), scheme_of(name));
            if scheme != Scheme::Other || may_hold_cases(plain) {
                let usual = answer_names::usual(plain, scheme);
                for answer in usual.into_iter().chain(answer_names::variants(plain)) {
                    claimants.entry(key(&answer)).or_default().push(name.clone());
                }
            }
        }
        claimants
    }
}

/// The scheme of a file's name alone, wherever the file lies.
pub fn scheme_of(name: &OsStr) -> Scheme {
    Scheme::of(plain_name(name.as_ref()), false, false)
}

/// A name in lower case, and without `.gz` or `.zst`.
fn key(name: &OsStr) -> OsString {
    plain_name(name.as_ref()).as_os_str().to_ascii_lowercase()
}
