//! How the name of an answer file is derived from the name of its input.
//!
//! The extension can change, and a word for "in", such as `input`, can be replaced by a [`Word`] that marks an
//! answer or an output, such as `answer` or `out`.

use std::ffi::OsString;

use super::name::Name;
use super::spelling::os_string;
use super::words::{Word, capitalised_like, counterpart, input_word_ranges, replacement};

/// The extension of most answer files, unless `--ext` chooses another.
pub const DEFAULT_EXTENSION: &str = "ans";

/// One way to form an answer's name from an input's name. For example, the template that turns `input3.txt` into
/// `answer3.txt` has the `stem_word` `answer` and the `extension` `txt`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameTemplate<'a> {
    /// The word that replaces the stem's word for "in". With `None`, the stem stays the same.
    stem_word: Option<Word>,
    extension: Extension<'a>,
}

/// The extension of an answer file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Extension<'a> {
    Word(Word),
    /// A value of `--ext` that is neither a [`Word`] nor `txt`.
    Chosen(&'a str),
    Txt,
    Absent,
    /// Any other extension that the answer shares with its input, such as `dat`.
    SameAsInput,
}

impl<'a> NameTemplate<'a> {
    /// The template that keeps the input's stem, and gives the answer this `extension`.
    pub fn with_extension(extension: &'a str) -> Self {
        let extension = match Word::of(extension.as_bytes()) {
            Some(word) => Extension::Word(word),
            None if extension.eq_ignore_ascii_case("txt") => Extension::Txt,
            None => Extension::Chosen(extension),
        };
        Self { stem_word: None, extension }
    }

    /// Returns the template for the default answer name of `input`, unless that is the standard `NAME.ans`. For
    /// example, `a.inp` gets `a.out`, and `input3.txt` gets `output3.txt`.
    ///
    /// `is_in_twin_directory` says whether the answer goes in a directory such as `out/` beside `in/`. There, the
    /// answer to `a.txt` is also called `a.txt`.
    pub fn nonstandard_default(input: &Name, is_in_twin_directory: bool) -> Option<Self> {
        if input.has_extension("in") {
            return None;
        }
        if let Some(word) = input.counterpart_of_extension() {
            return Some(Self { stem_word: None, extension: Extension::Word(word) });
        }
        let stem_word =
            input.input_word_range_in_stem().and_then(|range| counterpart(&input.stem[range]));
        let is_txt = input.has_extension("txt");
        let extension = if is_txt { Extension::Txt } else { Extension::Absent };
        let is_nonstandard = stem_word.is_some() || (is_txt && is_in_twin_directory);
        is_nonstandard.then_some(Self { stem_word, extension })
    }

    /// Returns the template that turns `input` into `answer`, if there is one. `chosen` is the value of `--ext`.
    pub fn between(input: &Name, answer: &Name, chosen: Option<&'a str>) -> Option<Self> {
        let stem_word = if input.lower_case_stem == answer.lower_case_stem {
            None
        } else {
            Some(replacement(&input.lower_case_stem, &answer.lower_case_stem)?)
        };
        let extension = if let Some(word) = answer.answer_extension {
            Extension::Word(word)
        } else if answer.has_extension("txt") {
            Extension::Txt
        } else if answer.extension.is_empty() {
            Extension::Absent
        } else if let Some(chosen) = chosen.filter(|chosen| answer.has_extension(chosen)) {
            Extension::Chosen(chosen)
        } else if answer.has_extension(input.extension) {
            Extension::SameAsInput
        } else {
            return None;
        };
        Some(Self { stem_word, extension })
    }

    pub fn changes_stem(self) -> bool {
        self.stem_word.is_some()
    }

    /// Whether the answer's name keeps an *unusual ending* of the `input`. That is either an extension that
    /// icebreak does not know, as in `a.small`, or digits after the last dot, as in `a.07`.
    pub fn keeps_unusual_ending_of(self, input: &Name) -> bool {
        match self.extension {
            Extension::SameAsInput => true,
            // An ending with digits does not count as an extension, so it is kept as a part of the stem.
            Extension::Absent => input.has_dot() && input.extension.is_empty(),
            Extension::Word(_) | Extension::Chosen(_) | Extension::Txt => false,
        }
    }

    /// The words that this template puts in the stem and in the extension.
    pub fn words(self) -> impl Iterator<Item = Word> {
        let extension_word = match self.extension {
            Extension::Word(word) => Some(word),
            _ => None,
        };
        self.stem_word.into_iter().chain(extension_word)
    }

    /// Returns the name of the answer to `input`. The name has the same letter case and compression as the input.
    pub fn apply(self, input: &Name) -> OsString {
        let mut name = input.stem.to_vec();
        if let Some(stem_word) = self.stem_word
            && let Some(input_word_range) = input_word_ranges(input.stem).last()
        {
            let old_letters = &input.stem[input_word_range.clone()];
            let new_letters = capitalised_like(old_letters, stem_word.text());
            name.splice(input_word_range, new_letters);
        }
        let extension = match self.extension {
            Extension::Word(word) => word.text(),
            Extension::Chosen(chosen) => chosen,
            Extension::Txt => "txt",
            Extension::Absent => "",
            Extension::SameAsInput => input.extension,
        };
        if !extension.is_empty() {
            name.push(b'.');
            name.extend(capitalised_like(input.extension.as_bytes(), extension));
        }
        input.compression.name_for(os_string(name))
    }
}
