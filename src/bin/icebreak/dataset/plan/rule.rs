//! The rule that gives every file of a folder its part. It is a pure function, of the files' names
//! and of what the few that it asks about hold.
//!
//! ```text
//!   sure inputs ─► join ─► inputs by their signs ─► join ─► new names for the rest
//! ```
//!
//! The sure inputs go first, so that an answer of theirs makes no other file an input: beside `a.in`
//! and `a.ans`, the notes `a.txt` and the program `a` stay what they are.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::habit::Habits;
use super::name::{Name, folded, os_string, split_last_part};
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

/// An input that has no answer so far has this in its place.
const UNANSWERED: Part = Part::Input(OwnAnswer::Existing(usize::MAX));

/// What an input and its answer have in common.
type Key = for<'a> fn(&Name<'a>) -> Cow<'a, [u8]>;

/// The keys of inputs and of answers, for each try of the join.
const KEYS: [(Key, Key); 5] = {
    let stem: Key = |name| name.stem.into();
    let folded_stem: Key = |name| folded(name.stem);
    let roots: Key = |name| name.stem_with_roots();
    let roots_and_extension: Key =
        |name| [&name.stem_with_roots(), &b"/"[..], name.extension].concat().into();
    let shorter_stem: Key = |name| {
        let parts = split_last_part(name.stem).filter(|_| !name.ends_like_an_input());
        folded(parts.map_or(name.stem, |(first, _)| first))
    };
    [
        (stem, stem),
        (folded_stem, folded_stem),
        (roots, roots),
        (roots_and_extension, roots_and_extension),
        (shorter_stem, folded_stem),
    ]
};

struct Rule<'a> {
    files: &'a [File<'a>],
    setting: &'a Setting<'a>,
    holds: &'a (dyn Fn(usize) -> Holds + Sync),
    parts: Vec<Part>,
    inputs: Vec<usize>,
}

