//! Which answer belongs to which input. An *offer* is a file that may be an answer, by its index.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{FILES_AT_ONCE, File, OwnAnswer, Part, Rule, sole_values};
use crate::dataset::plan::name::{Name, folded, os_string, split_last_part};
use crate::parallel;

/// What an input and its answer have in common.
pub(super) type Key = for<'a> fn(&Name<'a>) -> Cow<'a, [u8]>;

/// The keys of inputs and of answers, for each try of the join.
const KEYS: [(Key, Key); 5] = [
    (stem, stem),
    (folded_stem, folded_stem),
    (roots, roots),
    (roots_and_extension, roots_and_extension),
    (shorter_stem, folded_stem),
];

/// Pairs `a.in` with `a.out`, even beside `A.in`.
fn stem<'a>(name: &Name<'a>) -> Cow<'a, [u8]> {
    name.stem.into()
}

/// Pairs `a.in` with `A.OUT`.
fn folded_stem<'a>(name: &Name<'a>) -> Cow<'a, [u8]> {
    folded(name.stem)
}

/// Pairs `input0.in` with `output0.out`.
pub(super) fn roots<'a>(name: &Name<'a>) -> Cow<'a, [u8]> {
    name.stem_with_roots()
}

/// Pairs `input.small` with `output.small`, even beside `input.large`.
fn roots_and_extension<'a>(name: &Name<'a>) -> Cow<'a, [u8]> {
    [&name.stem_with_roots(), &b"/"[..], name.extension].concat().into()
}

/// Pairs `lake.i01` with `lake.ans`.
pub(super) fn shorter_stem<'a>(name: &Name<'a>) -> Cow<'a, [u8]> {
    let parts = split_last_part(name.stem).filter(|_| !name.ends_like_an_input());
    folded(parts.map_or(name.stem, |(first, _)| first))
}

impl Rule<'_> {
    /// Pairs inputs with answers, by one key after another. An answer that two inputs claim goes to
    /// neither, unless it has the usual name.
    pub(super) fn join(&mut self) {
        let (files, mut offers) = (self.files, self.offers());
        for (of_input, of_answer) in KEYS {
            if offers.is_empty() || self.unanswered().next().is_none() {
                return;
            }
            let claims =
                sole_values(self.inputs.iter().map(|&input| (of_input(&files[input].name), input)));
            let mut matches = Vec::new();
            for &offer in &offers {
                let Some(&only) = claims.get(&of_answer(&files[offer].name)) else { continue };
                if only.is_some_and(|input| self.is_of_another_type(input, offer)) {
                    continue;
                }
                self.parts[offer] = Part::Spare;
                matches.extend(
                    only.filter(|&input| self.parts[input] == Part::Input(OwnAnswer::Undecided))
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
        let if_answer = |(input, offer)| {
            (self.is_usual(input, offer) || self.holds_answers(offer)).then_some((input, offer))
        };
        for (input, offer) in parallel::map(matches, FILES_AT_ONCE, if_answer).into_iter().flatten()
        {
            if let Part::Input(OwnAnswer::Existing(rival)) = self.parts[input] {
                if self.doubt(rival) <= self.doubt(offer) {
                    continue;
                }
                self.parts[rival] = Part::Spare;
            }
            (self.parts[input], self.parts[offer]) =
                (Part::Input(OwnAnswer::Existing(offer)), Part::Answer);
        }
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
