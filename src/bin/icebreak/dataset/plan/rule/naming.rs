//! Rule 2, for names: what an input's answer may be called.

use std::ffi::OsString;

use super::name::Name;
use super::words::{ANSWER_WORDS, counterpart, in_case_of, input_words, rank, replacement};
use crate::dataset::plan::spelling::os_string;

/// How an answer's name follows from its input's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Naming<'a> {
    /// What replaces the stem's word for "in", or nothing.
    pub word: &'a str,
    pub extension: &'a str,
}

impl<'a> Naming<'a> {
    /// The default for `input`, in a twin folder or else beside it, unless that is `NAME.ans`.
    pub fn special_default(input: &Name, is_in_twin: bool) -> Option<Self> {
        if let Some(extension) = input.counterpart_of_extension() {
            return (!input.has_extension("in")).then_some(Self { word: "", extension });
        }
        let word = input.numbered_word().and_then(|place| counterpart(&input.stem[place]));
        let extension = if input.has_extension("txt") { "txt" } else { "" };
        let word = word.or((is_in_twin && extension == "txt").then_some(""))?;
        Some(Self { word, extension })
    }

    /// How the name `answer` follows from the name `input`, if it does. Its extension is the `usual` one, an
    /// answer word, `txt`, none, or the input's own.
    pub fn between(input: &Name<'a>, answer: &Name, usual: &'a str) -> Option<Self> {
        let (stem, answer_stem) = (&input.folded_stem, &answer.folded_stem);
        let word = if stem == answer_stem { "" } else { replacement(stem, answer_stem)? };
        let others = ["txt", "", usual, input.extension];
        let extension =
            ANSWER_WORDS.iter().chain(&others).find(|each| answer.has_extension(each))?;
        Some(Self { word, extension })
    }

    /// The positions of its two parts among the answer words.
    pub fn ranks(self) -> [Option<usize>; 2] {
        [self.word, self.extension].map(|part| rank(part.as_bytes()))
    }

    /// The name of a new answer, which follows the letter case and the compression of its `input`.
    pub fn apply(self, input: &Name) -> OsString {
        let mut name = input.stem.to_vec();
        if let Some(place) = input_words(input.stem).last().filter(|_| !self.word.is_empty()) {
            name.splice(place.clone(), in_case_of(&input.stem[place], self.word));
        }
        if !self.extension.is_empty() {
            name.push(b'.');
            name.extend(in_case_of(input.extension.as_bytes(), self.extension));
        }
        input.compression.name_for(os_string(name))
    }
}
