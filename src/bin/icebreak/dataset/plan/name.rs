//! A file's name, taken apart once, and what it says about the file.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::words::{Keyword, in_case_of, swap_words, words_in};
use crate::compression::{Compression, must_be_unpacked};

/// `lake.v2.in.gz` has the stem `lake.v2` and the extension `in`. An extension has only letters, since
/// a number is what tells `x.i01` from `x.i02`.
#[derive(Clone, Copy)]
pub struct Name<'a> {
    pub whole: &'a OsStr,
    /// The name without `.gz` or `.zst`.
    pub plain: &'a [u8],
    pub stem: &'a [u8],
    pub extension: &'a [u8],
    pub compression: Compression,
    extension_word: Option<Keyword>,
}

impl<'a> Name<'a> {
    /// The extension that the user has `chosen` for new answers counts as a word for "out".
    pub fn of(whole: &'a OsStr, chosen: Option<&str>) -> Self {
        let (compression, plain) = Compression::split(whole.as_encoded_bytes());
        let is_chosen =
            |text: &[u8]| chosen.is_some_and(|chosen| text.eq_ignore_ascii_case(chosen.as_bytes()));
        let is_letters = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_alphabetic);
        let (stem, extension) = split_last_part(plain)
            .filter(|(_, last)| is_letters(last) || is_chosen(last))
            .unwrap_or((plain, b""));
        let extension_word =
            Keyword::of(extension).or_else(|| Keyword::of(b"out").filter(|_| is_chosen(extension)));
        Self { whole, plain, stem, extension, compression, extension_word }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extension.eq_ignore_ascii_case(extension.as_bytes())
    }

    /// Whether it is a `.txt` or has no dot, and so says nothing of what it holds.
    pub fn is_bare(&self) -> bool {
        self.has_extension("txt") || !self.plain.contains(&b'.')
    }

    /// Whether it has an extension that is neither `txt` nor a word for "in" or "out".
    pub fn has_a_foreign_extension(&self) -> bool {
        !(self.extension.is_empty() || self.has_extension("txt") || self.extension_word.is_some())
    }

    /// Whether a search leaves it out without a word: it is hidden, or a backup.
    pub fn is_clutter(&self) -> bool {
        is_clutter(self.whole) || self.has_extension("bak") || self.has_extension("orig")
    }

    pub fn is_archive(&self) -> bool {
        self.extension_word.is_none() && must_be_unpacked(Path::new(self.whole))
    }

    /// Whether its extension is a word for "in".
    pub fn ends_like_an_input(&self) -> bool {
        self.extension_word.is_some_and(|word| !word.is_out && !word.is_letter())
    }

    /// Its most trusted word for "out". Only a file that has one, or lies in an `out` folder, can be
    /// an answer.
    pub fn word_for_out(&self) -> Option<Keyword> {
        let words = words_in(self.stem).map(|(_, word)| word).chain(self.extension_word);
        (!self.ends_like_an_input()).then(|| words.filter(|word| word.is_out).min())?
    }

    /// Whether its last word is one for "out". A lone letter in the stem is too weak to say so.
    pub fn ends_like_an_answer(&self) -> bool {
        let last =
            || words_in(self.stem).map(|(_, word)| word).filter(|word| !word.is_letter()).last();
        self.extension_word.or_else(last).is_some_and(|word| word.is_out)
    }

    /// Whether it is an input whatever it holds: `a.in`, `a.in.3a`, `a.i01`, `input07.txt`, `in/a.txt`.
    pub fn is_of_an_input(&self, in_input_folder: bool) -> bool {
        self.ends_like_an_input()
            || (in_input_folder && self.has_extension("txt") && !self.ends_like_an_answer())
            || self.numbered_word().is_some_and(|(start, word)| start > 0 || !word.is_letter())
    }

    /// The start of the word for "in" that a name such as `a.in.3a`, `I.1` or `input07.txt` ends
    /// with, but for its number.
    fn numbered_word(&self) -> Option<(usize, Keyword)> {
        let (place, word) = words_in(self.stem).filter(|(_, word)| !word.is_out).last()?;
        let (before, after) = (&self.stem[..place.start], &self.stem[place.end..]);
        let number = if let [b'.' | b'_' | b'-', number @ ..] = after { number } else { after };
        let is_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
        let fits = if self.has_extension("txt") {
            before.is_empty() && word.text() == "input" && is_digits(after)
        } else if self.is_bare() || !self.extension.is_empty() {
            false
        } else if word.is_letter() {
            matches!(before, [] | [.., b'.']) && is_digits(number)
        } else {
            number.first().is_some_and(u8::is_ascii_digit)
                && number.iter().all(u8::is_ascii_alphanumeric)
        };
        fits.then_some((place.start, word))
    }

    /// Whether its usual answer is `NAME.ans`.
    pub fn takes_an_extension(&self, in_output_folder: bool) -> bool {
        let keeps_its_name = in_output_folder && self.has_extension("txt");
        self.has_extension("in")
            || !(keeps_its_name || self.ends_like_an_input() || self.numbered_word().is_some())
    }

    /// The usual name of its answer, without `.gz` or `.zst`. `extension` stands for `ans`.
    pub fn usual_answer(&self, in_output_folder: bool, extension: &str) -> Vec<u8> {
        let with = |extension| joined(self.stem, in_case_of(self.extension, extension));
        if self.takes_an_extension(in_output_folder) {
            with(extension)
        } else if let Some(word) = self.extension_word.filter(|word| !word.is_out) {
            with(word.counterpart())
        } else {
            let start = self.numbered_word().map(|(start, _)| start);
            swap_words(self.plain, |place, word| {
                (Some(place.start) == start).then(|| word.counterpart())
            })
        }
    }

    /// Its stem in one spelling, and with each word in the form that it shares with its partners.
    pub fn stem_with_roots(&self) -> Cow<'a, [u8]> {
        let stem = folded(self.stem);
        let has_words = words_in(&stem).next().is_some();
        if has_words { swap_words(&stem, |_, word| Some(word.root())).into() } else { stem }
    }

    /// What is left of it when each number is a `0`.
    pub fn without_numbers(&self) -> Vec<u8> {
        let mut rest: Vec<u8> = self
            .plain
            .iter()
            .map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte })
            .collect();
        rest.dedup_by(|a, b| (*a, *b) == (b'0', b'0'));
        rest
    }
}

