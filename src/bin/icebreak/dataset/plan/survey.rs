//! Applying the rule to folders on the disk. A folder is always planned whole, whichever of its files
//! the command wants, so an input has the same answer however it is given.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::answer_folders::{AnswerFolders, Home, owner};
use super::exclusion::Exclusions;
use super::listing::{FolderEntry, Listing, Listings, word_of};
use super::name::Name;
use super::rule::{File, OwnAnswer, Part, Role, give_parts};
use super::sniff::Holds;
use crate::compression::Compression;

pub struct Survey<'a> {
    pub listings: Listings<'a>,
    pub exclusions: Exclusions<'a>,
    /// The folders beside which an `out` may be made, since that lies within a directory given.
    pub inner_folders: HashSet<PathBuf>,
    pub extension: Option<&'a str>,
    pub planned: HashMap<OsString, Arc<FolderPlan>>,
}

pub struct FolderPlan {
    /// The folders that answers may lie in.
    pub folders: Vec<Arc<Listing>>,
    /// The files that the rule was given, each as a folder and an index among its files. Those of the
    /// inputs' own folder come first, and in their order.
    files: Vec<(usize, usize)>,
    pub parts: Vec<Part>,
}

/// An input's answer.
pub struct Located<'a> {
    /// Its index in [`FolderPlan::folders`].
    pub folder: usize,
    pub name: &'a OsStr,
    /// `None` if it does not exist.
    pub entry: Option<&'a FolderEntry>,
}

impl FolderPlan {
    /// `None` unless the `nth` file of the folder is an input.
    pub fn answer_to(&self, nth: usize) -> Option<Located<'_>> {
        let Part::Input(answer) = &self.parts[nth] else { return None };
        Some(match answer {
            OwnAnswer::Undecided => return None,
            OwnAnswer::New { folder, name } => Located { folder: *folder, name, entry: None },
            OwnAnswer::Existing(file) => {
                let (folder, nth) = self.files[*file];
                let entry = &self.folders[folder].files[nth];
                Located { folder, name: &entry.name, entry: Some(entry) }
            }
        })
    }
}

