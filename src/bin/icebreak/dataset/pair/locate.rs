//! The path of an input's answer file: one that exists, or else a new one.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::answer_names;
use super::listing::{Listing, scheme_of};
use crate::compression::{Compression, plain_name};
use crate::dataset::find::names::{Scheme, may_hold_cases};
use crate::dataset::find::sniff::{holds_answers, is_text};
use crate::dataset::find::{InputFile, RealPaths};

/// Where the user wants answers.
#[derive(Clone, Copy, Default)]
pub struct Placement<'a> {
    /// `None` for beside the inputs.
    pub directory: Option<&'a Path>,
    pub new_extension: Option<&'a str>,
}

/// Lists each folder once, however many inputs it has.
#[derive(Default)]
pub struct Locator {
    listings: HashMap<OsString, Arc<Listing>>,
    real_paths: RealPaths,
}

/// The folders of one input and of its answer, which may be the same.
struct Folders {
    of_input: Arc<Listing>,
    of_answer: Arc<Listing>,
    answer_folder: PathBuf,
}

pub struct Located {
    pub path: PathBuf,
    pub exists: bool,
}

impl Locator {
    /// The answer file of each of `files`.
    pub fn locate(&mut self, files: &[&InputFile], placement: Placement) -> Vec<Located> {
        let folders: Vec<_> = files.iter().map(|file| self.folders(file, placement)).collect();
        let locate = |(file, folders): (&&InputFile, Folders)| folders.locate(file, placement);
        files.par_iter().zip(folders).map(locate).collect()
    }

    /// One spelling for a directory entry, however it was reached.
    pub fn resolve(&mut self, file: &Path) -> OsString {
        self.real_paths.of(folder_of(file)).join(file.file_name().unwrap_or_default()).into()
    }

    /// What `file` leads to, spelled as by [`resolve`](Self::resolve), if it is a link.
    pub fn link_target(&mut self, file: &Path) -> Option<OsString> {
        let is_link = self.listing(folder_of(file)).is_link(file.file_name()?);
        is_link.then(|| self.real_paths.of(file).into())
    }

    fn folders(&mut self, file: &InputFile, placement: Placement) -> Folders {
        let mut folder = match placement.directory {
            Some(directory) => directory.join(&file.relative),
            None => file.path.clone(),
        };
        folder.pop();
        if let Some(sibling) = file.answer_folder() {
            folder.pop();
            let parent = self.listing(&folder);
            folder.push(parent.find(sibling.as_ref(), true).unwrap_or(sibling.as_ref()));
        }
        Folders {
            of_input: self.listing(folder_of(&file.path)),
            of_answer: self.listing(&folder),
            answer_folder: folder,
        }
    }

    fn listing(&mut self, folder: &Path) -> Arc<Listing> {
        self.listings.entry(folder.into()).or_insert_with(|| Listing::of(folder).into()).clone()
    }
}

impl Folders {
    fn locate(&self, file: &InputFile, placement: Placement) -> Located {
        let (name, scheme) = (file.name(), file.scheme());
        let own_name = file.path.file_name().unwrap_or_default();
        // Where `a.in` and `A.in` both exist, neither may take the other's answer.
        let any_case = self.of_input.spellings(own_name).count() < 2;
        let existing = |name: OsString| self.of_answer.find_forms(&name, any_case);
        let new_plain = new_name(file, placement.new_extension);
        let new = Compression::of(&file.path).name_for(&new_plain);

        // A file that is not text, such as a compiled `a.out`, is passed over, unless it has the name
        // that a new answer would get. Opening it then reports the conflict.
        let is_usable = |found: &&OsStr| {
            found.eq_ignore_ascii_case(&new)
                || is_text(&self.answer_folder.join(found)).unwrap_or(true)
        };
        let usual = answer_names::usual(name, scheme).into_iter().chain([new_plain]);
        let found = usual.flat_map(existing).find(is_usable).or_else(|| {
            // Making the variants of every name would double the time of a search.
            if self.of_answer.has_only_inputs() {
                return None;
            }
            let has_own_folder = file.answer_folder().is_some();
            let variants = answer_names::variants(name).into_iter();
            (variants.filter(|variant| has_own_folder || variant != name).flat_map(existing))
                .find(|found| self.is_own_answer(found, own_name))
        });
        Located { path: self.answer_folder.join(found.unwrap_or(&new)), exists: found.is_some() }
    }

    /// Whether the file called `variant` holds answers, and could be no other input's. Its name is
    /// not proof enough: `a.sol` may be someone's program, which `--force` would then replace.
    fn is_own_answer(&self, variant: &OsStr, own_name: &OsStr) -> bool {
        scheme_of(variant) == Scheme::Other
            && !self.of_input.is_claimed(variant, own_name)
            && holds_answers(&self.answer_folder.join(variant))
    }
}

/// The name for a new answer, without `.gz` or `.zst`.
fn new_name(file: &InputFile, extension: Option<&str>) -> OsString {
    let (name, scheme) = (file.name(), file.scheme());
    match &file.answer_beside {
        // A file such as `I.1` is an input only because `O.1` lies beside it. It keeps that answer
        // name under `-o`, or else `I.1` and `I.2` would both get `I.ans`.
        Some(beside) if scheme == Scheme::Other && !may_hold_cases(name) && extension.is_none() => {
            plain_name(beside).into()
        }
        _ => answer_names::new(name, scheme, extension),
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
