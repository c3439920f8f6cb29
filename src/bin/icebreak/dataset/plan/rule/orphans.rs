//! Answer files that have no input, which `check --strict` reports.

use super::Rule;
use super::entry::{Entry, Role};
use super::words::{ANSWER_WORDS, COMMON_WORDS, find_words, rank};

impl Rule<'_> {
    /// Whether no input claims the file, though it is an answer by its name and its text.
    pub(super) fn is_orphan(&self, entry @ Entry { name, file, folder, .. }: &Entry) -> bool {
        if entry.role.get() != Role::Unknown || file.is_excluded || name.is_clutter() {
            return false;
        }
        let has = |text, words| find_words(text, words).next().is_some();
        let mut searched = folder.path.iter().rev().take(folder.depth + 1);
        let is_marked = has(name.stem, ANSWER_WORDS)
            || searched.any(|each| has(each.as_encoded_bytes(), COMMON_WORDS));
        let has_an_answers_name = rank(name.extension.as_bytes()).is_some()
            || self.claimants.chosen.is_some_and(|chosen| name.has_extension(chosen))
            || (is_marked && (name.has_extension("txt") || name.extension.is_empty()));
        name.has_extension("ans") || (has_an_answers_name && self.holds(entry).may_be_answers())
    }
}