/// Whether it is hidden, an editor's backup, or the folder that macOS adds to an archive.
pub fn is_clutter(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case("__MACOSX")
        || matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// What stands before and after the last dot. The dot of a hidden name does not count.
pub fn split_last_part(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let dot = text.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
    Some((&text[..dot], &text[dot + 1..]))
}

/// A stem and an extension, which may be empty.
pub fn joined(stem: &[u8], extension: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut name = Vec::with_capacity(stem.len() + ".output.zst".len());
    name.extend(stem);
    name.push(b'.');
    name.extend(extension);
    name.truncate(if name.len() == stem.len() + 1 { stem.len() } else { name.len() });
    name
}

/// `text` in Unicode's composed form. macOS stores names decomposed, and other systems as typed.
pub fn composed(text: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(text) {
        Ok(text) if !text.is_ascii() => text.nfc().collect::<String>().into_bytes().into(),
        _ => text.into(),
    }
}

/// `text` composed and in lower case.
pub fn folded(text: &[u8]) -> Cow<'_, [u8]> {
    if text.iter().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return text.into();
    }
    let lower = str::from_utf8(text).map(|text| text.nfc().collect::<String>().to_lowercase());
    lower.map_or_else(|_| text.to_ascii_lowercase(), String::into_bytes).into()
}

#[cfg(unix)]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
