//! How the answers in a folder are named, so that a new one can be named like them.

use std::collections::HashMap;

use super::sole_values;
use crate::dataset::plan::name::{Name, joined, os_string};
use crate::dataset::plan::words::{Keyword, swap_words, words_in};

/// For each [`kind`] of input, the habit of its answers, or `None` if they disagree.
pub struct Habits<'a>(HashMap<InputKind<'a>, Option<Habit<'a>>>);

type InputKind<'a> = (&'a [u8], bool);

/// How an answer's path follows from its input's name.
#[derive(PartialEq)]
struct Habit<'a> {
    folder: usize,
    /// Each word of the stem that changes, and what it becomes.
    swaps: Vec<(Keyword, Keyword)>,
    extension: &'a [u8],
}

impl<'a> Habits<'a> {
    /// From inputs, each with the folder and the name of its answer.
    pub fn of(pairs: impl Iterator<Item = (&'a Name<'a>, usize, &'a Name<'a>)>) -> Self {
        Self(sole_values(pairs.map(|(input, folder, answer)| {
            let words = |name: &Name<'a>| words_in(name.stem).map(|(_, word)| word);
            let swaps = words(input).zip(words(answer)).filter(|(old, new)| old != new).collect();
            (kind(input), Habit { folder, swaps, extension: answer.extension })
        })))
    }

    /// The folder and the name, without `.gz` or `.zst`, that the habit of its kind gives the answer
    /// to `input`. `None` if there is no habit, or if the name would not be known for an answer's.
    pub fn answer_to(&self, input: &Name<'a>) -> Option<(usize, Vec<u8>)> {
        let Habit { folder, swaps, extension } = self.0.get(&kind(input))?.as_ref()?;
        let swap = |_, word| swaps.iter().find(|(old, _)| *old == word).map(|(_, new)| new.text());
        let name = joined(&swap_words(input.stem, swap), extension.iter().copied());
        let is_known =
            *folder > 0 || Name::of(&os_string(name.clone()), None).word_for_out().is_some();
        is_known.then_some((*folder, name))
    }
}

/// Inputs are of one kind if they have one extension, and their usual answers are named in one way.
fn kind<'a>(input: &Name<'a>) -> InputKind<'a> {
    (input.extension, input.takes_an_extension(false))
}