impl Survey<'_> {
    /// The parts of the files in `listing`, with answers beside the inputs.
    pub fn plan(&mut self, listing: &Arc<Listing>) -> Arc<FolderPlan> {
        let path = &listing.place.path;
        if let Some(plan) = self.planned.get(path.as_os_str()) {
            return plan.clone();
        }
        let given = self.parts_given_by_owner(listing);
        let may_make_twin = self.inner_folders.contains(path);
        let home = Home { inputs: path, answers: path, depth: usize::MAX, may_make_twin };
        let folders = AnswerFolders::of(home, self.extension, &mut self.listings);
        let plan = self.apply_rule(listing, self.own_files(listing, &given), &folders, 1, &given);
        self.planned.entry(path.into()).or_insert(plan.into()).clone()
    }

    /// The parts of the files in `listing`, with answers in the tree of `-o`.
    pub fn plan_elsewhere(&mut self, listing: &Arc<Listing>, home: Home) -> Arc<FolderPlan> {
        let mut folders = AnswerFolders::of(home, self.extension, &mut self.listings);
        // `solve in -o out` finds the answers that a search would.
        folders.setting.folders[0] =
            home.answers.file_name().and_then(word_of).filter(|word| word.is_out);
        let beside = self.plan(listing);
        let mut own = self.own_files(listing, &beside.parts);
        // The answers in the mirror image of an `out` folder are its owner's, and so no sign of an input.
        let has_owner = owner(listing, &mut self.listings).is_some();
        for file in &mut own {
            file.may_be_an_answer = false;
            if has_owner && file.role == Role::Unknown {
                file.role = Role::NoInput;
            }
        }
        let mut plan = self.apply_rule(listing, own, &folders, 0, &beside.parts);
        // `input.small` and `input.large` would both get `input.ans`. So an input with such an extension
        // keeps the name that its answer has beside it.
        for (nth, entry) in listing.files.iter().enumerate().filter(|_| self.extension.is_none()) {
            if let Part::Input(OwnAnswer::New { name, .. }) = &mut plan.parts[nth]
                && let Some(Located { folder: 0, entry: Some(answer), .. }) = beside.answer_to(nth)
                && Name::of(&entry.name, None).has_a_foreign_extension()
            {
                name.clone_from(&answer.name);
            }
        }
        plan.into()
    }

    /// The files of `listing` as the rule takes them. Another plan has `given` some a part.
    fn own_files<'l>(&self, listing: &'l Listing, given: &[Part]) -> Vec<File<'l>> {
        let mut files = self.files_of(listing, 0, Role::Unknown);
        set_copies_aside(listing, &mut files);
        for ((file, entry), part) in files.iter_mut().zip(&listing.files).zip(given) {
            file.may_be_an_answer = !entry.is_named && *part == Part::Other;
            if matches!(part, Part::Input(_)) {
                file.role = Role::Input;
            } else if entry.is_named {
                file.role = Role::Named;
            } else if entry.is_special
                || file.name.is_clutter()
                || file.name.is_archive()
                || *part == Part::Answer
            {
                file.role = Role::NoInput;
            }
        }
        files
    }

    /// Runs the rule on the `own` files of `listing`, and on those of the `folders` from `first` on. An own
    /// file that gets no part keeps the one that it was `given`.
    fn apply_rule<'f>(
        &self,
        listing: &'f Listing,
        own: Vec<File<'f>>,
        folders: &'f AnswerFolders,
        first: usize,
        given: &[Part],
    ) -> FolderPlan {
        let mut indices: Vec<_> = (0..own.len()).map(|nth| (0, nth)).collect();
        let mut files = own;
        for (folder, listing) in folders.listings.iter().enumerate().skip(first) {
            indices.extend((0..listing.files.len()).map(|nth| (folder, nth)));
            files.extend(self.files_of(listing, folder, Role::NoInput));
        }
        let mut parts = give_parts(&files, &folders.setting, |file| {
            let (folder, nth) = indices[file];
            holds(if file < listing.files.len() { listing } else { &folders.listings[folder] }, nth)
        });
        for (part, given) in parts.iter_mut().zip(given).filter(|(part, _)| **part == Part::Other) {
            part.clone_from(given);
        }
        FolderPlan { folders: folders.listings.clone(), files: indices, parts }
    }

    fn files_of<'l>(&self, listing: &'l Listing, folder: usize, role: Role) -> Vec<File<'l>> {
        listing
            .files
            .iter()
            .map(|entry| File {
                name: Name::of(&entry.name, self.extension),
                folder,
                role,
                may_be_an_answer: true,
            })
            .collect()
    }

    /// What the files of an `out` folder are to the inputs that it belongs to.
    fn parts_given_by_owner(&mut self, listing: &Listing) -> Vec<Part> {
        let mut given = vec![Part::Other; listing.files.len()];
        if let Some(owner) = owner(listing, &mut self.listings).filter(|_| !given.is_empty()) {
            let owner = self.listings.of(&owner);
            let plan = self.plan(&owner);
            let is_here: Vec<bool> =
                plan.folders.iter().map(|folder| std::ptr::eq(&**folder, listing)).collect();
            for (&(_, nth), part) in
                plan.files.iter().zip(&plan.parts).filter(|((folder, _), _)| is_here[*folder])
            {
                given[nth] = part.clone();
            }
        }
        given
    }

    /// Whether the `nth` file of `listing` is an answer by its name and its text, but no input's.
    pub fn is_orphan(&mut self, listing: &Arc<Listing>, nth: usize) -> bool {
        let name = Name::of(&listing.files[nth].name, self.extension);
        let is_among_answers =
            listing.place.path.file_name().and_then(word_of).is_some_and(|word| word.is_out)
                || owner(listing, &mut self.listings).is_some();
        self.plan(listing).parts[nth] == Part::Other
            && (name.has_extension("ans")
                || ((is_among_answers || name.word_for_out().is_some())
                    && holds(listing, nth).numbers))
    }

    /// The real path of the answer to the file at the real path `input`, if that is an input.
    pub fn answer_beside(&mut self, input: &Path) -> Option<PathBuf> {
        let listing = self.listings.of(input.parent()?);
        let (plan, nth) = (self.plan(&listing), listing.index_of(input.file_name()?)?);
        plan.answer_to(nth).map(|answer| plan.folders[answer.folder].place.real.join(answer.name))
    }
}

/// Of files that differ only in their compression, one may be an input: one that is named, or else the
/// plainest.
fn set_copies_aside(listing: &Listing, files: &mut [File]) {
    if files.iter().all(|file| file.name.compression == Compression::Plain) {
        return;
    }
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by_key(|&nth| {
        (!listing.files[nth].is_named, files[nth].name.compression, files[nth].name.whole)
    });
    let mut seen = HashSet::new();
    for nth in order {
        if !seen.insert(files[nth].name.plain) {
            files[nth].role = Role::NoInput;
        }
    }
}

fn holds(listing: &Listing, nth: usize) -> Holds {
    let FolderEntry { name, is_special, .. } = &listing.files[nth];
    if *is_special {
        Holds { a_case: false, numbers: false, text: false }
    } else {
        Holds::of(&listing.place.path.join(name))
    }
}
