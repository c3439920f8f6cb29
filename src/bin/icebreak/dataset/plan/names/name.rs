//! Splitting a file name into its parts, and deciding from those whether it is the name of an input.
//!
//! A *word for "in"* is `in`, `inp`, `input` or `inputs`, or `i` before a number. The type [`Word`] covers only the
//! words that mark an answer or an output, such as `ans` or `out`.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::ops::Range;

use super::spelling::case_folded;
use super::words::{Word, answer_or_output_words, counterpart, input_word_ranges};
use crate::compression::Compression;

/// A file name in its parts. For example, `lake.v2.in.gz` has the stem `lake.v2` and the extension `in`.
///
/// An extension has only letters. So `x.i01` and `x.i02` have no extension, and their stems are different.
pub struct Name<'a> {
    pub whole: &'a OsStr,
    /// The name without `.gz` or `.zst`.
    pub uncompressed: &'a [u8],
    pub stem: &'a [u8],
    /// The stem in lower case, which is how stems are compared.
    pub lower_case_stem: Cow<'a, [u8]>,
    pub extension: &'a str,
    /// The extension, if it is a word that marks an answer or an output, such as `ans` or `out`.
    pub answer_extension: Option<Word>,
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
            lower_case_stem: case_folded(stem),
            extension,
            answer_extension: Word::of(extension.as_bytes()),
            compression,
        }
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extension.eq_ignore_ascii_case(extension)
    }

    /// Whether the extension marks an answer or an output, as `ans` and `out` do.
    pub fn has_answer_extension(&self) -> bool {
        self.answer_extension.is_some()
    }

    /// If the extension is a word for "in", returns the word that replaces it in an answer's name, such as `out`
    /// for `inp`.
    pub fn counterpart_of_extension(&self) -> Option<Word> {
        // A file such as `a.i` is preprocessed C, not an input.
        if self.has_extension("i") {
            return None;
        }
        counterpart(self.extension.as_bytes())
    }

    /// For a name that has a dot but no extension, returns the lower-case stem up to the last dot. For example,
    /// `lake.i01` gives `lake`.
    pub fn stem_before_last_dot(&self) -> Option<&[u8]> {
        if !self.extension.is_empty() {
            return None;
        }
        let (before_dot, _) = split_at_last_dot(&self.lower_case_stem)?;
        Some(before_dot)
    }

    pub fn has_dot(&self) -> bool {
        self.uncompressed.contains(&b'.')
    }

    /// Whether the name ends in `.txt` or has no dot, like `lake.txt` or `07`. Such a name says nothing about what
    /// the file holds.
    pub fn is_txt_or_has_no_dot(&self) -> bool {
        self.has_extension("txt") || !self.has_dot()
    }

    /// Whether this is an input's name, such as `a.in`, `a.in.3a`, `a.i01`, `input07.txt`, or `a.txt` in `in/`.
    pub fn is_input_name(&self, is_in_input_directory: bool) -> bool {
        if self.counterpart_of_extension().is_some() {
            return true;
        }
        if is_in_input_directory && self.has_extension("txt") {
            // In `in/`, a `.txt` file is an input unless its name has a word that marks an answer or an output, as
            // `lake_output.txt` does. Words that only rarely mean that, such as `res`, do not count.
            return answer_or_output_words(self.stem).all(Word::is_rare);
        }
        let Some(word_range) = self.input_word_range_in_stem() else { return false };
        // A name such as `I.1` is too little evidence of an input, whereas `a.i01` and `in.1` are enough.
        let is_leading_i = word_range == (0.."i".len());
        !is_leading_i
    }

    /// Returns the range of the word for "in" within the stem, if the name has one of these forms: `input.txt`,
    /// `input07.txt`, `a.i01`, `I.1`, `input.000` or `a.in.3a`.
    pub fn input_word_range_in_stem(&self) -> Option<Range<usize>> {
        let word_range = input_word_ranges(self.stem).last()?;
        let before = &self.stem[..word_range.start];
        let after = &self.stem[word_range.end..];
        let number = match after {
            [b'.' | b'_' | b'-', number @ ..] => number,
            _ => after,
        };
        let is_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
        let has_known_form = if self.has_extension("txt") {
            // The name must be like `input.txt` or `input07.txt`.
            self.stem[..word_range.end].eq_ignore_ascii_case(b"input") && is_digits(after)
        } else if !self.extension.is_empty() || !self.has_dot() {
            // A name such as `input1.dat` or `input1` is not one of the forms. Its content decides whether it is
            // an input.
            false
        } else if word_range.len() == "i".len() {
            // The name must be like `a.i01` or `I.1`.
            matches!(before, [] | [.., b'.']) && is_digits(number)
        } else {
            // The name must be like `input.000` or `a.in.3a`.
            number.first().is_some_and(u8::is_ascii_digit)
                && number.iter().all(u8::is_ascii_alphanumeric)
        };
        has_known_form.then_some(word_range)
    }

    pub fn has_number(&self) -> bool {
        self.uncompressed.iter().any(u8::is_ascii_digit)
    }

    /// The name with each number replaced by a single `0`.
    pub fn with_numbers_zeroed(&self) -> Vec<u8> {
        let zeroed = |&byte: &u8| if byte.is_ascii_digit() { b'0' } else { byte };
        let mut name: Vec<u8> = self.uncompressed.iter().map(zeroed).collect();
        name.dedup_by(|a, b| *a == b'0' && *b == b'0');
        name
    }

    /// Whether the file is hidden or a backup. A search skips such files silently.
    pub fn is_hidden_or_backup(&self) -> bool {
        is_hidden_or_backup(self.uncompressed)
            || self.has_extension("bak")
            || self.has_extension("orig")
    }
}

/// Whether this is the name of a hidden file, of an editor's backup, or of the directory that macOS adds to
/// archives.
pub fn is_hidden_or_backup(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"__MACOSX")
        || matches!(name, [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// Whether this `extension` marks an input, as `in`, `input` and `i01` do.
pub fn is_input_extension(extension: &str) -> bool {
    let example = format!("lake.{extension}");
    let is_in_input_directory = false;
    Name::of(example.as_ref(), None).is_input_name(is_in_input_directory)
}

/// Splits a `name` into its stem and its extension, if it has one. `chosen` is the value of `--ext`.
fn split_extension<'a>(name: &'a [u8], chosen: Option<&str>) -> Option<(&'a [u8], &'a str)> {
    let (stem, last_part) = split_at_last_dot(name)?;
    let last_part = str::from_utf8(last_part).ok()?;
    let is_letters =
        !last_part.is_empty() && last_part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_chosen = chosen.is_some_and(|chosen| last_part.eq_ignore_ascii_case(chosen));
    (is_letters || is_chosen).then_some((stem, last_part))
}

/// Returns the parts before and after the last dot. A dot at the very start, as in `.hidden`, does not count.
fn split_at_last_dot(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let dot = text.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
    Some((&text[..dot], &text[dot + 1..]))
}