impl Rule<'_> {
    fn take_sure_inputs(&mut self) {
        self.take_inputs(Role::Input, |_, _, _| true);
        for role in [Role::Unknown, Role::Named] {
            self.take_inputs(role, |rule, nth, name| {
                name.is_of_an_input(rule.setting.in_input_folder)
                    || (name.is_bare() && !name.ends_like_an_answer() && (rule.holds)(nth).a_case)
            });
        }
        self.take_siblings();
    }

    /// Takes the files that show two of three signs, and those that are named. Returns whether there
    /// were any.
    fn take_inputs_by_signs(&mut self) -> bool {
        let sure = self.inputs.len();
        if self.inputs.len() + self.parts.iter().filter(|part| **part == Part::Answer).count()
            == self.files.len()
        {
            return false;
        }
        // Each key with one of its files, or `None` if it has several.
        let mut answers: HashMap<Cow<[u8]>, Option<usize>> = HashMap::new();
        let files = self.files;
        for nth in self.offers().into_iter().filter(|&nth| self.parts[nth] == Part::Other) {
            if files[nth].name.has_extension("ans") || self.holds_answers(nth) {
                answers
                    .entry(files[nth].name.stem_with_roots())
                    .and_modify(|only| *only = None)
                    .or_insert(Some(nth));
            }
        }
        self.take_inputs(Role::Unknown, |rule, nth, name| {
            let is_answered =
                |key: Key| answers.get(&key(name)).is_some_and(|only| *only != Some(nth));
            let has_answer = is_answered(KEYS[2].0) || is_answered(KEYS[4].0);
            let holds = || (rule.holds)(nth);
            if name.is_bare() && has_answer {
                let is_a_program = name.extension.is_empty() && !holds().text;
                holds().a_case || !(is_a_program || (name.ends_like_an_answer() && holds().numbers))
            } else {
                (name.is_bare() || has_answer) && holds().a_case
            }
        });
        if self.inputs.len() > sure {
            self.take_siblings();
        }
        self.take_inputs(Role::Named, |_, _, _| true);
        self.inputs.len() > sure
    }

    /// Takes the files whose names differ from an input's only in their numbers, so that a damaged
    /// `2.txt` among `1.txt` and `3.txt` is not passed over.
    fn take_siblings(&mut self) {
        let extensions: HashSet<_> =
            self.inputs.iter().map(|&nth| self.files[nth].name.extension).collect();
        let patterns: OnceLock<HashSet<_>> = OnceLock::new();
        self.take_inputs(Role::Unknown, |rule, _, name| {
            let of_inputs =
                || rule.inputs.iter().map(|&nth| rule.files[nth].name.without_numbers()).collect();
            extensions.contains(name.extension)
                && patterns.get_or_init(of_inputs).contains(&name.without_numbers())
        });
    }

    fn take_inputs(&mut self, role: Role, is_input: impl Fn(&Self, usize, &Name) -> bool + Sync) {
        let is_free = |&nth: &usize| {
            self.files[nth].role == role
                && !matches!(self.parts[nth], Part::Input(_) | Part::Answer)
        };
        let free: Vec<usize> = (0..self.files.len()).filter(is_free).collect();
        let taken: Vec<usize> = (free.into_par_iter().with_min_len(FILES_AT_ONCE))
            .filter(|&nth| is_input(self, nth, &self.files[nth].name))
            .collect();
        taken.iter().for_each(|&nth| self.parts[nth] = UNANSWERED);
        self.inputs.extend(taken);
    }

    /// Pairs inputs with answers, by one key after another. An answer that two inputs claim goes to
    /// neither, unless it has the usual name.
    fn join(&mut self) {
        let (files, mut offers) = (self.files, self.offers());
        for (of_input, of_answer) in KEYS {
            if offers.is_empty() || self.unanswered().next().is_none() {
                return;
            }
            // Each key with its input, or `None` if it has several.
            let mut claims = HashMap::with_capacity(self.inputs.len());
            for &input in &self.inputs {
                claims
                    .entry(of_input(&files[input].name))
                    .and_modify(|only| *only = None)
                    .or_insert(Some(input));
            }
            let mut matches = Vec::new();
            for &offer in &offers {
                let Some(&only) = claims.get(&of_answer(&files[offer].name)) else { continue };
                if only.is_some_and(|input| self.is_of_another_type(input, offer)) {
                    continue;
                }
                self.parts[offer] = Part::Spare;
                matches.extend(
                    only.filter(|&input| self.parts[input] == UNANSWERED)
                        .map(|input| (input, offer)),
                );
            }
            self.pair(matches);
            offers.retain(|&offer| self.parts[offer] != Part::Answer);
        }
        self.join_by_usual_names(offers);
    }

    /// Pairs the inputs that have rivals. A name that is spelled exactly as usual goes first.
    fn join_by_usual_names(&mut self, mut offers: Vec<usize>) {
        if offers.is_empty() {
            return;
        }
        // Of files with one key, the last stays in the map.
        offers.sort_by_key(|&offer| std::cmp::Reverse(self.doubt(offer)));
        let files = self.files;
        let by = |key: Key| -> HashMap<_, _> {
            offers
                .iter()
                .map(|&offer| ((files[offer].folder, key(&files[offer].name).into_owned()), offer))
                .collect()
        };
        let (exact, alike) =
            (by(|name| name.whole.as_encoded_bytes().into()), by(|name| folded(name.plain)));
        let usual = self.unanswered().flat_map(|input| {
            [0, self.setting.new_folder].map(|folder| {
                let plain = files[input].name.usual_answer(folder > 0, "ans");
                let whole = files[input]
                    .name
                    .compression
                    .name_for(os_string(plain.clone()))
                    .into_encoded_bytes();
                let found = exact
                    .get(&(folder, whole))
                    .or_else(|| alike.get(&(folder, folded(&plain).into())));
                found.map(|&offer| (input, offer))
            })
        });
        self.pair(usual.flatten().collect());
    }

    /// Gives each input the least doubtful of the files that it is matched with and that are answers.
    fn pair(&mut self, matches: Vec<(usize, usize)>) {
        let is_answer = |&(input, offer): &(usize, usize)| {
            self.is_usual(input, offer) || self.holds_answers(offer)
        };
        let matches: Vec<_> =
            matches.into_par_iter().with_min_len(FILES_AT_ONCE).filter(is_answer).collect();
        for (input, offer) in matches {
            if let Part::Input(OwnAnswer::Existing(rival)) = self.parts[input]
                && self.parts[input] != UNANSWERED
            {
                if self.doubt(rival) <= self.doubt(offer) {
                    continue;
                }
                self.parts[rival] = Part::Spare;
            }
            (self.parts[input], self.parts[offer]) =
                (Part::Input(OwnAnswer::Existing(offer)), Part::Answer);
        }
    }

    fn name_new_answers(&mut self) {
        let unanswered: Vec<usize> = self.unanswered().collect();
        if unanswered.is_empty() {
            return;
        }
        let pairs = self.inputs.iter().filter_map(|&input| match self.parts[input] {
            Part::Input(OwnAnswer::Existing(answer)) => {
                Some((&self.files[input].name, self.files.get(answer)?))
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
        self.inputs.iter().copied().filter(|&input| self.parts[input] == UNANSWERED)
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

    /// Whether the extension of `offer` rules it out, as that of `output.log` does beside `input.txt`.
    fn is_of_another_type(&self, input: usize, offer: usize) -> bool {
        let File { name, folder, .. } = &self.files[offer];
        self.setting.folders[*folder].is_none()
            && name.has_a_foreign_extension()
            && !name.extension.eq_ignore_ascii_case(self.files[input].name.extension)
    }

    /// Whether `offer` has the name that a new answer to `input` usually gets. It is then that answer
    /// whatever it holds, and need not be opened.
    fn is_usual(&self, input: usize, offer: usize) -> bool {
        let File { name, folder, .. } = &self.files[offer];
        let has_name = |extension| {
            folded(name.plain)
                == folded(&self.files[input].name.usual_answer(*folder > 0, extension))
        };
        [0, self.setting.new_folder].contains(folder)
            && (has_name("ans")
                || (self.setting.extension.is_some_and(has_name) && !(self.holds)(offer).a_case))
    }

    /// A grid of walls is all numbers too, so a file that may be an input must not start with a case.
    fn holds_answers(&self, nth: usize) -> bool {
        let (name, holds) = (&self.files[nth].name, (self.holds)(nth));
        holds.numbers && !(holds.a_case && (name.is_bare() || name.ends_like_an_input()))
    }

    /// Of several answers to one input, the one with the least doubt is its own.
    fn doubt(&self, nth: usize) -> impl Ord {
        let File { name, folder, .. } = &self.files[nth];
        let word = name.word_for_out().into_iter().chain(self.setting.folders[*folder]).min();
        let is_twin = (1..self.setting.twins_end).contains(folder);
        (
            !is_twin,
            *folder >= self.setting.twins_end,
            word,
            name.has_a_foreign_extension(),
            name.compression,
            name.whole,
            *folder,
        )
    }
}
