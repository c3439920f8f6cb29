//! A file's name, split into its parts once, and what those say about the file.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::ops::Range;

use super::spelling::folded;
use super::words::{Word, counterpart, has_word, input_words};
use crate::compression::Compression;

/// `lake.v2.in.gz` has the stem `lake.v2` and the extension `in`. An extension has only letters, because
/// the number is what tells `x.i01` from `x.i02`.
pub struct Name<'a> {
    pub whole: &'a OsStr,
    /// The name without `.gz` or `.zst`.
    pub uncompressed: &'a [u8],
    pub stem: &'a [u8],
    /// The stem in lower case, which is how stems are compared.
    pub folded_stem: Cow<'a, [u8]>,
    pub extension: &'a str,
    /// The extension, if it is an answer word or an output word.
    pub extension_word: Option<Word>,
    pub compression: Compression,
}

impl<'a> Name<'a> {
    /// `chosen_extension` is the value of `--ext`, which counts as an extension even if it has digits.
    pub fn of(whole: &'a OsStr, chosen_extension: Option<&str>) -> Self {
        let (compression, uncompressed) = Compression::split(whole.as_encoded_bytes());
        let (stem, extension) =
            split_extension(uncompressed, chosen_extension).unwrap_or((uncompressed, ""));
        Self {
            whole,
            uncompressed,
            stem,
            folded_stem: folded(stem),
            extension,
            extension_word: Word::of(extension.as_bytes()),
            compression,
        }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extension.eq_ignore_ascii_case(extension)
    }

    /// If the extension is a word for "in", the word that takes its place. `a.i` is a preprocessed C file,
    /// so `i` does not count.
    pub fn counterpart_of_extension(&self) -> Option<Word> {
        counterpart(self.extension.as_bytes()).filter(|_| !self.has_extension("i"))
    }

    /// The folded stem without a last part that has digits: `lake` for `lake.i01`.
    pub fn short_stem(&self) -> Option<&[u8]> {
        if !self.extension.is_empty() {
            return None;
        }
        let (short_stem, _) = split_at_last_dot(&self.folded_stem)?;
        Some(short_stem)
    }

    /// Whether it is a `.txt` or has no dot, and so says nothing about what the file holds.
    pub fn is_generic(&self) -> bool {
        self.has_extension("txt") || !self.uncompressed.contains(&b'.')
    }

    /// Whether it is an input's name: `a.in`, `a.in.3a`, `a.i01`, `input07.txt`, or `a.txt` in `in/`.
    pub fn is_input_name(&self, is_in_input_directory: bool) -> bool {
        if self.counterpart_of_extension().is_some() {
            return true;
        }
        if is_in_input_directory && self.has_extension("txt") {
            return !has_word(self.stem, |word| !word.is_rare());
        }
        // `I.1` is too short to be sure of.
        self.numbered_input_word().is_some_and(|word| word.end > "i".len())
    }

    /// Where a name such as `a.in.3a`, `I.1` or `input07.txt` has its word for "in", which only a number
    /// follows.
    pub fn numbered_input_word(&self) -> Option<Range<usize>> {
        let word = input_words(self.stem).last()?;
        let before = &self.stem[..word.start];
        let after = &self.stem[word.end..];
        let number = match after {
            [b'.' | b'_' | b'-', number @ ..] => number,
            _ => after,
        };
        let is_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
        let is_numbered = if self.has_extension("txt") {
            self.stem[..word.end].eq_ignore_ascii_case(b"input") && is_digits(after)
        } else if !self.extension.is_empty() || self.is_generic() {
            false
        } else if word.len() == "i".len() {
            matches!(before, [] | [.., b'.']) && is_digits(number)
        } else {
            number.first().is_some_and(u8::is_ascii_digit)
                && number.iter().all(u8::is_ascii_alphanumeric)
        };
        is_numbered.then_some(word)
    }

    pub fn has_number(&self) -> bool {
        self.uncompressed.iter().any(u8::is_ascii_digit)
    }

    /// The name with each number replaced by a single `0`.
    pub fn without_numbers(&self) -> Vec<u8> {
        let zeroed = |&byte: &u8| if byte.is_ascii_digit() { b'0' } else { byte };
        let mut name: Vec<u8> = self.uncompressed.iter().map(zeroed).collect();
        name.dedup_by(|a, b| *a == b'0' && *b == b'0');
        name
    }

    /// Whether a search skips the file without a note.
    pub fn is_hidden_or_backup(&self) -> bool {
        is_hidden_or_backup(self.uncompressed)
            || self.has_extension("bak")
            || self.has_extension("orig")
    }
}

/// Whether the name is hidden, an editor's backup, or that of the directory that macOS adds to an archive.
pub fn is_hidden_or_backup(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"__MACOSX")
        || matches!(name, [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// Whether a file with this `extension` is taken for an input, as with `in`, `input` and `i01`.
pub fn is_input_extension(extension: &str) -> bool {
    Name::of(format!("lake.{extension}").as_ref(), None).is_input_name(false)
}

fn split_extension<'a>(name: &'a [u8], chosen: Option<&str>) -> Option<(&'a [u8], &'a str)> {
    let (stem, last_part) = split_at_last_dot(name)?;
    let last_part = str::from_utf8(last_part).ok()?;
    let is_letters =
        !last_part.is_empty() && last_part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_chosen = chosen.is_some_and(|chosen| last_part.eq_ignore_ascii_case(chosen));
    (is_letters || is_chosen).then_some((stem, last_part))
}

/// The dot that a hidden name starts with does not count.
fn split_at_last_dot(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let dot = text.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
    Some((&text[..dot], &text[dot + 1..]))
}
