//! The rule that gives every file of a folder its part. It is a pure function, of the files' names
//! and of what the few that it asks about hold.
//!
//! ```text
//!   sure inputs ─► join ─► inputs by their signs ─► join ─► new names for the rest
//! ```
//!
//! The sure inputs go first, so that an answer of theirs makes no other file an input: beside `a.in`
//! and `a.ans`, the notes `a.txt` and the program `a` stay what they are.

mod habit;
mod inputs;
mod join;

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::hash::Hash;
use std::sync::OnceLock;

use self::habit::Habits;
use super::name::{Name, folded, os_string};
use super::sniff::Holds;
use super::words::Keyword;

/// Fewer files than this are not worth sharing out among threads.
const FILES_AT_ONCE: usize = 64;

pub struct File<'a> {
    pub name: Name<'a>,
    /// Its index in [`Setting::folders`].
    pub folder: usize,
    pub role: Role,
    /// False if it is another folder's answer, or lies beside inputs whose answers are under `-o`.
    pub may_be_an_answer: bool,
}

/// What is known beforehand of whether a file is an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Unknown,
    /// It is one, since the command line gives it. It joins no earlier than a search would have it join,
    /// so that naming a file changes no other input's answer.
    Named,
    Input,
    NoInput,
}

pub struct Setting<'a> {
    /// For each folder, the word for "out" that makes it one of answers. The inputs' own folder is the
    /// first, and may have none.
    pub folders: Vec<Option<Keyword>>,
    /// The folders before this index pair with an `in` folder, and so are preferred to the first.
    pub twins_end: usize,
    /// The index of the folder in which a new answer usually goes.
    pub new_folder: usize,
    /// Whether the inputs lie directly in a folder such as `in`.
    pub in_input_folder: bool,
    /// The user's choice in place of `ans`.
    pub extension: Option<&'a str>,
}

#[derive(Clone, PartialEq)]
pub enum Part {
    Input(OwnAnswer),
    Answer,
    /// It could have been the answer of an input, but another is, or two inputs claim it.
    Spare,
    Other,
}

#[derive(Clone, PartialEq)]
pub enum OwnAnswer {
    /// Only while the rule is at work.
    Undecided,
    /// The index of a file.
    Existing(usize),
    New {
        folder: usize,
        name: OsString,
    },
}

/// The part of each of `files`. `holds` says what the file with some index starts with.
pub fn give_parts(
    files: &[File],
    setting: &Setting,
    holds: impl Fn(usize) -> Holds + Sync,
) -> Vec<Part> {
    let known: Vec<OnceLock<Holds>> = files.iter().map(|_| OnceLock::new()).collect();
    let holds = &|nth: usize| *known[nth].get_or_init(|| holds(nth));
    let mut rule =
        Rule { files, setting, holds, parts: vec![Part::Other; files.len()], inputs: Vec::new() };
    rule.take_sure_inputs();
    rule.join();
    if rule.take_inputs_by_signs() {
        rule.join();
    }
    rule.name_new_answers();
    rule.parts
}

struct Rule<'a> {
    files: &'a [File<'a>],
    setting: &'a Setting<'a>,
    holds: &'a (dyn Fn(usize) -> Holds + Sync),
    parts: Vec<Part>,
    inputs: Vec<usize>,
}

impl Rule<'_> {
    fn name_new_answers(&mut self) {
        let unanswered: Vec<usize> = self.unanswered().collect();
        if unanswered.is_empty() {
            return;
        }
        let pairs = self.inputs.iter().filter_map(|&input| match self.parts[input] {
            Part::Input(OwnAnswer::Existing(answer)) => {
                Some((&self.files[input].name, &self.files[answer]))
            }
            _ => None,
        });
        let habits = Habits::of(pairs.map(|(input, answer)| (input, answer.folder, &answer.name)));
        let taken: OnceLock<HashSet<_>> = OnceLock::new();
        let is_free = |(folder, name): &(usize, Vec<u8>)| {
            let present = || {
                self.files.iter().filter(|file| file.may_be_an_answer || file.role == Role::Named)
            };
            let all = || present().map(|file| (file.folder, folded(file.name.plain))).collect();
            !taken.get_or_init(all).contains(&(*folder, folded(name)))
        };
        let Setting { new_folder, extension, .. } = *self.setting;
        for input in unanswered {
            let name = &self.files[input].name;
            let is_chosen = extension.is_some() && name.takes_an_extension(new_folder > 0);
            let (folder, plain) = (habits.answer_to(name).filter(|_| !is_chosen).filter(is_free))
                .unwrap_or_else(|| {
                    (new_folder, name.usual_answer(new_folder > 0, extension.unwrap_or("ans")))
                });
            let name = name.compression.name_for(os_string(plain));
            self.parts[input] = Part::Input(OwnAnswer::New { folder, name });
        }
    }

    fn unanswered(&self) -> impl Iterator<Item = usize> {
        self.inputs
            .iter()
            .copied()
            .filter(|&input| self.parts[input] == Part::Input(OwnAnswer::Undecided))
    }

    /// The files that have no part yet, and whose name or folder is that of an answer.
    fn offers(&self) -> Vec<usize> {
        let is_offer = |&nth: &usize| {
            let File { name, folder, may_be_an_answer, .. } = &self.files[nth];
            matches!(self.parts[nth], Part::Other | Part::Spare)
                && *may_be_an_answer
                && (self.setting.folders[*folder].is_some() || name.word_for_out().is_some())
        };
        (0..self.files.len()).filter(is_offer).collect()
    }

    /// A grid of walls is all numbers too, so a file that may be an input must not start with a case.
    fn holds_answers(&self, nth: usize) -> bool {
        let (name, holds) = (&self.files[nth].name, (self.holds)(nth));
        holds.numbers && !(holds.a_case && (name.is_bare() || name.ends_like_an_input()))
    }
}

/// Each key with its value, or `None` if it has several that differ.
fn sole_values<K: Eq + Hash, V: PartialEq>(
    entries: impl Iterator<Item = (K, V)>,
) -> HashMap<K, Option<V>> {
    let mut values: HashMap<K, Option<V>> = HashMap::with_capacity(entries.size_hint().0);
    for (key, value) in entries {
        values
            .entry(key)
            .and_modify(|sole| _ = sole.take_if(|known| *known != value))
            .or_insert(Some(value));
    }
    values
}
