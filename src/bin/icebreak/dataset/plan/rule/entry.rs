//! A file while the rule is at work: its name, what it holds, and its role so far.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use foldhash::{HashMap, HashMapExt};

use super::name::Name;
use super::words::{family, rank};
use crate::compression::{Compression, must_be_unpacked};
use crate::dataset::holds::Holds;
use crate::dataset::plan::folder::{File, Folder};

pub struct Entry<'a> {
    pub folder: &'a Folder,
    pub file: &'a File,
    pub name: Name<'a>,
    /// The [`family`] of its stem.
    pub family: u64,
    pub may_be_an_input: bool,
    pub role: Cell<Role>,
    /// `None` until the file has been opened.
    pub holds: Cell<Option<Holds>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Unknown,
    Input,
    /// An input that has an answer file.
    AnsweredInput,
    /// It has one of an input's answer names, but that name may not count.
    Claimed,
    Answer,
    /// An answer file that has no input.
    Orphan,
}

impl<'a> Entry<'a> {
    /// The files of all the folders that have places.
    pub fn all(folders: &'a [Folder], chosen: Option<&str>) -> Vec<Self> {
        let mut entries = Vec::with_capacity(folders.iter().map(|each| each.files.len()).sum());
        for folder in folders.iter().filter(|folder| !folder.places.is_empty()) {
            entries.extend(folder.files.iter().map(|file| Self::of(folder, file, chosen)));
        }
        set_copies_aside(&mut entries);
        leave_neighbours_closed(&entries);
        entries
    }

    pub fn is_input(&self) -> bool {
        matches!(self.role.get(), Role::Input | Role::AnsweredInput)
    }

    /// Whether a search found it, and it is neither an input nor an answer.
    pub fn is_ignored(&self) -> bool {
        !(self.is_input() || self.role.get() == Role::Answer || self.name.is_clutter())
            && self.argument().is_some()
    }

    pub fn is_named(&self) -> bool {
        self.file.argument.is_some()
    }

    /// The position on the command line of the first path that asks for this file, if any does.
    pub fn argument(&self) -> Option<usize> {
        let found = self.folder.argument.filter(|_| !self.file.is_excluded);
        self.file.argument.into_iter().chain(found).min()
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path.join(&self.file.name)
    }

    /// One spelling for the directory entry, however it was reached.
    pub fn real_path(&self) -> PathBuf {
        self.folder.real.join(&self.file.name)
    }

    pub fn has_an_inputs_name(&self) -> bool {
        self.name.is_of_an_input(self.folder.is_for_inputs)
    }

    /// The families of its answers' stems.
    pub fn answer_families(&self) -> impl Iterator<Item = u64> + use<> {
        let short = self.name.short_stem().map(family).filter(|&short| short != self.family);
        [self.family].into_iter().chain(short)
    }

    fn of(folder: &'a Folder, file: &'a File, chosen: Option<&str>) -> Self {
        let name = Name::of(&file.name, chosen);
        let is_archive = || must_be_unpacked(file.name.as_ref());
        let is_barred = rank(name.extension.as_bytes()).is_some() || name.is_clutter();
        let may_be_an_input =
            file.argument.is_some() || !(is_barred || file.is_special || is_archive());
        let (role, holds) = (Role::Unknown.into(), file.is_special.then_some(Holds::Binary).into());
        Self { folder, file, family: family(&name.folded_stem), name, may_be_an_input, role, holds }
    }
}

/// Of a folder's files that differ only in their compression, one may be an input: one that is named, or
/// else the plainest.
fn set_copies_aside<'a>(entries: &mut [Entry<'a>]) {
    if entries.iter().all(|entry| entry.name.compression == Compression::Plain) {
        return;
    }
    let order = |entry: &Entry<'a>| (!entry.is_named(), entry.name.compression, entry.name.whole);
    let mut firsts = HashMap::new();
    for entry in entries.iter().filter(|entry| entry.may_be_an_input) {
        let first = firsts.entry((entry.folder.id, entry.name.plain)).or_insert(order(entry));
        *first = order(entry).min(*first);
    }
    for entry in entries.iter_mut().filter(|entry| entry.may_be_an_input && !entry.is_named()) {
        entry.may_be_an_input = firsts[&(entry.folder.id, entry.name.plain)] == order(entry);
    }
}

/// In a large folder the neighbours of a named file are judged by their names, so that solving each file in a
/// run of its own does not open all the others. Only those that could be its answer or its rival are opened.
fn leave_neighbours_closed(entries: &[Entry]) {
    let named = entries.iter().filter(|entry| entry.is_named());
    let families: BTreeSet<u64> = named.flat_map(Entry::answer_families).collect();
    for entry in entries.iter().filter(|entry| !entry.folder.is_examined) {
        if !families.contains(&entry.family) {
            entry.holds.set(Some(Holds::Unknown));
        }
    }
}
