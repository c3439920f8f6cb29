//! A file's name, taken apart once, and what it says about the file.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::ops::Range;

use super::words::{COMMON_WORDS, counterpart, find_words, input_words};
use crate::compression::Compression;
use crate::dataset::plan::spelling::folded;

/// `lake.v2.in.gz` has the stem `lake.v2` and the extension `in`. An extension has only letters, since
/// a number is what tells `x.i01` from `x.i02`.
pub struct Name<'a> {
    pub whole: &'a OsStr,
    /// The name without `.gz` or `.zst`.
    pub plain: &'a [u8],
    /// The stem in lower case, which is how stems are compared.
    pub folded_stem: Cow<'a, [u8]>,
    pub stem: &'a [u8],
    pub extension: &'a str,
    pub compression: Compression,
}

impl<'a> Name<'a> {
    /// `chosen` is the extension that `--ext` gives, which may have digits.
    pub fn of(whole: &'a OsStr, chosen: Option<&str>) -> Self {
        let (compression, plain) = Compression::split(whole.as_encoded_bytes());
        let parts = split_at_last_dot(plain).and_then(|(stem, last)| {
            let last = str::from_utf8(last).ok().filter(|last| !last.is_empty())?;
            let is_chosen = chosen.is_some_and(|chosen| last.eq_ignore_ascii_case(chosen));
            (is_chosen || last.bytes().all(|byte| byte.is_ascii_alphabetic()))
                .then_some((stem, last))
        });
        let (stem, extension) = parts.unwrap_or((plain, ""));
        Self { whole, plain, folded_stem: folded(stem), stem, extension, compression }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extension.eq_ignore_ascii_case(extension)
    }

    /// If its extension is a word for "in", the word that takes its place.
    pub fn counterpart_of_extension(&self) -> Option<&'static str> {
        counterpart(self.extension.as_bytes()).filter(|_| self.extension.len() > 1)
    }

    /// The folded stem without a last part that is no extension: `lake` for `lake.i01`.
    pub fn short_stem(&self) -> Option<&[u8]> {
        Some(split_at_last_dot(&self.folded_stem).filter(|_| self.extension.is_empty())?.0)
    }

    /// Whether it is a `.txt` or has no dot, and so says nothing about what it holds.
    pub fn is_bare(&self) -> bool {
        self.has_extension("txt") || !self.plain.contains(&b'.')
    }

    /// Whether it is an input's name: `a.in`, `a.in.3a`, `a.i01`, `input07.txt`, or `a.txt` in `in/`.
    pub fn is_of_an_input(&self, is_in_input_folder: bool) -> bool {
        let is_text_among_inputs = is_in_input_folder && self.has_extension("txt");
        self.counterpart_of_extension().is_some()
            || (is_text_among_inputs && find_words(self.stem, COMMON_WORDS).next().is_none())
            || self.numbered_word().is_some_and(|place| place.end > "i".len())
    }

    /// Where a name such as `a.in.3a`, `I.1` or `input07.txt` has its word for "in", which only a number
    /// follows.
    pub fn numbered_word(&self) -> Option<Range<usize>> {
        let (stem, place) = (self.stem, input_words(self.stem).last()?);
        let (before, after) = (&stem[..place.start], &stem[place.end..]);
        let number = if let [b'.' | b'_' | b'-', number @ ..] = after { number } else { after };
        let is_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
        let fits = if self.has_extension("txt") {
            stem[..place.end].eq_ignore_ascii_case(b"input") && is_digits(after)
        } else if !self.extension.is_empty() || self.is_bare() {
            false
        } else if place.len() == 1 {
            matches!(before, [] | [.., b'.']) && is_digits(number)
        } else {
            number.first().is_some_and(u8::is_ascii_digit)
                && number.iter().all(u8::is_ascii_alphanumeric)
        };
        fits.then_some(place)
    }

    /// What is left of it when each number is a `0`.
    pub fn without_numbers(&self) -> Vec<u8> {
        let zeroed = |&byte: &u8| if byte.is_ascii_digit() { b'0' } else { byte };
        let mut rest: Vec<u8> = self.plain.iter().map(zeroed).collect();
        rest.dedup_by(|a, b| (*a, *b) == (b'0', b'0'));
        rest
    }

    /// Whether a search skips it silently: it is hidden, or a backup.
    pub fn is_clutter(&self) -> bool {
        is_clutter(self.plain) || self.has_extension("bak") || self.has_extension("orig")
    }
}

/// Whether it is hidden, an editor's backup, or the folder that macOS adds to an archive.
pub fn is_clutter(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"__MACOSX")
        || matches!(name, [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// The dot that a hidden name starts with does not count.
fn split_at_last_dot(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let dot = text.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
    Some((&text[..dot], &text[dot + 1..]))
}
