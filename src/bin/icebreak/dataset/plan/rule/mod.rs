//! Step 2: the rule that pairs inputs with answers. It is a pure function of the listed names, and of what
//! the files that it asks about start with. It never chooses between two answer files, so a wrong one
//! cannot hide behind a right one.
//!
//! | Rule, as numbered in `docs/names.md` | Function |
//! |---|---|
//! | 1. Which files are inputs | [`Rule::find_inputs`] |
//! | 2. An input's answer names | `Claimants::claim`, in the places of [`Surroundings::of`] |
//! | 3. Common and rare words | `LikeInputs::rare_names_count` |
//! | 4. Every text file under those names is an answer | [`Rule::may_be_an_answer`] |
//! | 5. A file that two inputs claim | [`Claim::yields_to`] |
//! | 6. The name of a new answer | [`Rule::name_new_answers`] |
//!
//! `tests/layouts.txt` is its specification.

mod answers;
mod claims;
mod entry;
mod inputs;
mod name;
mod naming;
mod new_answers;
mod orphans;
mod places;
#[cfg(test)]
mod tests;
mod words;

use std::ffi::OsString;
use std::path::Path;

use self::claims::{Claim, Claimants};
pub use self::entry::{Entry, Role};
pub use self::name::{Name, is_clutter};
pub use self::naming::Naming;
pub use self::places::{Place, Surroundings, Tree};
pub use self::words::{family, replacement};
use super::folder::File;
use crate::dataset::holds::Holds;
use crate::error::Refusal;
use crate::parallel;

/// An input with one of its answer files, or with the one that it is to get.
pub struct Match<'a> {
    pub input: &'a Entry<'a>,
    pub place: &'a Place,
    pub name: OsString,
    pub existing: Option<&'a File>,
    pub has_default_name: bool,
    pub refusal: Option<Refusal>,
}

/// Says what the file at a real path starts with.
type Sniff<'a> = &'a (dyn Fn(&Path) -> Holds + Sync);

/// A file, with one claim on it.
type Candidate<'a> = (&'a Entry<'a>, Claim<'a>);

struct Rule<'a> {
    entries: &'a [Entry<'a>],
    claimants: Claimants<'a>,
    /// Every claim on a file that exists. Those on one file follow one another.
    candidates: Vec<Candidate<'a>>,
    sniff: Sniff<'a>,
}

/// Gives the `entries` their roles, and returns the matches of the inputs that the command asks for.
/// `chosen` is the extension that `--ext` gives.
pub fn pair<'a>(entries: &'a [Entry], chosen: Option<&'a str>, sniff: Sniff<'a>) -> Vec<Match<'a>> {
    let (claimants, mut candidates) = (Claimants::new(entries, chosen), Vec::new());
    for answer in entries {
        let claims = claimants.claims_on((answer.folder.id, answer.family), &answer.name);
        candidates.extend(claims.map(|claim| (answer, claim)));
    }
    let (rule, mut matches) = (Rule { entries, claimants, candidates, sniff }, Vec::new());
    rule.find_inputs();
    for like in rule.find_answers() {
        for &&(answer, Claim { input, place, is_default: has_default_name, .. }) in &like.answers {
            if input.argument().is_some() {
                let (name, existing) = (answer.file.name.clone(), Some(answer.file));
                matches.push(Match {
                    input,
                    place,
                    name,
                    existing,
                    has_default_name,
                    refusal: None,
                });
            }
        }
        matches.extend(rule.name_new_answers(&like));
    }
    let is_orphan = |entry: &&Entry| entry.folder.reports_orphans && rule.is_orphan(entry);
    entries.iter().filter(is_orphan).for_each(|entry| entry.role.set(Role::Orphan));
    matches
}

impl<'a> Rule<'a> {
    fn holds(&self, entry: &Entry) -> Holds {
        let holds = entry.holds.get().unwrap_or_else(|| (self.sniff)(&entry.real_path()));
        entry.holds.set(Some(holds));
        holds
    }

    /// Opens many files in parallel, ahead of the calls to [`holds`](Self::holds).
    fn open(&self, entries: impl Iterator<Item = &'a Entry<'a>>) {
        const FILES_AT_ONCE: usize = 64;
        let closed: Vec<&Entry> = entries.filter(|entry| entry.holds.get().is_none()).collect();
        let (paths, sniff) = (closed.iter().map(|entry| entry.real_path()), self.sniff);
        let found = parallel::map(paths, FILES_AT_ONCE, |path| sniff(&path));
        closed.iter().zip(found).for_each(|(entry, holds)| entry.holds.set(Some(holds)));
    }
}
